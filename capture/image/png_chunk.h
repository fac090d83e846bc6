/* The parts of a PNG file, for those who lay one out or take one apart. */
#ifndef GN_CAPTURE_IMAGE_PNG_CHUNK_H
#define GN_CAPTURE_IMAGE_PNG_CHUNK_H

#include <string.h>

#include "capture/image/image.h"
#include "gnista/buffer.h"

#define GN_PNG_SIGNATURE "\x89PNG\r\n\x1A\n"

/* The header's colour types. */
typedef enum GnPngColor { GN_PNG_RGB = 2, GN_PNG_INDEXED = 3, GN_PNG_RGBA = 6 } GnPngColor;

/* What the first byte of a row says has been subtracted from the rest. */
typedef enum GnPngFilter {
    GN_PNG_FILTER_NONE,
    GN_PNG_FILTER_SUB,
    GN_PNG_FILTER_UP,
    GN_PNG_FILTER_AVERAGE,
    GN_PNG_FILTER_PAETH
} GnPngFilter;

typedef struct GnPngChunk {
    const uint8_t *type; /* Four letters, which the body and then the checksum follow. */
    GnBytes body;
} GnPngChunk;

/* Four bytes, the most significant first. */
static inline uint32_t gn_png_load_number(const uint8_t *at)
{
    return __builtin_bswap32(gn_load32(at));
}

/* What follows a file's signature; nothing if it has none. */
static inline GnBytes gn_png_chunks(GnBytes file)
{
    size_t skipped = strlen(GN_PNG_SIGNATURE);
    if (file.size < skipped || memcmp(file.data, GN_PNG_SIGNATURE, skipped) != 0)
        return (GnBytes){0};
    return (GnBytes){file.data + skipped, file.size - skipped};
}

/* Takes the chunk that starts *rest, if all of it is there. Its checksum is not looked at. */
static inline bool gn_png_next_chunk(GnBytes *rest, GnPngChunk *chunk)
{
    const size_t overhead = 12; /* The length, the type and the checksum. */
    if (rest->size < overhead || gn_png_load_number(rest->data) > rest->size - overhead)
        return false;
    *chunk = (GnPngChunk){rest->data + 4, {rest->data + 8, gn_png_load_number(rest->data)}};
    size_t size = overhead + chunk->body.size;
    *rest = (GnBytes){rest->data + size, rest->size - size};
    return true;
}

static inline bool gn_png_chunk_is(GnPngChunk chunk, const char type[4])
{
    return memcmp(chunk.type, type, 4) == 0;
}

/* Adds the low `size` bytes of a number, the most significant first. */
void gn_png_add_number(GnBuffer *out, uint32_t value, size_t size);

/* Opens a chunk, whose data the caller then adds. Returns what gn_png_chunk_end needs. */
size_t gn_png_chunk_begin(GnBuffer *out, const char type[4]);

/* Closes the chunk with its length and checksum. */
void gn_png_chunk_end(GnBuffer *out, size_t start);

/* Adds the signature and the header chunk. */
void gn_png_add_header(GnBuffer *out, int32_t width, int32_t height, uint32_t depth,
                       GnPngColor color);

/* Adds the picture's rows as 8-bit GN_PNG_RGB or GN_PNG_RGBA, filtered and compressed. */
void gn_png_add_samples(GnBuffer *out, GnImage image, GnPngColor color);

#endif
