/* XXH3's long-input loop, as its specification gives it: 64-byte stripes feed eight 64-bit lanes,
 * which are scrambled after each block of 16 stripes and merged at the end. The tests hold it to
 * the library's digest at every size. */
#include "capture/image/hash_avx2.h"

#ifdef __x86_64__

#include <immintrin.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include "gnista/bytes.h"

#define KERNEL static inline __attribute__((always_inline, target("avx2")))

enum {
    STRIPE = 64,
    BLOCK_STRIPES = 16,
    BLOCK = STRIPE * BLOCK_STRIPES,
    SECRET = XXH3_SECRET_DEFAULT_SIZE,
    LAST_STRIPE_SECRET = SECRET - STRIPE - 7,
    MERGE_SECRET = 11,
    PREFETCH_DISTANCE = 1024
};

#define PRIME32_1 0x9E3779B1u
#define PRIME64_1 0x9E3779B185EBCA87u

static const uint64_t first_lanes[8] = {
    0xC2B2AE3Du,         PRIME64_1,   0xC2B2AE3D27D4EB4Fu, 0x165667B19E3779F9u,
    0x85EBCA77C2B2AE63u, 0x85EBCA77u, 0x27D4EB2F165667C5u, PRIME32_1};

typedef struct Lanes {
    __m256i half[2];
} Lanes;

KERNEL __m256i load(const void *at)
{
    return _mm256_loadu_si256(at);
}

KERNEL void store_lanes(uint64_t words[8], Lanes lanes)
{
    _mm256_storeu_si256((__m256i *)words, lanes.half[0]);
    _mm256_storeu_si256((__m256i *)(words + 4), lanes.half[1]);
}

/* Feeds the stripe at `offset` to the lanes. With a `to`, it is made opaque and stored first. */
KERNEL void feed(Lanes *lanes, uint8_t *to, const uint8_t *from, size_t offset, const uint8_t *key)
{
    _mm_prefetch(from + offset + PREFETCH_DISTANCE, _MM_HINT_T0);
    if (to) _mm_prefetch(to + offset + PREFETCH_DISTANCE, _MM_HINT_T0);
#pragma GCC unroll 2
    for (size_t i = 0; i < 2; i++) {
        __m256i data = load(from + offset + 32 * i);
        if (to) {
            data = _mm256_and_si256(data, _mm256_set1_epi32(0x00FFFFFF));
            _mm256_storeu_si256((__m256i *)(to + offset + 32 * i), data);
        }
        __m256i keyed = _mm256_xor_si256(data, load(key + 32 * i));
        __m256i product = _mm256_mul_epu32(keyed, _mm256_srli_epi64(keyed, 32));
        __m256i swapped = _mm256_shuffle_epi32(data, _MM_SHUFFLE(1, 0, 3, 2));
        lanes->half[i] = _mm256_add_epi64(lanes->half[i], _mm256_add_epi64(product, swapped));
    }
}

KERNEL __m256i scramble(__m256i lanes, const uint8_t *key)
{
    __m256i prime = _mm256_set1_epi64x(PRIME32_1);
    lanes = _mm256_xor_si256(_mm256_xor_si256(lanes, _mm256_srli_epi64(lanes, 47)), load(key));
    __m256i high = _mm256_mul_epu32(_mm256_srli_epi64(lanes, 32), prime);
    return _mm256_add_epi64(_mm256_mul_epu32(lanes, prime), _mm256_slli_epi64(high, 32));
}

static uint64_t merge(const uint64_t lanes[8], const uint8_t *key, size_t size)
{
    uint64_t hash = size * PRIME64_1;
    for (size_t i = 0; i < 8; i += 2) {
        __uint128_t product = (__uint128_t)(lanes[i] ^ gn_load64(key + 8 * i)) *
                              (lanes[i + 1] ^ gn_load64(key + 8 * i + 8));
        hash += (uint64_t)product ^ (uint64_t)(product >> 64);
    }
    hash = (hash ^ hash >> 37) * 0x165667919E3779F9u;
    return hash ^ hash >> 32;
}

KERNEL void feed_block(Lanes *lanes, uint8_t *to, const uint8_t *from, size_t offset,
                       const uint8_t *secret)
{
#pragma GCC unroll 4
    for (size_t i = 0; i < BLOCK_STRIPES; i++)
        feed(lanes, to, from, offset + i * STRIPE, secret + 8 * i);
}

/* The same, by the block's sums, which are first worked out if it has changed. */
KERNEL void feed_sums(Lanes *lanes, const GnHashCache *cache, const uint8_t *from, size_t offset,
                      const uint8_t *secret)
{
    size_t block = offset / BLOCK;
    uint64_t *sums = cache->sums[block];
    if (cache->changed[block]) {
        Lanes fresh = {{_mm256_setzero_si256(), _mm256_setzero_si256()}};
        feed_block(&fresh, NULL, from, offset, secret);
        store_lanes(sums, fresh);
        cache->changed[block] = 0;
    }
    lanes->half[0] = _mm256_add_epi64(lanes->half[0], load(sums));
    lanes->half[1] = _mm256_add_epi64(lanes->half[1], load(sums + 4));
}

/* Rows that are copied just ahead of the hash, which so finds them in the nearest cache. */
typedef struct Rows {
    uint8_t *to;
    const uint8_t *from;
    size_t row_bytes, pitch, copied_bytes;
} Rows;

KERNEL void copy_rows_up_to(Rows *rows, size_t end)
{
    __m256i opaque = _mm256_set1_epi32(0x00FFFFFF);
    size_t size = rows->row_bytes, pitch = rows->pitch;
    for (; rows->copied_bytes < end; rows->copied_bytes += size, rows->from += pitch) {
        uint8_t *to = rows->to + rows->copied_bytes;
        const uint8_t *from = rows->from;
        size_t at = 0;
        for (; at + 32 <= size; at += 32) {
            _mm_prefetch(from + at + pitch, _MM_HINT_T0);
            _mm256_storeu_si256((__m256i *)(to + at), _mm256_and_si256(load(from + at), opaque));
        }
        for (; at < size; at += 4) gn_store32(to + at, gn_load32(from + at) & 0xFFFFFF);
    }
}

/* At most one of `to`, `cache` and `rows` is given. With `rows`, `from` is where they go. */
KERNEL uint64_t digest(uint8_t *to, const uint8_t *from, size_t size, const GnHashCache *cache,
                       Rows *rows)
{
    uint8_t secret[SECRET];
    XXH3_generateSecret_fromSeed(secret, 0);
    Lanes lanes = {{load(first_lanes), load(first_lanes + 4)}};

    size_t stripes = (size - 1) / STRIPE, offset = 0;
    for (; stripes >= BLOCK_STRIPES; stripes -= BLOCK_STRIPES, offset += BLOCK) {
        if (rows) copy_rows_up_to(rows, offset + BLOCK);
        if (cache)
            feed_sums(&lanes, cache, from, offset, secret);
        else
            feed_block(&lanes, to, from, offset, secret);
        lanes.half[0] = scramble(lanes.half[0], secret + SECRET - STRIPE);
        lanes.half[1] = scramble(lanes.half[1], secret + SECRET - STRIPE / 2);
    }
    if (rows) copy_rows_up_to(rows, size);
    for (size_t i = 0; i < stripes; i++, offset += STRIPE)
        feed(&lanes, to, from, offset, secret + 8 * i);
    feed(&lanes, to, from, size - STRIPE, secret + LAST_STRIPE_SECRET);

    uint64_t words[8];
    store_lanes(words, lanes);
    return merge(words, secret + MERGE_SECRET, size);
}

__attribute__((target("avx2"))) uint64_t gn_hash_avx2(const uint32_t *pixels, size_t count)
{
    return digest(NULL, (const uint8_t *)pixels, count * sizeof(uint32_t), NULL, NULL);
}

__attribute__((target("avx2"), nonnull)) uint64_t
gn_hash_copy_opaque_avx2(uint32_t *to, const void *from, size_t count)
{
    return digest((uint8_t *)to, from, count * sizeof(uint32_t), NULL, NULL);
}

__attribute__((target("avx2"), nonnull)) uint64_t
gn_hash_copy_rows_avx2(uint32_t *to, const void *from, size_t width, size_t height, size_t pitch)
{
    Rows rows = {.from = from, .row_bytes = width * sizeof(uint32_t), .pitch = pitch};
    rows.to = (uint8_t *)to;
    return digest(NULL, rows.to, rows.row_bytes * height, NULL, &rows);
}

__attribute__((target("avx2"), nonnull)) uint64_t
gn_hash_cached_avx2(const uint32_t *pixels, size_t count, const GnHashCache *cache)
{
    const GnHashCache copy = *cache; /* Which no store can change. */
    return digest(NULL, (const uint8_t *)pixels, count * sizeof(uint32_t), &copy, NULL);
}

#endif
