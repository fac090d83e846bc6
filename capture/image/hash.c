/* Chooses between the AVX2 kernel and xxHash's own code. */
#include "capture/image/hash.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "capture/image/hash_avx2.h"
#include "gnista/bytes.h"

bool gn_simd_allowed(void)
{
    const char *setting = getenv("GNISTA_SIMD");
    return !setting || strcmp(setting, "off") != 0;
}

#ifdef __x86_64__
static bool suits_avx2(size_t count)
{
    return count >= GN_HASH_AVX2_MIN_PIXELS && __builtin_cpu_supports("avx2") && gn_simd_allowed();
}
#endif

uint64_t gn_image_hash(GnImage image)
{
    size_t count = gn_image_area(image);
#ifdef __x86_64__
    if (suits_avx2(count)) return gn_hash_avx2(image.pixels, count);
#endif
    return XXH3_64bits(image.pixels, count * sizeof(uint32_t));
}

uint64_t gn_hash_copy_opaque(uint32_t *to, const void *from, size_t count)
{
#ifdef __x86_64__
    if (suits_avx2(count)) return gn_hash_copy_opaque_avx2(to, from, count);
#endif
    return gn_hash_copy_rows(to, from, count, 1, 0);
}

uint64_t gn_hash_copy_rows(uint32_t *to, const void *from, size_t width, size_t height,
                           size_t pitch)
{
#ifdef __x86_64__
    if (suits_avx2(width * height)) return gn_hash_copy_rows_avx2(to, from, width, height, pitch);
#endif
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = (const uint8_t *)from + y * pitch;
        for (size_t x = 0; x < width; x++) to[y * width + x] = gn_load32(row + 4 * x) & 0xFFFFFF;
    }
    return XXH3_64bits(to, width * height * sizeof(uint32_t));
}

static size_t block_count(size_t count)
{
    return (count + GN_HASH_BLOCK_PIXELS - 1) / GN_HASH_BLOCK_PIXELS;
}

size_t gn_hash_cache_size(size_t count)
{
    return block_count(count) * (sizeof(uint64_t) * GN_HASH_SUM_WORDS + 1);
}

GnHashCache gn_hash_cache_over(void *memory, size_t count)
{
    GnHashCache cache = {.sums = memory};
    cache.changed = memset(cache.sums + block_count(count), 1, block_count(count));
    return cache;
}

uint64_t gn_image_hash_cached(GnImage image, GnHashCache cache)
{
#ifdef __x86_64__
    size_t count = gn_image_area(image);
    if (suits_avx2(count)) return gn_hash_cached_avx2(image.pixels, count, &cache);
#endif
    (void)cache; /* xxHash's own code does not give its sums away. */
    return gn_image_hash(image);
}
