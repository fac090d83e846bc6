/* libdeflate inflates the rows in one call, into the far end of the picture's own memory, and one
 * pass unfilters them into pixels from the near end. Whatever is unusual or wrong is left to
 * libpng, which judges it. */
#include "capture/image/png_quick.h"

#include <libdeflate.h>
#include <string.h>

#include "capture/image/palette.h"
#include "capture/image/png.h"
#include "capture/image/png_chunk.h"
#include "support/heap.h"

#define HEADER_SIZE 13
/* Deflate cannot shrink anything further than this. */
#define DEFLATE_RATIO_LIMIT 1032

typedef struct Parts {
    GnImage image;
    GnPngColor color;
    GnPalette palette;
    GnBuffer data;
} Parts;

typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));
typedef int16_t Shorts __attribute__((vector_size(16)));
typedef uint32_t Words __attribute__((vector_size(16)));

static bool take_header(Parts *parts, GnBytes body)
{
    if (body.size != HEADER_SIZE) return false;
    uint32_t width = gn_png_load_number(body.data), height = gn_png_load_number(body.data + 4);
    if (!gn_image_size_allowed(width, height)) return false;
    parts->image = (GnImage){(int32_t)width, (int32_t)height, NULL};
    parts->color = body.data[9];
    return body.data[8] == 8 && (body.data[10] | body.data[11] | body.data[12]) == 0 &&
           (parts->color == GN_PNG_RGB || parts->color == GN_PNG_RGBA ||
            parts->color == GN_PNG_INDEXED);
}

static bool take_palette(GnPalette *palette, GnBytes body)
{
    if (palette->count > 0 || body.size % 3 != 0 || body.size > 3 * GN_PALETTE_CAPACITY)
        return false;
    for (size_t at = 0; at < body.size; at += 3)
        palette->colors[palette->count++] = gn_png_load_number(body.data + at) >> 8;
    return palette->count > 0;
}

static bool take_alphas(GnPalette *palette, GnBytes body)
{
    if (body.size == 0 || body.size > palette->count) return false;
    for (size_t i = 0; i < body.size; i++) {
        uint32_t color = palette->colors[i];
        palette->colors[i] = body.data[i] ? color | (255u - body.data[i]) << 24 : GN_PIXEL_CLEAR;
    }
    return true;
}

static bool next_chunk(GnBytes *rest, GnPngChunk *chunk)
{
    return gn_png_next_chunk(rest, chunk) &&
           libdeflate_crc32(0, chunk->type, chunk->body.size + 4) ==
               gn_png_load_number(chunk->body.data + chunk->body.size);
}

static bool is_ancillary(GnPngChunk chunk)
{
    return chunk.type[0] >= 'a' && chunk.type[0] <= 'z' && !gn_png_chunk_is(chunk, "tRNS");
}

static bool gather(GnBytes file, Parts *parts)
{
    GnBytes rest = gn_png_chunks(file);
    GnPngChunk chunk;
    bool ok = next_chunk(&rest, &chunk) && gn_png_chunk_is(chunk, "IHDR") &&
              take_header(parts, chunk.body);
    bool indexed = parts->color == GN_PNG_INDEXED, has_alphas = false;
    while (ok && (ok = next_chunk(&rest, &chunk)) && !gn_png_chunk_is(chunk, "IDAT")) {
        if (indexed && gn_png_chunk_is(chunk, "PLTE"))
            ok = take_palette(&parts->palette, chunk.body);
        else if (indexed && !has_alphas && gn_png_chunk_is(chunk, "tRNS"))
            ok = has_alphas = take_alphas(&parts->palette, chunk.body);
        else
            ok = is_ancillary(chunk);
    }
    for (; ok && gn_png_chunk_is(chunk, "IDAT"); ok = next_chunk(&rest, &chunk))
        gn_buffer_add(&parts->data, chunk.body.data, chunk.body.size);
    while (ok && is_ancillary(chunk)) ok = next_chunk(&rest, &chunk);
    return ok && gn_png_chunk_is(chunk, "IEND") && (!indexed || parts->palette.count > 0);
}

/* gcc has clang's way to shuffle only from version 12 on. */
static inline Shorts widen(uint32_t pixel)
{
#define INTERLEAVED 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23
#ifdef __clang__
    return (Shorts)__builtin_shufflevector((Bytes)(Words){pixel}, (Bytes){0}, INTERLEAVED);
#else
    return (Shorts)__builtin_shuffle((Bytes)(Words){pixel}, (Bytes){0}, (Bytes){INTERLEAVED});
#endif
}

static inline Shorts magnitude(Shorts value)
{
    Shorts sign = value >> 15;
    return (value ^ sign) - sign;
}

/* In each channel, whichever neighbour is nearest to left + above - corner. */
static inline uint32_t paeth(uint32_t left, uint32_t above, uint32_t corner)
{
    if (left == corner) return above;
    if (above == corner) return left;
    Shorts a = widen(left), b = widen(above), c = widen(corner);
    Shorts to_a = magnitude(b - c), to_b = magnitude(a - c), to_c = magnitude(a + b - c - c);
    Shorts not_a = (to_a > to_b) | (to_a > to_c), not_b = to_b > to_c;
    Shorts chosen = a ^ (not_a & (a ^ b ^ (not_b & (b ^ c))));
    uint64_t spread = gn_load64(&chosen);
    spread = (spread | spread >> 8) & 0x0000FFFF0000FFFFu;
    return (uint32_t)(spread | spread >> 16);
}

static inline uint32_t add_bytes(uint32_t a, uint32_t b)
{
    return ((a & 0x7F7F7F7Fu) + (b & 0x7F7F7F7Fu)) ^ ((a ^ b) & 0x80808080u);
}

static inline uint32_t average_bytes(uint32_t a, uint32_t b)
{
    return (a & b) + ((a ^ b) >> 1 & 0x7F7F7F7Fu);
}

/* Filters treat channels alike, so the samples may be put in a pixel's order first. */
static inline uint32_t load_samples(const uint8_t *at, size_t step)
{
    uint32_t rgba = gn_png_load_number(at);
    return step == 3 ? rgba >> 8 : rgba >> 8 | rgba << 24;
}

__attribute__((always_inline)) static inline bool
unfilter(const uint8_t *in, size_t step, const uint32_t *above, uint32_t *out, size_t width)
{
    uint32_t left = 0, corner = 0;
    switch (*in++) {
    case GN_PNG_FILTER_NONE:
        for (size_t x = 0; x < width; x++, in += step) out[x] = load_samples(in, step);
        return true;
    case GN_PNG_FILTER_SUB:
        for (size_t x = 0; x < width; x++, in += step)
            out[x] = left = add_bytes(load_samples(in, step), left);
        return true;
    case GN_PNG_FILTER_UP:
        for (size_t x = 0; x < width; x++, in += step)
            out[x] = add_bytes(load_samples(in, step), above[x]);
        return true;
    case GN_PNG_FILTER_AVERAGE:
        for (size_t x = 0; x < width; x++, in += step)
            out[x] = left = add_bytes(load_samples(in, step), average_bytes(left, above[x]));
        return true;
    case GN_PNG_FILTER_PAETH:
        for (size_t x = 0; x < width; corner = above[x++], in += step)
            out[x] = left = add_bytes(load_samples(in, step), paeth(left, above[x], corner));
        return true;
    default: return false;
    }
}

/* `indices` holds the row above, and is left holding this one. False if one of them
 * is past the palette. */
static bool look_up(const uint8_t *in, const GnPalette *palette, uint8_t *indices, uint32_t *out,
                    size_t width)
{
    uint8_t filter = *in++;
    if (filter != GN_PNG_FILTER_NONE && filter != GN_PNG_FILTER_UP) return false;
    if (filter == GN_PNG_FILTER_NONE) memset(indices, 0, width);
    size_t x = 0;
    for (; x + sizeof(Bytes) <= width; x += sizeof(Bytes))
        *(Bytes *)(indices + x) += *(const Bytes *)(in + x);
    for (; x < width; x++) indices[x] += in[x];
    Bytes strays = {0};
    uint8_t last = (uint8_t)(palette->count - 1);
    for (x = 0; x + sizeof(Bytes) <= width; x += sizeof(Bytes))
        strays |= (Bytes)(*(const Bytes *)(indices + x) > last);
    for (; x < width; x++) strays[0] |= indices[x] > last;
#pragma GCC unroll 8
    for (x = 0; x < width; x++) out[x] = palette->colors[indices[x]];
    uint8_t any = 0;
    for (x = 0; x < sizeof strays; x++) any |= strays[x];
    return !any;
}

static bool unpack(const Parts *parts, const uint8_t *rows, size_t step)
{
    size_t width = (size_t)parts->image.width;
    uint32_t *zeros = gn_heap_alloc(width, sizeof *zeros), *out = parts->image.pixels;
    uint8_t *indices = gn_heap_alloc(width, 1);
    bool ok = true;
    for (int32_t y = 0; ok && y < parts->image.height; y++) {
        const uint32_t *above = y > 0 ? out - width : zeros;
        ok = step == 1   ? look_up(rows, &parts->palette, indices, out, width)
             : step == 3 ? unfilter(rows, 3, above, out, width)
                         : unfilter(rows, 4, above, out, width);
        rows += 1 + width * step, out += width;
    }
    free(zeros);
    free(indices);
    if (ok && step == 4) gn_png_settle_alpha(parts->image.pixels, gn_image_area(parts->image));
    return ok;
}

static bool decode(Parts *parts)
{
    size_t step = parts->color == GN_PNG_INDEXED ? 1 : parts->color == GN_PNG_RGB ? 3 : 4;
    size_t area = gn_image_area(parts->image), size = area * step + (size_t)parts->image.height;
    if (size / DEFLATE_RATIO_LIMIT > parts->data.size) return false;
    /* The pixels gain on the rows by 4 - step bytes each, and a load may read one byte too many. */
    size_t lead = area * (4 - step);
    parts->image.pixels = gn_heap_alloc_dense(lead + size + 1);
    uint8_t *rows = (uint8_t *)parts->image.pixels + lead;
    rows[size] = 0;

    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool ok = inflater && libdeflate_zlib_decompress(inflater, parts->data.data, parts->data.size,
                                                     rows, size, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return ok && unpack(parts, rows, step);
}

bool gn_png_is_intact(GnBytes file)
{
    Parts parts = {0};
    bool ok = gather(file, &parts) && parts.data.size > 0;
    gn_buffer_free(&parts.data);
    return ok;
}

bool gn_png_are_copies(GnBytes a, GnBytes b)
{
    return a.size > 0 && a.size == b.size && memcmp(a.data, b.data, a.size) == 0 &&
           gn_png_is_intact(a);
}

bool gn_png_decode_quickly(GnBytes file, GnImage *out)
{
    Parts parts = {0};
    bool ok = gather(file, &parts) && decode(&parts);
    gn_buffer_free(&parts.data);
    if (ok)
        *out = parts.image;
    else
        gn_image_free(&parts.image);
    return ok;
}
