/* A stack of hashed grids, whose cells double in size. Each box is filed once, by its corner, in
 * the finest grid whose cells are as large as it is; so whatever reaches into an area has its
 * corner in the area's own cells or in those just above and left of them. The boxes are sorted by
 * bucket, and a row's cells have consecutive buckets, so each row of a search reads one stretch of
 * memory. What is found goes through a bitset, which puts it in order. */
#include "core/box_index.h"

#include "core/bitset.h"
#include "core/mem.h"

#define FINEST_SHIFT 4
#define SHIFT_LIMIT 32
/* At the least; a grid's count of buckets is then rounded up to a power of two. */
#define BUCKETS_PER_BOX 2

typedef struct Grid {
    int32_t box_count;
    uint32_t first_bucket, bucket_count;
} Grid;

struct GnBoxIndex {
    const GnPool *pool;
    GnIndexedBox *boxes;
    int32_t box_count;
    int32_t *starts;         /* For each bucket and one past the last: where its boxes begin. */
    Grid grids[SHIFT_LIMIT]; /* By the shift that turns a position into a cell. */
    uint32_t used_grids;     /* A bit for each that is not empty. */
    GnBitset found;
};

GnBoxIndex *gn_box_index_make(GnArena *arena, const GnPool *pool)
{
    GnBoxIndex *index = gn_arena_new(arena, GnBoxIndex, 1);
    GnIndexedBox *boxes = gn_arena_new(arena, GnIndexedBox, pool->capacity);
    int32_t *starts = gn_arena_new(arena, int32_t, 2 * BUCKETS_PER_BOX * pool->capacity + 1);
    uint64_t *words = gn_arena_new(arena, uint64_t, gn_bitset_words(pool->capacity));
    if (!index || !boxes || !starts || !words) return NULL;
    *index = (GnBoxIndex){.pool = pool,
                          .boxes = boxes,
                          .starts = starts,
                          .found = gn_bitset_over(words, pool->capacity)};
    return index;
}

static bool is_filed(const GnEntity *e)
{
    return e->alive && !gn_rect_empty(gn_entity_box(e));
}

static int shift_of(const GnEntity *e)
{
    int32_t side = gn_max(gn_max(e->w, e->h), 1 << FINEST_SHIFT);
    return 32 - __builtin_clz((uint32_t)side - 1);
}

/* A cell's bucket, counted from its grid's first. */
static uint32_t bucket_of(const Grid *grid, int64_t column, int64_t row)
{
    uint64_t row_start =
        (uint64_t)((uint32_t)row * UINT32_C(0x9E3779B9)) * grid->bucket_count >> 32;
    return (uint32_t)(row_start + (uint64_t)column) & (grid->bucket_count - 1);
}

static inline int32_t *start_of(const GnBoxIndex *index, const GnEntity *e)
{
    int shift = shift_of(e);
    const Grid *grid = &index->grids[shift];
    return &index->starts[grid->first_bucket + bucket_of(grid, e->x >> shift, e->y >> shift)];
}

/* Gives each grid buckets in proportion to its boxes. Returns how many that makes. */
static uint32_t share_out_buckets(GnBoxIndex *index)
{
    const GnEntity *end = index->pool->entities + index->pool->extent;
    memset(index->grids, 0, sizeof index->grids);
    for (const GnEntity *e = index->pool->entities; e < end; e++)
        index->grids[shift_of(e)].box_count += is_filed(e);

    uint32_t total = 0;
    index->used_grids = 0;
    for (int shift = FINEST_SHIFT; shift < SHIFT_LIMIT; shift++) {
        Grid *grid = &index->grids[shift];
        if (grid->box_count == 0) continue;
        grid->first_bucket = total;
        grid->bucket_count = 1u << (32 - __builtin_clz(BUCKETS_PER_BOX * grid->box_count - 1));
        total += grid->bucket_count;
        index->used_grids |= 1u << shift;
    }
    return total;
}

/* A counting sort: each bucket's entry is first its size, then its end, and at last its start. */
void gn_box_index_build(GnBoxIndex *index)
{
    const GnEntity *entities = index->pool->entities, *end = entities + index->pool->extent;
    uint32_t buckets = share_out_buckets(index);
    int32_t *starts = memset(index->starts, 0, ((size_t)buckets + 1) * sizeof(int32_t));
    for (const GnEntity *e = entities; e < end; e++) {
        if (is_filed(e)) ++*start_of(index, e);
    }
    for (uint32_t i = 0; i < buckets; i++) starts[i + 1] += starts[i];
    index->box_count = starts[buckets];
    for (const GnEntity *e = entities; e < end; e++) {
        if (!is_filed(e)) continue;
        index->boxes[--*start_of(index, e)] =
            (GnIndexedBox){gn_entity_box(e), (int32_t)(e - entities)};
    }
}

const GnIndexedBox *gn_box_index_all(const GnBoxIndex *index, int32_t *count)
{
    *count = index->box_count;
    return index->boxes;
}

/* Tries the boxes from one place in the sorted order to another. */
static inline void try_boxes(GnBoxIndex *index, int32_t from, int32_t to, GnRect a,
                             int32_t first_slot)
{
    for (const GnIndexedBox *b = index->boxes + from; b < index->boxes + to; b++) {
        /* Five unforeseeable branches are folded into one, by their signs. */
        int64_t dx = (int64_t)b->box.x - a.x, dy = (int64_t)b->box.y - a.y;
        int64_t hit = (dx - a.w) & (-dx - b->box.w) & (dy - a.h) & (-dy - b->box.h);
        if ((hit & (first_slot - 1 - b->slot)) < 0) gn_bitset_add(&index->found, b->slot);
    }
}

static void search_grid(GnBoxIndex *index, int shift, GnRect area, int32_t first_slot)
{
    const Grid *grid = &index->grids[shift];
    const int32_t *starts = index->starts + grid->first_bucket;
    int64_t reach = (INT64_C(1) << shift) - 1;
    int64_t left = (area.x - reach) >> shift, right = ((int64_t)area.x + area.w - 1) >> shift;
    int64_t top = (area.y - reach) >> shift, bottom = ((int64_t)area.y + area.h - 1) >> shift;
    int64_t columns = right - left + 1;
    /* A large area among small boxes could cover far more cells than the grid has boxes. */
    if (columns * (bottom - top + 1) > grid->box_count) {
        try_boxes(index, starts[0], starts[grid->bucket_count], area, first_slot);
        return;
    }
    for (int64_t row = top; row <= bottom; row++) {
        uint32_t first = bucket_of(grid, left, row), end = first + (uint32_t)columns;
        if (end > grid->bucket_count) {
            try_boxes(index, starts[0], starts[end - grid->bucket_count], area, first_slot);
            end = grid->bucket_count;
        }
        try_boxes(index, starts[first], starts[end], area, first_slot);
    }
}

void gn_box_index_search(GnBoxIndex *index, GnRect area, int32_t first_slot)
{
    while (gn_box_index_next(index) >= 0) continue;
    for (uint32_t grids = index->used_grids; grids != 0; grids &= grids - 1)
        search_grid(index, __builtin_ctz(grids), area, first_slot);
}

int32_t gn_box_index_next(GnBoxIndex *index)
{
    return gn_bitset_take_lowest(&index->found);
}
