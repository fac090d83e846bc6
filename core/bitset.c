/* Level L holds number N as bit N >> 6L. */
#include "core/bitset.h"

static size_t level_words(int32_t capacity, int level)
{
    return ((size_t)capacity >> (6 * level + 6)) + 1;
}

size_t gn_bitset_words(int32_t capacity)
{
    size_t words = 0;
    for (int level = 0; level < GN_BITSET_LEVELS; level++) words += level_words(capacity, level);
    return words;
}

GnBitset gn_bitset_over(uint64_t *words, int32_t capacity)
{
    GnBitset set;
    for (int level = 0; level < GN_BITSET_LEVELS; level++) {
        set.levels[level] = words;
        words += level_words(capacity, level);
    }
    return set;
}

void gn_bitset_add(GnBitset *set, int32_t number)
{
    for (int level = 0; level < GN_BITSET_LEVELS; level++, number >>= 6)
        set->levels[level][number >> 6] |= UINT64_C(1) << (number & 63);
}

int32_t gn_bitset_take_lowest(GnBitset *set)
{
    if (set->levels[GN_BITSET_LEVELS - 1][0] == 0) return -1;
    int32_t lowest = 0;
    for (int level = GN_BITSET_LEVELS - 1; level >= 0; level--)
        lowest = lowest * 64 + __builtin_ctzll(set->levels[level][lowest]);
    for (int level = 0; level < GN_BITSET_LEVELS; level++) {
        uint64_t *word = &set->levels[level][lowest >> (6 * level + 6)];
        *word &= *word - 1;
        if (*word != 0) break;
    }
    return lowest;
}
