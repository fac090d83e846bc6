/* The model asks, of one pixel of the world, what colour and alpha a draw brings there. It works in
 * floating point where the engine has fixed, and gives no opinion within a hair of an edge. */
#include "tests/support/canvas_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/font8x8.h"
#include "gnista.h"
#include "render/view/internal.h"

#define RGB 0xFFFFFFu
#define CLEAR 0xFF000000u
#define HAIR 1e-3

enum { AREA = 6000, ART_SIDE = 44, TILES = 6, TILE_SIDE = 22, COLUMNS = 12, ROWS = 4, LIGHTS = 5 };
typedef enum Kind { SPR, SSPR, MAP, RSPR, TRIFILL, DARKNESS, TEXT, KINDS } Kind;
static const char *const NAMES[] = {"spr", "sspr", "map", "rspr", "trifill", "darkness", "text"};
static const char *const LINES[] = {"Wig 7,", "j|"};
static const GnColor COLORS[] = {0, RGB, 0x123456, 0xFF8001, 0x00FF00, 0x808080};

typedef struct MapBlock {
    GnMapRecord record;
    GnLayerRecord layer;
    GnTileRecord tiles[TILES];
    uint32_t cells[COLUMNS * ROWS], pixels[TILES][TILE_SIDE * TILE_SIDE];
} MapBlock;

typedef struct Draw {
    Kind kind;
    bool on_view;
    GnPen pen;
    GnPicture picture;
    GnRect from, to;
    uint32_t flips;
    GnTransform transform;
    GnTriangle triangle;
    GnLight lights[LIGHTS];
    int32_t light_count;
    GnTextStyle style; /* Its colour is every draw's. */
    MapBlock map;
} Draw;

/* One pixel of the buffer, as the model paints it. */
typedef struct Pixel {
    GnColor color;
    int32_t writes;
    bool unsure;
} Pixel;

static GnRandom chance;

static int32_t between(int32_t low, int32_t high)
{
    return gn_random_range(&chance, low, high);
}

static uint32_t times(uint32_t a, uint32_t b)
{
    return (uint32_t)lround(a * b / 255.0);
}

static double real(GnFixed value)
{
    return (double)value / (double)GN_FIXED_ONE;
}

static void put(Pixel *pixel, const GnPen *pen, uint32_t ink, bool is_art, uint32_t shade)
{
    uint32_t alpha = times(times(255 - (ink >> 24), 255 - (shade >> 24)), pen->opacity),
             color = ink;
    for (const GnSwap *swap = pen->swaps; swap < pen->swaps + pen->swap_count; swap++) {
        if (swap->from != (ink & RGB)) continue;
        color = swap->to;
        if (swap->hidden && is_art) alpha = 0;
    }
    if (alpha == 0) return;
    GnColor under = pixel->color;
    *pixel = (Pixel){0, pixel->writes + 1, pixel->unsure};
    for (int shift = 0; shift < 24; shift += 8)
        pixel->color |= (times(times(color >> shift & 255, shade >> shift & 255), alpha) +
                         times(under >> shift & 255, 255 - alpha))
                        << shift;
}

static uint32_t art_at(GnPicture picture, GnRect from, int64_t u, int64_t v)
{
    u += from.x, v += from.y;
    bool inside = gn_rect_contains(from, u, v) &&
                  gn_rect_contains((GnRect){0, 0, picture.width, picture.height}, u, v);
    return inside ? picture.pixels[v * picture.width + u] : CLEAR;
}

static uint32_t stretched(GnPicture picture, GnRect from, GnRect to, uint32_t flips, int64_t x,
                          int64_t y)
{
    if (!gn_rect_contains(to, x, y)) return CLEAR;
    x = flips & GN_CELL_FLIP_X ? (int64_t)to.x + to.w - 1 - x : x - to.x;
    y = flips & GN_CELL_FLIP_Y ? (int64_t)to.y + to.h - 1 - y : y - to.y;
    if (flips & GN_CELL_FLIP_DIAGONAL)
        return art_at(picture, from, (2 * y + 1) * from.w / 2 / to.h,
                      (2 * x + 1) * from.h / 2 / to.w);
    return art_at(picture, from, (2 * x + 1) * from.w / 2 / to.w, (2 * y + 1) * from.h / 2 / to.h);
}

static GnRect unstretched(int32_t x, int32_t y, GnRect from, uint32_t flips)
{
    return flips & GN_CELL_FLIP_DIAGONAL ? (GnRect){x, y, from.h, from.w}
                                         : (GnRect){x, y, from.w, from.h};
}

static void model_map(Pixel *pixel, const Draw *d, int64_t x, int64_t y)
{
    const GnMapRecord *map = &d->map.record;
    for (int32_t i = 0; i < COLUMNS * ROWS; i++) {
        int32_t column = map->from_right ? COLUMNS - 1 - i % COLUMNS : i % COLUMNS;
        int32_t row = map->from_bottom ? ROWS - 1 - i / COLUMNS : i / COLUMNS;
        uint32_t cell = d->map.cells[row * COLUMNS + column];
        const GnTileRecord *tile = &d->map.tiles[cell & GN_CELL_TILE];
        GnRect all = {0, 0, tile->picture.width, tile->picture.height};
        GnRect to = unstretched(d->to.x + column * map->tile_width + tile->offset_x,
                                d->to.y + (row + 1) * map->tile_height + tile->offset_y, all, cell);
        to.y -= to.h;
        if (gn_rect_contains(to, x, y))
            put(pixel, &d->pen, stretched(gn_picture_of(&tile->picture), all, to, cell, x, y), true,
                d->map.layer.shade);
    }
}

static uint32_t rotated(Pixel *pixel, const Draw *d, int64_t x, int64_t y)
{
    GnTransform t = d->transform;
    double dx = (double)(x - d->to.x) + (d->from.w % 2 ? 0 : 0.5), sine = sin(real(t.angle));
    double dy = (double)(y - d->to.y) + (d->from.h % 2 ? 0 : 0.5), cosine = cos(real(t.angle));
    double u = d->from.w / 2.0 + real(t.pivot_x) +
               (dx * cosine + dy * sine) / (t.scale_x ? real(t.scale_x) : 1);
    double v = d->from.h / 2.0 + real(t.pivot_y) +
               (dy * cosine - dx * sine) / (t.scale_y ? real(t.scale_y) : 1);
    pixel->unsure = fabs(u - round(u)) < HAIR || fabs(v - round(v)) < HAIR;
    return art_at(d->picture, d->from, (int64_t)floor(u), (int64_t)floor(v));
}

/* A point is inside if an odd number of edges cross its row at it, or left of it. */
static bool in_triangle(GnTriangle t, int64_t x, int64_t y)
{
    const int64_t xs[] = {t.x0, t.x1, t.x2}, ys[] = {t.y0, t.y1, t.y2};
    bool inside = false;
    for (int32_t i = 0; i < 3; i++) {
        int32_t next = (i + 1) % 3, a = ys[i] < ys[next] ? i : next, b = i + next - a;
        if (y >= ys[a] && y < ys[b])
            inside ^= (__int128)(2 * (x - xs[a]) + 1) * (ys[b] - ys[a]) >=
                      (__int128)(2 * (y - ys[a]) + 1) * (xs[b] - xs[a]);
    }
    return inside;
}

static bool in_darkness(Pixel *pixel, const Draw *d, int64_t x, int64_t y)
{
    bool dark = true;
    for (const GnLight *light = d->lights; light < d->lights + d->light_count; light++) {
        if (light->radius_x <= 0 || light->radius_y <= 0) continue;
        double distance = hypot(((double)x + 0.5 - real(light->x)) / real(light->radius_x),
                                ((double)y + 0.5 - real(light->y)) / real(light->radius_y));
        pixel->unsure |= fabs(distance - 1) < HAIR / 100;
        dark &= distance > 1;
    }
    return dark;
}

static bool in_text(const Draw *d, int64_t x, int64_t y)
{
    const GnFontRecord *font = d->style.font;
    int64_t scale = gn_max(d->style.scale, 1), height = font ? font->line_height : 8, width = 0;
    if (y < d->to.y || y >= d->to.y + 2 * height * scale) return false;
    int64_t row = (y - d->to.y) / scale % height;
    const char *line = LINES[(y - d->to.y) / scale / height];
    for (const char *c = line; *c; c++)
        width += scale * (font ? gn_font_glyph(font, (uint32_t)*c)->advance : 8);
    x += width * d->style.align / 2 - d->to.x;
    for (const char *c = line; *c && x >= 0; c++) {
        const GnGlyphRecord *glyph = font ? gn_font_glyph(font, (uint32_t)*c) : NULL;
        const uint8_t *bits = glyph ? gn_items(glyph->bits) : gn_font8x8_glyph((uint32_t)*c);
        int64_t advance = scale * (glyph ? glyph->advance : 8);
        if (x < advance)
            return row < (glyph ? glyph->height : 8) && (bits[row] >> (7 - x / scale) & 1);
        x -= advance;
    }
    return false;
}

static void model(Pixel *pixel, const Draw *d, int64_t x, int64_t y)
{
    uint32_t ink = CLEAR;
    switch (d->kind) {
    case SPR:
        ink = stretched(d->picture, d->from, unstretched(d->to.x, d->to.y, d->from, d->flips),
                        d->flips, x, y);
        break;
    case SSPR: ink = stretched(d->picture, d->from, d->to, d->flips, x, y); break;
    case MAP: model_map(pixel, d, x, y); break;
    case RSPR: ink = rotated(pixel, d, x, y); break;
    case TRIFILL: ink = in_triangle(d->triangle, x, y) ? d->style.color : CLEAR; break;
    case DARKNESS: ink = in_darkness(pixel, d, x, y) ? d->style.color : CLEAR; break;
    default: ink = in_text(d, x, y) ? d->style.color : CLEAR;
    }
    if (ink != CLEAR) put(pixel, &d->pen, ink, d->kind <= RSPR, GN_NO_SHADE);
}

static void perform_on_view(GnView *view, const Draw *d, GnArena *arena)
{
    int32_t count = d->picture.width * d->picture.height;
    GnColor *keyed = gn_arena_new(arena, GnColor, count);
    for (int32_t i = 0; i < count; i++)
        keyed[i] = d->picture.pixels[i] < CLEAR ? d->picture.pixels[i] | GN_BLACK : 0;
    GnSprite *sprite = gn_sprite_make(arena, d->picture.width, d->picture.height, 1, keyed);
    GnSpriteStyle style = {.flip_x = d->transform.scale_x < 0, .fade = 255 - d->pen.opacity};
    GnTransform transform = d->transform;
    transform.scale_x = gn_fixed_abs(transform.scale_x);
    switch (d->kind) {
    case RSPR: gn_view_sprite_rotated(view, sprite, 0, d->to.x, d->to.y, transform, style); break;
    case TRIFILL: gn_view_triangle(view, d->triangle, d->style.color, d->pen.opacity); break;
    case DARKNESS:
        gn_view_darkness(view, d->lights, d->light_count, d->style.color, d->pen.opacity);
        break;
    default: gn_view_print(view, "Wig 7,\nj|", d->to.x, d->to.y, d->style);
    }
}

static void perform(GnCanvas *canvas, const Draw *d, GnArena *arena)
{
    if (d->on_view) {
        GnView view = gn_view_over(canvas->pixels, canvas->width, canvas->height);
        view.kernels = canvas->kernels;
        view.camera_x = d->pen.camera_x, view.camera_y = d->pen.camera_y;
        gn_view_clip(&view, d->pen.clip);
        gn_view_watch(&view, 0, 0);
        perform_on_view(&view, d, arena);
        return;
    }
    switch (d->kind) {
    case SPR: gn_canvas_spr(canvas, d->picture, d->from, d->to.x, d->to.y, d->flips); break;
    case SSPR: gn_canvas_sspr(canvas, d->picture, d->from, d->to, d->flips); break;
    case MAP:
        gn_canvas_map(canvas, gn_map_make(arena, &d->map.record), 0, (GnRect){0, 0, COLUMNS, ROWS},
                      d->to.x, d->to.y, 0);
        break;
    case RSPR: gn_canvas_rspr(canvas, d->picture, d->from, d->to.x, d->to.y, d->transform); break;
    case TRIFILL: gn_canvas_trifill(canvas, d->triangle, d->style.color); break;
    case DARKNESS: gn_canvas_darkness(canvas, d->lights, d->light_count, d->style.color); break;
    default: gn_canvas_text(canvas, "Wig 7,\nj|", d->to.x, d->to.y, d->style);
    }
}

static GnColor any_color(void)
{
    return COLORS[between(0, GN_COUNT(COLORS) - 1)];
}

/* Sort 0 is opaque, 1 has holes, and 2 and 3 have few and many pixels that are half clear. */
static void paint_art(uint32_t *pixels, int32_t count, int32_t sort)
{
    for (int32_t i = 0; i < count; i++) {
        pixels[i] = i > 0 && between(0, 1) ? pixels[i - 1] : any_color();
        if (sort > 0 && between(0, 5) == 0) pixels[i] = between(0, 3) ? CLEAR : CLEAR | any_color();
        if (sort > 1 && between(0, sort == 2 ? 60 : 1) == 0)
            pixels[i] = (uint32_t)between(1, 254) << 24 | any_color();
    }
}

static void random_map(MapBlock *block)
{
    int32_t w = between(1, TILE_SIDE - 4), h = between(1, 9);
    block->record = (GnMapRecord){.width = COLUMNS,
                                  .height = ROWS,
                                  .tile_width = w,
                                  .tile_height = h,
                                  .overhang = TILE_SIDE + 2,
                                  .from_right = between(0, 3) == 0,
                                  .from_bottom = between(0, 3) == 0};
    block->layer.shade = between(0, 2) ? GN_NO_SHADE : gn_random_next(&chance) >> 8 * between(0, 1);
    POINT_SPAN(block->record.layers, &block->layer, 1);
    POINT_SPAN(block->record.tiles, block->tiles, TILES);
    POINT_SPAN(block->layer.cells, block->cells, COLUMNS * ROWS);
    for (int32_t i = 1; i < TILES; i++) {
        GnTileRecord *tile = &block->tiles[i];
        bool overhangs = i == TILES - 1;
        tile->picture.width = w + 4 * overhangs, tile->picture.height = h + 3 * overhangs;
        tile->offset_x = -2 * overhangs;
        POINT_SPAN(tile->picture.pixels, block->pixels[i],
                   tile->picture.width * tile->picture.height);
        paint_art(block->pixels[i], tile->picture.width * tile->picture.height,
                  i < 3 ? 0 : between(0, 3));
    }
    for (size_t i = 0; i < GN_COUNT(block->cells); i++) {
        block->cells[i] = (uint32_t)(between(0, 1) ? between(1, 2) : between(0, TILES - 1));
        if (block->cells[i] != 0 && between(0, 5) == 0)
            block->cells[i] |= (uint32_t)between(1, 7) << 29;
    }
}

static GnFixed any_fixed(int32_t low, int32_t high)
{
    return gn_fixed_from_int(between(low, high - 1)) + gn_random_next(&chance);
}

/* Mostly near the canvas, and now and then anywhere. */
static int32_t any_place(int32_t side)
{
    return between(0, 9) ? between(-30, side + 30) : between(INT32_MIN, INT32_MAX);
}

static void random_pen(Draw *d, int32_t w, int32_t h)
{
    GnPen *pen = &d->pen;
    gn_pen_reset(pen);
    pen->camera_x = between(-9, 9), pen->camera_y = between(-9, 9);
    if (between(0, 2) == 0)
        pen->clip = (GnRect){between(-3, 9), between(-3, 5), between(0, w), between(0, h)};
    if (between(0, 2) == 0 && !(d->on_view && d->kind == TEXT))
        pen->opacity = (uint8_t)between(0, 255);
    for (int32_t n = d->on_view ? 0 : between(-6, 4); n > 0; n--) {
        if (between(0, 2))
            gn_pen_swap(pen, any_color(), any_color());
        else
            gn_pen_hide(pen, any_color(), true);
    }
}

/* The art is on the heap at its exact size, so that a sanitiser sees any read past it. */
static void random_draw(Draw *d, int32_t w, int32_t h)
{
    *d = (Draw){.kind = (Kind)between(0, KINDS - 1)};
    d->on_view = d->kind >= RSPR && between(0, 2) == 0;
    random_pen(d, w, h);
    GnRect all = {0, 0, between(1, ART_SIDE), between(1, ART_SIDE)};
    uint32_t *art = malloc(sizeof *art * (size_t)(all.w * all.h));
    paint_art(art, all.w * all.h, between(0, d->on_view ? 1 : 3));
    d->picture = (GnPicture){art, all.w, all.h};
    d->from = d->on_view || between(0, 1)
                  ? all
                  : (GnRect){between(-4, 9), between(-4, 9), between(0, all.w), between(0, all.h)};
    d->to = (GnRect){between(-20, w), between(-20, h),
                     between(0, 2) ? between(-1, 2 * w) : 2 * d->from.w,
                     between(0, 2) ? between(-1, 60) : d->from.h};
    if (between(0, 3) == 0) d->to.w = d->from.w;
    if (d->kind == SSPR && between(0, 9) == 0)
        d->to.w = between(1, INT32_MAX), d->to.x = -between(0, d->to.w);
    if (w > GN_BLIT_WIDTH_LIMIT && d->kind == SSPR) d->to.x = between(-9, 9), d->to.w = w;
    d->flips = between(0, 1) ? 0 : (uint32_t)between(0, 7) << 29;
    d->transform = (GnTransform){between(0, 5) ? any_fixed(-7, 7) : GN_FIXED_PI / 2 * between(0, 3),
                                 0, 0, 0, 0};
    if (between(0, 1))
        d->transform.scale_x = any_fixed(-3, 3), d->transform.scale_y = any_fixed(1, 9) / 3;
    if (gn_fixed_abs(d->transform.scale_x) < GN_FIXED_ONE / 8) d->transform.scale_x = 0;
    if (between(0, 1))
        d->transform.pivot_x = any_fixed(-20, 20), d->transform.pivot_y = any_fixed(-20, 20);
    d->triangle = (GnTriangle){any_place(w), any_place(h), any_place(w),
                               any_place(h), any_place(w), any_place(h)};
    d->light_count = between(0, LIGHTS);
    for (int32_t i = 0; i < LIGHTS; i++)
        d->lights[i] = (GnLight){any_fixed(-20, w + 20), any_fixed(-20, h + 20),
                                 any_fixed(-2, w / 2 + 2), any_fixed(-2, 30)};
    d->style = (GnTextStyle){between(0, 1) ? gn_font_small() : NULL,
                             any_color(),
                             0,
                             0,
                             (GnAlign)between(0, 2),
                             between(-1, 4)};
    if (d->kind == MAP) random_map(&d->map);
}

static void count_note(void *user, const GnDrawNote *note)
{
    Pixel *heard = user;
    *heard = (Pixel){note->after, heard->writes + 1, false};
}

/* `watched` is a pixel's index, or negative for none. */
static bool check_draw(GnCanvas *canvas, const Draw *d, const GnColor *before, int32_t watched,
                       GnArena *arena, GnError *err)
{
    int32_t w = canvas->width;
    Pixel heard = {0};
    gn_attach(&(GnHarness){sizeof(GnHarness), 1, &heard, watched % w, watched / w,
                           .note_draw = watched >= 0 ? count_note : NULL});
    gn_canvas_place(canvas, w, canvas->height);
    memcpy(canvas->pixels, before, sizeof *before * (size_t)(w * canvas->height));
    canvas->pen = d->pen;
    perform(canvas, d, arena);
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .simd = 1});

    for (int32_t i = 0; i < w * canvas->height; i++) {
        Pixel wanted = {before[i], 0, false};
        if (gn_rect_contains(d->pen.clip, i % w, i / w))
            model(&wanted, d, i % w + d->pen.camera_x, i / w + d->pen.camera_y);
        GnColor got = canvas->pixels[i] & (d->on_view && wanted.writes > 0 ? RGB : UINT32_MAX);
        if (wanted.unsure) continue;
        if (got != wanted.color)
            return gn_fail(err, "pixel %d,%d is %08x, not %08x", i % w, i / w, got, wanted.color);
        if (i == watched &&
            (heard.writes != wanted.writes || (heard.writes > 0 && heard.color != got)))
            return gn_fail(err, "pixel %d,%d had %d notes, not %d", i % w, i / w, heard.writes,
                           wanted.writes);
    }
    return true;
}

bool model_check_canvas(const GnKernels *kernels, uint64_t seed, int32_t rounds, GnError *err)
{
    static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[1 << 17];
    static GnColor before[AREA];
    static Draw d;
    chance = gn_random_seed(seed, 0);
    for (size_t i = 0; i < AREA; i++) before[i] = gn_random_next(&chance);
    for (int32_t round = 0; round < rounds; round++) {
        /* Some are wider than a blit, and some taller than a band of stretched rows. */
        int32_t w = round % 50 == 0 ? between(1020, 1100) : between(1, round % 50 == 1 ? 19 : 80);
        int32_t h = round % 50 == 1 ? 300 : between(1, gn_min(AREA / w, round % 4 ? 20 : 70));
        GnArena arena = gn_arena_over(memory, sizeof memory);
        GnCanvas *canvas = gn_canvas_make(&arena, w, h);
        canvas->kernels = kernels;
        random_draw(&d, w, h);
        if (h == 300) d.to.y = between(-9, 9), d.to.h = h;
        bool ok =
            check_draw(canvas, &d, before, round % 2 ? between(0, w * h - 1) : -1, &arena, err);
        free((void *)d.picture.pixels);
        if (!ok)
            return gn_fail(err, "%s kernels, round %d, %s%s: %s", kernels->name, round,
                           NAMES[d.kind], d.on_view ? " on a view" : "", err->message);
    }
    return true;
}

bool model_check_picture_blending(const GnKernels *kernels, GnError *err)
{
    static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[1 << 14];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnCanvas *canvas = gn_canvas_make(&arena, 256, 2);
    canvas->kernels = kernels;
    uint32_t art[2 * 256];
    for (uint32_t opacity = 0; opacity <= 255; opacity++) {
        /* The first row has every alpha, and the second is opaque. */
        for (uint32_t i = 0; i < GN_COUNT(art); i++) {
            art[i] =
                (i < 256 ? i << 24 : 0) | (i & 255) << 16 | (opacity ^ 90) << 8 | (i * 7 & 255);
            canvas->pixels[i] = ~art[i] & RGB;
        }
        canvas->pen.opacity = (uint8_t)opacity;
        gn_canvas_spr(canvas, (GnPicture){art, 256, 2}, (GnRect){0, 0, 256, 2}, 0, 0, 0);
        for (uint32_t i = 0; i < GN_COUNT(art); i++) {
            Pixel wanted = {~art[i] & RGB, 0, false};
            put(&wanted, &canvas->pen, art[i], true, GN_NO_SHADE);
            if (canvas->pixels[i] != wanted.color)
                return gn_fail(err, "%s kernels: %08x at opacity %u gave %06x", kernels->name,
                               art[i], opacity, canvas->pixels[i]);
        }
    }
    return true;
}
