/* Arenas. This file is a debug build of its own, so its allocations name their sites. */
#define GN_DEBUG
#include "gnista/arena.h"
#include "gnista/format.h"
#include "tests/support/test.h"

static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[1024];

static GnArena dirty_arena(size_t size)
{
    return gn_arena_over(memset(memory, 0xEE, sizeof memory), size);
}

static void *take(GnArena *arena, size_t size)
{
    return gn_arena_alloc_at(arena, 1, size, NULL);
}

TEST(memory_is_zeroed_and_aligned_whatever_the_block)
{
    GnArena arena = gn_arena_over(dirty_arena(0).base + 3, 100);
    assert_int_equal(arena.capacity, 80);
    assert_ptr_equal(take(&arena, 1), memory + 16);
    assert_ptr_equal(take(&arena, 3), memory + 32);
    assert_memory_equal(memory + 32, "\0\0\0", 3);
}

TEST(running_out_is_an_ordinary_result)
{
    GnArena arena = dirty_arena(64), none = gn_arena_over(NULL, 64);
    assert_null(take(&arena, 65));
    assert_null(take(&arena, SIZE_MAX));
    assert_null(gn_arena_alloc_at(&arena, SIZE_MAX / 2 + 2, 2, NULL));
    assert_null(gn_arena_scratch(&arena, SIZE_MAX));
    assert_null(take(&none, 0));
    assert_non_null(take(&arena, 64));
}

TEST(scratch_comes_from_the_far_end_and_leaves_no_hole)
{
    GnArena arena = dirty_arena(96);
    GnMark mark = gn_arena_mark(&arena);
    assert_ptr_equal(gn_arena_scratch(&arena, 40), memory + 48);
    assert_int_equal(memory[48 + 39], 0);
    assert_ptr_equal(take(&arena, 40), memory);
    assert_null(take(&arena, 1));
    gn_arena_drop_scratch(&arena, mark);
    assert_ptr_equal(take(&arena, 48), memory + 48);
}

TEST(a_rewind_gives_back_both_ends_and_keeps_the_peak)
{
    GnArena arena = dirty_arena(256);
    take(&arena, 16);
    GnMark mark = gn_arena_mark(&arena);
    take(&arena, 32);
    gn_arena_scratch(&arena, 64);
    gn_arena_rewind(&arena, mark);
    assert_int_equal(arena.peak, 112);
    assert_ptr_equal(take(&arena, 240), memory + 16);
}

TEST(a_nested_arena_fills_up_alone)
{
    GnArena arena = dirty_arena(512);
    assert_null(gn_arena_nest(&arena, 512));
    assert_int_equal(arena.used, 0);
    GnArena *inner = gn_arena_nest(&arena, 64);
    uint8_t *inside = take(inner, 64);
    assert_non_null(inside);
    assert_null(take(inner, 1));
    assert_ptr_equal(take(&arena, 1), inside + 64);
}

TEST(the_report_adds_up_each_call_site_that_still_holds_memory)
{
    GnArena arena = dirty_arena(1024);
    int line = __LINE__;
    for (int i = 0; i < 3; i++) gn_arena_new(&arena, int32_t, 5);
    GnMark mark = gn_arena_mark(&arena);
    gn_arena_alloc(&arena, 100);
    gn_arena_rewind(&arena, mark);
    char report[200], expected[200];
    gn_arena_report(&arena, report, sizeof report);
    gn_format(expected, sizeof expected,
              "192 of 1024 bytes in use, 336 at the peak\n        60 bytes in 3 from %s:%d\n",
              __FILE__, line + 1);
    assert_string_equal(report, expected);
    assert_int_equal(gn_arena_report(&arena, report, 8), 7);
}
