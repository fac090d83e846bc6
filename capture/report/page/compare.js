// How two pictures differ, by the rules and in the colours of capture/image/compare.c.
'use strict';

/**
 * @typedef {object} Difference
 * @property {number} count
 * @property {number} overlooked
 * @property {number} largest
 * @property {Rect} [box]
 * @property {Point} [first]
 * @property {Picture} picture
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
 * Pixels that only a count or a share allows are shown as differing.
 * @param {ImageData} expected
 * @param {ImageData} actual
 * @param {Tolerance} tolerance
 * @returns {Difference}
 */
function compare(expected, actual, tolerance) {
    const out = new ImageData(Math.max(expected.width, actual.width), Math.max(expected.height, actual.height));
    const a = expected.data, b = actual.data, marks = out.data;
    let count = 0, overlooked = 0, largest = 0, left = out.width, right = 0, bottom = 0, first;
    for (let y = 0, to = 0; y < out.height; y++) {
        for (let x = 0; x < out.width; x++, to += 4) {
            const i = pixelOffset(expected, x, y), j = pixelOffset(actual, x, y);
            if (i < 0 && j < 0) continue;
            const both = i >= 0 && j >= 0;
            let distance = 0;
            for (let c = 0; both && c < 4; c++) distance = Math.max(distance, Math.abs(a[i + c] - b[j + c]));
            if (both && distance === 0) {
                const light = (2 * a[i] + 5 * a[i + 1] + a[i + 2]) / 8 * a[i + 3] / 255;
                marks[to] = marks[to + 1] = marks[to + 2] = 16 + light * 3 / 8;
                marks[to + 3] = 255;
            } else if (both && isOverlooked(expected, actual, {x, y}, distance, tolerance)) {
                marks.set(OVERLOOKED_COLOR, to);
                overlooked++;
            } else {
                marks.set(DIFFERENT_COLOR, to);
                count++;
                first ??= {x, y};
                largest = Math.max(largest, distance);
                left = Math.min(left, x);
                right = Math.max(right, x + 1);
                bottom = y + 1;
            }
        }
    }
    const box = first && {x: left, y: first.y, width: right - left, height: bottom - first.y};
    return {count, overlooked, largest, first, box, picture: makePicture(out)};
}
