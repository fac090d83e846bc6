/* The sound card, against moonshot's rules: block k is taken at tick k * 102400 / 22050. */
#include <stdio.h>

#include "tests/support/listen.h"
#include "tests/support/test.h"

static int16_t ramp[40000];

static int64_t queue_ramp(size_t first, size_t count)
{
    for (size_t i = 0; i < GN_COUNT(ramp); i++) ramp[i] = (int16_t)(i % 30000 + 1);
    return CALL(SOUND, (int64_t)(ramp + first), (int64_t)(count * sizeof *ramp));
}

TEST(with_no_card_every_form_fails)
{
    rig_start("ticks 100");
    assert_int_equal(queue_ramp(0, 8), -1);
    assert_int_equal(CALL(SOUND, 0, 0), -1);
    assert_int_equal(CALL(SOUND, 0, -1), -1);
    assert_int_equal(CALL(SOUND_FORMAT, 0), -1);
}

TEST(the_queue_takes_whole_frames_up_to_its_size)
{
    listen_start("ticks 100");
    assert_int_equal(CALL(SOUND, (int64_t)ramp, 7), 7);
    assert_int_equal(CALL(SOUND, 0, 5), 7);
    assert_int_equal(CALL(SOUND, (int64_t)ramp, -1), -1);
    assert_int_equal(CALL(SOUND_FORMAT, 3), -1);
    assert_int_equal(CALL(SOUND_FORMAT, -1), -1);
    assert_int_equal(CALL(SOUND, 0, 0), 7);
    assert_int_equal(CALL(SOUND_FORMAT, 2), 0);
    assert_int_equal(CALL(SOUND, 0, 0), 0);
    assert_int_equal(CALL(SOUND, (int64_t)ramp, 7), 4);
    assert_int_equal(CALL(SOUND, (int64_t)ramp, INT64_MAX), 65532);
    assert_int_equal(queue_ramp(0, 8), 0);
    assert_int_equal(CALL(SOUND, 0, -1), 65536);
    assert_int_equal(CALL(SOUND, 8, 8), -1);
    assert_int_equal(CALL(SOUND, 0, 0), 0);
}

TEST(blocks_are_taken_at_moonshots_ticks_however_late_the_clock)
{
    const int64_t starts[] = {0, 3, 2047, INT64_C(999999999999)};
    for (size_t s = 0; s < GN_COUNT(starts); s++) {
        char scenario[64];
        snprintf(scenario, sizeof scenario, "ticks 1000\nclock %lld", (long long)starts[s]);
        listen_start(scenario);
        assert_int_equal(queue_ramp(0, 32768), 65536);
        int64_t block = starts[s] * 22050 / 102400, queued = 65536;
        while (block * 102400 / 22050 <= starts[s]) block++;
        for (int64_t tick = starts[s] + 1; tick < starts[s] + 250; tick++) {
            CALL(SLEEP, 1);
            if (block * 102400 / 22050 == tick) queued -= 1024, block++;
            assert_int_equal(CALL(SOUND, 0, 0), queued);
        }
    }
}

TEST(a_block_is_padded_and_plays_after_the_one_now_playing)
{
    const Heard *heard = listen_start("ticks 100");
    const uint8_t bytes[] = {128, 255, 0};
    CALL(SOUND, (int64_t)bytes, sizeof bytes);
    CALL(SLEEP, 50);
    /* Taken at tick 4, as block 1 begins. */
    assert_int_equal(heard->block_count, 1);
    assert_int_equal(heard->frames, 3 * 1024);
    const int16_t expected[][2] = {{0, 0}, {32512, 32512}, {-32768, -32768}, {0, 0}};
    assert_memory_equal(heard->samples[2 * 1024], expected, sizeof expected);
}

TEST(samples_come_out_in_order_across_the_end_of_the_ring)
{
    for (int64_t channels = 1; channels <= 2; channels++) {
        const Heard *heard = listen_start("ticks 1000");
        CALL(SOUND_FORMAT, channels);
        queue_ramp(0, 30000);
        CALL(SLEEP, 40);
        assert_int_equal(queue_ramp(30000, 10000), 20000);
        CALL(SLEEP, 500);
        for (int64_t i = 0; i < 40000 / channels; i++) {
            assert_int_equal(heard->samples[2048 + i][0], ramp[i * channels]);
            assert_int_equal(heard->samples[2048 + i][1], ramp[i * channels + channels - 1]);
        }
    }
}

TEST(dropping_the_queue_silences_both_blocks_from_that_moment)
{
    const Heard *heard = listen_start("ticks 100");
    CALL(SOUND_FORMAT, 1);
    queue_ramp(0, 10000);
    CALL(SLEEP, 20);
    assert_int_equal(CALL(SOUND, 0, -1), 20000 - 4 * 2048);
    CALL(SLEEP, 50);
    assert_int_not_equal(heard->samples[4409][0], 0); /* 0.2 s is 4,410 frames. */
    for (size_t i = 4410; i < 20000; i++) assert_int_equal(heard->samples[i][0], 0);
}

TEST(the_card_plays_through_a_gap_and_its_last_two_blocks_at_the_end)
{
    const Heard *heard = listen_start("ticks 1000\nat tick 1 gap 30");
    CALL(SOUND_FORMAT, 1);
    queue_ramp(0, 30000);
    CALL(SLEEP, 1);
    assert_int_equal(CALL(SOUND, 0, 0), 60000 - 6 * 2048);
    CALL(EXIT, 0);
    assert_int_equal(heard->block_count, 6);
}

TEST(an_endless_sleep_costs_nothing)
{
    const Heard *heard = listen_start("frames 1");
    queue_ramp(0, 100);
    CALL(SLEEP, GN_COUNT_LIMIT);
    assert_int_equal(heard->block_count, 1);
}

TEST(spinning_on_the_queue_moves_the_clock)
{
    const Heard *heard = listen_start("ticks 100");
    queue_ramp(0, 100);
    int calls = 1;
    while (CALL(SOUND, 0, 0) > 0) calls++;
    assert_int_equal(calls, 4 * 256);
    assert_int_equal(heard->rig->log.size, 0);
}
