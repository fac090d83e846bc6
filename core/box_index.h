/* Finds the entities of a pool whose boxes reach into an area, without trying each. The broad phase
 * and the dirty-box renderer both stand on it. Sizes may differ freely, and the world has no
 * bounds.
 */
#ifndef GN_CORE_BOX_INDEX_H
#define GN_CORE_BOX_INDEX_H

#include "gnista/pool.h"

typedef struct GnBoxIndex GnBoxIndex;

/* A living entity whose box is not empty, as it was when the index was built. */
typedef struct GnIndexedBox {
    GnRect box;
    int32_t slot;
} GnIndexedBox;

/* An empty index with room for the whole pool. NULL if it does not fit; the caller then rewinds. */
GnBoxIndex *gn_box_index_make(GnArena *arena, const GnPool *pool);

/* Files the pool as it stands. */
void gn_box_index_build(GnBoxIndex *index);

/* All that is filed, and how many. Neighbours in the world are mostly neighbours here, so searching
 * in this order stays within the caches. */
const GnIndexedBox *gn_box_index_all(const GnBoxIndex *index, int32_t *count);

/* Finds the slots from `first_slot` on whose boxes share a pixel with `area`, which is not empty.
 * What the last search has left is dropped. */
void gn_box_index_search(GnBoxIndex *index, GnRect area, int32_t first_slot);

/* The lowest slot that the search found and has not yet given, or -1. */
int32_t gn_box_index_next(GnBoxIndex *index);

#endif
