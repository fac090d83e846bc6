/* The generators, against published outputs. */
#include "gnista/random.h"
#include "gnista/root.h"
#include "tests/support/test.h"

TEST(the_lcg_gives_its_known_numbers)
{
    GnLcg lcg = {1};
    assert_int_equal(gn_lcg_next(&lcg), 1015568748);
    assert_int_equal(gn_lcg_next(&lcg), 1586005467);
    assert_int_equal(gn_lcg_next(&lcg), (UINT64_C(1586005467) * 1664525 + 1013904223) % (1u << 31));
}

TEST(the_lcg_takes_ranges_from_its_high_bits)
{
    /* Its lowest bit only alternates. */
    GnLcg lcg = {1}, twin = {1};
    for (int i = 0; i < 100; i++) {
        assert_int_equal(gn_lcg_range(&lcg, 0, 1), gn_lcg_next(&twin) >> 30);
        assert_int_equal(gn_lcg_range(&lcg, -8, 7), (int32_t)(gn_lcg_next(&twin) >> 27) - 8);
    }
}

/* What the demo program of PCG's reference implementation prints for seed 42, stream 54. */
TEST(pcg32_gives_the_reference_outputs)
{
    static const uint32_t words[] = {0xa15c02b7, 0x7b47f409, 0xba1d3330,
                                     0x83d2f293, 0xbfa4784b, 0xcbed606e};
    GnRandom random = gn_random_seed(42, 54);
    for (size_t i = 0; i < GN_COUNT(words); i++)
        assert_int_equal(gn_random_next(&random), words[i]);
    for (const char *coin = "HHTTTHTHHHTHTTTHHHHHTTTHHHTHTHTHTTHTTTHHHHHHTTTTHHTTTTTHTTTTTTTHT";
         *coin; coin++)
        assert_int_equal(gn_random_below(&random, 2), *coin == 'H');
    for (const char *die = "341122324324335231315141564662633"; *die; die++)
        assert_int_equal(gn_random_range(&random, 1, 6), *die - '0');
}

TEST(a_large_bound_has_no_bias)
{
    /* A plain remainder would land in the lowest third half of the time. */
    GnRandom random = gn_random_seed(1, 1);
    int low = 0;
    for (int i = 0; i < 3000; i++) low += gn_random_below(&random, 3u << 30) < 1u << 30;
    assert_in_range(low, 900, 1100);
}

TEST(empty_and_full_ranges_are_safe)
{
    GnLcg lcg = {1};
    GnRandom random = gn_random_seed(42, 54);
    assert_int_equal(gn_random_range(&random, INT32_MIN, INT32_MAX), 0xa15c02b7 - 0x80000000);
    assert_int_equal(gn_lcg_range(&lcg, INT32_MIN, INT32_MAX), INT32_MIN + 2 * INT64_C(1015568748));
    assert_int_equal(gn_random_range(&random, 5, -5), 5);
    assert_int_equal(gn_lcg_range(&lcg, 5, -5), 5);
}

TEST(the_square_root_rounds_down)
{
    assert_int_equal(gn_square_root(0), 0);
    assert_int_equal(gn_square_root(UINT64_MAX), UINT32_MAX);
    for (uint64_t root = 1; root <= UINT32_MAX; root += root / 16 + 1) {
        assert_int_equal(gn_square_root(root * root), root);
        assert_int_equal(gn_square_root(root * root - 1), root - 1);
    }
}
