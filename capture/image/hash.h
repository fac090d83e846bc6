/* The frame hash: unseeded XXH3-64 of a picture's pixels. */
#ifndef GN_CAPTURE_IMAGE_HASH_H
#define GN_CAPTURE_IMAGE_HASH_H

#include "capture/image/image.h"

/* The hash of a picture. */
uint64_t gn_image_hash(GnImage image);

/* Copies `count` pixels with their fourth byte cleared, as `present` does, and returns the hash of
 * the copy. `from` may have any alignment. */
uint64_t gn_hash_copy_opaque(uint32_t *to, const void *from, size_t count);

/* Whether vector code may run: true unless GNISTA_SIMD is "off". */
bool gn_simd_allowed(void);

#endif
