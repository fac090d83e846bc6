/* How two pictures differ. Where their sizes do, they are laid top left on one that holds both, and
 * a pixel that only one of them has is a differing pixel. */
#ifndef GN_CAPTURE_IMAGE_COMPARE_H
#define GN_CAPTURE_IMAGE_COMPARE_H

#include "capture/image/image.h"
#include "capture/image/tolerance.h"
#include "gnista/buffer.h"

typedef struct GnDifference {
    size_t count;             /* Differing pixels; with none, only `overlooked` is set. */
    size_t overlooked;        /* Pixels that differ too, but within the tolerance. */
    GnRect box;               /* Around them. */
    int32_t largest;          /* The largest difference in any channel, alpha included. */
    int32_t first_x, first_y; /* The first of them, in reading order. */
} GnDifference;

/* Compares two pictures. No tolerance excuses a difference in size. */
GnDifference gn_image_compare(GnImage expected, GnImage actual, const GnTolerance *tolerance);

/* A picture of the difference, on the heap: red where pixels differ, yellow where that was
 * overlooked, and elsewhere the expected picture in dim grey. That one, which is on the heap, is
 * consumed: its memory is reused where it can be. */
GnImage gn_difference_picture(GnImage *consumed, GnImage actual, const GnTolerance *tolerance);

/* A copy on the heap, widened with transparency to the size that also holds `other`. */
GnImage gn_image_pad(GnImage image, GnImage other);

/* Adds a few lines that describe a difference between these two pictures. */
void gn_difference_format(const GnDifference *difference, GnImage expected, GnImage actual,
                          GnBuffer *out);

#endif
