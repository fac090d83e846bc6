/* The entity pool, and the bitset under it. */
#include "gnista/pool.h"
#include "tests/support/test.h"

static GnArena fresh_arena(void)
{
    static uint8_t memory[20 << 20];
    return gn_arena_over(memory, sizeof memory);
}

TEST(the_pool_is_allocated_once_and_a_long_game_only_recycles_its_slots)
{
    GnArena arena = fresh_arena();
    GnPool *pool = gn_pool_make(&arena, (GnPoolDesc){0});
    assert_int_equal(pool->capacity, GN_POOL_DEFAULT_CAPACITY);
    size_t used = arena.used;
    for (int i = 0; i < 100000; i++) {
        GnEntity *e = gn_pool_spawn(pool);
        assert_ptr_equal(e, pool->entities);
        gn_pool_kill(pool, e);
    }
    assert_int_equal(arena.used, used);
}

TEST(a_full_pool_gives_null_and_is_no_error)
{
    GnArena arena = fresh_arena();
    GnPool *pool = gn_pool_make(&arena, (GnPoolDesc){2});
    GnEntity *first = gn_pool_spawn(pool);
    assert_non_null(gn_pool_spawn(pool));
    assert_null(gn_pool_spawn(pool));
    gn_pool_kill(pool, first);
    gn_pool_kill(pool, first);
    gn_pool_kill(pool, NULL);
    assert_ptr_equal(gn_pool_spawn(pool), first);
    assert_null(gn_pool_spawn(pool));
}

TEST(a_recycled_slot_is_zeroed)
{
    GnArena arena = fresh_arena();
    GnPool *pool = gn_pool_make(&arena, (GnPoolDesc){1});
    *gn_pool_spawn(pool) = (GnEntity){1, 2, 3, 4, 5, 6, 7, {1, 1, 1, 1, 1, 1, 1, 1}, true, true};
    gn_pool_clear(pool);
    const GnEntity *e = gn_pool_spawn(pool), zero = {0};
    assert_memory_equal(e, &zero, offsetof(GnEntity, alive));
    assert_true(e->alive);
}

TEST(spawning_gives_the_lowest_free_slot_at_every_level_of_the_bitset)
{
    enum { CAPACITY = 64 * 64 * 64 + 70 };
    GnArena arena = fresh_arena();
    GnPool *pool = gn_pool_make(&arena, (GnPoolDesc){CAPACITY});
    for (int32_t i = 0; i < CAPACITY; i++)
        assert_ptr_equal(gn_pool_spawn(pool), pool->entities + i);
    uint64_t seed = 1;
    for (int round = 0; round < 8; round++) {
        for (int i = 0; i < 1 << (2 * round); i++)
            gn_pool_kill(pool, &pool->entities[test_random(&seed, 0, CAPACITY - 1)]);
        gn_pool_kill(pool, &pool->entities[CAPACITY - 1]);
        for (GnEntity *e = pool->entities; e < pool->entities + CAPACITY; e++) {
            if (!e->alive) assert_ptr_equal(gn_pool_spawn(pool), e);
        }
        assert_null(gn_pool_spawn(pool));
    }
}

TEST(iteration_visits_the_living_in_slot_order_and_allows_killing)
{
    GnArena arena = fresh_arena();
    GnPool *pool = gn_pool_make(&arena, (GnPoolDesc){9});
    for (int32_t kind = 1; kind <= 5; kind++) gn_pool_spawn(pool)->kind = kind;
    gn_pool_kill(pool, &pool->entities[0]);
    int32_t seen = 0;
    GN_EACH (e, pool) {
        seen = seen * 10 + e->kind;
        gn_pool_kill(pool, e->kind == 2 ? e + 1 : e);
    }
    assert_int_equal(seen, 245);
    assert_int_equal(pool->count, 1);
}

TEST(a_pool_that_does_not_fit_is_null)
{
    GnArena arena = fresh_arena();
    assert_null(gn_pool_make(&arena, (GnPoolDesc){GN_POOL_CAPACITY_LIMIT}));
    assert_null(gn_pool_make(&arena, (GnPoolDesc){-1}));
    assert_int_equal(arena.used, 0);
}
