/* How two pictures differ. Where their sizes do, they are laid top left on one that holds both, and
 * a pixel that only one of them has is a differing pixel. */
#ifndef GN_CAPTURE_IMAGE_COMPARE_H
#define GN_CAPTURE_IMAGE_COMPARE_H

#include "capture/image/image.h"
#include "capture/image/tolerance.h"
#include "gnista/buffer.h"

/* The differing pixels that were overlooked, by what let them pass. */
typedef struct GnNeeds {
    size_t ignored, tolerated, edges, allowed;
    int32_t channel; /* The smallest tolerance that would have done for the tolerated ones. */
} GnNeeds;

typedef struct GnDifference {
    size_t count; /* Differing pixels, unless they are few enough to be allowed. 0 is a pass. */
    size_t overlooked;        /* Pixels that differ too, but were let pass... */
    GnNeeds needs;            /* ...for these reasons. */
    size_t budget;            /* How many were allowed to differ. */
    GnRect box;               /* Around those that `count` counts. */
    int32_t largest;          /* Their largest difference in any channel, alpha included. */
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

/* Makes `total` cover one more picture: it keeps the most that any one of them needed. */
void gn_needs_cover(GnNeeds *total, const GnNeeds *more);

/* Adds the settings that were needed, with no line end: "tolerance 2, allow 5". */
void gn_needs_format(const GnNeeds *needs, GnBuffer *out);

/* Adds a few lines that describe a difference between these two pictures. */
void gn_difference_format(const GnDifference *difference, GnImage expected, GnImage actual,
                          GnBuffer *out);

#endif
