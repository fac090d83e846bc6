/* 32.32 fixed point: fractions that come out the same on every compiler and CPU. A step is 2^-32,
 * the range is that of int32_t, and results beyond it wrap. Angles are in radians. */
#ifndef GNISTA_FIXED_H
#define GNISTA_FIXED_H

#include "base.h"

GN_BEGIN_C

/* A number times 2^32. Compare two as integers. */
typedef int64_t GnFixed;

#define GN_FIXED_ONE ((GnFixed)1 << 32)
#define GN_FIXED_PI ((GnFixed)0x3243F6A89)

/* Room for the longest text of a number, with its NUL. */
#define GN_FIXED_TEXT_CAPACITY 20

/* The same number; exact. */
static inline GnFixed gn_fixed_from_int(int32_t value)
{
    return value * GN_FIXED_ONE;
}

/* The whole part, toward zero. */
static inline int32_t gn_fixed_to_int(GnFixed value)
{
    return (int32_t)(value / GN_FIXED_ONE);
}

/* The largest whole number that is not above `value`. */
static inline GnFixed gn_fixed_floor(GnFixed value)
{
    return value & -GN_FIXED_ONE;
}

/* a + b; exact. */
static inline GnFixed gn_fixed_add(GnFixed a, GnFixed b)
{
    return (GnFixed)((uint64_t)a + (uint64_t)b);
}

/* a - b; exact. */
static inline GnFixed gn_fixed_sub(GnFixed a, GnFixed b)
{
    return (GnFixed)((uint64_t)a - (uint64_t)b);
}

/* The distance from zero; exact. */
static inline GnFixed gn_fixed_abs(GnFixed value)
{
    return value < 0 ? gn_fixed_sub(0, value) : value;
}

/* a * b, to the nearest step; a half goes up. */
static inline GnFixed gn_fixed_mul(GnFixed a, GnFixed b)
{
    return (GnFixed)(((__int128)a * b + GN_FIXED_ONE / 2) >> 32);
}

/* What is left of a / b, with the sign of `a`; exact. `b` must not be 0. */
static inline GnFixed gn_fixed_mod(GnFixed a, GnFixed b)
{
    return b == -1 ? 0 : a % b;
}

/* a / b, to the nearest step; a half goes away from zero. `b` must not be 0. */
GnFixed gn_fixed_div(GnFixed a, GnFixed b);

/* a / b on the same terms, and quicker, for a whole `b` above 0. */
static inline GnFixed gn_fixed_div_int(GnFixed a, int32_t b)
{
    uint64_t quotient = ((uint64_t)gn_fixed_abs(a) + (uint32_t)b / 2) / (uint32_t)b;
    return (GnFixed)(a < 0 ? 0 - quotient : quotient);
}

/* The square root, to the nearest step; 0 for a negative number. */
GnFixed gn_fixed_sqrt(GnFixed value);

/* The sine of any angle, within one step. */
GnFixed gn_fixed_sin(GnFixed angle);

/* The cosine of any angle, within one step. */
GnFixed gn_fixed_cos(GnFixed angle);

/* The angle of the point (x, y), from -pi to pi, within one step; 0 at the origin. */
GnFixed gn_fixed_atan2(GnFixed y, GnFixed x);

/* `base` to the power `exponent`, within one step or one part in 2^56 for an exponent up to 32, and
 * exact if the exponent is whole and the result has no more bits than a GnFixed. A result that is
 * too large gives the largest number, and a negative base with a fractional exponent gives 0. */
GnFixed gn_fixed_pow(GnFixed base, GnFixed exponent);

/* Writes the number rounded to six decimals, less trailing zeros: "2", "-0.5", "0.333333". */
void gn_fixed_format(GnFixed value, char out[GN_FIXED_TEXT_CAPACITY]);

GN_END_C

#endif
