// What gnista wrote into the page. A timeline is parsed, and a picture decoded, only when shown.
'use strict';

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{x: number, y: number, width: number, height: number}} Rect */
/** @typedef {{channel: number, edges: boolean, ignored: Rect[]}} Tolerance */

/**
 * One of results.json's scenarios.
 * @typedef {object} Scenario
 * @property {string} name
 * @property {string | null} path
 * @property {string} [still] Its picture's path, if it is a still.
 * @property {number} status
 * @property {'ok' | 'different' | 'error' | 'crashed' | 'known-failure' | 'skipped'} result
 * @property {string | null} [variant]
 * @property {string} [options] Those that replay it, each after a space.
 * @property {number} frames
 * @property {number} expected_frames
 * @property {Tolerance} tolerance
 * @property {string} text
 * @property {{kind: string, text: string}[]} findings
 * @property {{frame: string}[]} differences
 */

/**
 * A manifest's line. `key` is the id of its picture, which the page may lack.
 * @typedef {{name: string, tick: string, size: string, hash: string, mark: string, key: string}} Frame
 */

/**
 * The frames that stand in one place. `kind` is a finding's, or same, tolerated, unreached or
 * unchecked.
 * @typedef {{place: number, kind: string, actual?: Frame, expected?: Frame}} Row
 */

/**
 * @typedef {object} Timeline
 * @property {number} length The count of places. A long run has rows for only some of them.
 * @property {Row[]} rows
 * @property {{place: number, length: number, kind: string}[]} ranges One for each finding.
 * @property {{place: number, action: string}[]} events
 * @property {number} eventCount With those that were left out.
 * @property {string} log
 * @property {boolean} logCut
 */

/** @typedef {{pixels: ImageData, canvas: HTMLCanvasElement}} Picture */

const CACHED_PICTURES = 12;

/** @typedef {{index: number, count: number, variant: string | null}} Shard */

/**
 * @type {{passed: number, failed: number, known_failures: number, skipped: number, shards: Shard[],
 *         scenarios: Scenario[]}}
 */
const results = JSON.parse(byId('results').textContent ?? '');

/** @type {Map<string, Promise<Picture>>} The most recently used come last. */
const pictureCache = new Map();

/**
 * @param {string} line
 * @returns {Frame | undefined}
 */
function parseFrame(line) {
    const [name, tick, size, hash, mark = ''] = line.split(' ');
    return line ? {name, tick, size, hash, mark, key: `${size}-${hash}`} : undefined;
}

/**
 * @param {string | undefined} finding The kind of the finding that a row is part of.
 * @param {Frame | undefined} actual
 * @param {Frame | undefined} expected
 */
function rowKind(finding, actual, expected) {
    if (!actual) return finding ? 'dropped' : 'unreached';
    if (!expected) return finding ? 'extra' : 'unchecked';
    const same = actual.key === expected.key;
    if (finding === 'more') return !same ? 'changed' : actual.tick === expected.tick ? 'same' : 'timing';
    return finding ?? (same ? 'same' : 'tolerated');
}

/**
 * @param {Scenario} scenario
 * @returns {Timeline | undefined} None if it was past the page's budget.
 */
function readTimeline(scenario) {
    const text = document.getElementById(`timeline-${results.scenarios.indexOf(scenario)}`)?.textContent;
    if (!text) return undefined;
    /**
     * @type {{length: number, rows: [number, string, string?][], ranges: [number, number, string][],
     *         events: [number, string][], event_count: number, log: string, log_cut: boolean}}
     */
    const raw = JSON.parse(text);
    const ranges = raw.ranges.map(([place, length, kind]) => ({place, length, kind}));
    const rows = raw.rows.map(([place, actualLine, expectedLine = actualLine]) => {
        const actual = parseFrame(actualLine), expected = parseFrame(expectedLine);
        const range = ranges.find(r => place >= r.place && place < r.place + r.length);
        return {place, actual, expected, kind: rowKind(range?.kind, actual, expected)};
    });
    const events = raw.events.map(([place, action]) => ({place, action}));
    return {length: raw.length, rows, ranges, events, eventCount: raw.event_count, log: raw.log,
            logCut: raw.log_cut};
}

/**
 * The frame by which a row is known.
 * @param {Row} row
 */
function frameOf(row) {
    return /** @type {Frame} */ (row.actual ?? row.expected);
}

/** @param {Frame | undefined} frame */
function hasPicture(frame) {
    return frame !== undefined && document.getElementById(frame.key) !== null;
}

/** @param {Row} row */
function isPictured(row) {
    return hasPicture(row.actual) || hasPicture(row.expected);
}

/** @param {Frame} frame One that has a picture. */
function pictureUri(frame) {
    return byId(frame.key).textContent ?? '';
}

/**
 * @param {ImageData} pixels
 * @returns {Picture}
 */
function makePicture(pixels) {
    const canvas = make('canvas', {width: pixels.width, height: pixels.height});
    canvas.getContext('2d')?.putImageData(pixels, 0, 0);
    return {pixels, canvas};
}

/** @param {Frame | undefined} frame */
async function loadPicture(frame) {
    if (!frame || !hasPicture(frame)) return undefined;
    const picture = pictureCache.get(frame.key) ?? pngDecode(pictureUri(frame)).then(makePicture);
    pictureCache.delete(frame.key);
    pictureCache.set(frame.key, picture);
    if (pictureCache.size > CACHED_PICTURES) pictureCache.delete([...pictureCache.keys()][0]);
    return picture;
}
