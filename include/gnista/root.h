/* The integer square root, for circles and for lengths. */
#ifndef GNISTA_ROOT_H
#define GNISTA_ROOT_H

#include "base.h"

GN_BEGIN_C

/* The largest number whose square is at most `value`. */
static inline uint32_t gn_square_root(uint64_t value)
{
    uint64_t root = 0;
    for (int bit = (63 - __builtin_clzll(value | 1)) / 2; bit >= 0; bit--) {
        uint64_t guess = root | UINT64_C(1) << bit;
        if (guess * guess <= value) root = guess;
    }
    return (uint32_t)root;
}

GN_END_C

#endif
