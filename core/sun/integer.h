/* Sun's int arithmetic: 32 bits that wrap, with no case left undefined. The VM and the compiler's
 * constant folding share it, so they cannot disagree. */
#ifndef GN_CORE_SUN_INTEGER_H
#define GN_CORE_SUN_INTEGER_H

#include "gnista/sun/host.h"

/* a + b */
static inline int32_t gn_sun_add(GnSunValue a, GnSunValue b)
{
    return (int32_t)((uint32_t)a + (uint32_t)b);
}

/* a - b */
static inline int32_t gn_sun_sub(GnSunValue a, GnSunValue b)
{
    return (int32_t)((uint32_t)a - (uint32_t)b);
}

/* a * b */
static inline int32_t gn_sun_mul(GnSunValue a, GnSunValue b)
{
    return (int32_t)((uint32_t)a * (uint32_t)b);
}

/* a / b, toward zero. The low 32 bits of `b` must not be 0. */
static inline int32_t gn_sun_div(GnSunValue a, GnSunValue b)
{
    return (int32_t)b == -1 ? gn_sun_sub(0, a) : (int32_t)a / (int32_t)b;
}

/* a % b, with the sign of `a`. The low 32 bits of `b` must not be 0. */
static inline int32_t gn_sun_mod(GnSunValue a, GnSunValue b)
{
    return (int32_t)b == -1 ? 0 : (int32_t)a % (int32_t)b;
}

/* a << b, by the low five bits of `b`. */
static inline int32_t gn_sun_shl(GnSunValue a, GnSunValue b)
{
    return (int32_t)((uint32_t)a << (b & 31));
}

/* a >> b, by the low five bits of `b`, keeping the sign. */
static inline int32_t gn_sun_shr(GnSunValue a, GnSunValue b)
{
    return (int32_t)a >> (b & 31);
}

/* An int, float or bool as another of those, as by int(), float() and bool(). */
static inline GnSunValue gn_sun_convert(GnSunValue value, GnSunType from, GnSunType to)
{
    if (from == GN_SUN_INT) value = (int32_t)value;
    if (from == GN_SUN_BOOL || to == GN_SUN_BOOL) value = value != 0;
    if (from == to || to == GN_SUN_BOOL) return value;
    if (to == GN_SUN_FLOAT) return gn_fixed_from_int((int32_t)value);
    return from == GN_SUN_FLOAT ? gn_fixed_to_int(value) : value;
}

#endif
