/* Fixed-point maths against 128-bit integers and the C library's long double functions. */
#include "gnista/fixed.h"

#include <math.h>
#include <stdlib.h>

#include "tests/support/test.h"

#define SAMPLES 300000

static const GnFixed edges[] = {0,
                                1,
                                -1,
                                2,
                                3,
                                GN_FIXED_ONE - 1,
                                GN_FIXED_ONE,
                                GN_FIXED_ONE + 1,
                                -GN_FIXED_ONE,
                                GN_FIXED_PI,
                                INT64_MAX,
                                INT64_MAX - 1,
                                INT64_MIN,
                                INT64_MIN + 1,
                                0x40000000FFFFFFFF,
                                0x4000000000000000};

/* Every magnitude is as likely as any other, and edges are common. */
static GnFixed any(uint64_t *seed)
{
    if (test_random(seed, 0, 9) == 0) return edges[test_random(seed, 0, GN_COUNT(edges) - 1)];
    uint64_t high = test_random(seed, 0, UINT32_MAX), low = test_random(seed, 0, UINT32_MAX);
    return (int64_t)(high << 32 | low) >> test_random(seed, 0, 62);
}

static long double real(GnFixed value)
{
    return ldexpl((long double)value, -32);
}

/* The rounding takes half a step, which leaves little for the method. */
static void assert_close(GnFixed got, long double exact)
{
    long double steps = fabsl((long double)got - ldexpl(exact, 32));
    if (steps > 0.51L) fail_msg("%Lf steps from %.12Lf", steps, exact);
}

TEST(division_is_rounded_to_the_nearest)
{
    uint64_t seed = 1;
    for (int32_t i = 0; i < SAMPLES; i++) {
        GnFixed a = any(&seed), b = any(&seed);
        if (b == 0) continue;
        __int128 twice = (__int128)a * GN_FIXED_ONE * 2 / b;
        assert_int_equal(gn_fixed_div(a, b), (int64_t)((twice + (twice < 0 ? -1 : 1)) / 2));
    }
}

TEST(multiplication_rounds_halves_up)
{
    assert_int_equal(gn_fixed_mul(1, GN_FIXED_ONE / 2), 1);
    assert_int_equal(gn_fixed_mul(1, GN_FIXED_ONE / 2 - 1), 0);
    assert_int_equal(gn_fixed_mul(-1, GN_FIXED_ONE / 2), 0);
    assert_int_equal(gn_fixed_mul(-3 * GN_FIXED_ONE, GN_FIXED_ONE / 4), -3 * GN_FIXED_ONE / 4);
    assert_int_equal(gn_fixed_mul(INT64_MIN, -GN_FIXED_ONE), INT64_MIN);
}

TEST(the_remainder_of_the_lowest_number_does_not_trap)
{
    volatile GnFixed lowest = INT64_MIN, step = -1;
    assert_int_equal(gn_fixed_mod(lowest, step), 0);
}

static void check_root(GnFixed value)
{
    __int128 twice = 2 * (__int128)gn_fixed_sqrt(value), square = (__int128)value << 34;
    assert_true((twice - 1) * (twice - 1) < square && square < (twice + 1) * (twice + 1));
}

TEST(roots_are_rounded_to_the_nearest)
{
    uint64_t seed = 2;
    for (GnFixed i = 1; i < SAMPLES; i++) {
        GnFixed value = any(&seed);
        if (value > 0) check_root(value);
        if (value <= 0) assert_int_equal(gn_fixed_sqrt(value), 0);
        check_root(i);
    }
}

TEST(sine_and_cosine_hold_at_any_angle)
{
    uint64_t seed = 3;
    for (int32_t i = 0; i < SAMPLES; i++) {
        GnFixed angle = any(&seed);
        assert_close(gn_fixed_sin(angle), sinl(real(angle)));
        assert_close(gn_fixed_cos(angle), cosl(real(angle)));
    }
}

TEST(the_arc_tangent_holds_in_every_octant)
{
    uint64_t seed = 4;
    for (int32_t i = 0; i < SAMPLES; i++) {
        GnFixed y = any(&seed), x = any(&seed);
        if (i % 2) y = gn_fixed_mul(x, test_random(&seed, -3 * GN_FIXED_ONE, 3 * GN_FIXED_ONE));
        assert_close(gn_fixed_atan2(y, x), atan2l(real(y), real(x)));
    }
    assert_int_equal(gn_fixed_atan2(0, -1), GN_FIXED_PI);
}

TEST(the_longest_texts_fit)
{
    char text[GN_FIXED_TEXT_CAPACITY];
    gn_fixed_format(INT64_MIN + 4295, text);
    assert_string_equal(text, "-2147483647.999999");
    gn_fixed_format(INT64_MIN, text);
    assert_string_equal(text, "-2147483648");
    gn_fixed_format(INT64_MAX, text);
    assert_string_equal(text, "2147483648");
}

TEST(powers_agree_with_long_doubles)
{
    uint64_t seed = 7;
    for (int32_t i = 0; i < SAMPLES / 10; i++) {
        GnFixed base = test_random(&seed, 1, (int64_t)1 << test_random(&seed, 1, 62));
        GnFixed exponent = test_random(&seed, -32 * GN_FIXED_ONE, 32 * GN_FIXED_ONE) >> (i % 8);
        if (i % 3 == 0) exponent = gn_fixed_floor(exponent);
        long double steps = ldexpl(powl(ldexpl(base, -32), ldexpl(exponent, -32)), 32);
        GnFixed got = gn_fixed_pow(base, exponent);
        if (steps > INT64_MAX ? got != INT64_MAX
                              : fabsl(got - steps) > fmaxl(1, ldexpl(steps, -56)))
            fail_msg("%lld to the %lld", (long long)base, (long long)exponent);
    }
}

TEST(whole_powers_are_exact)
{
    for (int32_t base = -60; base <= 60; base++) {
        int64_t power = 1;
        for (int32_t times = 0; times < 40 && llabs(power) <= INT32_MAX; times++, power *= base)
            assert_int_equal(gn_fixed_pow(gn_fixed_from_int(base), gn_fixed_from_int(times)),
                             power * GN_FIXED_ONE);
    }
    assert_int_equal(gn_fixed_pow(GN_FIXED_ONE, INT64_MIN), GN_FIXED_ONE);
    assert_int_equal(gn_fixed_pow(1, INT64_MIN), INT64_MAX);
    assert_int_equal(gn_fixed_pow(INT64_MAX, INT64_MIN), 0);
    assert_int_equal(gn_fixed_pow(0, -1), INT64_MAX);
}
