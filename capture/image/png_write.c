/* Lays out a PNG's rows, and compresses them in one call. A game's frame seldom has
 * more than 256 colours, and a palette leaves a third as many bytes to compress, or fewer. Every
 * choice follows from the pixels alone, so a picture always gives the same file. */
#include "capture/image/png.h"

#include <libdeflate.h>
#include <string.h>

#include "capture/image/palette.h"
#include "capture/image/png_chunk.h"
#include "capture/image/sparse_deflate.h"
#include "capture/os/file.h"

#define COMPRESSION_LEVEL 1
/* Under this many bytes, time is nothing and libdeflate's shorter header counts. */
#define SPARSE_MINIMUM 32768
#define SAMPLED_ROW_STEP 37 /* A prime, so that it meets every row of a tile. */
#define SKETCH_BITS 16

void gn_png_add_number(GnBuffer *out, uint32_t value, size_t size)
{
    uint8_t *at = gn_buffer_extend(out, size);
    while (size > 0) *at++ = (uint8_t)(value >> 8 * --size);
}

size_t gn_png_chunk_begin(GnBuffer *out, const char type[4])
{
    size_t start = out->size;
    gn_png_add_number(out, 0, 4);
    gn_buffer_add(out, type, 4);
    return start;
}

void gn_png_chunk_end(GnBuffer *out, size_t start)
{
    size_t length = out->size - start - 8;
    gn_store32(out->data + start, __builtin_bswap32((uint32_t)length));
    gn_png_add_number(out, libdeflate_crc32(0, out->data + start + 4, length + 4), 4);
}

void gn_png_add_header(GnBuffer *out, int32_t width, int32_t height, uint32_t depth,
                       GnPngColor color)
{
    gn_buffer_add(out, GN_PNG_SIGNATURE, strlen(GN_PNG_SIGNATURE));
    size_t chunk = gn_png_chunk_begin(out, "IHDR");
    gn_png_add_number(out, (uint32_t)width, 4);
    gn_png_add_number(out, (uint32_t)height, 4);
    gn_png_add_number(out, depth, 1);
    gn_png_add_number(out, color, 1);
    gn_png_add_number(out, 0, 3); /* Deflate, the usual filters, no interlacing. */
    gn_png_chunk_end(out, chunk);
}

static void add_compressed(GnBuffer *out, const uint8_t *rows, size_t size)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    GN_ASSERT(compressor != NULL);
    size_t start = out->size, room = libdeflate_zlib_compress_bound(compressor, size);
    size_t used =
        libdeflate_zlib_compress(compressor, rows, size, gn_buffer_extend(out, room), room);
    gn_buffer_truncate(out, start + used);
    libdeflate_free_compressor(compressor);
}

/* Whether at least three quarters of a row's 8-byte words are those of the row above. */
static bool mostly_repeats(const uint8_t *row, const uint8_t *above, size_t size)
{
    size_t changed = 0;
    for (size_t i = 0; i + 8 <= size; i += 8) changed += gn_load64(row + i) != gn_load64(above + i);
    return changed <= size / 8 / 4;
}

static void subtract_row(uint8_t *row, const uint8_t *above, size_t size)
{
    typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));
    size_t i = 0;
    for (; i + sizeof(Bytes) <= size; i += sizeof(Bytes))
        *(Bytes *)(row + i) -= *(const Bytes *)(above + i);
    for (; i < size; i++) row[i] -= above[i];
}

/* Filters rows in place, into the byte that is free before each, and compresses them. Drawn art
 * repeats itself, and a filter would spoil that, except where it leaves little but zeros. */
static void add_rows(GnBuffer *out, uint8_t *rows, size_t stride, size_t height, bool smooth)
{
    size_t repeats = 0;
    for (size_t y = height - 1; y > 0; y--) {
        uint8_t *row = rows + y * stride + 1;
        bool repeated = mostly_repeats(row, row - stride, stride - 1);
        repeats += repeated;
        row[-1] = repeated || smooth ? GN_PNG_FILTER_UP : GN_PNG_FILTER_NONE;
        if (row[-1] == GN_PNG_FILTER_UP) subtract_row(row, row - stride, stride - 1);
    }
    rows[0] = GN_PNG_FILTER_NONE;
    if (repeats > height / 2 && stride * height >= SPARSE_MINIMUM)
        gn_sparse_deflate((GnBytes){rows, stride * height}, out);
    else
        add_compressed(out, rows, stride * height);
}

/* Subtracts each byte of `b` from its place in `a`. */
static inline uint32_t subtract_bytes(uint32_t a, uint32_t b)
{
    return ((a | 0x80808080u) - (b & 0x7F7F7F7Fu)) ^ ((a ^ ~b) & 0x80808080u);
}

static inline uint32_t rgba_bytes(uint32_t pixel)
{
    return __builtin_bswap32(pixel << 8 | gn_pixel_alpha(pixel));
}

/* Returns 1 the first time that a value's hash is seen, and 0 after. */
static size_t count_new(uint8_t *seen, uint32_t value)
{
    uint32_t slot = value * 0x9E3779B1u >> (32 - SKETCH_BITS);
    size_t fresh = (~seen[slot / 8] >> slot % 8) & 1;
    seen[slot / 8] |= (uint8_t)(1 << slot % 8);
    return fresh;
}

/* Whether the steps from row to row are fewer than the colours, as in a gradient or a photo. */
static bool is_smooth(GnImage image)
{
    uint8_t seen[2][(1 << SKETCH_BITS) / 8] = {{0}};
    size_t width = (size_t)image.width, colors = 0, steps = 0;
    for (int32_t y = 1; y < image.height; y += SAMPLED_ROW_STEP) {
        const uint32_t *row = image.pixels + (size_t)y * width, *above = row - width;
        for (size_t x = 0; x < width; x++) {
            colors += count_new(seen[0], row[x]);
            steps += count_new(seen[1], subtract_bytes(row[x], above[x]));
        }
    }
    return steps < colors;
}

void gn_png_add_samples(GnBuffer *out, GnImage image, GnPngColor color)
{
    size_t width = (size_t)image.width, height = (size_t)image.height;
    size_t step = color == GN_PNG_RGBA ? 4 : 3, stride = 1 + width * step;
    uint8_t *rows = gn_heap_resize(NULL, stride * height + 1, 1); /* Stores are 4 bytes wide. */
    for (size_t y = 0; y < height; y++) {
        const uint32_t *from = image.pixels + y * width;
        uint8_t *to = rows + y * stride + 1;
#pragma GCC unroll 4
        for (size_t x = 0; x < width; x++) gn_store32(to + x * step, rgba_bytes(from[x]));
    }
    add_rows(out, rows, stride, height, is_smooth(image));
    free(rows);
}

static void add_palette(GnBuffer *out, const GnPalette *palette)
{
    uint32_t alpha_count = 0;
    size_t chunk = gn_png_chunk_begin(out, "PLTE");
    for (uint32_t i = 0; i < palette->count; i++) {
        gn_png_add_number(out, palette->colors[i], 3);
        if (gn_pixel_alpha(palette->colors[i]) != 255) alpha_count = i + 1;
    }
    gn_png_chunk_end(out, chunk);
    if (alpha_count == 0) return;
    chunk = gn_png_chunk_begin(out, "tRNS");
    for (uint32_t i = 0; i < alpha_count; i++)
        gn_png_add_number(out, gn_pixel_alpha(palette->colors[i]), 1);
    gn_png_chunk_end(out, chunk);
}

static bool add_indexed(GnBuffer *out, GnImage image)
{
    size_t stride = 1 + (size_t)image.width;
    uint8_t *rows = gn_heap_resize(NULL, (size_t)image.height, stride);
    GnPalette palette;
    bool fits = gn_palette_exact(image, &palette, rows + 1, stride);
    if (fits) {
        gn_png_add_header(out, image.width, image.height, 8, GN_PNG_INDEXED);
        add_palette(out, &palette);
        size_t chunk = gn_png_chunk_begin(out, "IDAT");
        add_rows(out, rows, stride, (size_t)image.height, false);
        gn_png_chunk_end(out, chunk);
    }
    free(rows);
    return fits;
}

static void add_direct(GnBuffer *out, GnImage image)
{
    uint64_t any = image.pixels[gn_image_area(image) - 1];
    for (size_t i = 1; i < gn_image_area(image); i += 2) any |= gn_load64(image.pixels + i - 1);
    GnPngColor color = (any & 0xFF000000FF000000u) != 0 ? GN_PNG_RGBA : GN_PNG_RGB;
    gn_png_add_header(out, image.width, image.height, 8, color);
    size_t chunk = gn_png_chunk_begin(out, "IDAT");
    gn_png_add_samples(out, image, color);
    gn_png_chunk_end(out, chunk);
}

void gn_png_encode(GnImage image, GnBuffer *out)
{
    if (!add_indexed(out, image)) add_direct(out, image);
    gn_png_chunk_end(out, gn_png_chunk_begin(out, "IEND"));
}

bool gn_png_write(const char *path, GnImage image, GnError *err)
{
    GnBuffer file = {0};
    gn_png_encode(image, &file);
    bool ok = gn_file_write(path, gn_buffer_bytes(&file), err);
    gn_buffer_free(&file);
    return ok;
}
