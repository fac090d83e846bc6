/* The small parts: formatting and checksums against the host's libraries, UTF-8, and rectangles. */
#include <limits.h>
#include <stdio.h>
#include <zlib.h>

#include "core/crc32.h"
#include "core/utf8.h"
#include "gnista/errors.h"
#include "gnista/format.h"
#include "gnista/rect.h"
#include "tests/support/test.h"

static void GN_PRINTF(1, 2) assert_formats_like_libc(const char *format, ...)
{
    for (size_t capacity = 1; capacity < 100; capacity++) {
        char ours[100], theirs[100];
        va_list arguments, copy;
        va_start(arguments, format);
        va_copy(copy, arguments);
        size_t length = gn_format_list(ours, capacity, format, arguments);
        vsnprintf(theirs, capacity, format, copy);
        va_end(copy);
        va_end(arguments);
        assert_string_equal(ours, theirs);
        assert_int_equal(length, strlen(theirs));
    }
}

TEST(formatting_agrees_with_libc_at_every_capacity)
{
    assert_formats_like_libc("%d %d %d %u 100%%", 0, INT_MIN, INT_MAX, UINT_MAX);
    assert_formats_like_libc("%lld %llu %ld %zu", LLONG_MIN, ULLONG_MAX, -1L, SIZE_MAX);
    assert_formats_like_libc("%x %X %06x %016llx", 0xBEEFu, 0xBEEFu, 0xABu, 1ULL << 40);
    assert_formats_like_libc("[%5d] [%-5d] [%05d] [%2d] [%*d]", -42, -42, -42, 12345, 4, 7);
    assert_formats_like_libc("%c [%6s] [%-6s] [%.2s] [%.*s]", 'x', "ab", "ab", "abc", 1, "abc");
}

TEST(an_error_can_quote_the_one_before_it)
{
    GnError err;
    assert_false(gn_fail(&err, "too big"));
    gn_error_set(&err, "a.spr: %s", err.message);
    gn_error_set(NULL, "ignored");
    assert_string_equal(err.message, "a.spr: too big");
}

TEST(the_checksum_agrees_with_zlib_whole_or_in_pieces)
{
    uint8_t data[300];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof data; i++) data[i] = (uint8_t)test_random(&seed, 0, 255);
    for (uInt size = 0; size <= sizeof data; size++) {
        uint32_t start = gn_crc32(0, data, size / 3);
        assert_int_equal(gn_crc32(start, data + size / 3, size - size / 3), crc32(0, data, size));
    }
    assert_int_equal(gn_name_key("123456789"), 0xCBF43926);
}

TEST(every_code_point_survives_encoding_and_decoding)
{
    for (uint32_t code = 1; code <= 0x10FFFF; code = code == 0xD7FF ? 0xE000 : code + 1) {
        char text[5] = {0};
        const char *at = text;
        size_t length = gn_utf8_encode(code, text);
        assert_int_equal(length, 1 + (code > 0x7F) + (code > 0x7FF) + (code > 0xFFFF));
        assert_true(gn_utf8_next(&at) == code && at == text + length);
    }
    char euro[5] = {0};
    gn_utf8_encode(0x20AC, euro);
    assert_string_equal(euro, "\xE2\x82\xAC");
}

TEST(malformed_utf8_steps_one_byte_and_never_past_the_nul)
{
    static const char *const bad[] = {
        "\x80",     "\xC0\xAF",         "\xE0\x9F\xBF",     "\xED\xA0\x80",
        "\xE2\x82", "\xF0\x8F\xBF\xBF", "\xF4\x90\x80\x80", "\xF8\x88\x80\x80\x80",
        "\xFF"};
    for (size_t i = 0; i < GN_COUNT(bad); i++) {
        const char *at = bad[i], *end = at + strlen(at);
        for (const char *next = at + 1; at < end; next++)
            assert_true(gn_utf8_next(&at) == GN_UTF8_INVALID && at == next);
        assert_true(gn_utf8_next(&at) == 0 && at == end);
    }
}

static GnRect small_rect(uint64_t *seed)
{
    int32_t n[4];
    for (size_t i = 0; i < 4; i++) n[i] = (int32_t)test_random(seed, -2, 6);
    return (GnRect){n[0], n[1], n[2], n[3]};
}

TEST(an_intersection_and_a_union_cover_the_right_pixels)
{
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        GnRect a = small_rect(&seed), b = small_rect(&seed), around = {0};
        for (int32_t i = 0; i < 16 * 16; i++) {
            int32_t x = i % 16 - 3, y = i / 16 - 3;
            bool in_a = x >= a.x && x < a.x + a.w && y >= a.y && y < a.y + a.h;
            bool in_b = gn_rect_contains(b, x, y);
            assert_int_equal(gn_rect_contains(a, x, y), in_a);
            assert_int_equal(gn_rect_contains(gn_rect_intersect(a, b), x, y), in_a && in_b);
            if (!in_a && !in_b) continue;
            assert_true(gn_rect_contains(gn_rect_union(a, b), x, y));
            around = gn_rect_union(around, (GnRect){x, y, 1, 1});
        }
        GnRect both = gn_rect_union(a, b);
        if (!gn_rect_empty(around)) assert_memory_equal(&both, &around, sizeof both);
    }
}

TEST(rectangles_at_the_ends_of_int32_do_not_wrap)
{
    GnRect low = {INT32_MIN, 0, 5, 1}, high = {INT32_MAX - 1, 0, INT32_MAX, 1};
    assert_true(gn_rect_empty(gn_rect_intersect(low, high)));
    assert_int_equal(gn_rect_intersect(high, high).w, INT32_MAX);
    assert_int_equal(gn_rect_union(low, high).w, INT32_MAX);
    assert_true(gn_rect_contains(high, INT32_MAX, 0));
}
