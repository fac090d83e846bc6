// How two pictures differ, by the rules and in the colours of capture/image/compare.c.
'use strict';

/**
 * @typedef {object} Difference
 * @property {number} count
 * @property {number} overlooked
 * @property {number} largest
 * @property {Rect} [box]
 * @property {Point} [first]
 * @property {() => Picture} paint Makes the picture of it.
 */

const DIFFERENT_COLOR = [0xff, 0x20, 0x40, 255];
const OVERLOOKED_COLOR = [0xff, 0xd0, 0x20, 255];

/**
 * Where a pixel's four bytes start, or -1 if the picture has no such pixel.
 * @param {ImageData} image
 * @param {number} x
 * @param {number} y
 */
function pixelOffset(image, x, y) {
    return x >= 0 && y >= 0 && x < image.width && y < image.height ? 4 * (y * image.width + x) : -1;
}

/**
 * "#rrggbb", with alpha after it unless that is full; or "" if there is no such pixel.
 * @param {ImageData} image
 * @param {Point} point
 */
function pixelColor(image, {x, y}) {
    const at = pixelOffset(image, x, y);
    if (at < 0) return '';
    const channels = [...image.data.subarray(at, at + (image.data[at + 3] === 255 ? 3 : 4))];
    return `#${channels.map(value => value.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * @param {Tolerance} tolerance
 * @param {number} x
 * @param {number} y
 */
function isIgnored({ignored}, x, y) {
    return ignored.some(r => x >= r.x && y >= r.y && x < r.x + r.width && y < r.y + r.height);
}

/**
 * Whether a pixel that both pictures have, and that differs by `distance` as stored, is let pass.
 * @param {ImageData} expected
 * @param {ImageData} actual
 * @param {Point} point
 * @param {number} distance
 * @param {Tolerance} tolerance
 */
function isOverlooked(expected, actual, point, distance, tolerance) {
    const {x, y} = point, {channel, edges} = tolerance;
    if (distance <= channel || isIgnored(tolerance, x, y)) return true;
    if (channel > 0 && channelDistance(premultiplied(expected.data, pixelOffset(expected, x, y)),
                                       premultiplied(actual.data, pixelOffset(actual, x, y))) <= channel)
        return true;
    return edges && expected.width === actual.width && expected.height === actual.height &&
           isEdgeNoise(expected, actual, point, channel);
}

/**
 * Calls `visit` for each pixel that is not the same in both, with its largest difference in a channel.
 * @param {ImageData} expected
 * @param {ImageData} actual
 * @param {Tolerance} tolerance
 * @param {(x: number, y: number, distance: number, overlooked: boolean) => void} visit
 */
function forEachDiffering(expected, actual, tolerance, visit) {
    const a = expected.data, b = actual.data, aWords = new Uint32Array(a.buffer), bWords = new Uint32Array(b.buffer);
    const width = Math.max(expected.width, actual.width), height = Math.max(expected.height, actual.height);
    for (let y = 0; y < height; y++) {
        const aWidth = y < expected.height ? expected.width : 0, bWidth = y < actual.height ? actual.width : 0;
        for (let x = 0, i = y * aWidth, j = y * bWidth; x < width; x++, i++, j++) {
            if (x >= aWidth || x >= bWidth) {
                if (x < aWidth || x < bWidth) visit(x, y, 0, false);
            } else if (aWords[i] !== bWords[j]) {
                let distance = 0;
                for (let c = 0; c < 4; c++) distance = Math.max(distance, Math.abs(a[4 * i + c] - b[4 * j + c]));
                visit(x, y, distance, isOverlooked(expected, actual, {x, y}, distance, tolerance));
            }
        }
    }
}

/**
 * @param {ImageData} expected
 * @param {ImageData} actual
 * @param {Tolerance} tolerance
 */
function paintDifference(expected, actual, tolerance) {
    const out = new ImageData(Math.max(expected.width, actual.width), Math.max(expected.height, actual.height));
    const a = expected.data, marks = out.data;
    for (let y = 0, i = 0; y < expected.height; y++) {
        for (let x = 0, to = pixelOffset(out, 0, y); x < expected.width; x++, i += 4, to += 4) {
            const light = (2 * a[i] + 5 * a[i + 1] + a[i + 2]) / 8 * a[i + 3] / 255;
            marks[to] = marks[to + 1] = marks[to + 2] = 16 + light * 3 / 8;
            marks[to + 3] = 255;
        }
    }
    forEachDiffering(expected, actual, tolerance, (x, y, _, overlooked) =>
        marks.set(overlooked ? OVERLOOKED_COLOR : DIFFERENT_COLOR, pixelOffset(out, x, y)));
    return new Picture(out);
}

/**
 * Pixels that only a count or a share allows are shown as differing.
 * @param {ImageData} expected
 * @param {ImageData} actual
 * @param {Tolerance} tolerance
 * @returns {Difference}
 */
function compare(expected, actual, tolerance) {
    let count = 0, overlooked = 0, largest = 0, left = Infinity, right = 0, bottom = 0;
    let first = /** @type {Point | undefined} */ (undefined);
    forEachDiffering(expected, actual, tolerance, (x, y, distance, isLetPass) => {
        if (isLetPass) return void overlooked++;
        count++;
        first ??= {x, y};
        largest = Math.max(largest, distance);
        left = Math.min(left, x);
        right = Math.max(right, x + 1);
        bottom = y + 1;
    });
    const box = first && {x: left, y: first.y, width: right - left, height: bottom - first.y};
    return {count, overlooked, largest, first, box, paint: () => paintDifference(expected, actual, tolerance)};
}
