/* The machine's clock, frames and triggers, rule by rule as docs/machine.md states them. */
#include <stdio.h>

#include "tests/support/rig.h"
#include "tests/support/test.h"

static void present(void)
{
    static const uint32_t pixels[64];
    CALL(PRESENT, (int64_t)pixels);
}

static void fill(void)
{
    CALL(FILL, 0, 0, 1, 1, 0xFF);
}

/* Each frame as "name@tick", with its mark after a colon. */
static const char *timeline(const Rig *rig)
{
    static char text[512];
    int used = 0;
    text[0] = '\0';
    for (size_t i = 0; i < rig->frames.count; i++) {
        const GnFrame *frame = &rig->frames.items[i];
        used += snprintf(text + used, sizeof text - used, "%s%s@%lld%s%s", i ? " " : "",
                         gn_frame_name(frame).text, (long long)frame->tick,
                         frame->mark[0] ? ":" : "", frame->mark);
    }
    return text;
}

TEST(sleep_advances_the_clock_only_by_a_positive_amount)
{
    rig_start("frames 9\nclock 500");
    CALL(SLEEP, 0);
    CALL(SLEEP, -4);
    assert_int_equal(CALL(TICKS, 0), 500);
    CALL(SLEEP, 7);
    assert_int_equal(CALL(TICKS, 0), 507);
}

TEST(a_second_present_within_a_tick_waits_one)
{
    Rig *rig = rig_start("window 2 2\nframes 9");
    present(), present(), CALL(SLEEP, 2), present(), present();
    assert_string_equal(timeline(rig), "0@0 1@1 2@3 3@4");
}

TEST(the_256th_poll_advances_before_it_is_answered)
{
    rig_start("frames 9");
    for (int i = 0; i < 63; i++)
        CALL(TICKS, 0), CALL(KEY_POLL, 0), CALL(MOUSE_POLL, 0), CALL(WIN_INFO, 0);
    CALL(WIN_MAX, 0); /* No poll. */
    for (int i = 253; i <= 255; i++) assert_int_equal(CALL(TICKS, 0), 0);
    assert_int_equal(CALL(TICKS, 0), 1);
    for (int i = 1; i <= 255; i++) assert_int_equal(CALL(TICKS, 0), 1);
    assert_int_equal(CALL(TICKS, 0), 2);
}

TEST(a_drawing_call_starts_the_count_of_polls_afresh)
{
    rig_start("frames 9");
    for (int i = 0; i < 255; i++) CALL(TICKS, 0);
    fill();
    for (int i = 0; i < 255; i++) assert_int_equal(CALL(TICKS, 0), 0);
}

TEST(the_65536th_call_advances_and_warns_once)
{
    Rig *rig = rig_start("frames 9");
    for (int i = 0; i < 65535; i++) CALL(WIN_MAX, 0);
    assert_int_equal(rig->machine.now, 0);
    for (int i = 0; i < 65537; i++) CALL(WIN_MAX, 0);
    assert_int_equal(rig->machine.now, 2);
    assert_contains(rig->log.data, "never waits");
    assert_ptr_equal(strchr(rig->log.data, '\n'), rig->log.data + rig->log.size - 1);
}

TEST(load_lengthens_every_advance_but_a_gap)
{
    Rig *rig = rig_start("window 2 2\nframes 9\nload 3\nat frame 2 gap 10\nat frame 3 load 0");
    present(), present(), present(), present();
    assert_string_equal(timeline(rig), "0@0 1@4 2@14 3@15");
}

TEST(events_within_an_advance_fire_at_its_end_and_a_gap_adds_to_it)
{
    rig_start("frames 9\nat tick 3 gap 5\nat tick 12 key a down\nat tick 16 key b down");
    CALL(SLEEP, 10);
    assert_int_equal(CALL(TICKS, 0), 15);
    assert_int_equal(CALL(KEY_POLL, 0), 30 * 2);
    assert_int_equal(CALL(KEY_POLL, 0), -1);
}

TEST(pending_drawing_is_captured_before_a_wait_and_at_exit)
{
    Rig *rig = rig_start("frames 9");
    fill(), fill();
    assert_string_equal(timeline(rig), "");
    CALL(SLEEP, 5), CALL(SLEEP, 5), fill(), CALL(EXIT, 0);
    assert_string_equal(timeline(rig), "0@0 1@10");
    assert_int_equal(rig->machine.end, GN_END_EXIT);
}

TEST(a_gap_shows_a_partial_frame_and_ticks_then_captures_the_whole)
{
    Rig *rig = rig_start("frames 9\nat frame 0 before fill 2 gap 4\n"
                         "at frame 0 before fill 3 resize 9 9\nat frame 0 mark start");
    CALL(TICKS, 0), fill(), fill(), fill();
    assert_string_equal(timeline(rig), "0.1@0 0.2@4");
    CALL(TICKS, 0), fill(), CALL(TICKS, 0);
    assert_string_equal(timeline(rig), "0.1@0 0.2@4 0@4:start");
}

TEST(a_resize_wipes_the_window_and_is_no_frame)
{
    Rig *rig = rig_start("window 4 4\nframes 9\nat frame 1 resize 4 4");
    present();
    assert_string_equal(timeline(rig), "0@0");
    for (size_t i = 0; i < 16; i++) assert_int_equal(rig_window(rig).pixels[i], 0x101030);
}

TEST(events_that_are_due_together_fire_by_number_and_then_by_line)
{
    rig_start("frames 9\nat tick 5 key c down\nat tick 2 key b down\nat tick 2 key a down");
    CALL(SLEEP, 9);
    assert_int_equal(CALL(KEY_POLL, 0), 48 * 2);
    assert_int_equal(CALL(KEY_POLL, 0), 30 * 2);
    assert_int_equal(CALL(KEY_POLL, 0), 46 * 2);
}

TEST(before_counts_calls_from_the_previous_frame)
{
    rig_start("window 2 2\nframes 9\nat frame 1 before win_info 2 resize 3 1");
    CALL(WIN_INFO, 0), CALL(WIN_INFO, 0), present();
    assert_int_equal(CALL(WIN_INFO, 0), 2 * 65536 + 2);
    assert_int_equal(CALL(WIN_INFO, 0), 3 * 65536 + 1);
}

TEST(a_run_ends_at_whichever_limit_comes_first)
{
    Rig *rig = rig_start("window 2 2\nframes 2\nticks 50");
    present(), present(), present();
    assert_string_equal(timeline(rig), "0@0 1@1");
    assert_int_equal(rig->machine.end, GN_END_LIMIT);

    rig = rig_start("window 2 2\nframes 50\nticks 2\nclock 7");
    present(), present(), present();
    assert_string_equal(timeline(rig), "0@7 1@8");
    assert_int_equal(rig->machine.end, GN_END_LIMIT);
}

TEST(six_thousand_idle_advances_are_a_stall_unless_ticks_is_set)
{
    Rig *rig = rig_start("frames 1");
    for (int i = 0; i < 5999; i++) CALL(SLEEP, 1);
    assert_int_equal(rig->machine.end, GN_END_NONE);
    CALL(SLEEP, 1);
    assert_int_equal(rig->machine.end, GN_END_STALL);
    assert_contains(rig->machine.why.message, "`at tick`");

    rig = rig_start("ticks 9000");
    for (int i = 0; i < 8999; i++) CALL(SLEEP, 1);
    assert_int_equal(rig->machine.end, GN_END_NONE);
}

TEST(at_tick_counts_from_the_start_whatever_the_clock_reads)
{
    rig_start("frames 9\nclock 500\nat tick 3 key a down");
    CALL(SLEEP, 2);
    assert_int_equal(CALL(KEY_POLL, 0), -1);
    CALL(SLEEP, 1);
    assert_int_equal(CALL(KEY_POLL, 0), 30 * 2);
}

TEST(each_frames_partial_ones_are_numbered_from_1)
{
    Rig *rig =
        rig_start("frames 9\nat frame 0 before fill 2 gap 4\nat frame 1 before fill 2 gap 4");
    for (int i = 0; i < 2; i++) fill(), fill(), CALL(SLEEP, 1);
    assert_string_equal(timeline(rig), "0.1@0 0@4 1.1@5 1@9");
}
