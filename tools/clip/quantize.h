/* Fits any picture into one palette. */
#ifndef GN_TOOLS_CLIP_QUANTIZE_H
#define GN_TOOLS_CLIP_QUANTIZE_H

#include "capture/image/palette.h"

/* Chooses a palette, and writes an index for each pixel. The picture's pixels are opaque or
 * GN_PIXEL_CLEAR. Colours are exact if they all fit; clear stays clear in any case. */
void gn_quantize(GnImage image, GnPalette *palette, uint8_t *indices);

#endif
