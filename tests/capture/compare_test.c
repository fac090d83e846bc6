/* Comparing pictures, against a count made pixel by pixel. */
#include "capture/image/compare.h"
#include "tests/support/test.h"

static const GnTolerance exact;

TEST(count_box_largest_and_first_agree_with_the_changes_made)
{
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        int32_t width = (int32_t)test_random(&seed, 1, 40),
                height = (int32_t)test_random(&seed, 1, 9);
        GnImage a = gn_image_make(width, height, 0x404040), b = gn_image_copy(a);
        GnDifference wanted = {0};
        for (int32_t i = 0; i < width * height; i++) {
            if (test_random(&seed, 0, 30) != 0) continue;
            int32_t step = (int32_t)test_random(&seed, 1, 100);
            b.pixels[i] += (uint32_t)step << 8 * test_random(&seed, 0, 3);
            if (wanted.count++ == 0) wanted.first_x = i % width, wanted.first_y = i / width;
            wanted.largest = gn_max(wanted.largest, step);
            wanted.box = gn_rect_union(wanted.box, (GnRect){i % width, i / width, 1, 1});
        }
        GnDifference got = gn_image_compare(a, b, &exact);
        assert_int_equal(got.count, wanted.count);
        assert_int_equal(got.largest, wanted.largest);
        assert_int_equal(got.first_y * width + got.first_x,
                         wanted.first_y * width + wanted.first_x);
        assert_memory_equal(&got.box, &wanted.box, sizeof got.box);
        gn_image_free(&a);
        gn_image_free(&b);
    }
}

TEST(a_tolerance_overlooks_up_to_its_limit_and_counts_what_it_does)
{
    GnImage a = {4, 1, (uint32_t[]){0x10, 0x10, 0x10, 0x10}};
    GnImage b = {4, 1, (uint32_t[]){0x12, 0x13, 0xFF, 0xFF}};
    GnTolerance tolerance = {2, {0}, 1, {{2, 0, 1, 1}}};
    GnDifference difference = gn_image_compare(a, b, &tolerance);
    assert_int_equal(difference.count, 2);
    assert_int_equal(difference.overlooked, 2);
    a = gn_image_copy(a);
    GnImage picture = gn_difference_picture(&a, b, &tolerance);
    assert_memory_equal(picture.pixels, ((uint32_t[]){0xFFD020, 0xFF2040, 0xFFD020, 0xFF2040}), 16);
    gn_image_free(&picture);
}

TEST(no_tolerance_excuses_another_size_even_in_transparent_pixels)
{
    GnImage wide = {2, 1, (uint32_t[]){1, GN_PIXEL_CLEAR}};
    GnImage tall = {1, 2, (uint32_t[]){1, GN_PIXEL_CLEAR}};
    GnDifference difference =
        gn_image_compare(wide, tall, &(GnTolerance){254, {99, 0, true}, 1, {{0, 0, 9, 9}}});
    assert_int_equal(difference.count, 2);
    GnBuffer text = {0};
    gn_difference_format(&difference, wide, tall, &text);
    assert_contains(text.data, "the size is 1x2, not 2x1");
    assert_contains(text.data, "first at 1,0: expected #00000000, got no pixel");
    gn_buffer_free(&text);
}

TEST(a_row_is_dimmed_alike_whether_or_not_it_has_a_difference)
{
    uint32_t before[] = {0, 0, 0x80C0FF, 0x80C0FF, 0x80C0FF, 0x40, 0xFFFFFF},
             after[GN_COUNT(before)];
    memcpy(after, before, sizeof after);
    after[0] = 1;
    GnImage a = {GN_COUNT(before), 1, before}, b = {GN_COUNT(after), 1, after};
    GnImage copies[] = {gn_image_copy(a), gn_image_copy(a)};
    GnImage whole = gn_difference_picture(&copies[0], a, &exact);
    GnImage marked = gn_difference_picture(&copies[1], b, &exact);
    assert_memory_equal(whole.pixels + 1, marked.pixels + 1, sizeof before - sizeof *before);
    gn_image_free(&whole);
    gn_image_free(&marked);
}
