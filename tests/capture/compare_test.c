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

static size_t count_differing(GnImage a, GnImage b, GnTolerance tolerance)
{
    return gn_image_compare(a, b, &tolerance).count;
}

TEST(faint_pixels_are_judged_by_how_they_look_but_only_under_a_tolerance)
{
    GnImage a = {2, 1, (uint32_t[]){gn_pixel_rgba(255, 255, 255, 1), gn_pixel_rgba(200, 0, 0, 4)}};
    GnImage b = {2, 1, (uint32_t[]){GN_PIXEL_CLEAR, gn_pixel_rgba(190, 0, 0, 4)}};
    assert_int_equal(count_differing(a, b, exact), 2);
    assert_int_equal(count_differing(a, b, (GnTolerance){.channel = 1}), 0);
    b.pixels[1] = gn_pixel_rgba(0, 0, 0, 4); /* 200 * 4 / 255 is 3. */
    assert_int_equal(count_differing(a, b, (GnTolerance){.channel = 2}), 1);
    assert_int_equal(gn_image_compare(a, b, &(GnTolerance){.channel = 9}).needs.channel, 3);
}

TEST(a_budget_is_true_at_its_edge_and_counts_what_the_tolerance_left)
{
    GnImage a = gn_image_make(20, 10, 0), b = gn_image_copy(a);
    for (int i = 0; i < 9; i++) b.pixels[i * 7] = i < 3 ? 99 : 2;
    GnTolerance tolerance = {.channel = 5, .allow.pixels = 3};
    GnDifference difference = gn_image_compare(a, b, &tolerance);
    GnBuffer text = {0};
    gn_difference_format(&difference, a, b, &text);
    assert_string_equal(text.data,
                        "9 differing pixels were overlooked, which took tolerance 2, allow 3\n");
    tolerance.allow.pixels = 2;
    assert_int_equal(count_differing(a, b, tolerance), 3);
    assert_true(gn_allowance_parse("1.5%", &tolerance.allow, NULL));
    assert_int_equal(count_differing(a, b, tolerance), 0);
    assert_true(gn_allowance_parse("1.499999%", &tolerance.allow, NULL));
    assert_int_equal(count_differing(a, b, tolerance), 3);
    gn_buffer_free(&text);
    gn_image_free(&a);
    gn_image_free(&b);
}

typedef struct Disc {
    int32_t x;       /* Of its centre, in sixteenths of a pixel. */
    int32_t samples; /* Along each side of a pixel. */
    uint32_t shade;
    bool on_nothing;
} Disc;

static GnImage draw_disc(Disc disc)
{
    GnImage image = gn_image_make(40, 40, 0);
    for (int32_t at = 0; at < 40 * 40; at++) {
        int32_t all = disc.samples * disc.samples, step = 16 / disc.samples, inside = 0;
        for (int32_t i = 0; i < all; i++) {
            int32_t x = at % 40 * 16 + i % disc.samples * step + step / 2 - disc.x;
            int32_t y = at / 40 * 16 + i / disc.samples * step + step / 2 - 320;
            inside += x * x + y * y < 230 * 230;
        }
        uint32_t cover = (uint32_t)(inside * 255 / all);
        image.pixels[at] = disc.on_nothing ? gn_pixel_rgba(disc.shade, 0, 0, cover)
                                           : cover * disc.shade / 255 * 0x010101u;
    }
    return image;
}

static bool only_edges_differ(Disc first, Disc second, int32_t speck)
{
    GnImage a = draw_disc(first), b = draw_disc(second);
    if (speck) b.pixels[speck] = 0x0000FF;
    assert_true(count_differing(a, b, exact) > 0);
    bool passes = count_differing(a, b, (GnTolerance){.allow.edges = true}) == 0;
    gn_image_free(&a);
    gn_image_free(&b);
    return passes;
}

TEST(edges_overlooks_other_anti_aliasing_and_nothing_else)
{
    for (int clear = 0; clear < 2; clear++) {
        Disc disc = {320, 8, 200, clear};
        assert_true(only_edges_differ(disc, (Disc){320, 2, 200, clear}, 0));
        assert_true(only_edges_differ(disc, (Disc){320, 1, 200, clear}, 0));
        assert_true(only_edges_differ(disc, (Disc){325, 8, 200, clear}, 0));
        assert_false(only_edges_differ(disc, (Disc){336, 8, 200, clear}, 0));
        assert_false(only_edges_differ(disc, (Disc){320, 8, 199, clear}, 0));
        assert_false(only_edges_differ((Disc){320, 1, 200, clear}, (Disc){336, 1, 200, clear}, 0));
        for (int32_t x = 0; x < 40; x++) assert_false(only_edges_differ(disc, disc, 20 * 40 + x));
    }
}
