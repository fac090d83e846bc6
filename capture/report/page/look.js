// Faint pixels and anti-aliased edges, by the rules that capture/image/look.c explains.
'use strict';

/**
 * The pixel at an offset, with each colour multiplied by its alpha.
 * @param {Uint8ClampedArray} data
 * @param {number} at
 */
function premultiplied(data, at) {
    return [0, 1, 2, 3].map(c => c < 3 ? Math.floor((data[at + c] * data[at + 3] + 127) / 255) : data[at + 3]);
}

/**
 * @param {number[]} a
 * @param {number[]} b
 */
function channelDistance(a, b) {
    return Math.max(...a.map((value, c) => Math.abs(value - b[c])));
}

/**
 * A pixel and its neighbours, in reading order, with each channel's range among them.
 * @param {ImageData} image
 * @param {Point} point
 */
function lookAround({data, width, height}, {x, y}) {
    const pixels = [-1, 0, 1].flatMap(dy => [-1, 0, 1].map(dx => premultiplied(
        data, 4 * (Math.min(Math.max(y + dy, 0), height - 1) * width + Math.min(Math.max(x + dx, 0), width - 1)))));
    const low = [0, 1, 2, 3].map(c => Math.min(...pixels.map(pixel => pixel[c])));
    const high = [0, 1, 2, 3].map(c => Math.max(...pixels.map(pixel => pixel[c])));
    return {pixels, low, high, contrast: channelDistance(low, high)};
}

/**
 * @param {ImageData} expected
 * @param {ImageData} actual Of the same size.
 * @param {Point} point
 * @param {number} slack The tolerance of a channel.
 */
function isEdgeNoise(expected, actual, point, slack) {
    const a = lookAround(expected, point), b = lookAround(actual, point);
    const contrast = Math.min(a.contrast, b.contrast);
    const mixes = [[a, b], [b, a]].every(([own, {low, high}]) =>
        own.pixels[4].every((value, c) => value >= low[c] - slack - 1 && value <= high[c] + slack + 1));
    const apart = a.pixels.map((pixel, at) => channelDistance(pixel, b.pixels[at]));
    return contrast > 0 && mixes &&
           [1, 2, 3, 4].some(step => 4 * (apart[4 - step] + apart[4] + apart[4 + step]) <= 3 * contrast);
}
