/* The model asks, of one pixel of the world, what a draw leaves there. It knows no clipping. */
#include "tests/support/draw_model.h"

#include <stdlib.h>
#include <string.h>

#include "core/font8x8.h"
#include "gnista.h"
#include "render/view/internal.h"

#define RGB 0xFFFFFFu
#define UNTOUCHED (-1)

enum { FRAMES = 3, SPRITE_SIDE = 41, MAP_COLUMNS = 90, MAP_ROWS = 5, GUARD = 16 };
typedef enum Primitive {
    CLEAR,
    SPAN,
    FILL,
    BLEND,
    CIRCLE,
    BLEND_CIRCLE,
    METER,
    TEXT,
    SPRITE,
    STYLED,
    TILEMAP,
    PRIMITIVES
} Primitive;

static const char *const NAMES[] = {"clear", "span", "fill",   "blend",  "circle", "blend_circle",
                                    "meter", "text", "sprite", "sprite", "tilemap"};
static const char TEXT_SOURCE[] = "Ag#\xC3\xA5_\n|W", TEXT_CELLS[2][6] = {"Ag#?_", "|W   "};

typedef struct Draw {
    Primitive primitive;
    GnRect box; /* A circle's radius is box.w. */
    GnColor color, other;
    int32_t alpha, value, maximum, frame;
    GnSpriteStyle style;
    GnTilemap map; /* Its tiles are also the sprite. */
} Draw;

static int64_t blended(GnColor under, GnColor over, int64_t alpha)
{
    if (alpha <= 0) return UNTOUCHED;
    if (alpha > 255) alpha = 255;
    int64_t result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        int64_t top = over >> shift & 255, bottom = under >> shift & 255;
        result |= ((top * alpha + 127) / 255 + (bottom * (255 - alpha) + 127) / 255) << shift;
    }
    return result;
}

static int64_t model_sprite(const GnSprite *sprite, int64_t frame, GnSpriteStyle style, int64_t x,
                            int64_t y, GnColor under)
{
    if (x < 0 || y < 0) return UNTOUCHED;
    x /= gn_max(style.scale, 1);
    y /= gn_max(style.scale, 1);
    if (x >= sprite->width || y >= sprite->height) return UNTOUCHED;
    if (style.flip_x) x = sprite->width - 1 - x;
    if (style.flip_y) y = sprite->height - 1 - y;
    frame = (frame % FRAMES + FRAMES) % FRAMES;
    GnColor color = sprite->pixels[(frame * sprite->height + y) * sprite->width + x], tinted = 0;
    if (color == 0) return UNTOUCHED;
    for (int shift = 0; shift < 24; shift += 8) {
        GnColor tint = style.tint != 0 ? style.tint >> shift & 255 : 255;
        tinted |= (2 * (color >> shift & 255) * tint + 255) / 510 << shift;
    }
    return blended(under, tinted, 255 - (int64_t)style.fade);
}

static int64_t model_text(const Draw *d, int64_t x, int64_t y)
{
    if (x < 0 || y < 0) return UNTOUCHED;
    x /= gn_max(d->style.scale, 1);
    y /= gn_max(d->style.scale, 1);
    if (x >= 5 * 8 || y >= 2 * 10 || y % 10 >= 8) return UNTOUCHED;
    uint8_t bits = gn_font8x8_glyph((uint32_t)TEXT_CELLS[y / 10][x / 8])[y % 10];
    return bits >> (7 - x % 8) & 1 ? (int64_t)(d->color & RGB) : UNTOUCHED;
}

static int64_t model_tilemap(const GnTilemap *map, int64_t x, int64_t y, GnColor under)
{
    int64_t w = map->tiles->width, h = map->tiles->height;
    if (x < 0 || y < 0 || x / w >= map->columns || y / h >= map->rows) return UNTOUCHED;
    int64_t cell = map->cells[y / h * map->columns + x / w];
    if (cell == 0 || cell > FRAMES) return UNTOUCHED;
    return model_sprite(map->tiles, cell - 1, (GnSpriteStyle){0}, x % w, y % h, under);
}

/* What the draw leaves at x, y from its own position, or UNTOUCHED. */
static int64_t model(const Draw *d, int64_t x, int64_t y, GnColor under)
{
    int64_t r = d->box.w;
    bool in_row = x >= 0 && x < d->box.w, in_box = in_row && y >= 0 && y < d->box.h;
    bool in_disc = r >= 0 && (__int128_t)x * x + (__int128_t)y * y <= r * r + r;
    bool is_full = d->value > 0 && d->maximum > 0 && in_box &&
                   (x == 0 || (x + 1) * d->maximum <= r * d->value);
    switch (d->primitive) {
    case CLEAR: return d->color & RGB;
    case SPAN: return blended(under, d->color, in_row && y == 0 ? 255 : 0);
    case FILL: return blended(under, d->color, in_box ? 255 : 0);
    case BLEND: return blended(under, d->color, in_box ? d->alpha : 0);
    case CIRCLE: return blended(under, d->color, in_disc ? 255 : 0);
    case BLEND_CIRCLE: return blended(under, d->color, in_disc ? d->alpha : 0);
    case METER: return blended(under, is_full ? d->color : d->other, in_box ? 255 : 0);
    case TEXT: return model_text(d, x, y);
    case SPRITE: return model_sprite(d->map.tiles, d->frame, (GnSpriteStyle){0}, x, y, under);
    case STYLED: return model_sprite(d->map.tiles, d->frame, d->style, x, y, under);
    default: return model_tilemap(&d->map, x, y, under);
    }
}

static void perform(GnView *view, const Draw *d)
{
    GnRect b = d->box;
    switch (d->primitive) {
    case CLEAR: gn_view_clear(view, d->color); break;
    case SPAN: gn_view_span(view, b.x, b.y, b.w, d->color); break;
    case FILL: gn_view_fill(view, b, d->color); break;
    case BLEND: gn_view_blend(view, b, d->color, d->alpha); break;
    case CIRCLE: gn_view_circle(view, b.x, b.y, b.w, d->color); break;
    case BLEND_CIRCLE: gn_view_blend_circle(view, b.x, b.y, b.w, d->color, d->alpha); break;
    case METER: gn_view_meter(view, b, d->value, d->maximum, d->color, d->other); break;
    case TEXT: gn_view_text(view, b.x, b.y, d->style.scale, d->color, TEXT_SOURCE); break;
    case SPRITE: gn_view_sprite(view, d->map.tiles, d->frame, b.x, b.y); break;
    case STYLED: gn_view_sprite_styled(view, d->map.tiles, d->frame, b.x, b.y, d->style); break;
    default: gn_view_tilemap(view, &d->map, b.x, b.y);
    }
}

/* Mostly a number in the range; now and then any int32, or one of the very ends. */
static int32_t pick(GnRandom *random, int32_t low, int32_t high)
{
    switch (gn_random_below(random, 24)) {
    case 0: return gn_random_range(random, INT32_MIN, INT32_MIN + 40);
    case 1: return gn_random_range(random, INT32_MAX - 40, INT32_MAX);
    case 2: return gn_random_range(random, INT32_MIN, INT32_MAX);
    default: return gn_random_range(random, low, high);
    }
}

/* Frame 0 has no hole, and the others have more and more. Some pixels are black. */
static GnTilemap random_map(GnRandom *random, GnArena *arena)
{
    int32_t w = gn_random_range(random, 1, gn_random_below(random, 4) ? SPRITE_SIDE : 2);
    int32_t h = gn_random_range(random, 1, 20);
    GnColor *pixels = gn_arena_new(arena, GnColor, w * h * FRAMES);
    for (int32_t i = 0; i < w * h * FRAMES; i++) {
        GnColor color = gn_random_below(random, 9) ? gn_random_next(random) | 1 : GN_BLACK;
        pixels[i] = gn_random_range(random, 0, 9) < i / (w * h) * (i / (w * h)) ? 0 : color;
    }
    uint16_t *cells = gn_arena_new(arena, uint16_t, MAP_COLUMNS * MAP_ROWS);
    uint32_t variety = gn_random_below(random, 2) ? 2 : 200;
    for (size_t i = 0; i < MAP_COLUMNS * MAP_ROWS; i++)
        cells[i] = gn_random_below(random, variety) ? 1 : (uint16_t)gn_random_below(random, 5);
    int32_t columns = gn_random_range(random, 0, MAP_COLUMNS);
    return (GnTilemap){gn_sprite_make(arena, w, h, FRAMES, pixels), columns,
                       gn_random_range(random, 0, MAP_ROWS), cells};
}

static Draw random_draw(GnRandom *random, GnArena *arena, const GnView *view)
{
    Draw d = {.primitive = (Primitive)gn_random_below(random, PRIMITIVES)};
    d.box.x = gn_clamp((int64_t)view->camera_x + pick(random, -30, 60), INT32_MIN, INT32_MAX);
    d.box.y = gn_clamp((int64_t)view->camera_y + pick(random, -20, 40), INT32_MIN, INT32_MAX);
    d.box.w = pick(random, -2, gn_random_below(random, 4) ? 50 : 200);
    d.box.h = pick(random, -2, 50);
    /* Large shapes are interesting where their far edge crosses the view. */
    int32_t *start = gn_random_below(random, 2) ? &d.box.x : &d.box.y;
    if (d.box.w > 60) *start = gn_clamp((int64_t)*start - d.box.w, INT32_MIN, INT32_MAX);
    d.color = gn_random_next(random);
    d.other = gn_random_next(random);
    d.alpha = pick(random, -1, 256);
    d.value = pick(random, -1, 110);
    d.maximum = pick(random, -1, 100);
    d.frame = pick(random, -4, 4);
    d.style.flip_x = gn_random_below(random, 3) == 0;
    d.style.flip_y = gn_random_below(random, 3) == 0;
    d.style.scale = pick(random, 0, 3);
    d.style.tint = gn_random_below(random, 3) ? 0 : gn_random_next(random);
    d.style.fade = gn_random_below(random, 2) ? 0 : pick(random, -1, 256);
    d.map = random_map(random, arena);
    return d;
}

typedef struct Heard {
    int32_t count;
    GnDrawNote note;
} Heard;

static void hear(void *user, const GnDrawNote *note)
{
    Heard *heard = user;
    heard->count++;
    heard->note = *note;
}

static bool check_draw(GnView *view, const Draw *d, const GnColor *before, int32_t watched,
                       GnError *err)
{
    Heard heard = {0};
    gn_attach(&(GnHarness){sizeof(GnHarness), 1, &heard, watched % view->width,
                           watched / view->width, .note_draw = hear});
    gn_view_watch(view, 0, 0);
    perform(view, d);
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .simd = 1});

    for (int32_t i = -GUARD; i < view->width * view->height + GUARD; i++) {
        int64_t x = i % view->width, y = i / view->width, wanted = UNTOUCHED;
        if (i >= 0 && gn_rect_contains(view->clip, x, y))
            wanted =
                model(d, x + view->camera_x - d->box.x, y + view->camera_y - d->box.y, before[i]);
        GnColor got = view->pixels[i];
        if (wanted == UNTOUCHED ? got != before[i] : (got & RGB) != wanted)
            return gn_fail(err, "pixel %d,%d is %08x, not %08llx", (int)x, (int)y, got,
                           (long long)(wanted == UNTOUCHED ? before[i] : wanted));
        if (i != watched) continue;
        if (heard.count != (wanted != UNTOUCHED))
            return gn_fail(err, "pixel %d,%d had %d notes", (int)x, (int)y, heard.count);
        if (heard.count > 0 &&
            (heard.note.before != (before[i] & RGB) || heard.note.after != wanted ||
             strcmp(heard.note.primitive, NAMES[d->primitive]) != 0))
            return gn_fail(err, "pixel %d,%d had a wrong note", (int)x, (int)y);
    }
    return true;
}

bool model_check_draws(const GnKernels *kernels, uint64_t seed, int32_t rounds, GnError *err)
{
    enum { SIDE = 90, ROOM = SIDE * SIDE + 2 * GUARD };
    static uint8_t memory[1 << 16];
    static GnColor before[ROOM], pixels[ROOM];
    GnRandom random = gn_random_seed(seed, 0);
    for (size_t i = 0; i < ROOM; i++) before[i] = gn_random_next(&random);
    for (int32_t round = 0; round < rounds; round++) {
        int32_t width = gn_random_range(&random, 1, SIDE);
        int32_t height = gn_random_range(&random, 1, round % 4 ? 30 : SIDE);
        memcpy(pixels, before, sizeof pixels);
        GnView view = gn_view_over(pixels + GUARD, width, height);
        view.kernels = kernels;
        view.camera_x = pick(&random, -50, 50);
        view.camera_y = pick(&random, -50, 50);
        if (round % 3 == 0) {
            int32_t inset = pick(&random, -5, 15), size = pick(&random, 0, 60);
            gn_view_clip(&view, (GnRect){inset, inset / 2, size, size});
        }
        GnArena arena = gn_arena_over(memory, sizeof memory);
        Draw d = random_draw(&random, &arena, &view);
        int32_t watched = gn_random_range(&random, 0, width * height - 1);
        if (!check_draw(&view, &d, before + GUARD, watched, err))
            return gn_fail(err, "%s kernels, round %d, %s at %d,%d of %dx%d: %s", kernels->name,
                           round, NAMES[d.primitive], d.box.x, d.box.y, d.box.w, d.box.h,
                           err->message);
    }
    return true;
}

static GnColor ramp(uint32_t step)
{
    return step << 16 | (255 - step) << 8 | (step * 7 & 255);
}

bool model_check_blending(const GnKernels *kernels, GnError *err)
{
    GnColor row[256];
    GnView view = gn_view_over(row, 256, 1);
    view.kernels = kernels;
    for (int32_t alpha = 1; alpha <= 255; alpha++) {
        for (uint32_t over = 0; over <= 255; over += 15) {
            for (uint32_t x = 0; x <= 255; x++) row[x] = ramp(x);
            gn_view_blend(&view, (GnRect){0, 0, 256, 1}, ramp(over), alpha);
            for (uint32_t x = 0; x <= 255; x++) {
                if (row[x] != blended(ramp(x), ramp(over), alpha))
                    return gn_fail(err, "%s kernels: %06x over %06x at alpha %d gave %06x",
                                   kernels->name, ramp(over), ramp(x), alpha, row[x]);
            }
        }
    }
    return true;
}
