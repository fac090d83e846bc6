/* Comparing pixels by how they look: faint ones, and those on anti-aliased edges. */
#ifndef GN_CAPTURE_IMAGE_LOOK_H
#define GN_CAPTURE_IMAGE_LOOK_H

#include "capture/image/image.h"

/* The largest difference in any channel as they are stored, alpha included. */
int32_t gn_pixel_distance(uint32_t a, uint32_t b);

/* The smaller of that and the same with each colour multiplied by its alpha. The colour of a nearly
 * transparent pixel hardly shows, and renderers give it almost any value. */
int32_t gn_pixel_seen_distance(uint32_t a, uint32_t b);

/* Whether the pixel at x, y of two pictures of one size differs only as anti-aliasing does.
 * `slack` is the tolerance of a channel. */
bool gn_pixel_is_edge_noise(GnImage a, GnImage b, int32_t x, int32_t y, int32_t slack);

#endif
