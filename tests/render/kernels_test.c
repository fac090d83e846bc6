/* Every set of kernels against the per-pixel model. tests/e2e/neon_test.sh does so for NEON on a
 * host that lacks it. */
#include "gnista/harness.h"
#include "tests/support/canvas_model.h"
#include "tests/support/draw_model.h"
#include "tests/support/test.h"

static void check(const GnKernels *kernels)
{
    if (!kernels) skip();
    GnError err;
    if (!model_check_blending(kernels, &err) || !model_check_draws(kernels, 1, 12000, &err) ||
        !model_check_picture_blending(kernels, &err) ||
        !model_check_canvas(kernels, 1, 10000, &err))
        fail_msg("%s", err.message);
}

TEST(paired_64_bit_stores_equal_the_model_clipped_or_not_at_odd_widths)
{
    check(gn_kernels_general());
}

TEST(the_vector_kernels_equal_the_model_clipped_or_not_at_odd_widths)
{
    check(gn_kernels_avx2() ? gn_kernels_avx2() : gn_kernels_neon());
}

TEST(a_fill_of_whole_rows_sets_them_all_and_nothing_beside)
{
    enum { WIDTH = 33, HEIGHT = 70 };
    for (int32_t w = WIDTH - 1; w <= WIDTH; w++) {
        for (int32_t h = 1; h <= HEIGHT - 2; h++) {
            GnColor pixels[WIDTH * HEIGHT] = {0};
            gn_kernels_general()->fill(pixels + WIDTH, WIDTH, w, h, 0x123456);
            for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
                bool inside = i % WIDTH < w && i / WIDTH >= 1 && i / WIDTH <= h;
                assert_int_equal(pixels[i], inside ? 0x123456 : 0);
            }
        }
    }
}

TEST(the_harness_can_force_the_general_kernels)
{
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .simd = 0});
    assert_string_equal(gn_kernels_best()->name, "general");
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .simd = 1});
    const char *best = gn_kernels_avx2() ? "avx2" : gn_kernels_neon() ? "neon" : "general";
    assert_string_equal(gn_kernels_best()->name, best);
}

TEST(a_colour_blended_with_itself_is_unchanged_so_white_stays_255)
{
    for (uint32_t alpha = 0; alpha <= 255; alpha++) {
        for (GnColor grey = 0; grey <= 0xFFFFFF; grey += 0x010101)
            assert_int_equal(gn_color_blend(grey, grey, alpha), grey);
    }
}
