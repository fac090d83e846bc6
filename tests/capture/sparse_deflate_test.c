/* Whatever goes in, zlib gets back. */
#include <zlib.h>

#include "capture/image/sparse_deflate.h"
#include "tests/support/test.h"

/* Frees the data. Returns the compressed size. */
static size_t round_trip(GnBuffer *data)
{
    GnBuffer packed = {0};
    gn_sparse_deflate(gn_buffer_bytes(data), &packed);
    uLong size = data->size + 1, used = packed.size;
    uint8_t *back = malloc(size);
    assert_int_equal(uncompress2(back, &size, (const uint8_t *)packed.data, &used), Z_OK);
    assert_int_equal(used, packed.size);
    assert_int_equal(size, data->size);
    assert_memory_equal(back, gn_buffer_text(data), size);
    free(back);
    gn_buffer_free(&packed);
    gn_buffer_free(data);
    return used;
}

static void add_noise(GnBuffer *data, size_t size, uint64_t *seed)
{
    while (size-- > 0) gn_buffer_add(data, &(uint8_t){(uint8_t)test_random(seed, 0, 255)}, 1);
}

TEST(runs_of_every_length)
{
    for (size_t length = 0; length < 600; length++) {
        GnBuffer data = {0};
        memset(gn_buffer_extend(&data, length), 7, length);
        assert_in_range(round_trip(&data), 1, 180);
    }
}

TEST(repeats_are_found_up_to_the_edge_of_the_window_and_no_further)
{
    for (size_t distance = 32766; distance <= 32770; distance++) {
        uint64_t seed = 1, same_seed = 1;
        GnBuffer data = {0};
        add_noise(&data, 200, &seed);
        memset(gn_buffer_extend(&data, distance - 200), 0, distance - 200);
        add_noise(&data, 200, &same_seed);
        assert_int_equal(round_trip(&data) < 560, distance < 32768);
    }
}

TEST(noise_runs_and_repeats_mixed)
{
    for (uint64_t round = 1; round <= 100; round++) {
        uint64_t seed = round;
        GnBuffer data = {0};
        while (data.size < round * 700) {
            add_noise(&data, (size_t)test_random(&seed, 1, 20), &seed);
            require(data.data);
            int64_t reach = INT64_C(1) << test_random(&seed, 0, 16);
            size_t distance =
                (size_t)test_random(&seed, 1, gn_clamp64(reach, 1, (int64_t)data.size));
            for (int64_t n = test_random(&seed, 0, 300); n > 0; n--)
                gn_buffer_add(&data, &(char){data.data[data.size - distance]}, 1);
        }
        round_trip(&data);
    }
}

/* Each length of run is twice as common as the next, which asks for words of over 15 bits. */
TEST(a_lopsided_code_stays_within_its_longest_word)
{
    static const size_t lengths[] = {3,  4,  5,  6,  7,  8,  9,  10, 11,
                                     13, 15, 17, 19, 23, 27, 31, 35, 43};
    GnBuffer data = {0};
    uint64_t seed = 1;
    for (size_t i = 0; i < GN_COUNT(lengths); i++) {
        for (size_t n = (size_t)1 << (GN_COUNT(lengths) - i); n > 0; n--)
            memset(gn_buffer_extend(&data, lengths[i] + 1), (int)test_random(&seed, 0, 255),
                   lengths[i] + 1);
    }
    round_trip(&data);
}
