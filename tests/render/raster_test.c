/* What the per-pixel models leave open: exact ties, limits, and numbers from the very ends. */
#include "gnista.h"
#include "tests/support/test.h"

enum { SIDE = 40, AREA = SIDE * SIDE };
static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[2][1 << 13];
static uint32_t art[9 * 9];

static GnCanvas *make_canvas(int32_t which)
{
    for (uint32_t i = 0; i < GN_COUNT(art); i++) art[i] = i + 1;
    GnArena arena = gn_arena_over(memory[which], sizeof memory[which]);
    GnCanvas *canvas = gn_canvas_make(&arena, SIDE, SIDE);
    require(canvas);
    return canvas;
}

static int32_t count_drawn(const GnCanvas *canvas)
{
    int32_t count = 0;
    for (int32_t i = 0; i < AREA; i++) count += canvas->pixels[i] != 0;
    return count;
}

TEST(quarter_turns_at_whole_scales_are_exactly_flips_and_stretches)
{
    const uint32_t flips[] = {0, GN_CELL_FLIP_DIAGONAL | GN_CELL_FLIP_X,
                              GN_CELL_FLIP_X | GN_CELL_FLIP_Y,
                              GN_CELL_FLIP_DIAGONAL | GN_CELL_FLIP_Y};
    const int32_t cases[][2] = {{8, 1}, {8, 2}, {8, 3}, {9, 1}, {9, 3}};
    for (size_t i = 0; i < 8 * GN_COUNT(cases); i++) {
        int32_t side = cases[i / 8][0], scale = cases[i / 8][1], size = side * scale,
                turns = (int32_t)(i % 8) - 4;
        GnCanvas *turned = make_canvas(0), *flipped = make_canvas(1);
        GnPicture picture = {art, 9, 9};
        GnRect from = {0, 0, side, side};
        gn_canvas_rspr(turned, picture, from, 20, 20,
                       (GnTransform){GN_FIXED_PI * turns / 2, scale * GN_FIXED_ONE,
                                     scale * GN_FIXED_ONE, 0, 0});
        gn_canvas_sspr(flipped, picture, from, (GnRect){20 - size / 2, 20 - size / 2, size, size},
                       flips[i % 4]);
        assert_memory_equal(turned->pixels, flipped->pixels, sizeof(uint32_t) * AREA);
    }
}

TEST(a_quarter_turn_loses_no_pixel_when_centres_fall_on_edges)
{
    for (int32_t turns = 0; turns < 4; turns++) {
        GnCanvas *canvas = make_canvas(0);
        gn_canvas_rspr(canvas, (GnPicture){art, 9, 9}, (GnRect){0, 0, 9, 4}, 20, 20,
                       (GnTransform){.angle = GN_FIXED_PI * turns / 2});
        assert_int_equal(count_drawn(canvas), 9 * 4);
    }
}

TEST(a_scale_and_a_radius_are_held_to_their_limits)
{
    for (int64_t times = 1; times <= 10; times += 9) {
        GnCanvas *canvas = make_canvas(0);
        GnFixed scale = GN_FIXED_ONE * GN_SCALE_LIMIT * times;
        gn_canvas_rspr(canvas, (GnPicture){art, 2, 2}, (GnRect){0, 0, 2, 2}, 5 - GN_SCALE_LIMIT, 0,
                       (GnTransform){.scale_x = scale, .scale_y = scale});
        assert_int_equal(count_drawn(canvas), 5 * SIDE);
        canvas = make_canvas(0);
        GnFixed radius = GN_FIXED_ONE * GN_LIGHT_RADIUS_LIMIT * times;
        gn_canvas_darkness(
            canvas, &(GnLight){gn_fixed_from_int(5 - GN_LIGHT_RADIUS_LIMIT), 0, radius, radius}, 1,
            1);
        assert_int_equal(count_drawn(canvas), (SIDE - 5) * SIDE);
    }
}

TEST(triangles_around_a_point_cover_their_square_once)
{
    const int32_t corners[][2] = {{0, 0}, {SIDE, 0}, {SIDE, SIDE}, {0, SIDE}, {0, 0}};
    for (int32_t i = 0; i < AREA; i += 7) {
        GnCanvas *canvas = make_canvas(0);
        canvas->pen.opacity = 100;
        for (int32_t k = 0; k < 4; k++)
            gn_canvas_trifill(canvas,
                              (GnTriangle){i % SIDE, i / SIDE, corners[k][0], corners[k][1],
                                           corners[k + 1][0], corners[k + 1][1]},
                              255);
        for (int32_t k = 0; k < AREA; k++) assert_int_equal(canvas->pixels[k], 100);
    }
}

/* Under the sanitisers this finds any overflow, and any read outside the picture. */
TEST(extreme_numbers_stay_inside_the_clip)
{
    static const int32_t whole[] = {INT32_MIN, INT32_MIN + 1, -1,       0, 3,
                                    20,        INT32_MAX - 1, INT32_MAX};
    static const GnFixed fixed[] = {INT64_MIN,       -GN_FIXED_ONE,     -1,       0, 1,
                                    GN_FIXED_PI / 2, GN_FIXED_ONE << 9, INT64_MAX};
    GnCanvas *canvas = make_canvas(0);
    canvas->pen.clip = (GnRect){1, 1, INT32_MAX, INT32_MAX};
    uint64_t seed = 1;
    for (int32_t round = 0; round < 20000; round++) {
        int32_t n[8];
        GnFixed f[5];
        for (size_t i = 0; i < GN_COUNT(n); i++)
            n[i] = whole[test_random(&seed, 0, GN_COUNT(whole) - 1)];
        for (size_t i = 0; i < GN_COUNT(f); i++)
            f[i] = fixed[test_random(&seed, 0, GN_COUNT(fixed) - 1)];
        canvas->pen.camera_x = round % 2 ? n[6] : 0, canvas->pen.camera_y = round % 2 ? n[7] : 0;
        GnRect from = round % 3 ? (GnRect){0, 0, 9, 9} : (GnRect){n[2], n[3], n[4], n[5]};
        gn_canvas_rspr(canvas, (GnPicture){art, 9, 9}, from, n[0], n[1],
                       (GnTransform){f[0], f[1], f[2], f[3], f[4]});
        gn_canvas_spr(canvas, (GnPicture){art, 9, 9}, from, n[0], n[1], (uint32_t)round << 29);
        gn_canvas_trifill(canvas, (GnTriangle){n[0], n[1], n[2], n[3], n[4], n[5]}, 1);
        if (round % 8 == 0) gn_canvas_darkness(canvas, &(GnLight){f[0], f[1], f[2], f[3]}, 1, 1);
        gn_canvas_text(canvas, "a\xFF\nb", n[0], n[1],
                       (GnTextStyle){NULL, 1, n[2], n[3], (GnAlign)(round % 3), n[4]});
    }
    for (int32_t i = 0; i < AREA; i++)
        assert_true(canvas->pixels[i] == 0 || (i % SIDE > 0 && i >= SIDE));
}

static void ignore_note(void *user, const GnDrawNote *note)
{
    (void)user, (void)note;
}

TEST(a_canvas_can_scroll_itself_left_also_while_a_pixel_is_watched)
{
    GnCanvas *canvas = make_canvas(0);
    for (uint32_t i = 0; i < AREA; i++) canvas->pixels[i] = i;
    gn_attach(&(GnHarness){sizeof(GnHarness), 1, NULL, 9, 9, .note_draw = ignore_note});
    gn_canvas_place(canvas, SIDE, SIDE);
    gn_canvas_spr(canvas, (GnPicture){canvas->pixels, SIDE, SIDE}, (GnRect){1, 0, SIDE - 1, SIDE},
                  0, 0, 0);
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .simd = 1});
    for (uint32_t i = 0; i < AREA; i++)
        assert_int_equal(canvas->pixels[i], i + (i % SIDE < SIDE - 1));
}

TEST(scaled_text_wraps_and_measures_in_the_canvass_pixels)
{
    GnRect box = gn_text_bounds(
        "ab cd e", (GnTextStyle){.wrap_width = 79, .align = GN_ALIGN_RIGHT, .scale = 2});
    assert_memory_equal(&box, (&(GnRect){-64, 0, 64, 32}), sizeof box);
    box = gn_text_bounds("1200", (GnTextStyle){.font = gn_font_small(), .align = GN_ALIGN_CENTER});
    assert_memory_equal(&box, (&(GnRect){-8, 0, 16, 7}), sizeof box);
}

TEST(the_small_font_has_a_shape_of_its_own_for_each_character)
{
    for (uint32_t a = ' '; a <= '~'; a++) {
        const GnGlyphRecord *glyph = gn_font_glyph(gn_font_small(), a);
        require(glyph);
        for (uint32_t b = ' '; b < a; b++)
            assert_memory_not_equal(gn_items(glyph->bits),
                                    gn_items(gn_font_glyph(gn_font_small(), b)->bits),
                                    gn_count(glyph->bits));
    }
}
