/* The View renderer on the simulated machine: its buffer, its calls, its camera and its history. */
#include "gnista.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static GnView *make_view(void)
{
    GnArena arena = gn_system_arena(gn_view_bytes());
    GnView *view = gn_view_make(&arena);
    require(view);
    return view;
}

static void assert_window_is(const Rig *rig, GnColor color)
{
    GnImage window = rig_window(rig);
    for (size_t i = 0; i < gn_image_area(window); i++) assert_int_equal(window.pixels[i], color);
}

TEST(a_frame_is_one_win_info_and_one_present_and_nothing_draws_straight_to_the_window)
{
    Rig *rig = rig_start("window 33 21\nframes 9");
    GnView *view = make_view();
    for (GnColor frame = 1; frame <= 3; frame++) {
        GnColor shown = rig_window(rig).pixels[0];
        gn_view_begin(view);
        gn_view_clear(view, 0xFF0000);
        gn_view_fill(view, (GnRect){0, 0, 33, 21}, frame);
        assert_window_is(rig, shown);
        gn_view_present(view);
        assert_window_is(rig, frame);
    }
    const int64_t *calls = rig->machine.call_counts;
    assert_int_equal(calls[GN_CALL_WIN_INFO], 3);
    assert_int_equal(calls[GN_CALL_PRESENT], 3);
    assert_int_equal(calls[GN_CALL_FILL] + calls[GN_CALL_BLIT], 0);
}

TEST(the_buffer_is_allocated_once_for_win_max_and_survives_every_resize)
{
    Rig *rig = rig_start("system 0.2\nwindow 1 1\nframes 9\nat frame 1 resize 1024 760\n"
                         "at frame 3 resize 511 3\nat frame 4 resize 511 700");
    GnView *view = make_view();
    static const bool resized[] = {true, true, false, true, true};
    for (GnColor frame = 0; frame < GN_COUNT(resized); frame++) {
        assert_int_equal(gn_view_begin(view), resized[frame]);
        assert_int_equal(view->width, rig->machine.size.width);
        assert_int_equal(view->height, rig->machine.size.height);
        gn_view_clear(view, 0x123456);
        gn_view_present(view);
    }
    assert_window_is(rig, 0x123456);
    assert_int_equal(rig->machine.call_counts[GN_CALL_ALLOC], 1);
}

TEST(a_view_that_does_not_fit_is_null)
{
    rig_start("frames 1");
    GnArena arena = gn_system_arena(1024 * 768 * 4);
    assert_null(gn_view_make(&arena));
    assert_int_equal(arena.used, 0);
}

TEST(a_window_past_the_buffer_is_never_presented)
{
    Rig *rig = rig_start("window 9 9\nframes 9");
    GnColor pixels[8 * 8];
    GnView view = gn_view_over(pixels, 8, 8);
    gn_view_begin(&view);
    gn_view_clear(&view, 0xFFFFFF);
    gn_view_present(&view);
    assert_int_equal(rig->machine.call_counts[GN_CALL_PRESENT], 0);
}

static void assert_follows(int32_t x, int32_t y, GnRect world, int32_t left, int32_t top)
{
    GnView view = gn_view_over(NULL, 100, 50);
    gn_view_follow(&view, x, y, world);
    assert_int_equal(view.camera_x, left);
    assert_int_equal(view.camera_y, top);
}

TEST(the_camera_follows_and_clamps_to_the_edges_of_the_world)
{
    GnRect world = {-20, 10, 400, 300};
    assert_follows(200, 150, world, 150, 125);
    assert_follows(0, 0, world, -20, 10);
    assert_follows(INT32_MAX, INT32_MAX, world, 280, 260);
    assert_follows(INT32_MIN, 0, (GnRect){INT32_MIN, 0, 1, 50}, INT32_MIN, 0);
}

TEST(a_world_smaller_than_the_window_is_centred)
{
    assert_follows(55, 200, (GnRect){0, 0, 60, 300}, -20, 175);
    assert_follows(0, 0, (GnRect){0, 0, 100, 10}, 0, -20);
}

enum { SKETCH_SIDE = 5 };

/* A black view whose camera is at 100, 200 of the world. */
static GnView sketch(void)
{
    static GnColor pixels[SKETCH_SIDE * SKETCH_SIDE];
    GnView view = gn_view_over(pixels, SKETCH_SIDE, SKETCH_SIDE);
    view.camera_x = 100;
    view.camera_y = 200;
    gn_view_clear(&view, 0);
    return view;
}

/* Each pixel is a hex digit, and a space ends each row. */
static void assert_sketch(const GnView *view, const char *expected)
{
    GnBuffer text = {0};
    for (int i = 0; i < SKETCH_SIDE * SKETCH_SIDE; i++)
        gn_buffer_format(&text, "%s%x", i > 0 && i % SKETCH_SIDE == 0 ? " " : "", view->pixels[i]);
    assert_string_equal(text.data, expected);
    gn_buffer_free(&text);
}

TEST(spans_and_rectangles_are_drawn_in_world_coordinates)
{
    GnView view = sketch();
    gn_view_span(&view, 98, 200, 5, 1);
    gn_view_fill(&view, (GnRect){102, 202, 9, 2}, 8);
    gn_view_blend(&view, (GnRect){101, 203, 2, 9}, 4, 128);
    assert_sketch(&view, "11100 00000 00888 02688 02200");
}

TEST(a_circle_is_solid_or_blended_in_software)
{
    GnView view = sketch();
    gn_view_circle(&view, 102, 202, 2, 8);
    assert_sketch(&view, "08880 88888 88888 88888 08880");
    gn_view_blend_circle(&view, 104, 204, 1, 4, 128);
    assert_sketch(&view, "08880 88888 88888 88866 08862");
}

TEST(a_meter_is_a_bar_that_shows_the_least_value_and_is_full_only_at_its_maximum)
{
    GnView view = sketch();
    static const int32_t values[SKETCH_SIDE] = {0, 1, 60, 99, 100};
    for (int32_t row = 0; row < SKETCH_SIDE; row++)
        gn_view_meter(&view, (GnRect){100, 200 + row, SKETCH_SIDE, 1}, values[row], 100, 8, 1);
    assert_sketch(&view, "11111 81111 88811 88881 88888");
}

TEST(a_sprite_is_flipped_scaled_tinted_and_faded_around_its_holes)
{
    static uint8_t memory[1 << 10];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnSprite *sprite = gn_sprite_make(&arena, 2, 2, 1, (const GnColor[]){2, 4, 8, 0});
    GnView view = sketch();
    gn_view_sprite_styled(&view, sprite, 0, 99, 199, (GnSpriteStyle){.scale = 2, .flip_x = true});
    gn_view_sprite_styled(&view, sprite, 0, 103, 200, (GnSpriteStyle){.flip_y = true});
    gn_view_sprite_styled(&view, sprite, 0, 100, 203, (GnSpriteStyle){.tint = 0x80});
    gn_view_sprite_styled(&view, sprite, 0, 102, 202, (GnSpriteStyle){.fade = 127});
    assert_sketch(&view, "42280 08824 08520 12400 40000");
}

TEST(a_row_of_many_tiles_is_drawn_whole)
{
    enum { COLUMNS = 500 };
    static uint8_t memory[1 << 14];
    GnColor colors[COLUMNS], pixels[COLUMNS] = {0};
    uint16_t cells[COLUMNS];
    for (int i = 0; i < COLUMNS; i++) colors[i] = cells[i] = (uint16_t)(i + 1);
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnTilemap map = {gn_sprite_make(&arena, 1, 1, COLUMNS, colors), COLUMNS, 1, cells};
    GnView view = gn_view_over(pixels, COLUMNS, 1);
    gn_view_tilemap(&view, &map, 0, 0);
    assert_memory_equal(pixels, colors, sizeof pixels);
}

TEST(a_tile_with_a_hole_shows_what_is_under_it_between_solid_ones)
{
    static uint8_t memory[1 << 10];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnSprite *tiles = gn_sprite_make(&arena, 2, 1, 3, (const GnColor[]){1, 2, 3, 0, 5, 6});
    uint16_t cells[] = {1, 2, 2, 3, 3, 1, 0, 4};
    GnView view = sketch();
    gn_view_clear(&view, 9);
    gn_view_tilemap(&view, &(GnTilemap){tiles, 2, 4, cells}, 100, 200);
    assert_sketch(&view, "12399 39569 56129 99999 99999");
}

TEST(text_is_as_wide_as_its_longest_line_in_characters)
{
    assert_int_equal(gn_text_width("", 1), 0);
    assert_int_equal(gn_text_width("ab\nr\xC3\xA5k\nc", 2), 48);
    assert_int_equal(gn_text_width("ab", 0), 16);
    assert_int_equal(gn_text_width("ab", INT32_MAX), INT32_MAX);
}

static void log_note(void *user, const GnDrawNote *note)
{
    gn_buffer_format(user, "%s %s at %s:%d %06x>%06x\n", note->primitive, note->arguments,
                     note->file ? strrchr(note->file, '/') + 1 : "?", note->line, note->before,
                     note->after);
}

TEST(history_gives_each_covering_draw_with_its_arguments_line_and_colours)
{
    Rig *rig = rig_start("window 40 40\nframes 9");
    gn_attach(&(GnHarness){sizeof(GnHarness), 1, &rig->log, 5, 6, .note_draw = log_note});
    GnView *view = make_view();
    gn_view_begin(view);
    view->camera_x = 100;
    int line = __LINE__;
    gn_view_clear(view, 0x202020);
    gn_view_circle(view, 109, 10, 4, 0xFF0000); /* Its box covers the pixel, but it does not. */
    gn_view_fill(view, (GnRect){105, 6, 1, 1}, 0x202020);
    gn_view_blend_circle(view, 100, 0, 9, 0xFFFFFF, 51);
    (gn_view_span)(view, 0, 6, 200, 0x000001);
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .simd = 1});

    char expected[500];
    gn_format(
        expected, sizeof expected,
        "clear color=#202020 at view_test.c:%d 000000>202020\n"
        "fill x=105 y=6 w=1 h=1 color=#202020 at view_test.c:%d 202020>202020\n"
        "blend_circle x=100 y=0 radius=9 color=#ffffff alpha=51 at view_test.c:%d 202020>4d4d4d\n"
        "span x=0 y=6 length=200 color=#000001 at ?:0 4d4d4d>000001\n",
        line + 1, line + 3, line + 4);
    assert_string_equal(rig->log.data, expected);
}
