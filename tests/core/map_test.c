/* What scripts cannot see of a map; tests/stage/ has the rest. */
#include "gnista/map.h"
#include "tests/support/test.h"

TEST(a_pixels_cell_is_rounded_down_also_outside_the_map)
{
    const GnMapRecord record = {.width = 1, .height = 1, .tile_width = 8, .tile_height = 4};
    const GnMap map = {.record = &record};
    const int32_t cases[][3] = {{-9, -2, -3}, {-8, -1, -2}, {-1, -1, -1},
                                {0, 0, 0},    {7, 0, 1},    {8, 1, 2}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        GnCell cell = gn_map_cell_at(&map, cases[i][0], cases[i][0]);
        assert_int_equal(cell.x, cases[i][1]);
        assert_int_equal(cell.y, cases[i][2]);
    }
}
