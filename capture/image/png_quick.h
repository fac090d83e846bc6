/* The two decoders behind gn_png_decode, apart so that tests can hold one to the other. */
#ifndef GN_CAPTURE_IMAGE_PNG_QUICK_H
#define GN_CAPTURE_IMAGE_PNG_QUICK_H

#include "capture/image/image.h"
#include "gnista/bytes.h"
#include "gnista/errors.h"

/* Decodes a flawless 8-bit RGB, RGBA or indexed PNG with no interlacing, as nearly every frame is.
 * False for any other file. */
bool gn_png_decode_quickly(GnBytes file, GnImage *out);

/* gn_png_decode through libpng alone. */
bool gn_png_decode_fully(const char *name, GnBytes file, GnImage *out, GnError *err);

/* Turns pixels whose top byte is alpha into a picture's. */
static inline void gn_png_settle_alpha(uint32_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pixels[i] = pixels[i] >> 24 ? pixels[i] ^ GN_PIXEL_CLEAR : GN_PIXEL_CLEAR;
}

#endif
