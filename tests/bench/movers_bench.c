/* How the dirty-box renderer's time grows with the number of movers. The host here does nothing but
 * name a window, so the time is the renderer's alone. */
#include "gnista.h"
#include "support/heap.h"
#include "tests/bench/measure.h"

enum { WIDTH = 1024, HEIGHT = 752, SIDE = 4, FRAMES = 10, ROUNDS = 21 };

typedef struct Movers {
    GnPool *pool;
    GnDirty *dirty;
    GnRect field;
} Movers;

int64_t gn_syscall(int64_t number, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e)
{
    (void)a, (void)b, (void)c, (void)d, (void)e;
    return number == GN_CALL_WIN_INFO ? WIDTH << 16 | HEIGHT : 0;
}

static void draw_mover(void *user, GnView *view, const GnEntity *e)
{
    (void)user;
    gn_view_fill(view, gn_entity_box(e), 0xFFC94D);
}

static Movers make_movers(GnArena *arena, int32_t count, int32_t height)
{
    GnPool *pool = gn_pool_make(arena, (GnPoolDesc){count});
    GnRandom random = gn_random_seed(3, 0);
    for (GnEntity *e; (e = gn_pool_spawn(pool));) {
        e->x = gn_random_range(&random, 0, WIDTH - SIDE);
        e->y = gn_random_range(&random, 0, height - SIDE);
        e->w = e->h = SIDE;
        e->vx = e->vy = 1;
    }
    return (Movers){pool,
                    gn_dirty_make(arena, (GnDirtyDesc){pool, .draw_entity = draw_mover}),
                    {0, 0, WIDTH, height}};
}

static void play(void *user)
{
    const Movers *movers = user;
    for (int frame = 0; frame < FRAMES; frame++) {
        gn_dirty_begin(movers->dirty);
        GN_EACH (e, movers->pool) {
            gn_entity_move(e);
            gn_entity_confine(e, movers->field);
        }
        gn_dirty_present(movers->dirty);
    }
}

int main(void)
{
    size_t size = (size_t)4 << 20;
    GnArena arena = gn_arena_over(gn_heap_alloc(size, 1), size);
    Movers movers[] = {make_movers(&arena, 10000, HEIGHT), make_movers(&arena, 1000, HEIGHT / 10),
                       make_movers(&arena, 1000, HEIGHT)};
    BenchContender times[] = {{play, &movers[0], 0}, {play, &movers[1], 0}, {play, &movers[2], 0}};
    bench_race(times, GN_COUNT(times), ROUNDS);

    bench_heading("Dirty boxes for movers of 4x4, in one frame of 1024x752");
    double many = times[0].seconds;
    bench_note("10,000 movers", "%9.3f ms, %.1f times as long as 1,000 at equal density",
               many * 1e3 / FRAMES, many / times[1].seconds);
    bench_note("", "%12s  %.1f times as long as 1,000 in the same area", "",
               many / times[2].seconds);
    return 0;
}
