/* Two seeded generators that give the same numbers everywhere: a small LCG, and PCG32 for
 * anything in which a pattern would show. */
#ifndef GNISTA_RANDOM_H
#define GNISTA_RANDOM_H

#include "base.h"

GN_BEGIN_C

/* Any state is a valid seed: GnLcg lcg = {1}; */
typedef struct GnLcg {
    uint32_t state;
} GnLcg;

/* Steps to state * 1664525 + 1013904223, modulo 2^31, and returns that. */
uint32_t gn_lcg_next(GnLcg *lcg);

/* A number from `low` to `high`, both included, taken from the high bits: the low ones have short
 * periods. Where high < low it is `low`. */
int32_t gn_lcg_range(GnLcg *lcg, int32_t low, int32_t high);

/* PCG32 (XSH RR, with 64 bits of state). */
typedef struct GnRandom {
    uint64_t state, increment;
} GnRandom;

/* A generator. Each `stream` is a sequence of its own. */
GnRandom gn_random_seed(uint64_t seed, uint64_t stream);

/* The next 32 bits. */
uint32_t gn_random_next(GnRandom *random);

/* A number below `bound`, without bias. A bound of 0 stands for 2^32. */
uint32_t gn_random_below(GnRandom *random, uint32_t bound);

/* A number from `low` to `high`, both included, without bias. Where high < low it is `low`. */
int32_t gn_random_range(GnRandom *random, int32_t low, int32_t high);

GN_END_C

#endif
