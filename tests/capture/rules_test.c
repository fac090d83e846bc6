/* Each rule's edges: what it must blame, and the correct programs that come close. */
#include "capture/rules/rules.h"
#include "gnista/format.h"
#include "gnista/input.h"
#include "gnista/loop.h"
#include "gnista/system.h"
#include "tests/support/inline_host.h"
#include "tests/support/test.h"

/* What the test's programs vary by. They inherit it through fork. */
static int64_t knob;

static int64_t call(GnCall number, int64_t a)
{
    return gn_syscall(number, a, 0, 0, 0, 0);
}

static GnRunResult run(void (*program)(void), int64_t setting, const char *scenario)
{
    knob = setting;
    GnRunResult result = gn_run_with_rules(inline_spec(program, scenario), NULL, NULL);
    gn_run_result_free(&result);
    return result;
}

static void passes(void (*program)(void), int64_t setting, const char *scenario)
{
    GnRunResult result = run(program, setting, scenario);
    if (result.status != GN_STATUS_OK) fail_msg("%s", result.why.message);
}

static GnBlame breaks(void (*program)(void), int64_t setting, const char *scenario,
                      const char *words)
{
    GnRunResult result = run(program, setting, scenario);
    assert_contains(result.why.message, words);
    assert_int_equal(result.status, GN_STATUS_DIFFERENT);
    return result.ending.blame;
}

/* Overrun. */

#define OVERRUN "frames 2\nrule overrun on\n"

static void blit_at_offset(void)
{
    call(GN_CALL_ALLOC, 64);
    const uint8_t *pixels = (const uint8_t *)call(GN_CALL_ALLOC, 64);
    call(GN_CALL_ALLOC, 64);
    gn_system_blit((const uint32_t *)(pixels + knob), (GnRect){0, 0, 4, 4});
}

TEST(a_blit_is_held_to_its_allocation_to_the_byte)
{
    passes(blit_at_offset, 0, OVERRUN);
    passes(blit_at_offset, 4, "frames 2");
    breaks(blit_at_offset, 1, OVERRUN, "byte 1 past the end of allocation 2 (64 bytes");
    breaks(blit_at_offset, 6400, OVERRUN, "byte 6400 past the end of allocation 2");
    breaks(blit_at_offset, -4, OVERRUN, "byte 4 before allocation 2");
}

TEST(rows_that_the_window_cuts_off_are_not_read)
{
    passes(blit_at_offset, 16, OVERRUN "window 4 3");
}

static void write_in_front(void)
{
    uint8_t *block = (uint8_t *)call(GN_CALL_ALLOC, 100);
    block[-3] = 0;
    if (knob == 1) call(GN_CALL_DEALLOC, (int64_t)block);
    if (knob == 2) gn_system_fill((GnRect){0, 0, 1, 1}, 0);
    call(GN_CALL_SLEEP, 7);
}

TEST(a_write_in_front_shows_at_the_end_a_dealloc_or_a_frame)
{
    const char *words = "byte 3 before allocation 1 (104 bytes";
    assert_int_equal(breaks(write_in_front, 0, OVERRUN, words).tick, 7);
    assert_int_equal(breaks(write_in_front, 1, OVERRUN, words).tick, 0);
    assert_int_equal(breaks(write_in_front, 2, OVERRUN, words).tick, 0);
}

static void blit_after_dealloc(void)
{
    int64_t block = call(GN_CALL_ALLOC, 64);
    call(GN_CALL_DEALLOC, block);
    call(GN_CALL_ALLOC, 64);
    gn_system_blit((const uint32_t *)block, (GnRect){0, 0, 1, 1});
}

TEST(a_freed_allocation_stays_forbidden)
{
    breaks(blit_after_dealloc, 0, OVERRUN, "in the freed allocation 1");
}

/* Paints a digest of every answer that the heap gives, apart from the addresses. */
static void churn(void)
{
    static uint8_t *blocks[64];
    uint64_t seed = 1;
    uint32_t digest = 0;
    for (int32_t i = 0; i < 3000; i++) {
        uint8_t **block = &blocks[test_random(&seed, 0, GN_COUNT(blocks) - 1)];
        int64_t size = test_random(&seed, 1, 1 << 20);
        if (*block) digest = digest * 31 + (uint32_t)call(GN_CALL_DEALLOC, (int64_t)*block + 8);
        digest = digest * 31 + (uint32_t)call(GN_CALL_DEALLOC, (int64_t)*block);
        digest = digest * 31 + (uint32_t)call(GN_CALL_DEALLOC, (int64_t)*block);
        *block = (uint8_t *)call(GN_CALL_ALLOC, size);
        digest = digest * 31 + (*block != NULL);
        if (!*block) continue;
        GN_EXPECT((uintptr_t)*block % 8 == 0 && (*block)[0] == 0 && (*block)[size - 1] == 0);
        (*block)[0] = (*block)[size - 1] = 1;
    }
    gn_system_fill((GnRect){0, 0, 1, 1}, digest);
}

static bool keep_hash(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    *(uint64_t *)user = frame->hash;
    return true;
}

TEST(guards_change_nothing_else_about_the_heap)
{
    const char *scenarios[] = {"frames 2\n", OVERRUN, "system 0.2\nframes 2\n",
                               ("system 0.2\n" OVERRUN)};
    uint64_t hashes[GN_COUNT(scenarios)];
    for (size_t i = 0; i < GN_COUNT(scenarios); i++) {
        GnRunResult result =
            gn_run_with_rules(inline_spec(churn, scenarios[i]), NULL,
                              &(GnListener){.user = &hashes[i], .frame = keep_hash});
        assert_string_equal(result.why.message, "");
        assert_null(strstr(gn_buffer_text(&result.warnings), "overrun"));
        gn_run_result_free(&result);
    }
    assert_true(hashes[0] == hashes[1] && hashes[2] == hashes[3] && hashes[0] != hashes[2]);
}

static void allocate_many(void)
{
    for (int32_t i = 0; i < 17000; i++) *(uint8_t *)call(GN_CALL_ALLOC, 8) = 1;
}

TEST(allocations_past_the_limit_work_and_are_warned_of)
{
    GnRunResult result = gn_run_with_rules(inline_spec(allocate_many, OVERRUN), NULL, NULL);
    assert_int_equal(result.status, GN_STATUS_OK);
    assert_string_equal(gn_buffer_text(&result.warnings),
                        "rule overrun has no room to guard every allocation\n");
    gn_run_result_free(&result);
}

/* Tear. */

#define TEAR "window 8 8\nframes 6\nrule tear on\n"

/* Each frame paints one box three times; the knob's digits add to the frame's number for each. */
static void paint_thrice(void)
{
    for (uint32_t frame = 1;; frame++, call(GN_CALL_SLEEP, 1)) {
        for (int64_t place = 100; place > 0; place /= 10)
            gn_system_fill((GnRect){2, 3, 4, 2}, frame + (uint32_t)(knob / place % 10));
    }
}

TEST(a_partial_frame_may_show_either_neighbour)
{
    passes(paint_thrice, 11, TEAR "at frame 3 before fill 2 gap 1\nat frame 3 before fill 3 gap 1");
}

TEST(a_colour_that_neither_neighbour_has_is_a_tear)
{
    GnBlame blame = breaks(
        paint_thrice, 51, TEAR "at frame 3 before fill 2 gap 1\nat frame 3 before fill 3 gap 1",
        "frame 3, tick 5: tear: frame 3.2 shows #000009 at 2,3, where frame 2 has #000004 and "
        "frame 3 has #000005 (torn pixels: 8, within 4x2 at 2,3)");
    assert_int_equal(blame.part, 2);
    breaks(paint_thrice, 511, TEAR "at frame 3 before fill 2 gap 1\nat frame 3 before fill 3 gap 1",
           "frame 3.1 shows");
}

TEST(a_tear_needs_a_picture_on_both_sides)
{
    passes(paint_thrice, 511, TEAR "at frame 0 before fill 2 gap 1");
    passes(paint_thrice, 511, TEAR "at frame 3 before fill 2 resize 8 8");
    passes(paint_thrice, 511, TEAR "at frame 2 resize 8 8\nat frame 3 before fill 2 gap 1");
    breaks(paint_thrice, 511, TEAR "at frame 1 resize 7 7\nat frame 3 before fill 2 gap 1", "3.1");
}

/* Stale window. */

#define STALE "window 8 8\nframes 20\nrule stale-window on\n"

/* Repaints when the size changes, that many frames late. */
static void repaint_late(void)
{
    GnRect known = {0};
    for (int64_t due = -1;; due--, call(GN_CALL_SLEEP, 1)) {
        GnRect window = gn_system_window();
        if (window.w != known.w || window.h != known.h) due = knob;
        known = window;
        gn_system_fill(due == 0 ? window : (GnRect){0, 0, 1, 1}, 1);
    }
}

TEST(a_program_has_five_frames_to_repaint)
{
    passes(repaint_late, 4, STALE "at frame 10 resize 9 7");
    breaks(repaint_late, 5, STALE "at frame 10 resize 9 7",
           "frame 14, tick 14: stale-window: 5 frames after the resize to 9x7 at frame 10, pixel "
           "1,0 has still not been drawn (stale pixels: 62, within 9x7 at 0,0)\nRepaint");
}

TEST(a_reflow_that_ends_at_the_known_size_is_nobodys_fault)
{
    passes(repaint_late, 0, STALE "at frame 5 resize 8 8");
    passes(repaint_late, 0, STALE "at frame 5 resize 9 9\nat frame 5 resize 8 8");
    passes(repaint_late, 0, STALE "at frame 5 before fill resize 9 9\nat frame 6 resize 8 8");
    passes(repaint_late, 0, STALE "at frame 5 resize 9 9\nat frame 6 resize 9 9");
}

static void blit_with_a_hole(void)
{
    static const uint32_t pixels[] = {1, 1, 0, 1};
    for (;; call(GN_CALL_SLEEP, 1)) gn_system_blit(pixels, (GnRect){0, 0, 2, 2});
}

TEST(a_hole_draws_nothing)
{
    breaks(blit_with_a_hole, 0, STALE "at frame 2 resize 2 2",
           "(stale pixels: 1, within 1x1 at 0,1)");
    passes(blit_with_a_hole, 0, STALE "at frame 2 resize 2 1");
}

static void draw_once(void)
{
    gn_system_fill(gn_system_window(), 1);
    for (;;) call(GN_CALL_SLEEP, 1);
}

TEST(an_idle_program_must_notice_too)
{
    breaks(draw_once, 0, "ticks 200\nrule stale-window on\nat tick 9 resize 9 9",
           "tick 159: stale-window: 150 waits after");
}

static void never_ask(void)
{
    gn_system_fill(gn_system_window_max(), 1);
    for (;; call(GN_CALL_SLEEP, 1)) gn_system_fill((GnRect){0, 0, 1, 1}, 2);
}

TEST(a_program_that_never_asks_could_not_have_seen_the_same_size_either)
{
    passes(never_ask, 0, STALE "at frame 5 resize 8 8");
    breaks(never_ask, 0, STALE "at frame 5 resize 8 7", "has not called win_info");
}

static void paint_row_by_row(void)
{
    for (;; call(GN_CALL_SLEEP, 1)) {
        GnRect window = gn_system_window();
        for (int32_t y = 0; y < window.h; y++, gn_system_ticks())
            gn_system_fill((GnRect){0, y, window.w, 1}, 1);
    }
}

TEST(frames_that_gaps_cut_from_one_repaint_count_once)
{
    char scenario[512] = STALE "at frame 2 resize 9 9\n";
    for (int32_t frame = 3; frame < 9; frame++) {
        size_t used = strlen(scenario);
        gn_format(scenario + used, sizeof scenario - used, "at frame %d before ticks gap 1\n",
                  frame - 1);
    }
    passes(paint_row_by_row, 0, scenario);
}

/* Heap growth. */

static void end_frame(void)
{
    gn_system_fill((GnRect){0, 0, 1, 1}, 1);
    call(GN_CALL_SLEEP, 1);
}

static void leak_bytes(void)
{
    while (call(GN_CALL_ALLOC, knob) != 0) gn_system_present(&(uint32_t){1});
}

static void check_forecast(int64_t size, const char *system)
{
    char scenario[128];
    gn_format(scenario, sizeof scenario, "window 1 1\nsystem %s\nframes 9999999", system);
    int64_t ran_out = run(leak_bytes, size, scenario).frame;
    gn_format(scenario, sizeof scenario, "window 1 1\nsystem %s\nframes 1000\nrule heap-growth on",
              system);
    char words[64];
    gn_format(words, sizeof words, "runs out at frame %lld\n", (long long)ran_out);
    breaks(leak_bytes, size, scenario, words);
}

TEST(the_forecast_is_the_frame_at_which_the_heap_does_run_out)
{
    check_forecast(4000, "0.2");
    check_forecast(4000, "0.7");
    check_forecast(8, "0.7"); /* The table of blocks fills first. */
}

TEST(a_leak_that_uses_the_heap_up_is_named)
{
    breaks(leak_bytes, 1 << 19, "window 1 1\nframes 999\nrule heap-growth on",
           "runs out at frame 64\n");
}

static void warm_up(void)
{
    for (int64_t frame = 0;; frame++, end_frame()) {
        if (frame < knob) call(GN_CALL_ALLOC, 64);
    }
}

TEST(growth_that_stops_is_no_leak)
{
    passes(warm_up, 700, "window 1 1\nframes 1000\nrule heap-growth on");
    breaks(warm_up, 1000, "window 1 1\nframes 1000\nrule heap-growth on", "keeps growing");
}

/* Gathers memory, and gives all of it back every so many frames. */
static void hoard_and_free(void)
{
    static int64_t blocks[1000];
    for (;;) {
        for (int64_t i = 0; i < knob; i++, end_frame()) blocks[i] = call(GN_CALL_ALLOC, 64);
        for (int64_t i = 0; i < knob; i++) call(GN_CALL_DEALLOC, blocks[i]);
    }
}

TEST(memory_that_comes_back_is_no_leak)
{
    for (int64_t period = 1; period < 400; period += 37)
        passes(hoard_and_free, period, "window 1 1\nframes 1000\nrule heap-growth on");
}

static void borrow_ever_more(void)
{
    for (int64_t size = 8;; size += 8, end_frame()) {
        int64_t block = call(GN_CALL_ALLOC, size);
        end_frame();
        call(GN_CALL_DEALLOC, block);
    }
}

TEST(rising_peaks_over_a_level_floor_are_no_leak)
{
    passes(borrow_ever_more, 0, "window 1 1\nframes 1000\nrule heap-growth on");
}

static void leak_seldom(void)
{
    for (int64_t frame = 0;; frame++, end_frame()) {
        if (frame % knob == 0) call(GN_CALL_ALLOC, 64);
    }
}

TEST(a_slow_leak_shows_in_a_long_run)
{
    passes(leak_seldom, 500, "window 1 1\nframes 1000\nrule heap-growth on");
    breaks(leak_seldom, 500, "window 1 1\nframes 5000\nrule heap-growth on", "keeps growing");
}

/* Lurch. */

#define LURCH "window 8 8\nticks 60\nrule lurch on\n"

/* It draws only when its animation, which follows the clock, moves on. */
static void step_evenly(void)
{
    GnInput input = {0};
    int64_t x = 0, shown = -1;
    for (GnLoop loop = gn_loop_start(2);; gn_loop_wait(&loop)) {
        gn_input_poll(&input);
        gn_input_poll_mouse(&input);
        x += gn_input_axis_x(&input) + gn_system_window().w + input.mouse.x + input.mouse.wheel;
        GN_DECLARE("x", x + (knob ? loop.ticks : 0));
        if (loop.ticks / 5 != shown) gn_system_fill((GnRect){0, 0, 1, 1}, 1);
        shown = loop.ticks / 5;
    }
}

#define INPUT                                                                                     \
    "at tick 3 gap 9\nat tick 8 key right down\nat frame 3 key right up\nat tick 20 resize 5 5\n" \
    "at tick 22 mouse 3 3\nat tick 30 wheel 2\nat frame 6 before key_poll key left tap\n"

TEST(input_reaches_the_calm_run_at_the_same_step)
{
    passes(step_evenly, 0, LURCH INPUT "at tick 25 load 3");
    passes(step_evenly, 0, LURCH INPUT "system 0.2\nload 3");
}

TEST(state_that_follows_the_clock_lurches_even_after_input)
{
    breaks(step_evenly, 1, LURCH "at tick 2 key right tap\nat tick 10 gap 3",
           "tick 13: lurch: 'x' is 62, but 59 with the same input and no gaps");
    breaks(step_evenly, 1, LURCH "load 1", "lurch");
    passes(step_evenly, 1, LURCH);
}

static void catch_up(void)
{
    for (int64_t steps = 0;; end_frame()) {
        for (int64_t now = gn_system_ticks(); steps <= now; steps++) GN_DECLARE("x", steps);
    }
}

TEST(catching_up_in_fixed_steps_is_a_lurch)
{
    breaks(catch_up, 0, LURCH "at frame 3 gap 2", "'x' takes an extra step");
}

/* Under load it polls more often than the calm run will. */
static void poll_once_a_tick_elapsed(void)
{
    for (int64_t presses = 0, last = 0;; end_frame()) {
        for (int64_t now = gn_system_ticks(); last <= now; last++)
            presses += call(GN_CALL_KEY_POLL, 0) >= 0;
        GN_DECLARE("presses", presses);
    }
}

TEST(input_that_cannot_be_lined_up_proves_nothing)
{
    passes(poll_once_a_tick_elapsed, 0, LURCH "load 2\nat frame 2 before key_poll 3 key a down");
}

/* Non-determinism. */

static void follow_calendar(void)
{
    bool is_later = gn_rules_clock_skew() > 0;
    for (int32_t frame = 0; frame < 4; frame++, end_frame()) {
        if (frame == 2 && is_later && knob == 0) gn_system_fill((GnRect){1, 1, 1, 1}, 1);
        if (frame == 2 && is_later && knob == 1) call(GN_CALL_SLEEP, 1);
        if (frame == 2 && is_later == (knob == 2) && knob >= 2) return;
    }
}

TEST(any_difference_in_the_second_manifest_counts)
{
    const char *words[] = {
        "frame 2 has other pixels when the same scenario runs again (within 1x1 at 1,1)",
        "frame 2 comes at another time", "frame 2 is missing", "frame 2 is new"};
    for (int64_t i = 0; i < 4; i++)
        breaks(follow_calendar, i, "frames 9\nrule non-determinism on", words[i]);
    passes(follow_calendar, 0, "frames 9");
    passes(step_evenly, 1, LURCH "rule non-determinism on");
}
