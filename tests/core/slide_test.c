/* gn_map_slide against a model that moves a quarter of a pixel at a time. */
#include "gnista/random.h"
#include "gnista/slide.h"
#include "tests/support/test.h"

enum { COLUMNS = 7, ROWS = 6, TILE_W = 5, TILE_H = 3, WALL = 1, PLATFORM = 2, QUARTERS = 4 };
#define QUARTER (GN_FIXED_ONE / QUARTERS)

static uint32_t flags[COLUMNS * ROWS];
static const GnMapRecord record = {
    .width = COLUMNS, .height = ROWS, .tile_width = TILE_W, .tile_height = TILE_H};
static const GnMap map = {.record = &record, .flags = flags};

/* Boxes are in quarters of a pixel. */
static bool overlaps(GnRect box, int cell)
{
    GnRect tile = {cell % COLUMNS * TILE_W * QUARTERS, cell / COLUMNS * TILE_H * QUARTERS,
                   TILE_W * QUARTERS, TILE_H * QUARTERS};
    return !gn_rect_empty(gn_rect_intersect(box, tile));
}

static bool is_stopped(GnRect *box, int step_x, int step_y, int steps, uint32_t obstacles)
{
    for (; steps > 0; steps--) {
        GnRect next = {box->x + step_x, box->y + step_y, box->w, box->h};
        for (int cell = 0; cell < COLUMNS * ROWS; cell++) {
            if (flags[cell] & obstacles && overlaps(next, cell) && !overlaps(*box, cell))
                return true;
        }
        *box = next;
    }
    return false;
}

static uint32_t model(GnRect *box, int dx, int dy)
{
    uint32_t hits = is_stopped(box, -1, 0, -dx, WALL) ? GN_HIT_LEFT : 0;
    if (is_stopped(box, 1, 0, dx, WALL)) hits |= GN_HIT_RIGHT;
    if (is_stopped(box, 0, -1, -dy, WALL)) hits |= GN_HIT_CEILING;
    if (is_stopped(box, 0, 1, dy, WALL | PLATFORM)) hits |= GN_HIT_FLOOR;
    return hits;
}

TEST(any_move_ends_where_small_steps_would)
{
    GnRandom random = gn_random_seed(1, 1);
    uint32_t seen = 0;
    for (int round = 0; round < 5000; round++) {
        for (size_t i = 0; i < GN_COUNT(flags); i++)
            flags[i] = (uint32_t)gn_max(gn_random_range(&random, -7, PLATFORM), 0);
        GnRect box;
        box.x = gn_random_range(&random, -40, 170);
        box.y = gn_random_range(&random, -40, 100);
        box.w = gn_random_range(&random, 0, 9) * QUARTERS;
        box.h = gn_random_range(&random, 0, 7) * QUARTERS;
        int reach = round % 2 ? 6 : 220;
        int dx = gn_random_range(&random, -reach, reach);
        int dy = gn_random_range(&random, -reach, reach);
        GnBody body = {box.x * QUARTER, box.y * QUARTER, box.w / QUARTERS, box.h / QUARTERS};
        uint32_t hits =
            gn_map_slide(&map, &body, dx * QUARTER, dy * QUARTER, (GnObstacles){WALL, PLATFORM});
        assert_int_equal(hits, model(&box, dx, dy));
        assert_int_equal(body.x, box.x * QUARTER);
        assert_int_equal(body.y, box.y * QUARTER);
        seen |= hits;
    }
    assert_int_equal(seen, 15);
}

TEST(the_largest_moves_skip_no_wall_and_do_not_wrap)
{
    memset(flags, 0, sizeof flags);
    flags[3] = WALL;
    GnObstacles walls = {WALL, 0};
    GnBody body = {gn_fixed_from_int(-1000000), 0, 2, 2};
    assert_int_equal(gn_map_slide(&map, &body, INT64_MAX, 0, walls), GN_HIT_RIGHT);
    assert_int_equal(body.x, gn_fixed_from_int(3 * TILE_W - 2));
    body = (GnBody){INT64_MAX, INT64_MIN, INT32_MAX, INT32_MAX};
    assert_int_equal(gn_map_slide(&map, &body, INT64_MAX, INT64_MIN, walls), 0);
    assert_true(body.x == INT64_MAX && body.y == INT64_MIN);
}
