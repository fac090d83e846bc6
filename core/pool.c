/* A freed slot is always lower than one that was never used, so the freed ones go first. */
#include "gnista/pool.h"

#include "core/bitset.h"

_Static_assert(GN_POOL_CAPACITY_LIMIT <= GN_BITSET_LIMIT, "every slot must fit in a bitset");

/* The one allocation. The entities follow the bitset's words. */
typedef struct Block {
    GnPool pool;
    GnBitset freed; /* The dead slots below the pool's extent. */
    uint64_t words[];
} Block;

static GnBitset *freed_slots(GnPool *pool)
{
    return &((Block *)pool)->freed;
}

GnPool *gn_pool_make(GnArena *arena, GnPoolDesc desc)
{
    int32_t capacity = desc.capacity != 0 ? desc.capacity : GN_POOL_DEFAULT_CAPACITY;
    if (capacity < 0 || capacity > GN_POOL_CAPACITY_LIMIT) return NULL;
    size_t words = gn_bitset_words(capacity);
    Block *block = gn_arena_alloc(arena, sizeof(Block) + words * sizeof(uint64_t) +
                                             (size_t)capacity * sizeof(GnEntity));
    if (!block) return NULL;
    block->pool = (GnPool){.entities = (GnEntity *)(block->words + words), .capacity = capacity};
    block->freed = gn_bitset_over(block->words, capacity);
    return &block->pool;
}

GnEntity *gn_pool_spawn(GnPool *pool)
{
    if (pool->count == pool->capacity) return NULL;
    int32_t slot = gn_bitset_take_lowest(freed_slots(pool));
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
    gn_bitset_add(freed_slots(pool), (int32_t)(entity - pool->entities));
}

void gn_pool_clear(GnPool *pool)
{
    for (int32_t slot = 0; slot < pool->extent; slot++) gn_pool_kill(pool, &pool->entities[slot]);
}
