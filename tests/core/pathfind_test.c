/* A*, held to the Moving AI benchmarks' optimal lengths and to a plain relaxation of every cell. */
#include <math.h>
#include <stdio.h>

#include "gnista/pathfind.h"
#include "tests/support/test.h"

static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[6 << 20];
static uint32_t flags[512 * 512];

static GnPathfinder *make_finder(size_t cells)
{
    GnArena arena = gn_arena_over(memory, gn_pathfinder_size(cells));
    GnPathfinder *finder = gn_pathfinder_make(&arena, cells);
    require(finder);
    return finder;
}

/* The length of one step, or infinity if it is not allowed. */
static double step_length(const GnGrid *grid, GnCell a, GnCell b, GnMoves moves)
{
    int dx = abs(a.x - b.x), dy = abs(a.y - b.y);
    bool open = gn_grid_open(grid, a) && gn_grid_open(grid, b) &&
                gn_grid_open(grid, (GnCell){a.x, b.y}) && gn_grid_open(grid, (GnCell){b.x, a.y});
    if (!open || dx > 1 || dy > 1 || dx + dy == 0) return INFINITY;
    return dx + dy == 1 ? 1 : moves == GN_MOVES_8 ? M_SQRT2 : INFINITY;
}

/* Searches, and measures the path by walking it. -1 for none. */
static double walk(GnPathfinder *finder, const GnGrid *grid, GnCell at, GnCell to, GnMoves moves)
{
    int32_t steps = gn_pathfinder_search(finder, grid, at, to, moves);
    if (steps < 0) return -1;
    double length = 0;
    while (steps-- > 0) {
        GnCell next = gn_pathfinder_next(finder, at);
        length += step_length(grid, at, next, moves);
        at = next;
    }
    assert_true(at.x == to.x && at.y == to.y);
    return length;
}

static long number_in(char **text)
{
    *text += strcspn(*text, "0123456789");
    return strtol(*text, text, 10);
}

static GnGrid read_grid(const char *path)
{
    FILE *file = fopen(path, "re");
    require(file);
    char line[1024], *at;
    GnGrid grid = {.flags = flags, .walls = 1};
    for (int32_t row = -4; (at = fgets(line, sizeof line, file)); row++) {
        if (row == -3) grid.height = (int32_t)number_in(&at);
        if (row == -2) grid.width = (int32_t)number_in(&at);
        for (int32_t x = 0; row >= 0 && row < grid.height && x < grid.width; x++)
            flags[row * grid.width + x] = line[x] != '.';
    }
    fclose(file);
    return grid;
}

/* Solves every `stride`th problem, and returns how many there are. */
static int solve(const char *map, const char *problems, int stride)
{
    GnGrid grid = read_grid(test_data(map));
    GnPathfinder *finder = make_finder((size_t)grid.width * grid.height);
    FILE *file = fopen(test_data(problems), "re");
    require(file);
    int count = 0;
    for (char line[256], *at; fgets(line, sizeof line, file);) {
        if (!(at = strstr(line, ".map")) || count++ % stride != 0) continue;
        int32_t n[6];
        for (size_t i = 0; i < GN_COUNT(n); i++) n[i] = (int32_t)number_in(&at);
        double length = walk(finder, &grid, (GnCell){n[2], n[3]}, (GnCell){n[4], n[5]}, GN_MOVES_8);
        if (fabs(length - strtod(at, NULL)) > 1e-5) fail_msg("found %f for %s", length, line);
    }
    fclose(file);
    return count;
}

TEST(matches_the_optimal_lengths_on_random_maps)
{
    assert_int_equal(
        solve("pathfinding/random-32-32-10.map", "pathfinding/random-32-32-10-random-1.scen", 1),
        461);
    assert_int_equal(
        solve("pathfinding/random-32-32-20.map", "pathfinding/random-32-32-20-random-1.scen", 1),
        409);
    assert_int_equal(
        solve("pathfinding/random-64-64-20.map", "pathfinding/random-64-64-20-random-1.scen", 1),
        1000);
}

/* All of them take minutes: set GNISTA_TEST_EVERY_PATH for that. */
TEST(matches_the_optimal_lengths_in_a_large_maze)
{
    int stride = getenv("GNISTA_TEST_EVERY_PATH") ? 1 : 200;
    assert_int_equal(
        solve("pathfinding/maze512-32-9.map", "pathfinding/maze512-32-9.map.scen", stride), 8010);
}

enum { WIDTH = 9, HEIGHT = 7, AREA = WIDTH * HEIGHT };

static GnCell cell_of(int index)
{
    return (GnCell){index % WIDTH, index / WIDTH};
}

static void relax(const GnGrid *grid, int start, GnMoves moves, double best[AREA])
{
    for (int i = 0; i < AREA; i++) best[i] = INFINITY;
    if (gn_grid_open(grid, cell_of(start))) best[start] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int pair = 0; pair < AREA * AREA; pair++) {
            int a = pair / AREA, b = pair % AREA;
            double length = best[a] + step_length(grid, cell_of(a), cell_of(b), moves);
            if (length < best[b]) best[b] = length, changed = true;
        }
    }
}

/* More than 65,536 searches, so the numbers that spare the clearing come round. */
TEST(four_and_eight_ways_agree_with_a_plain_model)
{
    uint64_t seed = 1;
    GnPathfinder *finder = make_finder(AREA);
    GnGrid grid = {WIDTH, HEIGHT, flags, 4};
    for (int round = 0; round < 300; round++) {
        for (int i = 0; i < AREA; i++) flags[i] = (uint32_t)test_random(&seed, 0, 4);
        GnMoves moves = round % 2 ? GN_MOVES_8 : GN_MOVES_4;
        int start = (int)test_random(&seed, 0, AREA - 1);
        double best[AREA];
        relax(&grid, start, moves, best);
        for (int i = 0; i < 7 * AREA; i++) {
            double length = walk(finder, &grid, cell_of(start), cell_of(i % AREA), moves);
            assert_true(fabs(length - (isinf(best[i % AREA]) ? -1 : best[i % AREA])) < 1e-9);
        }
    }
}

TEST(ends_outside_and_grids_too_large_have_no_path)
{
    memset(flags, 0, sizeof flags);
    GnPathfinder *finder = make_finder(4);
    GnGrid fits = {2, 2, flags, 1}, large = {3, 2, flags, 1};
    GnCell origin = {0, 0}, far = {INT32_MIN, INT32_MAX};
    assert_int_equal(gn_pathfinder_search(finder, &fits, origin, origin, GN_MOVES_4), 0);
    assert_int_equal(gn_pathfinder_search(finder, &fits, origin, far, GN_MOVES_4), -1);
    assert_int_equal(gn_pathfinder_search(finder, &large, origin, origin, GN_MOVES_4), -1);
    assert_int_equal(gn_pathfinder_next(finder, far).x, far.x);
}
