/* A freed slot is always lower than one that was never used, so the freed ones go first. */
#include "core/pool.h"

GnPool *gn_pool_make(GnArena *arena, GnPoolDesc desc)
{
    int32_t capacity = desc.capacity != 0 ? desc.capacity : GN_POOL_DEFAULT_CAPACITY;
    if (capacity < 0 || capacity > GN_POOL_CAPACITY_LIMIT) return NULL;
    size_t words = gn_bitset_words(capacity);
    GnPool *pool = gn_arena_alloc(arena, sizeof(GnPool) + words * sizeof(uint64_t) +
                                             (size_t)capacity * sizeof(GnEntity));
    if (!pool) return NULL;
    uint64_t *bits = (uint64_t *)(pool + 1);
    *pool = (GnPool){.entities = (GnEntity *)(bits + words),
                     .capacity = capacity,
                     .freed = gn_bitset_over(bits, capacity)};
    return pool;
}

GnEntity *gn_pool_spawn(GnPool *pool)
{
    if (pool->count == pool->capacity) return NULL;
    int32_t slot = gn_bitset_take_lowest(&pool->freed);
    if (slot < 0) slot = pool->extent++;
    pool->count++;
    pool->entities[slot] = (GnEntity){.alive = true};
    return &pool->entities[slot];
}

void gn_pool_kill(GnPool *pool, GnEntity *entity)
{
    if (!entity || !entity->alive) return;
    GN_ASSERT(entity >= pool->entities && entity < pool->entities + pool->extent);
    entity->alive = false;
    pool->count--;
    gn_bitset_add(&pool->freed, (int32_t)(entity - pool->entities));
}

void gn_pool_clear(GnPool *pool)
{
    for (int32_t slot = 0; slot < pool->extent; slot++) gn_pool_kill(pool, &pool->entities[slot]);
}
