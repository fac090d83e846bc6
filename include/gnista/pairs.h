/* The broad phase: finds the entities of a pool that hit each other, without trying every pair.
 * The pairs, and their order, are exactly those of
 *
 *     for each slot i, for each slot j > i, if both are alive and gn_entity_hits(i, j)
 *
 * as the pool stood when the search began. Sizes may differ freely, and the world has no bounds. */
#ifndef GNISTA_PAIRS_H
#define GNISTA_PAIRS_H

#include "pool.h"

GN_BEGIN_C

typedef struct GnPairs GnPairs;

/* All that searches of this pool will ever need. NULL if it does not fit. */
GnPairs *gn_pairs_make(GnArena *arena, const GnPool *pool);

/* Begins a search. One that is under way is dropped. */
void gn_pairs_begin(GnPairs *pairs);

/* Gives the next pair, the lower slot first; false at the end. Between calls entities may be moved,
 * killed and spawned: a pair is passed over unless its slots are alive and still hit. */
bool gn_pairs_next(GnPairs *pairs, GnEntity **a, GnEntity **b);

GN_END_C

#endif
