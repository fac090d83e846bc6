/* Drawing through the public API, clipping included, against pixman and SDL2. All contenders draw
 * the same things on the same frame, and must first leave the same pixels there. */
#include <SDL.h>
#include <pixman.h>

#include "capture/image/hash.h"
#include "gnista.h"
#include "render/raster/kernels/kernels.h"
#include "support/heap.h"
#include "tests/bench/measure.h"

enum { WIDTH = 1024, HEIGHT = 760, AREA = WIDTH * HEIGHT, DRAWS = 10000, ROUNDS = 31 };
enum { ALPHA = 96, COLOR = 0x40C0F0, RADIUS = 16 };
enum { TILE = 16, TILE_KINDS = 64, MAP_SIDE = 128, SCROLLS = 16 };

typedef struct Work {
    GnColor *frame;
    GnRect boxes[DRAWS];
    GnView view, general_view;
    GnSprite *sprite;
    GnTilemap map;
    pixman_image_t *pixman_frame, *pixman_source, *pixman_mask;
    SDL_Surface *sdl_frame, *sdl_source;
} Work;

typedef void (*OurDraw)(const Work *work, GnView *view);
typedef void (*PeerDraw)(const Work *work);

/* One contender: ours with a view, or a peer's. */
typedef struct Entry {
    const Work *work;
    OurDraw ours;
    GnView *view;
    PeerDraw peer;
} Entry;

typedef struct Row {
    const char *name;
    OurDraw ours;
    PeerDraw pixman, sdl;          /* SDL takes no part if its entry is NULL. */
    double target, general_target; /* Against the faster peer, unless `against` says otherwise. */
    PeerDraw against;
} Row;

static void our_rectangles(const Work *work, GnView *view)
{
    for (size_t i = 0; i < DRAWS; i++) gn_view_fill(view, work->boxes[i], COLOR + (GnColor)i);
}

static void pixman_rectangles(const Work *work)
{
    for (size_t i = 0; i < DRAWS; i++) {
        /* pixman_fill, its quickest way, leaves the clipping to the caller. */
        GnRect r = gn_rect_intersect(work->boxes[i], (GnRect){0, 0, WIDTH, HEIGHT});
        pixman_fill(work->frame, WIDTH, 32, r.x, r.y, r.w, r.h, COLOR + (GnColor)i);
    }
}

static void sdl_rectangles(const Work *work)
{
    for (size_t i = 0; i < DRAWS; i++) {
        GnRect r = work->boxes[i];
        SDL_FillRect(work->sdl_frame, &(SDL_Rect){r.x, r.y, r.w, r.h}, COLOR + (GnColor)i);
    }
}

static void our_sprites(const Work *work, GnView *view)
{
    for (size_t i = 0; i < DRAWS; i++)
        gn_view_sprite(view, work->sprite, 0, work->boxes[i].x, work->boxes[i].y);
}

static void sdl_sprites(const Work *work)
{
    for (size_t i = 0; i < DRAWS; i++) {
        SDL_Rect to = {work->boxes[i].x, work->boxes[i].y, 0, 0};
        SDL_BlitSurface(work->sdl_source, NULL, work->sdl_frame, &to);
    }
}

static void pixman_over(const Work *work)
{
    for (size_t i = 0; i < DRAWS; i++) {
        GnRect r = work->boxes[i];
        pixman_image_composite32(PIXMAN_OP_OVER, work->pixman_source, work->pixman_mask,
                                 work->pixman_frame, 0, 0, 0, 0, r.x, r.y, r.w, r.h);
    }
}

static void our_blends(const Work *work, GnView *view)
{
    for (size_t i = 0; i < DRAWS; i++) gn_view_blend(view, work->boxes[i], COLOR, ALPHA);
}

static void our_circles(const Work *work, GnView *view)
{
    for (size_t i = 0; i < DRAWS; i++) {
        GnRect r = work->boxes[i];
        gn_view_blend_circle(view, r.x + RADIUS, r.y + RADIUS, RADIUS, COLOR, ALPHA);
    }
}

static void our_map(const Work *work, GnView *view)
{
    for (int32_t i = 0; i < SCROLLS; i++) gn_view_tilemap(view, &work->map, -7 * i, -5 * i);
}

/* Calls `draw` with the sheet's row and the frame's position of each visible tile. */
static inline void each_tile(const Work *work, void (*draw)(const Work *, int, int, int))
{
    for (int i = 0; i < SCROLLS; i++) {
        for (int row = 5 * i / TILE; row * TILE - 5 * i < HEIGHT; row++) {
            for (int column = 7 * i / TILE; column * TILE - 7 * i < WIDTH; column++)
                draw(work, (work->map.cells[row * MAP_SIDE + column] - 1) * TILE,
                     column * TILE - 7 * i, row * TILE - 5 * i);
        }
    }
}

static void pixman_tile(const Work *work, int top, int x, int y)
{
    pixman_image_composite32(PIXMAN_OP_SRC, work->pixman_source, NULL, work->pixman_frame, 0, top,
                             0, 0, x, y, TILE, TILE);
}

static void sdl_tile(const Work *work, int top, int x, int y)
{
    SDL_BlitSurface(work->sdl_source, &(SDL_Rect){0, top, TILE, TILE}, work->sdl_frame,
                    &(SDL_Rect){x, y, 0, 0});
}

static void pixman_map(const Work *work)
{
    each_tile(work, pixman_tile);
}

static void sdl_map(const Work *work)
{
    each_tile(work, sdl_tile);
}

static void run_entry(void *user)
{
    const Entry *entry = user;
    if (entry->ours)
        entry->ours(entry->work, entry->view);
    else
        entry->peer(entry->work);
}

static uint64_t picture_of(Entry *entry)
{
    GnColor *frame = entry->work->frame;
    for (uint32_t i = 0; i < AREA; i++) frame[i] = i * 2654435761u >> 8;
    run_entry(entry);
    for (size_t i = 0; i < AREA; i++) frame[i] &= 0xFFFFFF;
    return gn_image_hash((GnImage){WIDTH, HEIGHT, frame});
}

static void race(Work *work, Row row)
{
    Entry entries[] = {{work, row.ours, &work->view, NULL},
                       {work, row.ours, &work->general_view, NULL},
                       {work, .peer = row.pixman},
                       {work, .peer = row.sdl}};
    BenchContender times[GN_COUNT(entries)];
    size_t count = row.sdl ? 4 : 3;
    uint64_t picture = picture_of(&entries[0]);
    for (size_t i = 0; i < count; i++) {
        bench_require(picture_of(&entries[i]) == picture, row.name);
        times[i] = (BenchContender){run_entry, &entries[i], 0};
    }
    bench_race(times, count, ROUNDS);

    size_t faster = row.sdl && times[3].seconds < times[2].seconds ? 3 : 2;
    size_t peer = !row.against ? faster : row.against == row.pixman ? 2 : 3;
    const char *names[] = {[2] = "pixman", [3] = "SDL2"};
    bench_faster(row.name, times[0].seconds, names[peer], times[peer].seconds, row.target);
    bench_faster("  in general registers", times[1].seconds, names[faster], times[faster].seconds,
                 row.general_target);
}

/* Boxes all over the frame, some of them across its edges. */
static void scatter(Work *work, int32_t side)
{
    GnRandom random = gn_random_seed(1, (uint64_t)side);
    for (size_t i = 0; i < DRAWS; i++) {
        int32_t x = gn_random_range(&random, -side / 2, WIDTH - side / 2);
        int32_t y = gn_random_range(&random, -side / 2, HEIGHT - side / 2);
        work->boxes[i] = (GnRect){x, y, side, side};
    }
}

static void set_source(Work *work, GnColor *pixels, int32_t w, int32_t h,
                       pixman_format_code_t format)
{
    work->pixman_source = pixman_image_create_bits(format, w, h, pixels, w * 4);
    work->sdl_source = SDL_CreateRGBSurfaceFrom(pixels, w, h, 32, w * 4, 0xFF0000, 0xFF00, 0xFF, 0);
}

static void drop_source(Work *work)
{
    pixman_image_unref(work->pixman_source);
    SDL_FreeSurface(work->sdl_source);
}

static void race_sprites(Work *work, GnArena *arena, const char *name, int32_t side, double target)
{
    GnColor *disc = gn_arena_new(arena, GnColor, side * side);
    for (int32_t i = 0; i < side * side; i++) {
        int32_t dx = i % side * 2 + 1 - side, dy = i / side * 2 + 1 - side;
        if (10 * (dx * dx + dy * dy) <= 9 * side * side) disc[i] = GN_BLACK | (uint32_t)i * 9973;
    }
    work->sprite = gn_sprite_make(arena, side, side, 1, disc);
    set_source(work, disc, side, side, PIXMAN_a8r8g8b8);
    SDL_SetColorKey(work->sdl_source, SDL_TRUE, 0);
    SDL_SetSurfaceRLE(work->sdl_source, 1);
    scatter(work, side);
    race(work, (Row){name, our_sprites, pixman_over, sdl_sprites, target, 1, sdl_sprites});
    drop_source(work);
}

static void race_blends(Work *work)
{
    GnColor over = gn_color_scale(COLOR, ALPHA);
    pixman_color_t color = {(uint16_t)((over >> 16) * 257), (uint16_t)((over >> 8 & 255) * 257),
                            (uint16_t)((over & 255) * 257), ALPHA * 257};
    work->pixman_source = pixman_image_create_solid_fill(&color);
    scatter(work, 32);
    race(work, (Row){"alpha rectangles 32x32", our_blends, pixman_over, .target = 2.1});

    enum { SIDE = 2 * RADIUS + 1, PITCH = SIDE + 3 };
    static uint32_t mask[SIDE * PITCH / 4];
    for (int32_t dy = -RADIUS; dy <= RADIUS; dy++) {
        uint8_t *middle = (uint8_t *)mask + (dy + RADIUS) * PITCH + RADIUS;
        for (int32_t dx = -RADIUS; dx <= RADIUS; dx++)
            middle[dx] = dx * dx + dy * dy <= RADIUS * RADIUS + RADIUS ? 255 : 0;
    }
    work->pixman_mask = pixman_image_create_bits(PIXMAN_a8, SIDE, SIDE, mask, PITCH);
    scatter(work, SIDE);
    race(work, (Row){"alpha circles, radius 16", our_circles, pixman_over, .target = 3.5});
    pixman_image_unref(work->pixman_mask);
    pixman_image_unref(work->pixman_source);
    work->pixman_mask = NULL;
}

static void race_map(Work *work, GnArena *arena)
{
    GnRandom random = gn_random_seed(2, 0);
    GnColor *sheet = gn_arena_new(arena, GnColor, TILE * TILE * TILE_KINDS);
    uint16_t *cells = gn_arena_new(arena, uint16_t, MAP_SIDE * MAP_SIDE);
    for (size_t i = 0; i < TILE * TILE * TILE_KINDS; i++)
        sheet[i] = gn_random_next(&random) >> 8 | 1;
    for (size_t i = 0; i < MAP_SIDE * MAP_SIDE; i++)
        cells[i] = (uint16_t)gn_random_range(&random, 1, TILE_KINDS);
    work->map = (GnTilemap){gn_sprite_make(arena, TILE, TILE, TILE_KINDS, sheet), MAP_SIDE,
                            MAP_SIDE, cells};
    set_source(work, sheet, TILE, TILE * TILE_KINDS, PIXMAN_x8r8g8b8);
    race(work,
         (Row){"scrolling tile map, 16 frames", our_map, pixman_map, sdl_map, 4, 1, pixman_map});
    drop_source(work);
}

int main(void)
{
    static _Alignas(64) GnColor frame[AREA];
    static uint8_t memory[1 << 20];
    static Work work;
    GnArena arena = gn_arena_over(memory, sizeof memory);
    work.frame = frame;
    work.view = work.general_view = gn_view_over(frame, WIDTH, HEIGHT);
    work.general_view.kernels = gn_kernels_general();
    work.pixman_frame = pixman_image_create_bits(PIXMAN_x8r8g8b8, WIDTH, HEIGHT, frame, WIDTH * 4);
    work.sdl_frame =
        SDL_CreateRGBSurfaceFrom(frame, WIDTH, HEIGHT, 32, WIDTH * 4, 0xFF0000, 0xFF00, 0xFF, 0);

    char title[100];
    gn_format(title, sizeof title, "Drawing on %dx%d, %d at a time, with the %s kernels", WIDTH,
              HEIGHT, DRAWS, work.view.kernels->name);
    bench_heading(title);
    scatter(&work, 8);
    race(&work,
         (Row){"rectangles 8x8", our_rectangles, pixman_rectangles, sdl_rectangles, 2.5, 1, NULL});
    scatter(&work, 32);
    race(&work, (Row){"rectangles 32x32", our_rectangles, pixman_rectangles, sdl_rectangles, 1.2, 1,
                      NULL});
    race_sprites(&work, &arena, "keyed sprites 16x16", 16, 1.8);
    race_sprites(&work, &arena, "keyed sprites 32x32", 32, 1.25);
    race_blends(&work);
    race_map(&work, &arena);
    return 0;
}
