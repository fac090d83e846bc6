/* What every file needs: the integer types, assertions and a few integer helpers. */
#ifndef GNISTA_BASE_H
#define GNISTA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "version.h"

/* Around a header's declarations: they have C linkage in C++ too. */
#ifdef __cplusplus
#define GN_BEGIN_C extern "C" {
#define GN_END_C }
#else
#define GN_BEGIN_C
#define GN_END_C
#endif

/* GN_NO_HARNESS leaves out all that speaks to the test harness, and GN_NO_SIMD all vector code. A
 * build for moonshot needs both. */
#if defined(GN_MOONSHOT) && !defined(GN_NO_HARNESS)
#define GN_NO_HARNESS
#endif
#if defined(GN_MOONSHOT) && !defined(GN_NO_SIMD)
#define GN_NO_SIMD
#endif

/* The number of elements in an array. */
#define GN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Has the compiler check a printf-style format against its arguments. */
#define GN_PRINTF(format_index, first_index) \
    __attribute__((format(printf, format_index, first_index)))

/* Traps on a bug of our own. Bad input never gets here: it is reported through GnError. */
#define GN_ASSERT(condition) ((condition) ? (void)0 : __builtin_trap())

/* The smaller of two numbers. */
static inline int32_t gn_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

/* The larger of two numbers. */
static inline int32_t gn_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

/* `value` held within low..high. Where high < low, low wins. */
static inline int64_t gn_clamp64(int64_t value, int64_t low, int64_t high)
{
    if (value > high) value = high;
    return value < low ? low : value;
}

/* gn_clamp64 for 32-bit limits; the value may be wider. */
static inline int32_t gn_clamp(int64_t value, int32_t low, int32_t high)
{
    return (int32_t)gn_clamp64(value, low, high);
}

/* `size` rounded up to a multiple of `alignment`, which is a power of two. */
static inline size_t gn_align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

#endif
