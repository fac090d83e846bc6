/* Schedules, and shrinking. */
#include "capture/explore/explore.h"
#include "capture/explore/schedule.h"
#include "capture/explore/shrink.h"
#include "capture/rules/rules.h"
#include "gnista/keys.h"
#include "gnista/system.h"
#include "support/process.h"
#include "tests/support/inline_host.h"
#include "tests/support/test.h"

#define NO_DEADLINE 1e30

/* It fails on a B that follows an A, and in another way on a C. */
static void listen(void)
{
    for (bool armed = false;; gn_system_sleep(1)) {
        for (int64_t event; (event = gn_syscall(GN_CALL_KEY_POLL, 0, 0, 0, 0, 0)) >= 0;) {
            armed |= event / 2 == GN_KEY_A;
            GN_EXPECT(!armed || event / 2 != GN_KEY_B);
            GN_EXPECT(armed || event / 2 != GN_KEY_C);
        }
        gn_system_fill(gn_system_window(), 1);
        gn_system_fill((GnRect){0, 0, 1, 1}, 2);
    }
}

static GnCallMap call_map_of(const GnRunSpec *spec)
{
    GnCallMap calls;
    GnRunResult result = gn_call_map_make(spec, &calls);
    assert_int_equal(result.status, GN_STATUS_OK);
    gn_run_result_free(&result);
    return calls;
}

TEST(a_call_map_counts_each_frames_calls)
{
    GnCallMap calls = call_map_of(inline_spec(listen, "clock 50\nframes 3\nat frame 2 key z tap"));
    assert_int_equal(calls.frames, 3);
    assert_int_equal(calls.ticks, 2);
    GnBuffer text = {0};
    for (size_t i = 0; i < calls.spots.count; i++) {
        const GnSpot *spot = &calls.spots.items[i];
        if (spot->frame == 2)
            gn_buffer_format(&text, "%s %d,", gn_call_name(spot->call), spot->count);
    }
    assert_string_equal(gn_buffer_text(&text), "win_info 1,fill 2,key_poll 3,sleep 1,");
    gn_buffer_free(&text);
    free(calls.spots.items);
}

/* The text of all the schedules, each of which must read back as itself. */
static GnBuffer write_schedules(const char *scenario, bool window_is_fixed)
{
    const GnRunSpec *spec = inline_spec(listen, scenario);
    GnCallMap calls = call_map_of(spec);
    calls.window_is_fixed = window_is_fixed;
    GnBuffer all = {0};
    for (uint64_t seed = 0; seed < 300; seed++) {
        GnPlan trial = gn_schedule_make(spec->plan, &calls, seed);
        GnScenario read;
        GnBuffer text = {0}, again = {0};
        GnError err;
        gn_scenario_format(spec->scenario, &trial, &spec->scenario->paths, &text);
        if (!gn_scenario_parse("t.scn", gn_buffer_bytes(&text), &read, &err))
            fail_msg("%s", err.message);
        gn_scenario_format(&read, &read.plan, &read.paths, &again);
        assert_string_equal(text.data, again.data);
        assert_int_equal(trial.events.count - gn_trial_added_count(&trial),
                         spec->plan->events.count);
        gn_buffer_add(&all, text.data, text.size);
        gn_buffer_free(&text);
        gn_buffer_free(&again);
        gn_scenario_free(&read);
        gn_plan_free(&trial);
    }
    free(calls.spots.items);
    return all;
}

TEST(schedules_hold_every_kind_of_move)
{
    GnBuffer text = write_schedules("frames 30\nat frame 3 key z tap", false);
    const char *const moves[] = {"before fill 2 gap", "before win_info resize", "resize 1024 376",
                                 "resize 512 751",    "resize 1024 768",        "load 7",
                                 "key z down",        "key right up",           "at tick"};
    for (size_t i = 0; i < GN_COUNT(moves); i++)
        assert_non_null(strstr(gn_buffer_text(&text), moves[i]));
    gn_buffer_free(&text);
}

TEST(many_schedules_release_a_key_during_a_gap)
{
    const GnRunSpec *spec = inline_spec(listen, "window 4 4\nframes 1000");
    GnCallMap calls = call_map_of(spec);
    int32_t count = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        GnPlan trial = gn_schedule_make(spec->plan, &calls, seed);
        bool found = false;
        for (size_t i = 1; i < trial.events.count; i++) {
            const GnEvent *gap = &trial.events.items[i - 1], *key = gap + 1;
            found |= gap->action.kind == GN_ACTION_GAP && key->action.kind == GN_ACTION_KEY_UP &&
                     key->line == gap->line + 1 && key->at == gap->at;
        }
        count += found;
        gn_plan_free(&trial);
    }
    assert_in_range(count, 20, 80);
    free(calls.spots.items);
}

TEST(schedules_keep_within_the_smallest_scenario)
{
    GnBuffer text = write_schedules("screen 1 1\nframes 1\nticks 1", false);
    gn_buffer_free(&text);
}

TEST(a_fixed_window_is_never_resized)
{
    GnBuffer text = write_schedules("frames 30", true);
    assert_null(strstr(gn_buffer_text(&text), "resize"));
    gn_buffer_free(&text);
}

static void check_shrinks(void (*program)(void), const char *scenario, double deadline,
                          const char *expected)
{
    const GnRunSpec *spec = inline_spec(program, scenario);
    GnPlan trial = gn_plan_copy(spec->plan);
    GnEnding ending = gn_trial_run(spec, &trial, NULL, NULL);
    gn_shrink(spec, deadline, &trial, &ending);
    GnBuffer text = {0};
    gn_scenario_format(spec->scenario, &trial, &spec->scenario->paths, &text);
    assert_string_equal(text.data, expected);
    gn_buffer_free(&text);
    gn_plan_free(&trial);
}

TEST(shrinking_keeps_to_one_fault)
{
    /* Without the A this fails too, over the C. */
    check_shrinks(
        listen,
        "window 4 4\nframes 500\nat frame 9 gap 7\nat frame 80 before fill 2 key a tap\n"
        "at frame 90 key c tap\nat frame 99 mark m\nat frame 300 key b tap\nat frame 400 load 1",
        NO_DEADLINE,
        "window 4 4\nframes 1\nrule   assertion on\n\n"
        "at frame 0 key a tap\nat frame 0 key b tap\n");
}

TEST(a_limit_in_ticks_shrinks_too)
{
    check_shrinks(
        listen, "window 4 4\nclock 900\nticks 500\nat tick 70 key c down", NO_DEADLINE,
        "window 4 4\nclock  900\nticks  1\nrule   assertion on\n\nat tick 0 key c down\n");
}

TEST(shrinking_stops_at_its_deadline)
{
    const char *scenario = "window 4 4\nframes 50\n\nat frame 7 key c down\n";
    check_shrinks(listen, scenario, 0, scenario);
}

static void fail_after_a_long_frame(void)
{
    for (;; gn_system_sleep(1)) {
        int64_t start = gn_system_ticks();
        gn_system_fill(gn_system_window(), 1);
        GN_EXPECT(gn_system_ticks() - start < 3);
    }
}

TEST(gaps_that_add_up_become_one)
{
    check_shrinks(
        fail_after_a_long_frame,
        "window 4 4\nframes 9\nat frame 0 before win_info gap 1\n"
        "at frame 0 before fill gap 1\nat frame 0 before ticks 2 gap 1",
        NO_DEADLINE,
        "window 4 4\nframes 2\nrule   assertion on\n\nat frame 0 before win_info gap 3\n");
}

static bool leaks;

/* Takes memory for its first hundred frames, and leaves on a Q. */
static void warm_up(void)
{
    for (int32_t frame = 0; gn_syscall(GN_CALL_KEY_POLL, 0, 0, 0, 0, 0) != (int64_t)GN_KEY_Q * 2;
         frame++) {
        if (frame < 100) gn_system_arena(1000);
        if (leaks) gn_system_arena(100);
        gn_system_fill(gn_system_window(), 1);
        gn_system_sleep(1);
    }
}

TEST(warming_up_is_not_made_to_look_like_a_leak)
{
    const char *scenario = "screen 4 4\nticks 400\nat tick 0 key q up";
    GnExploreSpec spec = {inline_spec(warm_up, scenario), NULL, test_scratch("out"),
                          .seed_count = 60, .job_count = 1};
    GnExploration result = gn_explore(&spec);
    assert_int_equal(result.status, GN_STATUS_OK);
    assert_int_equal(result.seed_count, 60);
    gn_exploration_free(&result);

    leaks = true;
    result = gn_explore(&spec);
    assert_int_equal(result.examples.count, 1);
    const GnPlan *shrunk = &result.examples.items[0].trial;
    assert_in_range(shrunk->settings.tick_limit, 101, 399);
    leaks = false;
    assert_int_equal(gn_trial_run(spec.run, shrunk, NULL, NULL).kind, GN_ENDING_WELL);
    gn_exploration_free(&result);
}

TEST(a_short_scenario_is_run_on_to_tell_a_leak_from_warming_up)
{
    const char *scenarios[] = {"screen 4 4\nframes 5", "screen 4 4\nticks 5"};
    for (size_t i = 0; i < 2 * GN_COUNT(scenarios); i++) {
        leaks = i % 2;
        GnExploreSpec spec = {inline_spec(warm_up, scenarios[i / 2]), NULL, test_scratch("out"),
                              .seed_count = 1, .job_count = 1};
        GnExploration result = gn_explore(&spec);
        assert_int_equal(result.status, leaks ? GN_STATUS_DIFFERENT : GN_STATUS_OK);
        assert_string_equal(gn_buffer_text(&result.warnings), "");
        gn_exploration_free(&result);
    }
}

static void read_the_calendar_when_late(void)
{
    for (int64_t frame = 0;; frame++, gn_system_sleep(1))
        gn_system_fill(gn_system_window(), gn_system_ticks() > frame && gn_rules_clock_skew() > 0);
}

TEST(chance_that_needs_a_schedule_is_found_too)
{
    GnExploreSpec spec = {inline_spec(read_the_calendar_when_late, "screen 4 4\nframes 20"), NULL,
                          test_scratch("out"), .seed_count = 100, .job_count = 1};
    GnExploration result = gn_explore(&spec);
    assert_int_equal(result.examples.count, 1);
    assert_int_equal(result.examples.items[0].ending.rule, GN_RULE_NON_DETERMINISM);
    assert_int_equal(result.examples.items[0].trial.events.count, 1);
    gn_exploration_free(&result);
}

static int32_t *run_count; /* Shared by all runs. */

static void fail_in_fifth_run(void)
{
    int32_t count = ++*run_count;
    GN_EXPECT(count != 5);
    gn_system_fill(gn_system_window(), 1);
}

TEST(a_fault_that_does_not_come_back_says_so)
{
    run_count = gn_memory_shared(sizeof *run_count);
    GnExploreSpec spec = {inline_spec(fail_in_fifth_run, "screen 4 4\nframes 1"),
                          NULL,
                          test_scratch("out"),
                          .first_seed = 1,
                          .seed_count = 5,
                          .job_count = 1};
    GnExploration result = gn_explore(&spec);
    assert_int_equal(result.examples.count, 1);
    assert_contains(result.examples.items[0].ending.what.message, "did not happen again");
    gn_exploration_free(&result);
}

static void exit_with_the_first_key(void)
{
    for (;; gn_system_sleep(1)) {
        int64_t event = gn_syscall(GN_CALL_KEY_POLL, 0, 0, 0, 0, 0);
        if (event >= 0) gn_syscall(GN_CALL_EXIT, event, 0, 0, 0, 0);
        gn_system_fill(gn_system_window(), 1);
    }
}

static GnEnding ending_of(const char *scenario)
{
    const GnRunSpec *spec = inline_spec(exit_with_the_first_key, scenario);
    return gn_trial_run(spec, spec->plan, NULL, NULL);
}

TEST(a_crash_is_known_by_its_site_and_not_by_its_time)
{
    GnEnding early = ending_of("screen 4 4\nframes 50\nat frame 1 key a down");
    GnEnding late = ending_of("screen 4 4\nframes 50\nat frame 30 key a down");
    GnEnding other = ending_of("screen 4 4\nframes 50\nat frame 1 key b down");
    assert_int_equal(late.kind, GN_ENDING_CRASH);
    assert_int_equal(late.blame.frame, 30);
    assert_true(gn_is_same_fault(&early, &late));
    assert_false(gn_is_same_fault(&early, &other));
}
