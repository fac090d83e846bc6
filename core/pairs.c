/* Pairs are given in slot order, but searching in that order would jump all over memory. So a
 * search goes through the index in the index's own order, and writes down each slot's partners. A
 * heap of entities can have more pairs than there is room for; those slots are searched when their
 * turn comes. */
#include "gnista/pairs.h"

#include "core/box_index.h"
#include "core/mem.h"
#include "gnista/collision.h"

#define LISTED_PER_SLOT 2
#define SLOTS_AHEAD 8
#define END (-1)

struct GnPairs {
    const GnPool *pool;
    GnBoxIndex *index;
    const GnIndexedBox *boxes;
    int32_t *lists; /* Of partners, each closed by END. The one at 0 is empty. */
    int32_t list_capacity;
    /* For each slot: where its list starts or, if it got none, -1 less its place in `boxes`. */
    int32_t *list_of;
    int32_t slot, slot_count;
    const int32_t *rest; /* Of the list of `slot`; NULL while the index gives its partners. */
};

GnPairs *gn_pairs_make(GnArena *arena, const GnPool *pool)
{
    GnMark mark = gn_arena_mark(arena);
    int32_t list_capacity = LISTED_PER_SLOT * pool->capacity;
    GnPairs *pairs = gn_arena_new(arena, GnPairs, 1);
    GnBoxIndex *index = gn_box_index_make(arena, pool);
    int32_t *lists = gn_arena_new(arena, int32_t, list_capacity);
    int32_t *list_of = gn_arena_new(arena, int32_t, pool->capacity);
    if (!pairs || !index || !lists || !list_of) {
        gn_arena_rewind(arena, mark);
        return NULL;
    }
    lists[0] = END;
    *pairs = (GnPairs){.pool = pool,
                       .index = index,
                       .lists = lists,
                       .list_capacity = list_capacity,
                       .list_of = list_of,
                       .rest = lists};
    return pairs;
}

static void search(GnPairs *pairs, int32_t place)
{
    gn_box_index_search(pairs->index, pairs->boxes[place].box, pairs->boxes[place].slot + 1);
}

/* Lists the partners of each box in turn, and returns how many boxes there was room for. */
static int32_t list_partners(GnPairs *pairs, int32_t box_count)
{
    int32_t used = 1;
    for (int32_t place = 0; place < box_count; place++) {
        search(pairs, place);
        int32_t start = used;
        for (int32_t partner; (partner = gn_box_index_next(pairs->index)) >= 0;) {
            if (used + 2 > pairs->list_capacity) return place;
            pairs->lists[used++] = partner;
        }
        if (used == start) continue;
        pairs->lists[used++] = END;
        pairs->list_of[pairs->boxes[place].slot] = start;
    }
    return box_count;
}

void gn_pairs_begin(GnPairs *pairs)
{
    int32_t box_count;
    gn_box_index_build(pairs->index);
    pairs->boxes = gn_box_index_all(pairs->index, &box_count);
    pairs->slot = -1;
    pairs->slot_count = pairs->pool->extent;
    pairs->rest = pairs->lists;
    memset(pairs->list_of, 0, (size_t)pairs->slot_count * sizeof(int32_t));
    for (int32_t place = list_partners(pairs, box_count); place < box_count; place++)
        pairs->list_of[pairs->boxes[place].slot] = -1 - place;
}

static int32_t next_partner(GnPairs *pairs)
{
    if (!pairs->rest) return gn_box_index_next(pairs->index);
    return *pairs->rest == END ? END : *pairs->rest++;
}

/* Partners lie anywhere in the pool, so a coming slot's first is fetched early, and its list
 * earlier. Unless this is inlined, gcc finds that it does nothing, and drops it. */
static inline __attribute__((always_inline)) void fetch_ahead(const GnPairs *pairs)
{
    if (pairs->slot + 2 * SLOTS_AHEAD >= pairs->slot_count) return;
    const int32_t *coming = pairs->list_of + pairs->slot;
    __builtin_prefetch(pairs->lists + gn_max(coming[2 * SLOTS_AHEAD], 0));
    const GnEntity *partner =
        pairs->pool->entities + gn_max(pairs->lists[gn_max(coming[SLOTS_AHEAD], 0)], 0);
    __builtin_prefetch(&partner->x);
    __builtin_prefetch(&partner->alive);
}

bool gn_pairs_next(GnPairs *pairs, GnEntity **a, GnEntity **b)
{
    GnEntity *entities = pairs->pool->entities;
    for (;;) {
        for (int32_t partner; (partner = next_partner(pairs)) >= 0;) {
            GnEntity *low = &entities[pairs->slot], *high = &entities[partner];
            if (!low->alive || !high->alive || !gn_entity_hits(low, high)) continue;
            *a = low;
            *b = high;
            return true;
        }
        if (pairs->slot + 1 >= pairs->slot_count) return false;
        int32_t list = pairs->list_of[++pairs->slot];
        pairs->rest = list >= 0 ? pairs->lists + list : NULL;
        if (list < 0) search(pairs, -1 - list);
        fetch_ahead(pairs);
    }
}
