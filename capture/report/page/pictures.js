// The page's pictures, found by a frame's key. Each is a PNG, or a patch in a scenario's footage.
'use strict';

const CACHED_PICTURES = 24;

/** Pixels, and a canvas of them that is made when it is first drawn. */
class Picture {
    /** @type {HTMLCanvasElement | undefined} */
    #canvas;

    /** @param {ImageData} pixels */
    constructor(pixels) {
        this.pixels = pixels;
    }

    get canvas() {
        if (this.#canvas) return this.#canvas;
        this.#canvas = make('canvas', {width: this.pixels.width, height: this.pixels.height});
        this.#canvas.getContext('2d')?.putImageData(this.pixels, 0, 0);
        return this.#canvas;
    }
}

/** @type {Map<string, Promise<Picture>>} The most recently used come last. */
const pictureCache = new Map();

/** @type {Map<string, {base: string | null, text: string}>} Of each scenario that has been read. */
const patches = new Map();

/** @param {[key: string, base: string | null, text: string][]} list In the order of their making. */
function addPatches(list) {
    for (const [key, base, text] of list) {
        // A base may have been in a shot that the page had no room for.
        if (!patches.has(key) && (base === null || patches.has(base))) patches.set(key, {base, text});
    }
}

/**
 * The frame's PNG as a data URI, if the page has it in that form.
 * @param {Frame | undefined} frame
 */
function pngOf(frame) {
    return frame && document.getElementById(frame.key)?.textContent || undefined;
}

/** @param {Frame | undefined} frame */
function hasPicture(frame) {
    return frame !== undefined && (patches.has(frame.key) || document.getElementById(frame.key) !== null);
}

/** @param {Row} row */
function isPictured(row) {
    return hasPicture(row.actual) || hasPicture(row.expected);
}

/**
 * @param {string} key
 * @returns {Promise<ImageData>}
 */
async function decodePicture(key) {
    const png = document.getElementById(key), patch = patches.get(key);
    if (png || !patch) return pngDecode(png?.textContent ?? '');
    const base = patch.base === null ? undefined : await pictureByKey(patch.base);
    const [width, height] = key.split(/[x-]/).map(Number);
    return patchApply(base?.pixels, patch.text, width, height);
}

/** @param {string} key */
function pictureByKey(key) {
    const picture = pictureCache.get(key) ?? decodePicture(key).then(pixels => new Picture(pixels));
    pictureCache.delete(key);
    pictureCache.set(key, picture);
    if (pictureCache.size > CACHED_PICTURES) pictureCache.delete([...pictureCache.keys()][0]);
    return picture;
}

/** @param {Frame | undefined} frame */
async function loadPicture(frame) {
    return frame && hasPicture(frame) ? pictureByKey(frame.key) : undefined;
}
