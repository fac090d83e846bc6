/* The mixer and its recordings, measured as a listener would: by pitch, level and length. */
#include <math.h>

#include "capture/host/route.h"
#include "gnista/loop.h"
#include "gnista/sound.h"
#include "tests/support/listen.h"
#include "tests/support/test.h"

#define SECOND GN_SOUND_RATE

static GnArena arena;
static int16_t out[2 * SECOND][2];

static GnMixer *fresh_mixer(void)
{
    static _Alignas(16) uint8_t memory[1 << 20];
    arena = gn_arena_over(memory, sizeof memory);
    return gn_mixer_make(&arena);
}

static const GnSound *tone(double hz, int32_t rate)
{
    static int16_t samples[48000];
    for (int32_t i = 0; i < rate; i++)
        samples[i] = (int16_t)lround(10000 * sin(2 * M_PI * hz * i / rate));
    return gn_sound_from_samples(&arena, samples, rate, 1, rate);
}

static const GnSound *steady(int16_t value)
{
    const int16_t samples[] = {value, value, value};
    return gn_sound_from_samples(&arena, samples, GN_COUNT(samples), 1, SECOND);
}

TEST(a_recording_at_its_own_pitch_comes_out_unchanged)
{
    GnMixer *mixer = fresh_mixer();
    static int16_t noise[1001][2];
    uint64_t seed = 1;
    for (size_t i = 0; i < 2002; i++)
        noise[i / 2][i % 2] = (int16_t)test_random(&seed, -32768, 32767);
    const GnSound *sound = gn_sound_from_samples(&arena, *noise, 1001, 2, SECOND);
    gn_mixer_play(mixer, sound, (GnVoiceDesc){0});
    gn_mixer_render(mixer, *out, 3000);
    assert_memory_equal(out, noise, sizeof noise);
    assert_int_equal(listen_peak(out[1001], 1999), 0);

    mixer = gn_mixer_make(&arena);
    gn_mixer_play(mixer, sound, (GnVoiceDesc){.loops = true});
    gn_mixer_render(mixer, *out, 4004);
    assert_memory_equal(out[3003], noise, sizeof noise);
}

TEST(pitch_and_rate_give_the_frequency_and_the_length)
{
    const int32_t rates[] = {8000, 22050, 48000}, pitches[] = {-1200, -50, 0, 700, 1900};
    for (size_t i = 0; i < GN_COUNT(rates) * GN_COUNT(pitches); i++) {
        GnMixer *mixer = fresh_mixer();
        int32_t pitch = pitches[i % GN_COUNT(pitches)];
        const GnSound *sound = tone(440, rates[i / GN_COUNT(pitches)]);
        assert_int_equal(gn_sound_frames(sound), SECOND);
        gn_mixer_play(mixer, sound, (GnVoiceDesc){.pitch = pitch});
        gn_mixer_render(mixer, *out, GN_COUNT(out));
        double ratio = pow(2, pitch / 1200.0);
        assert_true(fabs(1200 * log2(listen_pitch(*out, 5000) / (440 * ratio))) < 1);
        size_t end = GN_COUNT(out);
        while (out[end - 1][0] == 0) end--;
        assert_true(fabs((double)end * ratio / SECOND - 1) < 0.002);
    }
}

TEST(volume_and_pan_scale_each_side)
{
    const struct {
        GnVoiceDesc desc;
        int32_t master, left, right;
    } cases[] = {{{.volume = 50}, 100, 5000, 5000}, {{.volume = 999}, 100, 20000, 20000},
                 {{.pan = -100}, 100, 10000, 0},    {{.pan = 25}, 100, 7500, 10000},
                 {{.volume = 50}, 10, 500, 500},    {{.volume = -1}, 100, 0, 0}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        GnMixer *mixer = fresh_mixer();
        gn_mixer_set_volume(mixer, cases[i].master);
        gn_mixer_play(mixer, steady(10000), cases[i].desc);
        gn_mixer_render(mixer, *out, 1);
        assert_int_equal(out[0][0], cases[i].left);
        assert_int_equal(out[0][1], cases[i].right);
    }
}

TEST(fades_are_straight_lines)
{
    GnMixer *mixer = fresh_mixer();
    GnVoice voice =
        gn_mixer_play(mixer, steady(10000), (GnVoiceDesc){.loops = true, .fade_ms = 1000});
    gn_mixer_render(mixer, *out, SECOND);
    gn_mixer_stop(mixer, voice, 500);
    gn_mixer_render(mixer, out[SECOND], SECOND);
    for (int32_t i = 0; i < 2 * SECOND; i++) {
        double seconds = (double)i / SECOND, level = fmax(fmin(seconds, 3 - 2 * seconds), 0);
        assert_true(fabs(out[i][0] - 10000 * level) < 40);
    }
}

TEST(a_voice_glides_to_new_levels_and_a_stale_one_is_harmless)
{
    GnMixer *mixer = fresh_mixer();
    GnVoice old = gn_mixer_play(mixer, steady(1), (GnVoiceDesc){0});
    gn_mixer_render(mixer, *out, 64);
    GnVoice voice = gn_mixer_play(mixer, tone(440, SECOND), (GnVoiceDesc){.loops = true});
    gn_mixer_stop(mixer, old, 0);
    gn_mixer_set(mixer, voice, (GnVoiceLevels){50, 100, 1200}, 100);
    gn_mixer_render(mixer, *out, SECOND);
    assert_int_equal(listen_peak(&out[2300][0], 10000), 0);
    assert_in_range(listen_peak(&out[2300][1], 10000), 4990, 5000);
    assert_true(fabs(listen_pitch(&out[2300][1], 10000) - 880) < 0.1);
}

TEST(every_voice_adds_up_and_the_sum_saturates)
{
    const int16_t values[] = {100, 30000, -30000}, sums[] = {3200, 32767, -32768};
    for (size_t v = 0; v < GN_COUNT(values); v++) {
        GnMixer *mixer = fresh_mixer();
        const GnSound *sound = steady(values[v]);
        size_t used = arena.used;
        for (int i = 0; i < GN_MIXER_VOICES + 5; i++)
            assert_int_equal(gn_mixer_play(mixer, sound, (GnVoiceDesc){.loops = true}), i + 1);
        gn_mixer_render(mixer, *out, 100);
        assert_int_equal(out[99][1], sums[v]);
        assert_int_equal(arena.used, used);
    }
}

TEST(a_full_mixer_gives_up_its_oldest_effect_and_keeps_the_music)
{
    GnMixer *mixer = fresh_mixer();
    gn_mixer_music(mixer, steady(10000), 0);
    gn_mixer_play(mixer, steady(1000), (GnVoiceDesc){0});
    for (int i = 1; i < GN_MIXER_VOICES; i++) gn_mixer_play(mixer, steady(1), (GnVoiceDesc){0});
    gn_mixer_render(mixer, *out, 1);
    assert_int_equal(out[0][0], 10000 + GN_MIXER_VOICES - 1);
}

TEST(music_crosses_over_and_is_not_restarted)
{
    GnMixer *mixer = fresh_mixer();
    const GnSound *first = steady(1000), *second = steady(3000);
    GnVoice voice = gn_mixer_music(mixer, first, 0);
    assert_int_equal(gn_mixer_music(mixer, first, 0), voice);
    gn_mixer_music(mixer, second, 1000);
    gn_mixer_render(mixer, *out, SECOND);
    assert_in_range(out[SECOND / 2][0], 1990, 2010);
    assert_int_equal(out[SECOND - 1][0], 3000);
    gn_mixer_music(mixer, NULL, 0);
    gn_mixer_render(mixer, *out, 200);
    assert_int_equal(out[199][0], 0);
}

TEST(the_sound_does_not_depend_on_how_it_is_asked_for)
{
    uint64_t seed = 5;
    for (size_t half = 0; half < 2; half++) {
        GnMixer *mixer = fresh_mixer();
        gn_mixer_play(mixer, tone(300, 8000), (GnVoiceDesc){.pitch = 333, .fade_ms = 70});
        gn_mixer_music(mixer, gn_sound_compile(&arena, "", "track noise c4 . e4>c2", NULL), 20);
        for (int32_t done = 0, count; done < SECOND; done += count) {
            count = half ? gn_min((int32_t)test_random(&seed, 0, 200), SECOND - done) : SECOND;
            gn_mixer_render(mixer, out[half * SECOND + done], count);
        }
    }
    assert_memory_equal(out[0], out[SECOND], sizeof out / 2);
}

TEST(nothing_is_made_of_bad_numbers_and_null_is_silent)
{
    GnMixer *mixer = fresh_mixer();
    assert_null(gn_sound_from_samples(&arena, *out, 0, 1, SECOND));
    assert_null(gn_sound_from_samples(&arena, *out, 9, 3, SECOND));
    assert_null(gn_sound_from_samples(&arena, *out, 9, 1, 999));
    assert_null(gn_sound_from_samples(&arena, *out, 9, 1, 48001));
    assert_int_equal(gn_mixer_play(mixer, NULL, (GnVoiceDesc){0}), 0);
    assert_int_equal(gn_mixer_music(NULL, steady(1), 0), 0);
    gn_mixer_set(NULL, 1, (GnVoiceLevels){0}, 0);
    gn_mixer_update(NULL, 0);
    assert_int_equal(arena.used - gn_mixer_bytes(), 32);
}

static void play_frames(GnMixer *mixer, int32_t frame_ticks, int64_t ticks)
{
    for (GnLoop loop = gn_loop_start(frame_ticks); loop.ticks < ticks; gn_loop_wait(&loop))
        gn_mixer_update(mixer, loop.ticks);
}

TEST(the_card_is_never_left_dry_at_any_frame_rate)
{
    const int32_t frame_ticks[] = {1, 2, 3, 5, 11};
    for (size_t i = 0; i < 2 * GN_COUNT(frame_ticks); i++) {
        const Heard *heard = listen_start(i % 2 ? "ticks 2000\nload 1" : "ticks 2000");
        GnMixer *mixer = fresh_mixer();
        gn_mixer_music(mixer, steady(7), 0);
        play_frames(mixer, frame_ticks[i / 2], 1000);
        for (size_t n = 2048; n < 9 * SECOND; n++) assert_int_equal(heard->samples[n][1], 7);
    }
}

TEST(a_long_gap_adds_no_lasting_delay)
{
    listen_start("ticks 2000\nat tick 50 gap 500");
    GnMixer *mixer = fresh_mixer();
    play_frames(mixer, 2, 700);
    assert_in_range(CALL(SOUND, 0, 0) / 4, 600, 1024 + 3 * 221);
}

TEST(release_0_2_is_asked_once_and_is_silent)
{
    const Rig *rig = rig_start("ticks 200\nsystem 0.2");
    play_frames(fresh_mixer(), 2, 100);
    assert_int_equal(rig->machine.call_counts[GN_CALL_SOUND], 1);
    assert_int_equal(rig->machine.call_counts[GN_CALL_SOUND_FORMAT], 0);
}

static int64_t answer_as_0_5(void *machine, const GnCallArgs *call)
{
    return call->number == GN_CALL_SOUND_FORMAT ? -1 : gn_machine_call(machine, call);
}

TEST(a_release_with_no_choice_of_format_gets_8_bit_mono)
{
    const Heard *heard = listen_start("ticks 200");
    gn_syscall_route(answer_as_0_5, &heard->rig->machine);
    GnMixer *mixer = fresh_mixer();
    gn_mixer_play(mixer, tone(440, SECOND), (GnVoiceDesc){.pan = 100});
    play_frames(mixer, 2, 150);
    assert_true(fabs(listen_level(heard->samples[2048], SECOND, 440) - 5000) < 20);
    assert_int_equal(listen_peak(heard->samples[2048 + SECOND], 5000), 0);
    assert_true(CALL(SOUND, 0, 0) > 1500);
}
