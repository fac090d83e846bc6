/* A picture's colours as a table, for the formats that store one byte a pixel. */
#ifndef GN_CAPTURE_IMAGE_PALETTE_H
#define GN_CAPTURE_IMAGE_PALETTE_H

#include "capture/image/image.h"

#define GN_PALETTE_CAPACITY 256

typedef struct GnPalette {
    uint32_t count;
    uint32_t colors[GN_PALETTE_CAPACITY];
} GnPalette;

/* Lists the colours in the order of their first pixels, and writes each pixel's place in that list
 * to `indices`, whose rows are `stride` bytes apart. False, with both left half-written, if the
 * picture has more colours than fit. */
bool gn_palette_exact(GnImage image, GnPalette *palette, uint8_t *indices, size_t stride);

#endif
