// Makes a frame of footage from the one before it. capture/report/patch.h has the format.
'use strict';

/**
 * @param {ImageData | undefined} base
 * @param {string} text The patch, in base 64.
 * @param {number} width
 * @param {number} height
 */
async function patchApply(base, text, width, height) {
    const steps = await inflate([fromBase64(text)]);
    const start = base?.data.length ?? 0, row = new Uint8ClampedArray(start + 4 * width * height);
    if (base) row.set(base.data);
    let at = 0;
    const readBytes = () => {
        let pixels = 0;
        for (let scale = 1; ; scale *= 128) {
            pixels += (steps[at] & 127) * scale;
            if (!(steps[at++] & 128)) return 4 * pixels;
        }
    };
    for (let to = start; at < steps.length;) {
        const fresh = readBytes();
        row.set(steps.subarray(at, at += fresh), to);
        to += fresh;
        const end = to + readBytes(), from = to - readBytes();
        // A copy that overlaps itself repeats, so each pass can take twice as much.
        for (; from < to && to < end; to += Math.min(to - from, end - to))
            row.copyWithin(to, from, from + Math.min(to - from, end - to));
    }
    return new ImageData(row.slice(start), width, height);
}
