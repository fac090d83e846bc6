/* Division is long division in 32-bit digits, since a 128-bit divide would need a library. The
 * other functions work with 62 fraction bits and round once, at the end. */
#include "core/fixed.h"

#include "core/format.h"

#define WIDE_ONE ((int64_t)1 << 62)
#define WIDE_QUARTER_PI ((int64_t)0x3243F6A8885A308D)

/* 2^128 / (2 pi) */
#define TURNS_HIGH ((int64_t)0x28BE60DB9391054A)
#define TURNS_LOW ((uint64_t)0x7F09D5F47D4D3770)
#define QUARTER_TURN ((uint64_t)1 << 62)

static uint64_t magnitude(int64_t value)
{
    return (uint64_t)gn_fixed_abs(value);
}

static int64_t wide_mul(int64_t a, int64_t b)
{
    return (int64_t)(((__int128)a * b) >> 62);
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
    uint64_t top = magnitude(a), bottom = magnitude(b);
    uint64_t quotient = ((top / bottom) << 32) + fraction_of(top % bottom, bottom);
    return (GnFixed)((a < 0) != (b < 0) ? 0 - quotient : quotient);
}

GnFixed gn_fixed_sqrt(GnFixed value)
{
    if (value <= 0) return 0;

    /* Newton's method on the value scaled to 63 or 64 bits, from a chord that is within 6%. */
    int32_t half_spare = __builtin_clzll((uint64_t)value) / 2;
    uint64_t scaled = (uint64_t)value << (2 * half_spare);
    uint64_t root = (scaled >> 32) * 2 / 3 + 0x5B000000;
    for (int32_t i = 0; i < 2; i++) root = (root + scaled / root) / 2;
    root = ((root << 16) + ((scaled / root) << 16) + ((scaled % root) << 16) / root) / 2;
    root >>= half_spare;

    /* A last step on the exact remainder leaves it at most one away from the nearest. */
    __int128 square = (__int128)value << 32;
    root += (uint64_t)((int64_t)(square - (__int128)root * root) / (int64_t)(2 * root));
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
    /* 1/17!, 1/15!... 1/1!. The first term left out is below 2^-44. */
    static const int64_t terms[] = {WIDE_ONE / 355687428096000,
                                    WIDE_ONE / 1307674368000,
                                    WIDE_ONE / 6227020800,
                                    WIDE_ONE / 39916800,
                                    WIDE_ONE / 362880,
                                    WIDE_ONE / 5040,
                                    WIDE_ONE / 120,
                                    WIDE_ONE / 6,
                                    WIDE_ONE};
    uint64_t part = turns % (2 * QUARTER_TURN);
    if (part > QUARTER_TURN) part = 2 * QUARTER_TURN - part;

    /* The angle's square does not fit, so half the angle stands in. */
    int64_t half = wide_mul((int64_t)part, WIDE_QUARTER_PI);
    int64_t half_squared = wide_mul(half, half), sum = 0;
    for (size_t i = 0; i < GN_COUNT(terms); i++) sum = terms[i] - 4 * wide_mul(sum, half_squared);
    GnFixed sine = (wide_mul(sum, half) + (1 << 28)) >> 29;
    return turns >= 2 * QUARTER_TURN ? -sine : sine;
}

GnFixed gn_fixed_sin(GnFixed angle)
{
    return sine_of_turns(turns_of(angle));
}

GnFixed gn_fixed_cos(GnFixed angle)
{
    return sine_of_turns(turns_of(angle) + QUARTER_TURN);
}

/* The arc tangent of low / high, with 62 fraction bits, where low <= high and high > 0. */
static int64_t octant_angle(uint64_t low, uint64_t high)
{
#define TWO_TERMS(n) WIDE_ONE / (n), WIDE_ONE / ((n)-2)
    static const int64_t terms[] = {TWO_TERMS(27), TWO_TERMS(23), TWO_TERMS(19), TWO_TERMS(15),
                                    TWO_TERMS(11), TWO_TERMS(7),  TWO_TERMS(3)};
#undef TWO_TERMS
    int32_t spare = __builtin_clzll(high);
    int64_t y = (int64_t)((low << spare) >> 3), x = (int64_t)((high << spare) >> 3);

    /* Turning a steep point back by pi / 4 keeps the slope below 0.43, where the series is quick.
     */
    bool steep = y > x / 5 * 2;
    int64_t slope = gn_fixed_div(steep ? y - x : y, (steep ? y + x : x) >> 16) * (1 << 14);
    int64_t squared = wide_mul(slope, slope), sum = 0;
    for (size_t i = 0; i < GN_COUNT(terms); i++) sum = terms[i] - wide_mul(sum, squared);
    return wide_mul(sum, slope) + (steep ? WIDE_QUARTER_PI : 0);
}

GnFixed gn_fixed_atan2(GnFixed y, GnFixed x)
{
    if (y == 0 && x == 0) return 0;
    uint64_t rise = magnitude(y), run = magnitude(x);

    /* With 60 fraction bits, pi fits. */
    int64_t angle = (rise > run ? octant_angle(run, rise) : octant_angle(rise, run)) / 4;
    if (rise > run) angle = WIDE_QUARTER_PI / 2 - angle;
    if (x < 0) angle = WIDE_QUARTER_PI - angle;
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
