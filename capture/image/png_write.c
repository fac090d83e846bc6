/* Lays out a PNG's rows, and has libdeflate compress them in one call. A game's frame seldom has
 * more than 256 colours, and a palette leaves a third as many bytes to compress, or fewer. Every
 * choice follows from the pixels alone, so a picture always gives the same file. */
#include "capture/image/png.h"

#include <libdeflate.h>
#include <string.h>

#include "capture/image/palette.h"
#include "capture/image/png_chunk.h"
#include "capture/os/file.h"

#define COMPRESSION_LEVEL 1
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

/* Drawn art repeats its colours, and a filter only spoils that. Gradients and photographs repeat
 * their steps from one row to the next. */
static GnPngFilter choose_filter(GnImage image)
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
    return steps < colors ? GN_PNG_FILTER_UP : GN_PNG_FILTER_NONE;
}

void gn_png_add_samples(GnBuffer *out, GnImage image, GnPngColor color)
{
    size_t width = (size_t)image.width, step = color == GN_PNG_RGBA ? 4 : 3;
    size_t size = (1 + width * step) * (size_t)image.height;
    uint8_t *rows = gn_heap_resize(NULL, size + 1, 1), *at = rows; /* Stores are 4 bytes wide. */
    GnPngFilter filter = choose_filter(image);
    for (int32_t y = 0; y < image.height; y++) {
        const uint32_t *row = image.pixels + (size_t)y * width;
        if (filter == GN_PNG_FILTER_UP && y > 0) {
            const uint32_t *above = row - width;
            *at++ = GN_PNG_FILTER_UP;
            for (size_t x = 0; x < width; x++, at += step)
                gn_store32(at, subtract_bytes(rgba_bytes(row[x]), rgba_bytes(above[x])));
        } else {
            *at++ = GN_PNG_FILTER_NONE;
            for (size_t x = 0; x < width; x++, at += step) gn_store32(at, rgba_bytes(row[x]));
        }
    }
    add_compressed(out, rows, size);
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
    size_t stride = 1 + (size_t)image.width, size = stride * (size_t)image.height;
    uint8_t *rows = gn_heap_resize(NULL, size, 1);
    GnPalette palette;
    bool fits = gn_palette_exact(image, &palette, rows + 1, stride);
    if (fits) {
        for (size_t at = 0; at < size; at += stride) rows[at] = GN_PNG_FILTER_NONE;
        gn_png_add_header(out, image.width, image.height, 8, GN_PNG_INDEXED);
        add_palette(out, &palette);
        size_t chunk = gn_png_chunk_begin(out, "IDAT");
        add_compressed(out, rows, size);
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
