/* The rules on sound: the streams that they must blame, and the programs that come close. */
#include <unistd.h>

#include "capture/rules/rules.h"
#include "gnista.h"
#include "tests/support/inline_host.h"
#include "tests/support/test.h"

#define JUDGED "ticks 400\nsound on\nrule dry-queue on\n"

/* The programs inherit these through fork. */
static int32_t write_bytes, wait_ticks;
static uint8_t level = 200;

static void write_sound(void)
{
    static uint8_t bytes[8192];
    memset(bytes, level, sizeof bytes);
    gn_syscall(GN_CALL_SOUND, (int64_t)bytes, write_bytes, 0, 0, 0);
}

static void write_at_intervals(void)
{
    for (;; gn_system_sleep(wait_ticks)) write_sound();
}

static void top_up(void)
{
    for (;; gn_system_sleep(2)) {
        if (gn_syscall(GN_CALL_SOUND, 0, 0, 0, 0, 0) == 0) write_sound();
    }
}

static void beep_for_keys(void)
{
    for (;; gn_system_sleep(1)) {
        if (gn_syscall(GN_CALL_KEY_POLL, 0, 0, 0, 0, 0) % 2 == 0) write_sound();
    }
}

static void write_by_chance(void)
{
    for (int i = 0;; i++, gn_system_sleep(2)) {
        level = i < 50 ? 200 : (uint8_t)(getpid() >> i % 3 * 8);
        write_sound();
    }
}

static void use_the_mixer(void)
{
    GnArena arena = gn_system_arena(1 << 16);
    GnMixer *mixer = gn_mixer_make(&arena);
    gn_mixer_music(mixer, gn_sound_compile(&arena, "", "track saw c4:99", NULL), 0);
    for (GnLoop loop = gn_loop_start(wait_ticks);; gn_loop_wait(&loop)) {
        gn_mixer_update(mixer, loop.ticks);
        gn_system_fill((GnRect){0, 0, 1, 1}, 0);
    }
}

/* What the rule says; nothing if the run passes. */
static const char *judge(void (*program)(void), int32_t bytes, int32_t ticks, const char *scenario)
{
    static GnRunResult result;
    write_bytes = bytes;
    wait_ticks = ticks;
    result = gn_run_with_rules(inline_spec(program, scenario), NULL, NULL);
    assert_int_equal(result.warnings.size, 0);
    gn_run_result_free(&result);
    return result.status == GN_STATUS_OK ? "" : result.why.message;
}

TEST(a_stream_that_supplies_too_little_is_blamed)
{
    assert_contains(judge(write_at_intervals, 400, 2, JUDGED),
                    "dry-queue: the sound queue ran dry");
    assert_contains(judge(write_at_intervals, 500, 10, JUDGED), "frames of silence");
    assert_string_equal(judge(write_at_intervals, 2048, 2, JUDGED), "");
}

TEST(load_is_no_lasting_excuse_and_a_gap_is_one_for_a_moment)
{
    assert_string_equal(judge(top_up, 1024, 0, JUDGED), "");
    assert_contains(judge(top_up, 1024, 0, JUDGED "load 4"), "1024 frames of silence");
    assert_contains(judge(top_up, 1024, 0, JUDGED "at tick 50 load 4"), "ran dry");
    assert_string_equal(judge(top_up, 1024, 0, JUDGED "at tick 50 gap 12\nat tick 200 gap 90"), "");
}

TEST(single_effects_and_silence_may_end)
{
    assert_string_equal(judge(write_at_intervals, 3000, 50, JUDGED), "");
    assert_string_equal(judge(beep_for_keys, 1500, 0,
                              JUDGED "at tick 10 key a tap\nat tick 22 key a tap\n"
                                     "at tick 34 key a tap\nat tick 46 key a tap\n"
                                     "at tick 58 key a tap\nat tick 70 key a tap"),
                        "");
    level = 128;
    assert_string_equal(judge(write_at_intervals, 400, 2, JUDGED), "");
    level = 200;
}

TEST(the_mixer_keeps_the_rule)
{
    for (int32_t ticks = 1; ticks < 40; ticks += 6) {
        assert_string_equal(judge(use_the_mixer, 0, ticks, JUDGED "at frame 5 load 7"), "");
        assert_string_equal(
            judge(use_the_mixer, 0, ticks, JUDGED "at frame 6 before sound 2 gap 15"), "");
    }
}

TEST(a_sound_that_changes_from_run_to_run_is_not_deterministic)
{
    const char *scenario = "ticks 200\nsound on\nrule non-determinism on";
    assert_contains(judge(write_by_chance, 441, 0, scenario), "the sound differs when the same");
    assert_string_equal(judge(write_at_intervals, 441, 2, scenario), "");
}
