/* Which frames a failure keeps for watching, and the patches that store them. */
#include <libdeflate.h>

#include "capture/check/footage.h"
#include "capture/report/patch.h"
#include "tests/support/test.h"

/* Frames two ticks apart. In each `period`, those from `from` to before `to` differ. */
static GnVerdict judge(int64_t count, int64_t period, int64_t from, int64_t to)
{
    GnVerdict verdict = {.name = "a"};
    for (int64_t i = 0; i < count; i++) {
        GnFrame frame = {.number = i, .tick = 2 * i, .size = {4, 4}, .hash = (uint64_t)i};
        gn_list_push(&verdict.expected, frame);
        if (i % period >= from && i % period < to) frame.hash += (uint64_t)count;
        gn_list_push(&verdict.run.frames, frame);
    }
    gn_verdict_judge(&verdict);
    return verdict;
}

static void assert_shot(GnVerdict verdict, size_t index, size_t first, size_t end)
{
    GnFootage footage = gn_footage_plan(&verdict);
    assert_true(index < footage.shots.count);
    assert_int_equal(footage.shots.items[index].first, first);
    assert_int_equal(footage.shots.items[index].end, end);
    gn_footage_free(&footage);
    gn_verdict_free(&verdict);
}

TEST(a_shot_runs_from_a_second_before_a_finding_to_just_after_it)
{
    assert_shot(judge(1000, 1000, 200, 210), 0, 150, 225);
    assert_shot(judge(1000, 1000, 20, 21), 0, 0, 36);
    assert_shot(judge(1000, 1000, 200, 900), 0, 150, 351);
    assert_shot(judge(80, 40, 20, 21), 1, 36, 76);
}

TEST(past_the_limit_a_finding_keeps_its_first_row)
{
    assert_shot(judge(30000, 100, 60, 61), 60, 6010, 6076);
    assert_shot(judge(30000, 100, 60, 61), 61, 6160, 6161);
    assert_shot(judge(30000, 100, 60, 61), 199, 19960, 19961);
}

TEST(only_differing_frames_are_asked_of_the_past)
{
    GnVerdict verdict = judge(1000, 1000, 200, 210);
    GnWantedPictures actual = {0}, expected = {0};
    gn_footage_want(&verdict, &actual, &expected);
    assert_int_equal(actual.count - verdict.pairs.count, 75);
    assert_int_equal(expected.count - verdict.pairs.count, 10);
    for (size_t i = 0; i < expected.count; i++) assert_in_range(expected.items[i], 200, 209);
    free(actual.items);
    free(expected.items);
    gn_verdict_free(&verdict);
}

static size_t read_number(const uint8_t **at)
{
    size_t number = 0;
    for (int shift = 0;; shift += 7) {
        number |= (size_t)(**at & 0x7F) << shift;
        if (*(*at)++ < 0x80) return number;
    }
}

/* Applies the patch as patch.h says to, and returns its size. */
static size_t assert_patches(GnImage base, GnImage picture)
{
    static uint8_t steps[1 << 18];
    static uint32_t row[1 << 15];
    GnBuffer patch = {0};
    gn_patch_encode(base, picture, &patch);
    size_t size, count = gn_image_area(base);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    assert_int_equal(
        libdeflate_zlib_decompress(inflater, patch.data, patch.size, steps, sizeof steps, &size),
        0);
    libdeflate_free_decompressor(inflater);
    for (size_t i = 0; i < count; i++) row[i] = base.pixels[i];
    for (const uint8_t *at = steps; at < steps + size;) {
        for (size_t n = read_number(&at); n > 0; n--, at += 4)
            row[count++] = gn_pixel_rgba(at[0], at[1], at[2], at[3]);
        size_t length = read_number(&at), distance = read_number(&at);
        for (; length > 0; length--, count++) row[count] = row[count - distance];
    }
    assert_int_equal(count, gn_image_area(base) + gn_image_area(picture));
    assert_memory_equal(row + gn_image_area(base), picture.pixels, 4 * gn_image_area(picture));
    size = patch.size;
    gn_buffer_free(&patch);
    return size;
}

/* A view of an endless field of translucent noise. */
static GnImage view_noise(int32_t left, int32_t top, int32_t width, int32_t height)
{
    GnImage image = gn_image_make(width, height, 0);
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            uint32_t seed = (uint32_t)((top + y) * 1000 + left + x) * 0x9E3779B1u;
            gn_image_row(image, y)[x] = (seed ^ seed >> 15) * 0x85EBCA6Bu >> 1;
        }
    }
    return image;
}

TEST(a_patch_is_exact_and_a_scroll_costs_little)
{
    GnImage first = view_noise(0, 0, 120, 100), scrolled = view_noise(2, 1, 120, 100);
    GnImage other = view_noise(7, 7, 33, 5), dot = view_noise(0, 0, 1, 1);
    size_t whole = assert_patches((GnImage){0}, first);
    assert_in_range(assert_patches(first, first), 1, 32);
    assert_in_range(assert_patches(first, scrolled), 1, whole / 10);
    assert_patches(first, other);
    assert_patches(other, first);
    assert_patches(dot, dot);
    gn_image_free(&first);
    gn_image_free(&scrolled);
    gn_image_free(&other);
    gn_image_free(&dot);
}
