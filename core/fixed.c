/* Division is long division in 32-bit digits, since a 128-bit divide would need a library. The
 * other functions shrink their argument until a short series or Newton's method is enough, work
 * with about 60 fraction bits, and round once, at the end. */
#include "gnista/fixed.h"

#include "gnista/format.h"

#define PI_TIMES_2_61 ((int64_t)0x6487ED5110B4611A)
#define ONE_TIMES_2_62 ((uint64_t)1 << 62)

/* 2^128 / (2 pi) */
#define TURNS_HIGH ((int64_t)0x28BE60DB9391054A)
#define TURNS_LOW ((uint64_t)0x7F09D5F47D4D3770)
#define QUARTER_TURN ((uint64_t)1 << 62)

static uint64_t magnitude(int64_t value)
{
    return (uint64_t)gn_fixed_abs(value);
}

/* a * b / 2^64 */
static int64_t high_product(int64_t a, int64_t b)
{
    return (int64_t)(((__int128)a * b) >> 64);
}

/* A series whose signs alternate, given last term first. `power` has 64 fraction bits. No partial
 * sum is negative, and unsigned products are the quickest. */
static inline int64_t sum_series(const uint64_t *terms, size_t count, uint64_t power)
{
    uint64_t sum = terms[0];
#pragma GCC unroll 8
    for (size_t i = 1; i < count; i++)
        sum = terms[i] - (uint64_t)(((unsigned __int128)sum * power) >> 64);
    return (int64_t)sum;
}

/* rest * 2^32 / divisor to the nearest, where rest < divisor. */
static uint64_t fraction_of(uint64_t rest, uint64_t divisor)
{
    if (divisor >> 32 == 0) return ((rest << 32) + divisor / 2) / divisor;

    /* Guessed from the divisor's top 32 bits, the digit is at most two too high. */
    int32_t spare = __builtin_clzll(divisor);
    uint64_t digit = (rest << spare) / ((divisor << spare) >> 32);
    __int128 left = ((__int128)rest << 32) + divisor / 2 - (__int128)digit * divisor;
    for (; left < 0; left += divisor) digit--;
    return digit + (left >= divisor);
}

GnFixed gn_fixed_div(GnFixed a, GnFixed b)
{
    if (b > 0 && (uint32_t)b == 0) return gn_fixed_div_int(a, (int32_t)(b >> 32));
    uint64_t top = magnitude(a), bottom = magnitude(b), quotient = 0;
    GN_ASSERT(bottom != 0);
    if (top >= bottom) {
        quotient = (top / bottom) << 32;
        top %= bottom;
    }
    quotient += fraction_of(top, bottom);
    return (GnFixed)((a < 0) != (b < 0) ? 0 - quotient : quotient);
}

GnFixed gn_fixed_sqrt(GnFixed value)
{
    if (value <= 0) return 0;

    /* Scaled to 63 or 64 bits, the value has a 32-bit root, which a parabola gives within 0.6%. */
    int32_t half_spare = __builtin_clzll((uint64_t)value) / 2;
    uint64_t scaled = (uint64_t)value << (2 * half_spare), top = scaled >> 48;
    uint64_t root = 0x425B0000 + top * (68977 - (top * 20729 >> 16));
    for (int32_t i = 0; i < 2; i++) root = (root + scaled / root) / 2;

    /* A last step, on the remainder, adds 16 bits and ends at most one away from the nearest. */
    int64_t step = (int64_t)(scaled - root * root) * (1 << 15) / (int64_t)root;
    root = ((root << 16) + (uint64_t)step) >> half_spare;
    __int128 square = (__int128)value << 32;
    if ((__int128)root * (root + 1) < square) root++;
    if ((__int128)root * (root - 1) >= square) root--;
    return (GnFixed)root;
}

/* An angle as a fraction of a turn, in 64 bits. Whole turns wrap away. */
static uint64_t turns_of(GnFixed angle)
{
    __int128 low = ((__int128)angle * TURNS_LOW) >> 64;
    return (uint64_t)(((__int128)angle * TURNS_HIGH + low) >> 32);
}

static GnFixed sine_of_turns(uint64_t turns)
{
    /* The series of sin(x) / x and of cos(x), last term first, in powers of x * x / 4. */
#define TERM(power, factorial) (ONE_TIMES_2_62 / (factorial) * (1 << 2 * (power)))
    static const uint64_t series[2][7] = {{TERM(6, 6227020800), TERM(5, 39916800), TERM(4, 362880),
                                           TERM(3, 5040), TERM(2, 120), TERM(1, 6), TERM(0, 1)},
                                          {TERM(6, 479001600), TERM(5, 3628800), TERM(4, 40320),
                                           TERM(3, 720), TERM(2, 24), TERM(1, 2), TERM(0, 1)}};
#undef TERM
    /* x is the way from the nearest quarter turn, at most pi / 4, with 63 fraction bits. */
    uint64_t quarter = (turns + QUARTER_TURN / 2) / QUARTER_TURN;
    int64_t x = high_product((int64_t)(turns << 2), PI_TIMES_2_61) * 2;
    int64_t sum = sum_series(series[quarter % 2], GN_COUNT(series[0]), high_product(x, x));
    GnFixed sine = ((quarter % 2 ? sum / 2 : high_product(sum, x)) + (1 << 28)) >> 29;
    return quarter >= 2 ? -sine : sine;
}

GnFixed gn_fixed_sin(GnFixed angle)
{
    return sine_of_turns(turns_of(angle));
}

GnFixed gn_fixed_cos(GnFixed angle)
{
    return sine_of_turns(turns_of(angle) + QUARTER_TURN);
}

/* The arc tangent of low / high, with 60 fraction bits, where low <= high and high > 0. */
static int64_t octant_angle(uint64_t low, uint64_t high)
{
    /* Of 0, 1/8, 2/8... 1. */
    static const int64_t angles[] = {0x0,
                                     0x1FD5BA9AAC2F6DC,
                                     0x3EB6EBF25901BAC,
                                     0x5BD86507937BC24,
                                     0x76B19C1586ED3DA,
                                     0x8F005D5EF7F59FA,
                                     0xA4BC7D1934F7092,
                                     0xB8053E2BC2319E7,
                                     0xC90FDAA22168C23};
    static const uint64_t series[] = {ONE_TIMES_2_62 / 9, ONE_TIMES_2_62 / 7, ONE_TIMES_2_62 / 5,
                                      ONE_TIMES_2_62 / 3, ONE_TIMES_2_62};
    int32_t spare = __builtin_clzll(high);
    int64_t y = (int64_t)((low << spare) >> 5), x = (int64_t)((high << spare) >> 5);

    /* Turning the point back by the nearest of those leaves a slope of about 1/16 at most. */
    int64_t eighths = ((uint32_t)(y >> 32) * 16 / (uint32_t)(x >> 32) + 1) / 2;
    int64_t slope = gn_fixed_div(8 * y - eighths * x, (8 * x + eighths * y) >> 16) * (1 << 16);
    int64_t sum = sum_series(series, GN_COUNT(series), high_product(slope, slope));
    return angles[eighths] + high_product(sum, slope) / 4;
}

GnFixed gn_fixed_atan2(GnFixed y, GnFixed x)
{
    if (y == 0 && x == 0) return 0;
    uint64_t rise = magnitude(y), run = magnitude(x);

    int64_t angle =
        rise > run ? PI_TIMES_2_61 / 4 - octant_angle(run, rise) : octant_angle(rise, run);
    if (x < 0) angle = PI_TIMES_2_61 / 2 - angle;
    angle = (angle + (1 << 27)) >> 28;
    return y < 0 ? -angle : angle;
}

void gn_fixed_format(GnFixed value, char out[GN_FIXED_TEXT_CAPACITY])
{
    const uint32_t million = 1000000;
    uint64_t millionths =
        (uint64_t)(((unsigned __int128)magnitude(value) * million + GN_FIXED_ONE / 2) >> 32);
    size_t end =
        gn_format(out, GN_FIXED_TEXT_CAPACITY, "%s%u.%06u", value < 0 && millionths ? "-" : "",
                  (uint32_t)(millionths / million), (uint32_t)(millionths % million));
    while (out[end - 1] == '0') end--;
    out[end - (out[end - 1] == '.')] = '\0';
}
