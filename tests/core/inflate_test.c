/* The freestanding DEFLATE decoder, held to zlib. */
#include <zlib.h>

#include "core/assets/inflate.h"
#include "tests/support/test.h"

enum { ROOM = 100000 };
static uint8_t plain[ROOM], packed[2 * ROOM], unpacked[ROOM + 1];

static GnBytes deflate_plain(size_t size, int level, int strategy)
{
    z_stream stream = {
        .next_in = plain, .avail_in = (uInt)size, .next_out = packed, .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, level, Z_DEFLATED, -15, 8, strategy), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return (GnBytes){packed, stream.total_out};
}

/* Literals and copies of every length and distance. */
static void invent(size_t size, uint64_t *seed)
{
    for (size_t at = 0; at < size;) {
        size_t distance = test_random(seed, 1, 1 << test_random(seed, 0, 15));
        for (int64_t n = test_random(seed, 0, 1 << test_random(seed, 0, 9));
             n > 0 && at < size && distance <= at; n--, at++)
            plain[at] = plain[at - distance];
        if (at < size) plain[at++] = (uint8_t)test_random(seed, 0, 255);
    }
}

TEST(reads_stored_fixed_and_dynamic_blocks)
{
    static const int strategies[] = {Z_DEFAULT_STRATEGY, Z_FIXED, Z_HUFFMAN_ONLY, Z_RLE};
    uint64_t seed = 1;
    for (int round = 0; round < 80; round++) {
        size_t size = round < 8 ? round : test_random(&seed, 0, ROOM);
        invent(size, &seed);
        assert_true(gn_pak_inflate(deflate_plain(size, round % 10, strategies[round / 2 % 4]),
                                   unpacked, size));
        assert_memory_equal(unpacked, plain, size);
    }
}

TEST(refuses_a_stream_of_another_size_or_with_more_after_it)
{
    uint64_t seed = 2;
    invent(2000, &seed);
    GnBytes stream = deflate_plain(2000, 9, Z_DEFAULT_STRATEGY);
    assert_false(gn_pak_inflate(stream, unpacked, 2001));
    assert_false(gn_pak_inflate((GnBytes){packed, stream.size + 1}, unpacked, 2000));
    for (size_t size = 0; size < stream.size; size++)
        assert_false(gn_pak_inflate((GnBytes){packed, size}, unpacked, 2000));
    for (size_t size = 0; size < 2000; size++) {
        unpacked[size] = (uint8_t)~plain[size];
        assert_false(gn_pak_inflate(stream, unpacked, size));
        assert_int_not_equal(unpacked[size], plain[size]);
    }
}

TEST(refuses_a_copy_from_before_the_start)
{
    /* A fixed block: length 3 at distance 1, and the end. */
    static const uint8_t stream[] = {0x03, 0x02, 0x00};
    assert_false(gn_pak_inflate((GnBytes){stream, sizeof stream}, unpacked + 1, 3));
}
