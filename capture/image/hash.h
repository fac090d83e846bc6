/* The frame hash: unseeded XXH3-64 of a picture's pixels. */
#ifndef GN_CAPTURE_IMAGE_HASH_H
#define GN_CAPTURE_IMAGE_HASH_H

#include "capture/image/image.h"

/* The hash of a picture. */
uint64_t gn_image_hash(GnImage image);

/* Copies `count` pixels with their fourth byte cleared, as `present` does, and returns the hash of
 * the copy. `from` may have any alignment. */
uint64_t gn_hash_copy_opaque(uint32_t *to, const void *from, size_t count);

/* The same from rows that are `pitch` bytes apart. The copy has no gaps. */
uint64_t gn_hash_copy_rows(uint32_t *to, const void *from, size_t width, size_t height,
                           size_t pitch);

/* XXH3 adds each block of this many pixels up on its own, and only then mixes the sums into the
 * hash. A block that has not changed since its sums were kept need not be read again. */
#define GN_HASH_BLOCK_PIXELS 256
#define GN_HASH_SUM_WORDS 8

/* What is remembered of one buffer. */
typedef struct GnHashCache {
    uint64_t (*sums)[GN_HASH_SUM_WORDS];
    uint8_t *changed; /* For each block. Whoever writes to one sets its byte. */
} GnHashCache;

/* The bytes that a cache takes, for a buffer of up to `count` pixels. */
size_t gn_hash_cache_size(size_t count);

/* A cache that knows nothing yet, in that many bytes, which are aligned to 8. */
GnHashCache gn_hash_cache_over(void *memory, size_t count);

/* gn_image_hash, for a picture at the start of the cache's buffer. */
uint64_t gn_image_hash_cached(GnImage image, GnHashCache cache);

/* Whether vector code may run: true unless GNISTA_SIMD is "off". */
bool gn_simd_allowed(void);

#endif
