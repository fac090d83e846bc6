/* The broad phase: its growth with the number of entities, and its lead over trying all pairs. */
#include "gnista.h"
#include "support/heap.h"
#include "tests/bench/measure.h"

/* Each run searches this many entities in all, in crowds that differ, so that the processor cannot
 * learn a small one by heart. */
enum { ENTITIES_PER_RUN = 100000, PIXELS_EACH = 1600, ROUNDS = 21 };

typedef struct Crowds {
    int32_t count;
    GnPool *pools[100];
    GnPairs *pairs[100];
    uint64_t digest; /* Of the last crowd's pairs, in order. */
} Crowds;

static Crowds make_crowds(GnArena *arena, int32_t size)
{
    Crowds crowds = {.count = ENTITIES_PER_RUN / size};
    GnRandom random = gn_random_seed(3, 0);
    int32_t side = (int32_t)gn_square_root((uint64_t)size * PIXELS_EACH);
    for (int32_t i = 0; i < crowds.count; i++) {
        crowds.pools[i] = gn_pool_make(arena, (GnPoolDesc){size});
        crowds.pairs[i] = gn_pairs_make(arena, crowds.pools[i]);
        for (GnEntity *e; (e = gn_pool_spawn(crowds.pools[i]));) {
            e->x = gn_random_range(&random, 0, side);
            e->y = gn_random_range(&random, 0, side);
            e->w = gn_random_range(&random, 8, 32);
            e->h = gn_random_range(&random, 8, 32);
        }
    }
    return crowds;
}

static uint64_t fold(uint64_t digest, const GnPool *pool, const GnEntity *a, const GnEntity *b)
{
    return digest * 1000003 +
           (uint64_t)((a - pool->entities) * pool->capacity + (b - pool->entities));
}

static void search(void *user)
{
    Crowds *crowds = user;
    for (int32_t i = 0; i < crowds->count; i++) {
        crowds->digest = 0;
        gn_pairs_begin(crowds->pairs[i]);
        for (GnEntity *a, *b; gn_pairs_next(crowds->pairs[i], &a, &b);)
            crowds->digest = fold(crowds->digest, crowds->pools[i], a, b);
    }
}

static uint64_t try_all_pairs(const GnPool *pool)
{
    uint64_t digest = 0;
    GN_EACH (a, pool) {
        for (const GnEntity *b = a; (b = gn_pool_next(pool, b));) {
            if (gn_entity_hits(a, b)) digest = fold(digest, pool, a, b);
        }
    }
    return digest;
}

int main(void)
{
    size_t size = (size_t)64 << 20;
    GnArena arena = gn_arena_over(gn_heap_alloc(size, 1), size);
    Crowds crowds[] = {make_crowds(&arena, 1000), make_crowds(&arena, 10000),
                       make_crowds(&arena, 100000)};
    BenchContender times[] = {
        {search, &crowds[0], 0}, {search, &crowds[1], 0}, {search, &crowds[2], 0}};
    bench_race(times, GN_COUNT(times), ROUNDS);
    for (size_t i = 0; i < GN_COUNT(times); i++) times[i].seconds /= crowds[i].count;

    double start = bench_now();
    uint64_t expected = try_all_pairs(crowds[1].pools[crowds[1].count - 1]);
    double all_pairs = bench_now() - start;
    bench_require(expected != 0 && crowds[1].digest == expected,
                  "the same pairs, in the same order");

    bench_heading("Collisions among boxes of 8 to 32 pixels, at equal density");
    bench_faster("10,000 entities", times[1].seconds, "all pairs", all_pairs, 0);
    bench_within("10,000 entities", times[1].seconds, "1,000 entities", times[0].seconds, 13);
    bench_within("100,000 entities", times[2].seconds, "10,000 entities", times[1].seconds, 13);
    return 0;
}
