/* Both generators step a linear congruence; PCG32 also scrambles what it hands out. */
#include "gnista/random.h"

uint32_t gn_lcg_next(GnLcg *lcg)
{
    return lcg->state = (lcg->state * 1664525u + 1013904223u) & 0x7FFFFFFFu;
}

int32_t gn_lcg_range(GnLcg *lcg, int32_t low, int32_t high)
{
    uint64_t count = (uint64_t)((int64_t)gn_max(low, high) - low) + 1;
    return (int32_t)(low + (int64_t)(gn_lcg_next(lcg) * count >> 31));
}

GnRandom gn_random_seed(uint64_t seed, uint64_t stream)
{
    uint64_t increment = stream * 2 + 1;
    GnRandom random = {increment + seed, increment};
    gn_random_next(&random);
    return random;
}

uint32_t gn_random_next(GnRandom *random)
{
    uint64_t state = random->state;
    random->state = state * UINT64_C(6364136223846793005) + random->increment;
    uint32_t bits = (uint32_t)((state ^ state >> 18) >> 27), turn = (uint32_t)(state >> 59);
    return bits >> turn | bits << ((32 - turn) % 32);
}

uint32_t gn_random_below(GnRandom *random, uint32_t bound)
{
    uint32_t draw = gn_random_next(random);
    if (bound == 0) return draw;
    /* Without its lowest 2^32 mod bound values, the range divides evenly. */
    uint32_t surplus = (0u - bound) % bound;
    while (draw < surplus) draw = gn_random_next(random);
    return draw % bound;
}

int32_t gn_random_range(GnRandom *random, int32_t low, int32_t high)
{
    uint32_t count = (uint32_t)gn_max(low, high) - (uint32_t)low + 1;
    return (int32_t)((int64_t)low + gn_random_below(random, count));
}
