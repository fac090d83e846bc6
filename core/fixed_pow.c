/* Powers, worked out in floating point of our own, so that every machine gives the same bits. The
 * exponent's whole part is done by repeated squaring, which is exact while 64 bits suffice, and its
 * fraction f as 2^(f log2 x). */
#include "gnista/fixed.h"

#define TOP_BIT ((uint64_t)1 << 63)
#define LN_2_TIMES_2_64 ((uint64_t)0xB17217F7D1CF79AC)
#define SERIES_TERMS 19

/* digits / 2^63 * 2^power, where the top bit of `digits` is set. */
typedef struct Real {
    uint64_t digits;
    int64_t power;
} Real;

static Real multiply(Real a, Real b)
{
    unsigned __int128 product = (unsigned __int128)a.digits * b.digits;
    int32_t carry = (int32_t)(product >> 127);
    return (Real){(uint64_t)(product >> (63 + carry)), a.power + b.power + carry};
}

/* By long division, a bit at a time. */
static Real reciprocal(Real x)
{
    if (x.digits == TOP_BIT) return (Real){TOP_BIT, -x.power};
    unsigned __int128 rest = TOP_BIT;
    uint64_t quotient = 0;
    for (int32_t bit = 0; bit < 64; bit++) {
        rest *= 2;
        quotient = quotient * 2 + (rest >= x.digits);
        if (rest >= x.digits) rest -= x.digits;
    }
    return (Real){quotient, -x.power - 1};
}

/* With 64 fraction bits. Squaring doubles a logarithm, which moves its next bit into the power. */
static __int128 logarithm(Real x)
{
    __int128 bits = x.power;
    for (int32_t bit = 0; bit < 64; bit++) {
        x.power = 0;
        x = multiply(x, x);
        bits = bits * 2 + x.power;
    }
    return bits;
}

/* 2 to a power with 64 fraction bits, by the series of e^x. */
static Real exponential(__int128 power)
{
    uint64_t x = (uint64_t)((unsigned __int128)(uint64_t)power * LN_2_TIMES_2_64 >> 64);
    uint64_t sum = TOP_BIT;
    for (uint32_t term = SERIES_TERMS; term > 0; term--)
        sum = TOP_BIT + (uint64_t)((unsigned __int128)sum * x >> 64) / term;
    return (Real){sum, (int64_t)(power >> 64)};
}

static GnFixed to_fixed(Real x)
{
    if (x.power >= 31) return INT64_MAX;
    if (x.power < -33) return 0;
    unsigned __int128 steps = ((unsigned __int128)(x.digits >> (30 - x.power)) + 1) / 2;
    return steps > INT64_MAX ? INT64_MAX : (GnFixed)steps;
}

GnFixed gn_fixed_pow(GnFixed base, GnFixed exponent)
{
    uint64_t size = (uint64_t)gn_fixed_abs(base), times = (uint64_t)gn_fixed_abs(exponent);
    uint32_t fraction = (uint32_t)times;
    if (base == 0) return exponent > 0 ? 0 : exponent == 0 ? GN_FIXED_ONE : INT64_MAX;
    if (base < 0 && fraction != 0) return 0;

    int32_t spare = __builtin_clzll(size);
    Real x = {size << spare, 31 - spare}, result = {TOP_BIT, 0};
    if (fraction != 0) result = exponential(logarithm(x) * fraction >> 32);
    for (uint64_t whole = times >> 32; whole != 0; whole /= 2, x = multiply(x, x)) {
        if (whole % 2) result = multiply(result, x);
    }
    GnFixed value = to_fixed(exponent < 0 ? reciprocal(result) : result);
    return base < 0 && (times >> 32) % 2 ? -value : value;
}
