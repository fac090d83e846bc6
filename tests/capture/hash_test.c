/* The frame hash, held to xxHash's own digest. */
#include <xxhash.h>

#include "capture/image/hash.h"
#include "tests/support/test.h"

static void check_size(size_t count, uint64_t *seed)
{
    uint8_t *source = malloc(count * 4 + 1);
    uint32_t *masked = malloc(count * 4), *copy = malloc(count * 4);
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = (uint32_t)test_random(seed, 0, UINT32_MAX);
        memcpy(source + 1 + 4 * i, &pixel, 4);
        masked[i] = pixel & 0xFFFFFF;
    }
    uint64_t expected = XXH3_64bits(masked, count * 4);
    assert_int_equal(gn_hash_copy_opaque(copy, source + 1, count), expected);
    assert_memory_equal(copy, masked, count * 4);
    assert_int_equal(gn_image_hash((GnImage){(int32_t)count, 1, masked}), expected);
    free(source);
    free(masked);
    free(copy);
}

TEST(fused_copy_gives_the_library_digest_at_every_size)
{
    uint64_t seed = 1;
    for (size_t count = 1; count <= 1600; count++) check_size(count, &seed);
    check_size(1024 * 752, &seed);
    check_size(511 * 377, &seed);
}

TEST(rows_with_gaps_give_the_digest_of_the_packed_picture)
{
    enum { PITCH = 300, HEIGHT_LIMIT = 9 };
    static uint32_t screen[HEIGHT_LIMIT][PITCH], packed[HEIGHT_LIMIT * PITCH];
    uint64_t seed = 4;
    for (size_t width = 1; width <= PITCH; width++) {
        size_t height = 1 + width % HEIGHT_LIMIT, size = width * height * 4;
        for (size_t i = 0; i < width * height; i++) {
            screen[i / width][i % width] = (uint32_t)test_random(&seed, 0, UINT32_MAX);
            packed[i] = screen[i / width][i % width] & 0xFFFFFF;
        }
        uint32_t *copy = malloc(size);
        assert_int_equal(gn_hash_copy_rows(copy, screen, width, height, sizeof screen[0]),
                         XXH3_64bits(packed, size));
        assert_memory_equal(copy, packed, size);
        free(copy);
    }
}

TEST(a_cache_gives_the_library_digest_through_changes_of_pixels_and_size)
{
    enum { ROOM = 9 * GN_HASH_BLOCK_PIXELS + 5 };
    static uint32_t pixels[ROOM];
    void *memory = malloc(gn_hash_cache_size(ROOM));
    GnHashCache cache = gn_hash_cache_over(memory, ROOM);
    uint64_t seed = 3;
    for (int32_t count = ROOM; count > 0; count--) {
        int64_t at = test_random(&seed, 0, ROOM - 1);
        pixels[at] = (uint32_t)test_random(&seed, 0, 0xFFFFFF);
        cache.changed[at / GN_HASH_BLOCK_PIXELS] = 1;
        GnImage image = {count % 2 ? count : (int32_t)test_random(&seed, 1, ROOM), 1, pixels};
        assert_int_equal(gn_image_hash_cached(image, cache),
                         XXH3_64bits(pixels, 4 * (size_t)image.width));
    }
    free(memory);
}

TEST(the_hash_is_the_same_with_simd_off)
{
    uint64_t seed = 2;
    setenv("GNISTA_SIMD", "off", 1);
    assert_false(gn_simd_allowed());
    check_size(1000, &seed);
    unsetenv("GNISTA_SIMD");
    assert_true(gn_simd_allowed());
}
