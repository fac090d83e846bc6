/* Lays out a PNG's rows, and compresses them in one call. A game's frame seldom has
 * more than 256 colours, and a palette leaves a third as many bytes to compress, or fewer. Every
 * choice follows from the pixels alone, so a picture always gives the same file. */
#include "capture/image/png.h"

#include <libdeflate.h>
#include <string.h>

#include "capture/image/palette.h"
#include "capture/image/png_chunk.h"
#include "capture/image/sparse_deflate.h"
#include "support/file.h"

#define COMPRESSION_LEVEL 1
/* Under this many bytes, time is nothing and libdeflate's shorter header counts. */
#define SPARSE_MINIMUM 32768
#define SAMPLED_ROW_STEP 23 /* A prime, so that it meets every row of a tile. */
#define SKETCH_BITS 16

/* What a picture is like, which decides how its rows are filtered and compressed. */
typedef enum Texture {
    SPARSE, /* Most rows nearly repeat the one above, so their differences are mostly zeros. */
    SMOOTH, /* A gradient or a photograph: the differences are more alike than the colours. */
    BUSY    /* Tiles and sprites, whose repeats a filter would spoil. */
} Texture;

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

static void add_compressed(GnBuffer *out, const uint8_t *rows, size_t size, Texture texture)
{
    if (texture == SPARSE && size >= SPARSE_MINIMUM) {
        gn_sparse_deflate((GnBytes){rows, size}, out);
        return;
    }
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    GN_ASSERT(compressor != NULL);
    size_t start = out->size, room = libdeflate_zlib_compress_bound(compressor, size);
    size_t used =
        libdeflate_zlib_compress(compressor, rows, size, gn_buffer_extend(out, room), room);
    gn_buffer_truncate(out, start + used);
    libdeflate_free_compressor(compressor);
}

/* Whether at least three quarters of a row's pixels are those of the row above. */
static bool mostly_repeats(GnImage image, int32_t y)
{
    const uint32_t *row = gn_image_row(image, y), *above = gn_image_row(image, y - 1);
    int32_t allowed = image.width / 4;
    for (int32_t x = 0; x < image.width && allowed >= 0; x++) allowed -= row[x] != above[x];
    return allowed >= 0;
}

static bool is_sparse(GnImage image)
{
    int32_t balance = 0;
    for (int32_t y = 1; y < image.height; y += SAMPLED_ROW_STEP)
        balance += mostly_repeats(image, y) ? 1 : -1;
    return balance > 0;
}

/* Subtracts each byte of `b` from its place in `a`. */
static inline uint32_t subtract_bytes(uint32_t a, uint32_t b)
{
    return ((a | 0x80808080u) - (b & 0x7F7F7F7Fu)) ^ ((a ^ ~b) & 0x80808080u);
}

/* Returns 1 the first time that a value's hash is seen, and 0 after. */
static size_t count_new(uint8_t *seen, uint32_t value)
{
    uint32_t slot = value * 0x9E3779B1u >> (32 - SKETCH_BITS);
    size_t fresh = (~seen[slot / 8] >> slot % 8) & 1;
    seen[slot / 8] |= (uint8_t)(1 << slot % 8);
    return fresh;
}

/* Whether the steps from row to row are fewer than the colours. */
static bool is_smooth(GnImage image)
{
    uint8_t seen[2][(1 << SKETCH_BITS) / 8] = {{0}};
    size_t colors = 0, steps = 0;
    for (int32_t y = 1; y < image.height; y += SAMPLED_ROW_STEP) {
        const uint32_t *row = gn_image_row(image, y), *above = gn_image_row(image, y - 1);
        for (int32_t x = 0; x < image.width; x++) {
            colors += count_new(seen[0], row[x]);
            steps += count_new(seen[1], subtract_bytes(row[x], above[x]));
        }
    }
    return steps < colors;
}

static GnPngFilter choose_filter(GnImage image, int32_t y, Texture texture)
{
    bool up = y > 0 && (texture != BUSY || mostly_repeats(image, y));
    return up ? GN_PNG_FILTER_UP : GN_PNG_FILTER_NONE;
}

static inline uint32_t rgba_bytes(uint32_t pixel)
{
    return __builtin_bswap32(pixel << 8 | gn_pixel_alpha(pixel));
}

/* Writes a row's samples less those above, of `step` bytes a pixel. Most come to nothing. */
static void put_differences(uint8_t *to, size_t step, const uint32_t *row, size_t width)
{
    const uint32_t *above = row - width;
    memset(to, 0, width * step);
    for (size_t x = 0; x < width;) {
        size_t end = x + GN_PIXEL_BLOCK < width ? x + GN_PIXEL_BLOCK : width;
        if (end < width && gn_pixels_same_block(row + x, above + x)) x = end;
        for (; x < end; x++) {
            /* With no alpha the fourth byte is 0, and does the next pixel no harm. */
            gn_store32(to + x * step, subtract_bytes(rgba_bytes(row[x]), rgba_bytes(above[x])));
        }
    }
}

void gn_png_add_samples(GnBuffer *out, GnImage image, GnPngColor color)
{
    size_t width = (size_t)image.width, step = color == GN_PNG_RGBA ? 4 : 3;
    size_t stride = 1 + width * step, size = stride * (size_t)image.height;
    uint8_t *rows = gn_heap_resize(NULL, size + 1, 1); /* Stores are 4 bytes wide. */
    Texture texture = is_sparse(image) ? SPARSE : is_smooth(image) ? SMOOTH : BUSY;
    for (int32_t y = 0; y < image.height; y++) {
        const uint32_t *row = gn_image_row(image, y);
        uint8_t *to = rows + (size_t)y * stride + 1;
        to[-1] = (uint8_t)choose_filter(image, y, texture);
        if (to[-1] == GN_PNG_FILTER_UP)
            put_differences(to, step, row, width);
        else
            for (size_t x = 0; x < width; x++) gn_store32(to + x * step, rgba_bytes(row[x]));
    }
    add_compressed(out, rows, size, texture);
    free(rows);
}

static void subtract_row(uint8_t *row, const uint8_t *above, size_t size)
{
    typedef uint8_t Bytes __attribute__((vector_size(16), aligned(1), may_alias));
    size_t i = 0;
    for (; i + sizeof(Bytes) <= size; i += sizeof(Bytes))
        *(Bytes *)(row + i) -= *(const Bytes *)(above + i);
    for (; i < size; i++) row[i] -= above[i];
}

/* Filters rows of indices in place, each with a byte free before it, and compresses them. */
static void add_indices(GnBuffer *out, GnImage image, uint8_t *rows)
{
    size_t stride = 1 + (size_t)image.width;
    Texture texture = is_sparse(image) ? SPARSE : BUSY;
    for (int32_t y = image.height - 1; y >= 0; y--) {
        uint8_t *row = rows + (size_t)y * stride;
        row[0] = (uint8_t)choose_filter(image, y, texture);
        if (row[0] == GN_PNG_FILTER_UP) subtract_row(row + 1, row + 1 - stride, stride - 1);
    }
    add_compressed(out, rows, stride * (size_t)image.height, texture);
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
        add_indices(out, image, rows);
        gn_png_chunk_end(out, chunk);
    }
    free(rows);
    return fits;
}

static void add_direct(GnBuffer *out, GnImage image)
{
    uint64_t any = image.pixels[gn_image_area(image) - 1];
#pragma GCC unroll 8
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
