/* The draws that games make, through the public API, on a game's small screen and on a large one.
 * Before they are timed, all contenders must leave the same picture, or nearly so where a peer
 * rounds in its own way. */
#include <SDL.h>
#include <pixman.h>

#include "gnista.h"
#include "render/raster/kernels/kernels.h"
#include "support/heap.h"
#include "tests/bench/measure.h"
#include "tests/support/canvas_model.h"

enum { DRAWS = 4000, CHECKED_DRAWS = 40, ROUNDS = 21, SIDE = 16, PIXELS = SIDE * SIDE };
enum { TILE_KINDS = 64, MAP_SIDE = 128, SCROLLS = 16, HALF_OPACITY = 128, COLOR = 0x40C0F0 };
static const char TEXT[] = "Score 12345";
static const GnColor PALETTE[] = {0xFF004D, 0xFFA300, 0x29ADFF, 0x00E436};

/* A map of one layer, as a pak would hold it. */
typedef struct MapBlock {
    GnMapRecord record;
    GnLayerRecord layer;
    GnTileRecord tiles[TILE_KINDS + 1];
    uint32_t cells[MAP_SIDE * MAP_SIDE], pixels[TILE_KINDS][PIXELS];
} MapBlock;

/* How the sprite is drawn in one row. */
typedef struct Look {
    bool flipped, soft, faded, doubled;
    uint32_t swaps;
} Look;

typedef struct Work {
    GnCanvas *canvas;
    GnView view; /* Over the canvas's pixels, as the peers' frames are. */
    bool has_targets;
    int32_t draws;
    GnCell places[DRAWS];
    Look look;
    GnSpriteStyle style;
    uint32_t packed[PIXELS], numbered[PIXELS], keyed[PIXELS], for_sdl[PIXELS], for_pixman[PIXELS];
    GnSprite *sprite;
    MapBlock block;
    GnMap *map;
    GnTilemap tilemap;
    pixman_image_t *pixman_frame, *pixman_art, *pixman_mask;
    SDL_Surface *sdl_frame, *sdl_art, *sdl_tiles;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
} Work;

typedef struct Entry {
    const char *name;
    void (*draw)(Work *work, GnCell at, int32_t number);
    int32_t slack; /* The share of the drawn pixels that may differ from ours, in percent. */
} Entry;

/* Ours comes first, and is held against the faster of the others. */
typedef struct Row {
    const char *name;
    double target;
    Entry entries[3];
    Look look;
    bool is_limit; /* The target is the most of the other's time. */
    bool general;  /* Ours uses general registers alone. */
    int32_t draws; /* 0 selects DRAWS. */
} Row;

typedef struct Turn {
    Work *work;
    const Entry *entry;
} Turn;

static void canvas_sprite(Work *work, GnCell at, int32_t number)
{
    (void)number;
    GnPicture art = {work->packed, SIDE, SIDE};
    GnRect all = {0, 0, SIDE, SIDE};
    if (work->look.doubled)
        gn_canvas_sspr(work->canvas, art, all, (GnRect){at.x, at.y, 2 * SIDE, 2 * SIDE}, 0);
    else
        gn_canvas_spr(work->canvas, art, all, at.x, at.y, work->look.flipped ? GN_CELL_FLIP_X : 0);
}

/* The same picture, from art whose colours are all swapped. */
static void canvas_swapped(Work *work, GnCell at, int32_t number)
{
    (void)number;
    work->canvas->pen.swap_count = (uint8_t)work->look.swaps;
    gn_canvas_spr(work->canvas, (GnPicture){work->numbered, SIDE, SIDE}, (GnRect){0, 0, SIDE, SIDE},
                  at.x, at.y, 0);
    work->canvas->pen.swap_count = 0;
}

static void view_sprite(Work *work, GnCell at, int32_t number)
{
    (void)number;
    gn_view_sprite_styled(&work->view, work->sprite, 0, at.x, at.y, work->style);
}

static void sdl_sprite(Work *work, GnCell at, int32_t number)
{
    (void)number;
    SDL_Rect to = {at.x, at.y, 2 * SIDE, 2 * SIDE};
    if (work->look.doubled)
        SDL_BlitScaled(work->sdl_art, NULL, work->sdl_frame, &to);
    else
        SDL_BlitSurface(work->sdl_art, NULL, work->sdl_frame, &to);
}

static void pixman_sprite(Work *work, GnCell at, int32_t number)
{
    (void)number;
    int32_t side = work->look.doubled ? 2 * SIDE : SIDE;
    pixman_image_composite32(PIXMAN_OP_OVER, work->pixman_art,
                             work->look.faded ? work->pixman_mask : NULL, work->pixman_frame, 0, 0,
                             0, 0, at.x, at.y, side, side);
}

static void canvas_rotated(Work *work, GnCell at, int32_t number)
{
    GnFixed scale = GN_FIXED_ONE * (work->look.doubled ? 2 : 1);
    gn_canvas_rspr(
        work->canvas, (GnPicture){work->packed, SIDE, SIDE}, (GnRect){0, 0, SIDE, SIDE}, at.x, at.y,
        (GnTransform){.angle = GN_FIXED_PI * number * 7 / 180, .scale_x = scale, .scale_y = scale});
}

static void sdl_rotated(Work *work, GnCell at, int32_t number)
{
    int32_t side = work->look.doubled ? 2 * SIDE : SIDE;
    SDL_RenderCopyEx(work->renderer, work->texture, NULL,
                     &(SDL_Rect){at.x - side / 2, at.y - side / 2, side, side}, number * 7 % 360,
                     NULL, SDL_FLIP_NONE);
}

static GnTriangle triangle_at(GnCell at, int32_t number)
{
    return (GnTriangle){at.x + number % 32,      at.y,      at.x,
                        at.y + 31 - number % 13, at.x + 31, at.y + 31 - number % 7};
}

static void canvas_triangle(Work *work, GnCell at, int32_t number)
{
    gn_canvas_trifill(work->canvas, triangle_at(at, number), COLOR);
}

static void sdl_triangle(Work *work, GnCell at, int32_t number)
{
    GnTriangle t = triangle_at(at, number);
    SDL_Color color = {COLOR >> 16, COLOR >> 8 & 255, COLOR & 255, 255};
    SDL_Vertex corners[] = {{{(float)t.x0, (float)t.y0}, color, {0, 0}},
                            {{(float)t.x1, (float)t.y1}, color, {0, 0}},
                            {{(float)t.x2, (float)t.y2}, color, {0, 0}}};
    SDL_RenderGeometry(work->renderer, NULL, corners, 3, NULL, 0);
}

static void canvas_disc(Work *work, GnCell at, int32_t number)
{
    gn_canvas_circfill(work->canvas, at.x, at.y, 8, COLOR + (GnColor)number);
}

static void view_disc(Work *work, GnCell at, int32_t number)
{
    gn_view_circle(&work->view, at.x, at.y, 8, COLOR + (GnColor)number);
}

static void canvas_text(Work *work, GnCell at, int32_t number)
{
    gn_canvas_print(work->canvas, TEXT, at.x, at.y,
                    (GnPrintStyle){.color = COLOR + (GnColor)number});
}

static void view_text(Work *work, GnCell at, int32_t number)
{
    gn_view_text(&work->view, at.x, at.y, 1, COLOR + (GnColor)number, TEXT);
}

static void canvas_map(Work *work, GnCell at, int32_t number)
{
    (void)at;
    gn_canvas_map(work->canvas, work->map, 0, (GnRect){0, 0, MAP_SIDE, MAP_SIDE}, -7 * number,
                  -5 * number, 0);
}

static void view_map(Work *work, GnCell at, int32_t number)
{
    (void)at;
    gn_view_tilemap(&work->view, &work->tilemap, -7 * number, -5 * number);
}

static void sdl_map(Work *work, GnCell at, int32_t number)
{
    for (at.y = 5 * number / SIDE; at.y * SIDE - 5 * number < work->view.height; at.y++) {
        for (at.x = 7 * number / SIDE; at.x * SIDE - 7 * number < work->view.width; at.x++) {
            SDL_Rect from = {0, (work->tilemap.cells[at.y * MAP_SIDE + at.x] - 1) * SIDE, SIDE,
                             SIDE};
            SDL_BlitSurface(work->sdl_tiles, &from, work->sdl_frame,
                            &(SDL_Rect){at.x * SIDE - 7 * number, at.y * SIDE - 5 * number, 0, 0});
        }
    }
}

static void take_turn(void *user)
{
    const Turn *turn = user;
    Work *work = turn->work;
    for (int32_t i = 0; i < work->draws; i++) turn->entry->draw(work, work->places[i], i);
    SDL_RenderFlush(work->renderer);
}

static bool is_near(GnColor a, GnColor b, int32_t tolerance)
{
    for (int32_t shift = 0; shift < 24; shift += 8) {
        if (abs((int32_t)(a >> shift & 255) - (int32_t)(b >> shift & 255)) > tolerance)
            return false;
    }
    return true;
}

static void check_pictures(const char *name, Work *work, const Entry *entries, size_t count)
{
    size_t area = (size_t)work->view.width * (size_t)work->view.height;
    GnColor *ours = gn_heap_alloc(area, sizeof *ours), *frame = work->view.pixels;
    int32_t draws = work->draws;
    work->draws = gn_min(draws, CHECKED_DRAWS);
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        memset(frame, 0, area * sizeof *frame);
        take_turn(&(Turn){work, entry});
        if (entry == entries) memcpy(ours, frame, area * sizeof *frame);
        int64_t drawn = 0, differing = 0;
        for (size_t i = 0; i < area; i++) {
            drawn += ours[i] != 0;
            differing += !is_near(ours[i], frame[i], entry->slack > 0 ? 8 : 0);
        }
        bench_require(drawn > 0 && 100 * differing <= entry->slack * drawn, name);
    }
    work->draws = draws;
    free(ours);
}

static void race(Work *work, const Row *row)
{
    Turn turns[GN_COUNT(row->entries)];
    BenchContender times[GN_COUNT(row->entries)];
    size_t count = row->entries[2].draw ? 3 : 2;
    GN_ASSERT(row->entries[0].draw && row->entries[1].draw);
    for (size_t i = 0; i < count; i++) {
        turns[i] = (Turn){work, &row->entries[i]};
        times[i] = (BenchContender){take_turn, &turns[i], 0};
    }
    check_pictures(row->name, work, row->entries, count);
    bench_race(times, count, ROUNDS);
    size_t best = count == 3 && times[2].seconds < times[1].seconds ? 2 : 1;
    (row->is_limit ? bench_within : bench_faster)(row->name, times[0].seconds,
                                                  row->entries[best].name, times[best].seconds,
                                                  work->has_targets ? row->target : 0);
}

/* A disc that covers 71% of its square, in four colours. A soft one fades toward its edge. */
static void paint_art(Work *work)
{
    for (int32_t i = 0; i < PIXELS; i++) {
        int32_t x = i % SIDE, y = i / SIDE, dx = 2 * x + 1 - SIDE, dy = 2 * y + 1 - SIDE;
        int32_t distance = dx * dx + dy * dy, quarter = (x > 5) + 2 * (y > 9);
        uint32_t alpha = 10 * distance > 9 * PIXELS ? 0
                         : work->look.soft          ? 254 - (uint32_t)distance
                                                    : 255;
        GnColor color = PALETTE[quarter];
        int32_t mirrored = work->look.flipped ? y * SIDE + SIDE - 1 - x : i;
        work->packed[i] = alpha ? (255 - alpha) << 24 | color : 0xFF000000;
        work->numbered[i] = alpha ? (uint32_t)quarter : 0xFF000000;
        work->keyed[i] = work->for_sdl[mirrored] = alpha ? alpha << 24 | color : 0;
        work->for_pixman[mirrored] = alpha << 24 | gn_color_scale(color, alpha);
    }
}

/* The peers get their art flipped beforehand. */
static void set_look(Work *work, GnArena *arena, Look look)
{
    work->look = look;
    paint_art(work);
    work->style = (GnSpriteStyle){.flip_x = look.flipped,
                                  .scale = look.doubled ? 2 : 1,
                                  .fade = look.faded ? 255 - HALF_OPACITY : 0};
    work->sprite = gn_sprite_make(arena, SIDE, SIDE, 1, work->keyed);
    work->canvas->pen.opacity = look.faded ? HALF_OPACITY : 255;
    for (uint32_t i = 0; i < look.swaps; i++)
        work->canvas->pen.swaps[look.swaps - 1 - i] = (GnSwap){i, PALETTE[i % 4] & 0xFFFFFF, 0};

    SDL_FreeSurface(work->sdl_art);
    work->sdl_art = SDL_CreateRGBSurfaceFrom(work->for_sdl, SIDE, SIDE, 32, SIDE * 4, 0xFF0000,
                                             0xFF00, 0xFF, 0);
    SDL_SetColorKey(work->sdl_art, SDL_TRUE, 0);
    SDL_SetSurfaceRLE(work->sdl_art, !look.doubled);
    if (look.faded) SDL_SetSurfaceBlendMode(work->sdl_art, SDL_BLENDMODE_BLEND);
    if (look.faded) SDL_SetSurfaceAlphaMod(work->sdl_art, HALF_OPACITY);
    SDL_UpdateTexture(work->texture, NULL, work->for_sdl, SIDE * 4);

    pixman_transform_t transform;
    pixman_fixed_t step = look.doubled ? pixman_fixed_1 / 2 : pixman_fixed_1;
    pixman_transform_init_scale(&transform, step, step);
    pixman_image_set_transform(work->pixman_art, &transform);
}

static void make_maps(Work *work, GnArena *arena)
{
    GnRandom random = gn_random_seed(2, 0);
    MapBlock *block = &work->block;
    uint16_t *cells = gn_arena_new(arena, uint16_t, MAP_SIDE * MAP_SIDE);
    for (size_t i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        block->cells[i] = cells[i] = (uint16_t)gn_random_range(&random, 1, TILE_KINDS);
    for (size_t kind = 0; kind < TILE_KINDS; kind++) {
        for (size_t i = 0; i < PIXELS; i++)
            block->pixels[kind][i] = gn_random_next(&random) >> 8 | 1;
        GnPictureRecord *picture = &block->tiles[kind + 1].picture;
        picture->width = picture->height = SIDE;
        POINT_SPAN(picture->pixels, block->pixels[kind], PIXELS);
    }
    block->record = (GnMapRecord){
        .width = MAP_SIDE, .height = MAP_SIDE, .tile_width = SIDE, .tile_height = SIDE};
    block->layer.shade = GN_NO_SHADE;
    POINT_SPAN(block->layer.cells, block->cells, MAP_SIDE * MAP_SIDE);
    POINT_SPAN(block->record.layers, &block->layer, 1);
    POINT_SPAN(block->record.tiles, block->tiles, TILE_KINDS + 1);
    work->map = gn_map_make(arena, &block->record);
    work->tilemap = (GnTilemap){gn_sprite_make(arena, SIDE, SIDE, TILE_KINDS, block->pixels[0]),
                                MAP_SIDE, MAP_SIDE, cells};
    work->sdl_tiles = SDL_CreateRGBSurfaceFrom(block->pixels, SIDE, SIDE * TILE_KINDS, 32, SIDE * 4,
                                               0xFF0000, 0xFF00, 0xFF, 0);
}

static void set_up(Work *work, GnArena *arena, int32_t width, int32_t height)
{
    work->canvas = gn_canvas_make(arena, width, height);
    GnColor *frame = work->canvas->pixels;
    work->view = gn_view_over(frame, width, height);
    GnRandom random = gn_random_seed(1, 0);
    for (size_t i = 0; i < DRAWS; i++) {
        work->places[i].x = gn_random_range(&random, -SIDE / 2, width - SIDE / 2);
        work->places[i].y = gn_random_range(&random, -SIDE / 2, height - SIDE / 2);
    }
    make_maps(work, arena);
    work->pixman_frame = pixman_image_create_bits(PIXMAN_x8r8g8b8, width, height, frame, width * 4);
    work->pixman_art =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, SIDE, SIDE, work->for_pixman, SIDE * 4);
    work->pixman_mask =
        pixman_image_create_solid_fill(&(pixman_color_t){.alpha = HALF_OPACITY * 257});
    work->sdl_frame =
        SDL_CreateRGBSurfaceFrom(frame, width, height, 32, width * 4, 0xFF0000, 0xFF00, 0xFF, 0);
    work->renderer = SDL_CreateSoftwareRenderer(work->sdl_frame);
    work->texture = SDL_CreateTexture(work->renderer, SDL_PIXELFORMAT_ARGB8888,
                                      SDL_TEXTUREACCESS_STATIC, SIDE, SIDE);
    SDL_SetTextureBlendMode(work->texture, SDL_BLENDMODE_BLEND);
}

static void race_all(Work *work, GnArena *arena)
{
    const Entry canvas = {"Canvas", canvas_sprite, 0}, view = {"View", view_sprite, 0};
    const Entry sdl = {"SDL2 with RLE", sdl_sprite, 0}, rough_sdl = {"SDL2", sdl_sprite, 5};
    const Entry pixman = {"pixman", pixman_sprite, 0}, swapped = {"swapped", canvas_swapped, 0};
    const Entry rotated = {"Canvas", canvas_rotated, 0},
                renderer = {"SDL2's renderer", sdl_rotated, 40};
    const Entry map = {"Canvas", canvas_map, 0};
    const Row rows[] = {
        {"Canvas sprite", 1.5, {canvas, sdl}, .look = {0}},
        {"  flipped", 1.5, {canvas, sdl}, .look.flipped = true},
        {"  with alpha in each pixel", 1.8, {canvas, pixman}, .look.soft = true},
        {"  at half opacity", 1.5, {canvas, pixman, rough_sdl}, .look.faded = true},
        {"  stretched 2x", 4, {canvas, pixman, rough_sdl}, .look.doubled = true},
        {"  with 4 pal swaps", 3, {swapped, canvas}, .look.swaps = 4, .is_limit = true},
        {"  with 16 pal swaps", 3, {swapped, canvas}, .look.swaps = 16, .is_limit = true},
        {"  rotated", 2, {rotated, renderer}, .look = {0}},
        {"  rotated and scaled 2x", 2, {rotated, renderer}, .look.doubled = true},
        {"View sprite", 1.5, {view, sdl}, .look = {0}},
        {"  flipped", 1.5, {view, sdl}, .look.flipped = true},
        {"  scaled 2x", 4, {view, pixman, rough_sdl}, .look.doubled = true},
        {"  faded", 1.5, {view, pixman, rough_sdl}, .look.faded = true},
        {"Canvas triangle",
         2,
         {{"Canvas", canvas_triangle, 0}, {"SDL2's renderer", sdl_triangle, 10}},
         .look = {0}},
        {"Canvas map, 16 frames",
         1.3,
         {map, {"View", view_map, 0}},
         .is_limit = true,
         .draws = SCROLLS},
        {"Canvas disc, radius 8",
         1.3,
         {{"Canvas", canvas_disc, 0}, {"View", view_disc, 10}},
         .is_limit = true},
        {"Canvas text, 11 letters",
         1.3,
         {{"Canvas", canvas_text, 0}, {"View", view_text, 0}},
         .is_limit = true},
        {"Canvas sprite in general registers", 1, {canvas, sdl}, .general = true},
        {"Canvas map in general registers",
         1,
         {map, {"SDL2", sdl_map, 0}},
         .general = true,
         .draws = SCROLLS}};
    for (const Row *row = rows; row < rows + GN_COUNT(rows); row++) {
        set_look(work, arena, row->look);
        work->canvas->kernels = row->general ? gn_kernels_general() : gn_kernels_best();
        work->draws = row->draws ? row->draws : DRAWS;
        race(work, row);
    }
}

int main(void)
{
    static const GnCell sizes[] = {{320, 180}, {1024, 760}};
    static Work works[GN_COUNT(sizes)];
    static uint8_t memory[8 << 20];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    for (size_t i = 0; i < GN_COUNT(sizes); i++) {
        char title[100];
        gn_format(title, sizeof title, "Games' draws on %dx%d, %d at a time, with the %s kernels",
                  sizes[i].x, sizes[i].y, DRAWS, gn_kernels_best()->name);
        bench_heading(title);
        works[i].has_targets = i == 0;
        set_up(&works[i], &arena, sizes[i].x, sizes[i].y);
        race_all(&works[i], &arena);
    }
    return 0;
}
