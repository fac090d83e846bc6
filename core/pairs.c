/* A stack of hashed grids, whose cells double in size. Each box is filed once, by its corner, in
 * the finest grid whose cells are as large as it is; so whatever hits a box has its corner in the
 * box's own cells or in those just above and left of them. Lists run from high slots to low, and a
 * walk stops at its own slot. What it finds goes through a bitset, which puts it in order. */
#include "core/pairs.h"

#include "core/bitset.h"
#include "core/mem.h"

#define FINEST_SHIFT 4
#define SHIFT_LIMIT 32
#define BUCKETS_PER_ENTITY 4
#define END (-1)

typedef struct Item {
    GnRect box; /* Empty for a dead slot. */
    int32_t next_in_bucket, next_in_grid;
} Item;

typedef struct Grid {
    int32_t first, count;
} Grid;

struct GnPairs {
    const GnPool *pool;
    Item *items;
    int32_t *buckets;
    uint32_t bucket_mask;
    Grid grids[SHIFT_LIMIT]; /* By the shift that turns a position into a cell. */
    uint32_t used_grids;     /* A bit for each that is not empty. */
    int32_t slot, slot_count;
    GnBitset partners; /* Those of `slot` that are still to be given. */
};

static uint32_t bucket_count(int32_t entities)
{
    uint32_t count = 1;
    while (count < (uint32_t)entities * BUCKETS_PER_ENTITY) count *= 2;
    return count;
}

GnPairs *gn_pairs_make(GnArena *arena, const GnPool *pool)
{
    GnMark mark = gn_arena_mark(arena);
    GnPairs *pairs = gn_arena_new(arena, GnPairs, 1);
    Item *items = gn_arena_new(arena, Item, pool->capacity);
    int32_t *buckets = gn_arena_new(arena, int32_t, bucket_count(pool->capacity));
    uint64_t *words = gn_arena_new(arena, uint64_t, gn_bitset_words(pool->capacity));
    if (!pairs || !items || !buckets || !words) {
        gn_arena_rewind(arena, mark);
        return NULL;
    }
    *pairs = (GnPairs){.pool = pool,
                       .items = items,
                       .buckets = buckets,
                       .partners = gn_bitset_over(words, pool->capacity)};
    return pairs;
}

/* A row's cells are neighbours in the table too, which keeps a walk within few cache lines. */
static int32_t *bucket_of(const GnPairs *pairs, int shift, int64_t column, int64_t row)
{
    uint64_t scattered = ((uint64_t)row * SHIFT_LIMIT + shift) * UINT64_C(0x9E3779B97F4A7C15);
    return &pairs->buckets[((scattered >> 32) + (uint64_t)column) & pairs->bucket_mask];
}

static void file_box(GnPairs *pairs, int32_t slot, GnRect box)
{
    int32_t side = gn_max(gn_max(box.w, box.h), 1 << FINEST_SHIFT);
    int shift = 32 - __builtin_clz((uint32_t)side - 1);
    int32_t *bucket = bucket_of(pairs, shift, box.x >> shift, box.y >> shift);
    Grid *grid = &pairs->grids[shift];
    pairs->items[slot] = (Item){box, *bucket, grid->first};
    *bucket = grid->first = slot;
    grid->count++;
    pairs->used_grids |= 1u << shift;
}

void gn_pairs_begin(GnPairs *pairs)
{
    const GnPool *pool = pairs->pool;
    while (gn_bitset_take_lowest(&pairs->partners) >= 0) continue;
    pairs->slot = END;
    pairs->slot_count = pool->extent;
    pairs->used_grids = 0;
    pairs->bucket_mask = bucket_count(pool->count) - 1;
    memset(pairs->buckets, END, ((size_t)pairs->bucket_mask + 1) * sizeof(int32_t));
    for (int shift = 0; shift < SHIFT_LIMIT; shift++) pairs->grids[shift] = (Grid){END, 0};
    for (int32_t slot = 0; slot < pool->extent; slot++) {
        GnRect box = gn_entity_box(&pool->entities[slot]);
        if (pool->entities[slot].alive && !gn_rect_empty(box))
            file_box(pairs, slot, box);
        else
            pairs->items[slot].box.w = 0;
    }
}

/* Neither box is empty. Four unforeseeable branches are folded into one. */
static inline void try_partner(GnPairs *pairs, GnRect a, int32_t slot)
{
    GnRect b = pairs->items[slot].box;
    int64_t dx = (int64_t)b.x - a.x, dy = (int64_t)b.y - a.y;
    if (((dx - a.w) & (-dx - b.w) & (dy - a.h) & (-dy - b.h)) < 0)
        gn_bitset_add(&pairs->partners, slot);
}

static void search_grid(GnPairs *pairs, int shift, GnRect box)
{
    const Item *items = pairs->items;
    int64_t reach = (INT64_C(1) << shift) - 1;
    int64_t left = (box.x - reach) >> shift, right = ((int64_t)box.x + box.w - 1) >> shift;
    int64_t top = (box.y - reach) >> shift, bottom = ((int64_t)box.y + box.h - 1) >> shift;
    /* A large box among small ones could cover far more cells than the grid has boxes. */
    if ((right - left + 1) * (bottom - top + 1) > pairs->grids[shift].count) {
        for (int32_t j = pairs->grids[shift].first; j > pairs->slot; j = items[j].next_in_grid)
            try_partner(pairs, box, j);
        return;
    }
    for (int64_t row = top; row <= bottom; row++) {
        for (int64_t column = left; column <= right; column++) {
            int32_t j = *bucket_of(pairs, shift, column, row);
            for (; j > pairs->slot; j = items[j].next_in_bucket) try_partner(pairs, box, j);
        }
    }
}

bool gn_pairs_next(GnPairs *pairs, GnEntity **a, GnEntity **b)
{
    GnEntity *entities = pairs->pool->entities;
    for (;;) {
        for (int32_t partner; (partner = gn_bitset_take_lowest(&pairs->partners)) >= 0;) {
            if (!entities[pairs->slot].alive || !entities[partner].alive) continue;
            *a = &entities[pairs->slot];
            *b = &entities[partner];
            return true;
        }
        if (pairs->slot + 1 >= pairs->slot_count) return false;
        GnRect box = pairs->items[++pairs->slot].box;
        for (uint32_t grids = box.w > 0 ? pairs->used_grids : 0; grids != 0; grids &= grids - 1)
            search_grid(pairs, __builtin_ctz(grids), box);
    }
}
