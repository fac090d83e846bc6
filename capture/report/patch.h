/* A patch makes a picture from another one, its base. Frames that follow each other share most of
 * their pixels, if often in other places, so a patch is much smaller than a PNG.
 *
 * Think of the base's pixels and then the new picture's as one long row. A patch is a zlib stream
 * of steps, each of which adds to that row: a count of new pixels, those pixels as R, G, B and A, a
 * count of pixels to copy, and how far back they are. Numbers are in LEB128. page/patch.js reads
 * it.
 */
#ifndef GN_CAPTURE_REPORT_PATCH_H
#define GN_CAPTURE_REPORT_PATCH_H

#include "capture/image/image.h"
#include "gnista/buffer.h"

/* Adds the patch from `base`, which may be of any size or all zeros, to `picture`. */
void gn_patch_encode(GnImage base, GnImage picture, GnBuffer *out);

#endif
