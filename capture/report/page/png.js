// Reads the page's PNGs: 8-bit RGB, RGBA or indexed, not interlaced. A browser's own decoder would
// apply gamma and lose the colour of translucent pixels, and some add noise to what a script reads
// back from a canvas. These are the very values that were hashed.
'use strict';

const PNG_CHANNELS = new Map([[2, 3], [3, 1], [6, 4]]);

/**
 * Each chunk's data, by type.
 * @param {Uint8Array} file
 */
function pngChunks(file) {
    /** @type {Record<string, Uint8Array[]>} */
    const chunks = {};
    const view = new DataView(file.buffer);
    for (let at = 8; !chunks.IEND; at += 12 + view.getUint32(at)) {
        const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
        (chunks[type] ??= []).push(file.slice(at + 8, at + 8 + view.getUint32(at)));
    }
    return chunks;
}

/**
 * Undoes the filters, in place.
 * @param {Uint8Array} rows
 * @param {number} stride The bytes of a row, with its filter's.
 * @param {number} step The bytes of a pixel.
 */
function pngUnfilter(rows, stride, step) {
    for (let start = 0; start < rows.length; start += stride) {
        const filter = rows[start];
        for (let at = start + 1; filter > 0 && at < start + stride; at++) {
            const inner = at - step > start;
            const a = inner ? rows[at - step] : 0, b = start ? rows[at - stride] : 0;
            if (filter < 4) {
                rows[at] += filter === 1 ? a : filter === 2 ? b : (a + b) >> 1;
                continue;
            }
            const c = inner && start ? rows[at - stride - step] : 0;
            const toA = Math.abs(b - c), toB = Math.abs(a - c), toC = Math.abs(a + b - 2 * c);
            rows[at] += toA <= toB && toA <= toC ? a : toB <= toC ? b : c;
        }
    }
}

/** @param {string} encoded */
function fromBase64(encoded) {
    const text = atob(encoded), bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
}

/** @param {Uint8Array[]} parts Of one zlib stream. */
async function inflate(parts) {
    const inflater = new (/** @type {any} */ (window).DecompressionStream)('deflate');
    const writer = inflater.writable.getWriter();
    for (const part of parts) writer.write(part);
    writer.close();
    return new Uint8Array(await new Response(inflater.readable).arrayBuffer());
}

/** @param {string} uri A PNG as a data URI. */
async function pngDecode(uri) {
    const file = fromBase64(uri.slice(uri.indexOf(',') + 1));
    const {IHDR: [header], IDAT, PLTE: [palette] = [], tRNS: [alphas] = []} = pngChunks(file);
    const size = new DataView(header.buffer), step = PNG_CHANNELS.get(header[9]) ?? 4;
    const image = new ImageData(size.getUint32(0), size.getUint32(4));

    const rows = await inflate(IDAT);
    pngUnfilter(rows, 1 + image.width * step, step);

    const out = image.data, colors = step === 1 ? palette : rows;
    for (let y = 0, from = 1, to = 0; y < image.height; y++, from++) {
        for (let x = 0; x < image.width; x++, from += step, to += 4) {
            const alpha = step === 4 ? rows[from + 3] : step === 1 ? alphas?.[rows[from]] ?? 255 : 255;
            if (alpha === 0) continue;
            const color = step === 1 ? 3 * rows[from] : from;
            out[to] = colors[color];
            out[to + 1] = colors[color + 1];
            out[to + 2] = colors[color + 2];
            out[to + 3] = alpha;
        }
    }
    return image;
}
