/* A set of small numbers that gives up its lowest in a few steps. Each word of a level has one bit
 * in the level above, set while the word is not zero. */
#ifndef GN_CORE_BITSET_H
#define GN_CORE_BITSET_H

#include "gnista/base.h"

#define GN_BITSET_LEVELS 4
/* Members are below this. */
#define GN_BITSET_LIMIT (1 << (6 * GN_BITSET_LEVELS))

typedef struct GnBitset {
    uint64_t *levels[GN_BITSET_LEVELS]; /* The members' own bits first. */
} GnBitset;

/* The words that a set of numbers below `capacity` needs. */
size_t gn_bitset_words(int32_t capacity);

/* An empty set over that many zeroed words. */
GnBitset gn_bitset_over(uint64_t *words, int32_t capacity);

/* Adds a number below the capacity. Adding one twice is harmless. */
void gn_bitset_add(GnBitset *set, int32_t number);

/* Removes the lowest number and returns it, or -1 if the set is empty. */
int32_t gn_bitset_take_lowest(GnBitset *set);

#endif
