/* Boxes meeting, one pair at a time and through the broad phase. */
#include "core/box_index.h"
#include "gnista/collision.h"
#include "gnista/pairs.h"
#include "tests/support/test.h"

#define BOX(...) (&(GnEntity){__VA_ARGS__, .alive = true})
#define WALL(...) BOX(__VA_ARGS__, .is_static = true)

static void assert_at(const GnEntity *e, int32_t x, int32_t y, int32_t vx, int32_t vy)
{
    assert_int_equal(e->x, x);
    assert_int_equal(e->y, y);
    assert_int_equal(e->vx, vx);
    assert_int_equal(e->vy, vy);
}

TEST(touching_edges_are_no_hit)
{
    const GnEntity *a = BOX(10, 10, 10, 10);
    for (int32_t d = -11; d <= 11; d++) {
        assert_int_equal(gn_entity_hits(a, BOX(10 + d, 10, 10, 10)), abs(d) < 10);
        assert_int_equal(gn_entity_hits(a, BOX(10, 10 + d, 10, 10)), abs(d) < 10);
    }
    assert_false(gn_entity_hits(a, BOX(12, 12, 0, 5)));
    assert_true(gn_entity_hits(BOX(INT32_MAX - 1, 0, 9, 1), BOX(INT32_MAX, 0, INT32_MAX, 1)));
}

TEST(clipping_the_corner_of_a_cell_is_not_being_inside_it)
{
    const GnEntity *cell = BOX(0, 0, 16, 16);
    assert_true(gn_entity_hits(BOX(12, 12, 8, 8), cell));
    assert_false(gn_entity_centre_inside(BOX(12, 11, 8, 8), cell));
    assert_false(gn_entity_centre_inside(BOX(11, 12, 8, 8), cell));
    assert_true(gn_entity_centre_inside(BOX(11, 11, 8, 8), cell));
    assert_true(gn_entity_centre_inside(BOX(-4, -10, 8, 20), cell));
}

TEST(the_squared_distance_is_between_centres_and_never_overflows)
{
    assert_int_equal(gn_entity_distance_squared(BOX(0, 0, 2, 4), BOX(1, 1, 6, 10)), 25);
    const GnEntity *low = BOX(INT32_MIN, INT32_MIN, 0, 0);
    assert_int_equal(gn_entity_distance_squared(low, BOX(INT32_MAX, INT32_MIN, 0, 0)),
                     (uint64_t)UINT32_MAX * UINT32_MAX);
    assert_int_equal(gn_entity_distance_squared(low, BOX(INT32_MAX, INT32_MAX, 0, 0)), UINT64_MAX);
    assert_int_equal(gn_entity_distance_squared(low, BOX(INT32_MAX, INT32_MIN, 2, 0)), UINT64_MAX);
}

TEST(a_glancing_hit_reverses_only_the_shallowest_axis_and_pushes_out)
{
    GnEntity *wall = WALL(10, 10, 20, 20), *side = BOX(2, 5, 10, 10, 3, 4);
    assert_int_equal(gn_entity_resolve(side, wall), GN_AXIS_X);
    assert_at(side, 0, 5, -3, 4);
    GnEntity *below = BOX(25, 29, 10, 10, -3, -4);
    assert_int_equal(gn_entity_resolve(wall, below), GN_AXIS_Y);
    assert_at(below, 25, 30, -3, 4);
    assert_at(wall, 10, 10, 0, 0);
}

TEST(an_exact_corner_hit_is_resolved_sideways)
{
    GnEntity *e = BOX(2, 2, 10, 10, 3, 3);
    assert_int_equal(gn_entity_resolve(e, WALL(10, 10, 20, 20)), GN_AXIS_X);
    assert_at(e, 0, 2, -3, 3);
}

TEST(one_that_is_already_leaving_is_not_turned_back_to_vibrate)
{
    GnEntity *leaving = BOX(2, 15, 10, 10, -1, 0);
    gn_entity_resolve(leaving, WALL(10, 10, 20, 20));
    assert_at(leaving, 0, 15, -1, 0);
}

TEST(two_movers_share_the_push)
{
    GnEntity *a = BOX(0, 0, 10, 10, 2, 1), *b = BOX(5, 0, 10, 10, -3, 1);
    gn_entity_resolve(a, b);
    assert_at(a, -2, 0, -2, 1);
    assert_at(b, 8, 0, 3, 1);
}

TEST(resolving_always_separates)
{
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        GnEntity pair[2] = {{0}};
        for (GnEntity *e = pair; e < pair + 2; e++) {
            int32_t *fields[] = {&e->x, &e->y, &e->w, &e->h, &e->vx, &e->vy};
            for (size_t i = 0; i < GN_COUNT(fields); i++)
                *fields[i] = (int32_t)test_random(&seed, -3, 12);
        }
        pair[round % 2].is_static = round % 3 == 0;
        bool hit = gn_entity_hits(pair, pair + 1);
        assert_int_equal(gn_entity_resolve(pair, pair + 1) != GN_AXIS_NONE, hit);
        assert_false(gn_entity_hits(pair, pair + 1));
    }
}

TEST(a_static_block_is_an_ordinary_entity_that_never_moves)
{
    GnEntity *wall = WALL(0, 0, 10, 10, 5, 5);
    gn_entity_move(wall);
    assert_false(gn_entity_confine(wall, (GnRect){50, 50, 20, 20}));
    assert_int_equal(gn_entity_resolve(wall, WALL(1, 1, 10, 10)), GN_AXIS_NONE);
    assert_int_equal(gn_entity_resolve(BOX(8, 0, 10, 10), wall), GN_AXIS_X);
    assert_int_equal(gn_entity_resolve(wall, BOX(8, 0, 10, 10)), GN_AXIS_X);
    assert_at(wall, 0, 0, 5, 5);
}

TEST(no_speed_steps_through_an_obstacle)
{
    for (int32_t size = 1; size <= 40; size++) {
        for (int32_t gap = 0; gap < 30; gap++) {
            GnEntity *wall = WALL(0, -100, 1, 200);
            GnEntity *left = BOX(-size - gap, 0, size, size, INT32_MAX);
            GnEntity *right = BOX(1 + gap, 0, size, size, INT32_MIN);
            for (int frame = 0; frame < 40; frame++) {
                gn_entity_move(left);
                gn_entity_move(right);
                gn_entity_resolve(left, wall);
                gn_entity_resolve(wall, right);
            }
            assert_true(left->x < 0 && left->vx < 0 && right->x > 0 && right->vx > 0);
        }
    }
}

TEST(confining_turns_an_entity_inward)
{
    GnRect bounds = {10, 10, 100, 50};
    GnEntity *e = BOX(105, 5, 10, 10, 2, -3), *huge = BOX(0, 20, 500, 10);
    assert_true(gn_entity_confine(e, bounds));
    assert_at(e, 100, 10, -2, 3);
    assert_false(gn_entity_confine(e, bounds));
    assert_true(gn_entity_confine(huge, bounds));
    assert_at(huge, 10, 20, 0, 0);
}

typedef struct Crowd {
    GnPool *pool;
    GnPairs *pairs;
} Crowd;

/* Boxes around a centre. One in `odd_one` has a side of any size, or none. */
static Crowd make_crowd(int32_t count, int64_t centre, int64_t reach, int64_t odd_one)
{
    static uint8_t memory[2 << 20];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnPool *pool = gn_pool_make(&arena, (GnPoolDesc){count});
    uint64_t seed = (uint64_t)count;
    for (GnEntity *e; (e = gn_pool_spawn(pool));) {
        e->x = gn_clamp(centre + test_random(&seed, -reach, reach), INT32_MIN, INT32_MAX);
        e->y = gn_clamp(centre + test_random(&seed, -reach, reach), INT32_MIN, INT32_MAX);
        int64_t largest =
            test_random(&seed, 1, odd_one) > 1 ? 33 : INT32_MAX >> test_random(&seed, 0, 30);
        e->w = (int32_t)test_random(&seed, -1, largest);
        e->h = (int32_t)test_random(&seed, -1, test_random(&seed, 0, 1) ? largest : 33);
    }
    for (int32_t i = 0; i < count / 20; i++)
        gn_pool_kill(pool, &pool->entities[test_random(&seed, 0, count - 1)]);
    return (Crowd){pool, gn_pairs_make(&arena, pool)};
}

static void assert_equals_all_pairs(Crowd crowd)
{
    GnEntity *first = NULL, *second = NULL, *end = crowd.pool->entities + crowd.pool->capacity;
    int64_t hits = 0;
    gn_pairs_begin(crowd.pairs);
    for (GnEntity *a = crowd.pool->entities; a < end; a++) {
        for (GnEntity *b = a + 1; a->alive && b < end; b++) {
            if (!gn_entity_hits(a, b) || !b->alive) continue;
            assert_true(gn_pairs_next(crowd.pairs, &first, &second) && first == a && second == b);
            hits++;
        }
    }
    assert_false(gn_pairs_next(crowd.pairs, &first, &second));
    assert_false(gn_pairs_next(crowd.pairs, &first, &second));
    assert_true(hits > 10);
}

TEST(among_10000_entities_the_broad_phase_equals_all_pairs_in_index_order)
{
    assert_equals_all_pairs(make_crowd(10000, 0, 1500, 500));
}

TEST(the_broad_phase_copes_with_heaps_wild_sizes_and_the_ends_of_int32)
{
    assert_equals_all_pairs(make_crowd(400, 0, 3, 1000));
    assert_equals_all_pairs(make_crowd(800, 0, INT32_MAX, 1));
    assert_equals_all_pairs(make_crowd(600, INT32_MAX, 300, 9));
    assert_equals_all_pairs(make_crowd(601, INT32_MIN, 300, 9));
}

TEST(the_broad_phase_finds_boxes_as_large_as_a_cell_that_share_one_pixel)
{
    /* Two diagonal chains, which run opposite ways and meet the cells at every offset. */
    Crowd crowd = make_crowd(200, 0, 0, 1);
    GN_EACH (e, crowd.pool) {
        int32_t slot = (int32_t)(e - crowd.pool->entities),
                at = slot < 100 ? 15 * slot : -15 * slot;
        *e = *BOX(at, at, 16, 16);
    }
    assert_equals_all_pairs(crowd);
}

TEST(a_search_passes_over_the_killed_and_can_be_dropped_midway)
{
    Crowd crowd = make_crowd(300, 0, 40, 1000);
    GnEntity *a, *b;
    assert_false(gn_pairs_next(crowd.pairs, &a, &b));
    gn_pairs_begin(crowd.pairs);
    for (int i = 0; i < 40; i++) {
        assert_true(gn_pairs_next(crowd.pairs, &a, &b) && a->alive && b->alive);
        gn_pool_kill(crowd.pool, i % 2 ? a : b + 1);
    }
    assert_true(gn_pairs_next(crowd.pairs, &a, &b));
    assert_equals_all_pairs(crowd);
}

TEST(a_slot_that_is_spawned_again_during_a_search_does_not_inherit_the_old_pairs)
{
    Crowd crowd = make_crowd(4, 0, 0, 1);
    GN_EACH (e, crowd.pool) *e = *BOX(0, 0, 8, 8);
    GnEntity *a, *b;
    gn_pairs_begin(crowd.pairs);
    assert_true(gn_pairs_next(crowd.pairs, &a, &b));
    gn_pool_kill(crowd.pool, b);
    *gn_pool_spawn(crowd.pool) = *BOX(100, 100, 8, 8);
    int count = 0;
    for (; gn_pairs_next(crowd.pairs, &a, &b); count++) assert_true(gn_entity_hits(a, b));
    assert_int_equal(count, 3);
}

TEST(a_pool_of_one_slot_and_an_empty_pool_have_no_pairs)
{
    Crowd crowd = make_crowd(1, 0, 0, 1);
    crowd.pool->entities[0] = *BOX(0, 0, 8, 8);
    for (int round = 0; round < 2; round++, gn_pool_clear(crowd.pool)) {
        GnEntity *a, *b;
        gn_pairs_begin(crowd.pairs);
        assert_false(gn_pairs_next(crowd.pairs, &a, &b));
    }
}

TEST(any_int32_fields_are_safe_and_a_step_is_never_past_its_limit)
{
    static const int32_t values[] = {INT32_MIN, INT32_MIN + 1, -9,       -1, 0, 1,
                                     9,         INT32_MAX - 1, INT32_MAX};
    uint64_t seed = 1;
    for (int round = 0; round < 50000; round++) {
        GnEntity pair[2] = {{0}};
        for (GnEntity *e = pair; e < pair + 2; e++) {
            int32_t *fields[] = {&e->x, &e->y, &e->w, &e->h, &e->vx, &e->vy};
            for (size_t i = 0; i < GN_COUNT(fields); i++)
                *fields[i] = values[test_random(&seed, 0, GN_COUNT(values) - 1)];
        }
        assert_int_equal(gn_entity_distance_squared(pair, pair + 1),
                         gn_entity_distance_squared(pair + 1, pair));
        int64_t x = pair->x;
        gn_entity_move(pair);
        assert_true(llabs(pair->x - x) <= GN_STEP_LIMIT);
        bool hit = gn_entity_hits(pair, pair + 1);
        assert_int_equal(gn_entity_resolve(pair, pair + 1) != GN_AXIS_NONE, hit);
        gn_entity_confine(pair, gn_entity_box(pair + 1));
        assert_true(pair->x >= pair[1].x && pair->y >= pair[1].y);
    }
}

TEST(the_broad_phase_is_exact_wherever_the_room_for_its_lists_runs_out)
{
    for (int32_t count = 40; count < 140; count++)
        assert_equals_all_pairs(make_crowd(count, 0, 20, 1000));
}

TEST(a_search_of_the_index_drops_what_the_last_one_left)
{
    static uint8_t memory[1 << 12];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnPool *pool = gn_pool_make(&arena, (GnPoolDesc){3});
    GnBoxIndex *index = gn_box_index_make(&arena, pool);
    for (int32_t x = 0; x < 30; x += 10) *gn_pool_spawn(pool) = *BOX(x, 0, 10, 10);
    gn_box_index_build(index);
    gn_box_index_search(index, (GnRect){0, 0, 20, 1}, 0);
    assert_int_equal(gn_box_index_next(index), 0);
    gn_box_index_search(index, (GnRect){20, 0, 1, 1}, 0);
    assert_int_equal(gn_box_index_next(index), 2);
    assert_int_equal(gn_box_index_next(index), -1);
}
