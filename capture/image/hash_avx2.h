/* XXH3-64 in AVX2, fused with present's copy so that a frame passes through the CPU once. */
#ifndef GN_CAPTURE_IMAGE_HASH_AVX2_H
#define GN_CAPTURE_IMAGE_HASH_AVX2_H

#include "capture/image/hash.h"

/* XXH3 treats shorter inputs in other ways, which the library serves. */
#define GN_HASH_AVX2_MIN_PIXELS 61

/* The hash of `count` pixels. Needs an x86-64 CPU with AVX2. */
uint64_t gn_hash_avx2(const uint32_t *pixels, size_t count);

/* gn_hash_copy_opaque, with the same needs. */
uint64_t gn_hash_copy_opaque_avx2(uint32_t *to, const void *from, size_t count);

/* gn_hash_copy_rows, with the same needs. */
uint64_t gn_hash_copy_rows_avx2(uint32_t *to, const void *from, size_t width, size_t height,
                                size_t pitch);

/* gn_image_hash_cached, with the same needs. */
uint64_t gn_hash_cached_avx2(const uint32_t *pixels, size_t count, const GnHashCache *cache);

#endif
