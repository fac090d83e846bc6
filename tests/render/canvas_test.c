/* The canvas, held to a model that steps through each shape as the textbooks do, with no clipping,
 * and puts one pixel at a time. */
#include <math.h>

#include "core/font8x8.h"
#include "gnista/canvas.h"
#include "gnista/harness.h"
#include "tests/support/test.h"

enum { W = 23, H = 17, SIDE = 6 };

static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[1 << 16];
static const uint32_t colors[] = {0x000000, 0xFFFFFF, 0x123456, 0xFF8001};
static uint64_t seed = 1;

static struct {
    GnCanvas *canvas;
    uint32_t pixels[H][W];
    bool covered[H][W];
    uint32_t swap_from, swap_to, hidden;
    int notes;
    GnDrawNote note;
} model;

static int32_t between(int32_t low, int32_t high)
{
    return (int32_t)test_random(&seed, low, high);
}

static uint32_t any_color(void)
{
    return colors[between(0, GN_COUNT(colors) - 1)];
}

static GnCanvas *make_canvas(int32_t width, int32_t height)
{
    GnArena arena = gn_arena_over(memory, gn_canvas_size(width, height));
    GnCanvas *canvas = gn_canvas_make(&arena, width, height);
    require(canvas);
    return canvas;
}

static void keep_note(void *user, const GnDrawNote *note)
{
    (void)user;
    model.notes++;
    model.note = *note;
}

static void watch(int32_t x, int32_t y)
{
    gn_attach(&(GnHarness){sizeof(GnHarness), 1, NULL, x, y, .note_draw = keep_note});
    model.notes = 0;
}

/* A canvas of noise, with any pen, and one pixel watched. */
static GnCanvas *begin(void)
{
    GnCanvas *canvas = model.canvas = make_canvas(W, H);
    memset(model.covered, 0, sizeof model.covered);
    for (int i = 0; i < W * H; i++)
        model.pixels[i / W][i % W] = canvas->pixels[i] = between(0, 0xFFFFFF);
    GnPen *pen = &canvas->pen;
    pen->camera_x = between(-5, 5), pen->camera_y = between(-5, 5);
    if (between(0, 1))
        pen->clip = (GnRect){between(-3, 9), between(-3, 9), between(-1, W), between(-1, H)};
    if (between(0, 1)) pen->opacity = (uint8_t)between(1, 255);
    model.swap_from = model.hidden = UINT32_MAX;
    if (between(0, 2) == 0)
        gn_pen_swap(pen, model.swap_from = any_color(), model.swap_to = any_color());
    if (between(0, 2) == 0) gn_pen_hide(pen, model.hidden = any_color(), true);
    watch(between(0, W - 1), between(0, H - 1));
    gn_canvas_place(canvas, W, H);
    return canvas;
}

static void put(int32_t x, int32_t y, uint32_t color, uint32_t alpha)
{
    const GnPen *pen = &model.canvas->pen;
    x -= pen->camera_x, y -= pen->camera_y;
    alpha = (uint32_t)lround(alpha * pen->opacity / 255.0);
    if (x < 0 || y < 0 || x >= W || y >= H || !gn_rect_contains(pen->clip, x, y)) return;
    if (model.covered[y][x] || alpha == 0) return;
    model.covered[y][x] = true;
    if (color == model.swap_from) color = model.swap_to;
    model.pixels[y][x] = gn_color_blend(model.pixels[y][x], color, alpha);
}

static void end(void)
{
    assert_memory_equal(model.canvas->pixels, model.pixels, sizeof model.pixels);
    int32_t x = gn_harness()->watch_x, y = gn_harness()->watch_y;
    assert_int_equal(model.notes, model.covered[y][x]);
    if (model.notes) assert_int_equal(model.note.after, model.pixels[y][x]);
}

static void model_line(int32_t x0, int32_t y0, int32_t x1, int32_t y1, uint32_t color)
{
    bool steep = abs(y1 - y0) > abs(x1 - x0);
    int32_t a[] = {x0, y0}, b[] = {x1, y1}, *at = a[steep] > b[steep] ? b : a,
            *to = at == a ? b : a;
    int32_t run = to[steep] - at[steep], rise = to[!steep] - at[!steep];
    for (int32_t error = 2 * abs(rise) - run; at[steep] <= to[steep]; at[steep]++) {
        put(at[0], at[1], color, 255);
        if (error >= 0) at[!steep] += rise < 0 ? -1 : 1, error -= 2 * run;
        error += 2 * abs(rise);
    }
}

static void model_circle(int32_t cx, int32_t cy, int32_t radius, uint32_t color, bool filled)
{
    for (int32_t x = radius, y = 0, error = 1 - radius; x >= y; y++) {
        for (int32_t n = 0; n < 8; n++) {
            int32_t across = n & 4 ? x : y, down = n & 4 ? y : x;
            for (int32_t i = filled ? 0 : across; i <= across; i++)
                put(cx + (n & 1 ? i : -i), cy + (n & 2 ? down : -down), color, 255);
        }
        if (error >= 0) error -= 2 * --x;
        error += 2 * y + 3;
    }
}

TEST(lines_and_pixels_match_the_model)
{
    for (int round = 0; round < 5000; round++) {
        int32_t x0 = between(-20, 40), y0 = between(-20, 40), x1 = between(-9, 30),
                y1 = between(-9, 30);
        uint32_t color = any_color();
        gn_canvas_line(begin(), x0, y0, x1, y1, color);
        model_line(x0, y0, x1, y1, color);
        end();
        gn_canvas_pset(begin(), x1, y1, color);
        put(x1, y1, color, 255);
        end();
    }
}

TEST(rectangles_match_the_model)
{
    for (int round = 0; round < 5000; round++) {
        int32_t x0 = between(-9, 30), y0 = between(-9, 30), x1 = between(-9, 30),
                y1 = between(-9, 30);
        uint32_t color = any_color();
        bool filled = round % 2;
        (filled ? gn_canvas_rectfill : gn_canvas_rect)(begin(), x0, y0, x1, y1, color);
        for (int32_t y = gn_min(y0, y1); y <= gn_max(y0, y1); y++) {
            for (int32_t x = gn_min(x0, x1); x <= gn_max(x0, x1); x++) {
                if (filled || x == x0 || x == x1 || y == y0 || y == y1) put(x, y, color, 255);
            }
        }
        end();
    }
}

TEST(circles_match_the_model)
{
    for (int round = 0; round < 5000; round++) {
        int32_t radius = between(-2, round % 3 ? 12 : 90), room = gn_max(radius, 5);
        int32_t x = between(-room, W + room), y = between(-room, H + room);
        uint32_t color = any_color();
        (round % 2 ? gn_canvas_circfill : gn_canvas_circ)(begin(), x, y, radius, color);
        model_circle(x, y, radius, color, round % 2);
        end();
    }
}

static void model_picture(const uint32_t *pixels, GnRect from, GnRect to, uint32_t flips)
{
    for (int32_t i = 0; to.w > 0 && !gn_rect_empty(from) && i < to.w * to.h; i++) {
        int32_t x = i % to.w, y = i / to.w;
        double across = (x + 0.5) / to.w, down = (y + 0.5) / to.h;
        bool turned = flips & GN_CELL_FLIP_DIAGONAL;
        int32_t u = from.x + (int32_t)((turned ? down : across) * from.w + 1e-9);
        int32_t v = from.y + (int32_t)((turned ? across : down) * from.h + 1e-9);
        if (u < 0 || v < 0 || u >= SIDE || v >= SIDE) continue;
        uint32_t pixel = pixels[v * SIDE + u], color = pixel & 0xFFFFFF;
        if (color == model.hidden) continue;
        put(to.x + (flips & GN_CELL_FLIP_X ? to.w - 1 - x : x),
            to.y + (flips & GN_CELL_FLIP_Y ? to.h - 1 - y : y), color, 255 - (pixel >> 24));
    }
}

TEST(sprites_match_the_model)
{
    static const uint32_t transparencies[] = {0, 0, 0x60000000, 0xFF000000};
    uint32_t pixels[SIDE * SIDE];
    GnPicture picture = {pixels, SIDE, SIDE};
    for (int round = 0; round < 10000; round++) {
        for (size_t i = 0; i < GN_COUNT(pixels); i++)
            pixels[i] = any_color() | transparencies[between(0, 3)];
        GnRect from = {between(-1, 3), between(-1, 3), between(0, 6), between(0, 6)};
        GnRect to = {between(-9, W), between(-9, H), between(-1, 20), between(-1, 20)};
        uint32_t flips = between(0, 1) ? 0 : (uint32_t)between(0, 7) << 29;
        gn_canvas_sspr(begin(), picture, from, to, flips);
        model_picture(pixels, from, to, flips);
        end();
        to.w = flips & GN_CELL_FLIP_DIAGONAL ? from.h : from.w;
        to.h = flips & GN_CELL_FLIP_DIAGONAL ? from.w : from.h;
        gn_canvas_spr(begin(), picture, from, to.x, to.y, flips);
        model_picture(pixels, from, to, flips);
        end();
    }
}

TEST(the_largest_shapes_land_where_they_should)
{
    GnCanvas *canvas = make_canvas(W, H);
    gn_canvas_line(canvas, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, 1);
    for (int i = 0; i < W * H; i++) assert_int_equal(canvas->pixels[i], i % W == i / W);
    gn_canvas_cls(canvas, 0);
    gn_canvas_circ(canvas, 5 - INT32_MAX, 0, INT32_MAX, 1);
    gn_canvas_rect(canvas, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, 2);
    for (int i = 0; i < W * H; i++) assert_int_equal(canvas->pixels[i], i % W == 5);
}

/* Under the sanitisers this finds any overflow. */
TEST(extreme_numbers_stay_inside_the_clip)
{
    static const int32_t extremes[] = {INT32_MIN, INT32_MIN + 1, -1,       0,
                                       3,         INT32_MAX - 1, INT32_MAX};
    GnPicture picture = {colors, 2, 2};
    GnCanvas *canvas = make_canvas(W, H);
    canvas->pen.clip = (GnRect){1, 1, INT32_MAX, INT32_MAX};
    for (int round = 0; round < 5000; round++) {
        int32_t n[10];
        for (size_t i = 0; i < GN_COUNT(n); i++)
            n[i] = extremes[between(0, GN_COUNT(extremes) - 1)];
        canvas->pen.camera_x = n[8], canvas->pen.camera_y = n[9];
        GnRect from = {n[0], n[1], n[2], n[3]}, to = {n[4], n[5], n[6], n[7]};
        gn_canvas_line(canvas, n[0], n[1], n[2], n[3], 1);
        gn_canvas_rect(canvas, n[0], n[1], n[2], n[3], 1);
        gn_canvas_circ(canvas, n[0], n[1], n[2], 1);
        gn_canvas_sspr(canvas, picture, from, to, (uint32_t)round << 29);
        gn_canvas_print(canvas, "a\nb", n[0], n[1], (GnPrintStyle){NULL, 1, n[2], n[3]});
    }
    for (int i = 0; i < W * H; i++) assert_true(canvas->pixels[i] == 0 || (i % W > 0 && i >= W));
}

TEST(a_pen_has_room_for_a_stated_number_of_swaps)
{
    GnPen pen;
    gn_pen_reset(&pen);
    for (uint32_t i = 1; i <= GN_PEN_SWAP_LIMIT; i++) assert_true(gn_pen_swap(&pen, i, 0));
    assert_false(gn_pen_hide(&pen, 999, true));
    assert_true(gn_pen_swap(&pen, 5, 5));
    assert_true(gn_pen_hide(&pen, 999, true));
}

static void check_window(GnCanvas *canvas, int32_t width, int32_t height)
{
    static uint32_t window[40][41];
    memset(window, 0xEE, sizeof window);
    watch(between(0, width - 1), between(0, height - 1));
    gn_canvas_place(canvas, width, height);
    for (int32_t i = 0; i < 35; i++) gn_canvas_pset(canvas, i % 7, i / 7, i + 1);
    gn_canvas_show(canvas, window[0], 41);

    double scale = fmin(width / 7.0, height / 5.0);
    if (scale > 1) scale = floor(scale);
    int32_t w = gn_max((int32_t)(7 * scale + 1e-9), 1), h = gn_max((int32_t)(5 * scale + 1e-9), 1);
    GnRect place = {(width - w) / 2, (height - h) / 2, w, h};
    for (int32_t i = 0; i < 40 * 41; i++) {
        int32_t x = i % 41, y = i / 41;
        uint32_t expected = x < width && y < height ? 0 : 0xEEEEEEEE;
        if (gn_rect_contains(place, x, y))
            expected =
                1 + (int)((x - place.x + 0.5) * 7 / w) + 7 * (int)((y - place.y + 0.5) * 5 / h);
        assert_int_equal(window[y][x], expected);
    }
    assert_int_equal(model.notes, 1);
    assert_int_equal(model.note.after, window[gn_harness()->watch_y][gn_harness()->watch_x]);
}

TEST(is_shown_sharp_and_centred_in_a_window_of_any_size)
{
    GnCanvas *canvas = make_canvas(7, 5);
    for (int32_t i = 0; i < 40 * 40; i++) check_window(canvas, 1 + i % 40, 1 + i / 40);
}

/* Wrapped text must look like the same text with its newlines written out. */
static void check_wrap(const char *text, int32_t columns, int32_t hidden, const char *broken)
{
    static uint32_t expected[96 * 48];
    GnCanvas *canvas = make_canvas(96, 48);
    gn_canvas_print(canvas, broken, 0, 0, (GnPrintStyle){.color = 1});
    memcpy(expected, canvas->pixels, sizeof expected);
    GnPrintStyle style = {NULL, 1, 8 * columns, hidden};
    gn_canvas_cls(canvas, 0);
    gn_canvas_print(canvas, text, 0, 0, style);
    assert_memory_equal(canvas->pixels, expected, sizeof expected);
    GnRect got = gn_print_bounds(text, style), want = gn_print_bounds(broken, (GnPrintStyle){0});
    if (hidden == 0) assert_memory_equal(&got, &want, sizeof got);
}

TEST(text_wraps_at_spaces_and_between_japanese_characters)
{
    check_wrap("one two three", 7, 0, "one two\nthree");
    check_wrap("one two three", 6, 0, "one\ntwo\nthree");
    check_wrap("one   two ", 3, 0, "one\ntwo");
    check_wrap("one \n\n two", 3, 0, "one\n\n tw\no");
    check_wrap("a lighthouse", 4, 0, "a\nligh\nthou\nse");
    check_wrap("あいうえお", 3, 0, "あいう\nえお");
    check_wrap("あいう。え", 3, 0, "あい\nう。え");
    check_wrap("あい「う」", 3, 0, "あい\n「う」");
    check_wrap("あcat", 3, 0, "あ\ncat");
}

TEST(a_typewriter_keeps_the_breaks_of_the_whole_text)
{
    check_wrap("one two", 6, 2, "one\nt");
    check_wrap("あいう", 0, 1, "あい");
    check_wrap("one", 0, 9, "");
}

TEST(text_is_the_fonts_own_bits_and_a_box_for_what_it_lacks)
{
    GnCanvas *canvas = make_canvas(16, 8);
    gn_canvas_print(canvas, "R\xFF", 0, 0, (GnPrintStyle){.color = 1});
    for (int32_t i = 0; i < 64; i++) {
        int32_t x = i % 8, y = i / 8;
        assert_int_equal(canvas->pixels[y * 16 + x], gn_font8x8_glyph('R')[y] >> (7 - x) & 1);
        assert_int_equal(canvas->pixels[y * 16 + 8 + x],
                         x < 7 && y < 7 && (x % 6 == 0 || y % 6 == 0));
    }
}
