/* Recordings on their way into a pak: decoded, brought to the mixer's rate, and packed. */
#include <math.h>

#include "core/sound/stored.h"
#include "support/heap.h"
#include "tests/support/listen.h"
#include "tests/support/test.h"
#include "tools/pack/sound_encode.h"

static GnError err;

/* A WAV file of `frames` 8-bit frames, all of `value`. */
static GnBuffer wav(uint32_t rate, uint32_t channels, uint32_t frames, uint8_t value)
{
    uint32_t size = frames * channels;
    const uint32_t format[] = {16, 1 | channels << 16, rate, rate * channels, channels | 8 << 16};
    GnBuffer file = {0};
    gn_buffer_add(&file, "RIFF", 4);
    gn_buffer_add(&file, &(uint32_t){36 + size}, 4);
    gn_buffer_add(&file, "WAVEfmt ", 8);
    gn_buffer_add(&file, format, sizeof format);
    gn_buffer_add(&file, "data", 4);
    gn_buffer_add(&file, &size, 4);
    memset(gn_buffer_extend(&file, size), value, size);
    return file;
}

static bool decodes(GnBuffer file)
{
    GnAudio audio;
    bool ok = gn_audio_decode("a.wav", gn_buffer_bytes(&file), &audio, &err);
    if (ok) free(audio.samples);
    gn_buffer_free(&file);
    return ok;
}

static GnAudio stereo_tones(int32_t rate, size_t seconds, double left_hz, double right_hz)
{
    GnAudio audio = {gn_heap_alloc(2 * seconds * rate, sizeof(int16_t)), seconds * rate, 2, rate};
    for (size_t i = 0; i < audio.frames; i++) {
        double turn = 2 * M_PI * (double)i / rate;
        audio.samples[2 * i] = (int16_t)lround(20000 * sin(turn * left_hz));
        audio.samples[2 * i + 1] = (int16_t)lround(20000 * sin(turn * right_hz));
    }
    return audio;
}

TEST(two_equal_channels_become_one)
{
    GnBuffer file = wav(8000, 2, 5, 192);
    GnAudio audio;
    assert_true(gn_audio_decode("a.wav", gn_buffer_bytes(&file), &audio, &err));
    assert_int_equal(audio.channels, 1);
    assert_int_equal(audio.frames, 5);
    assert_int_equal(audio.samples[4], 16384);
    free(audio.samples);
    gn_buffer_free(&file);
}

TEST(limits_hold_at_their_edges)
{
    assert_true(decodes(wav(1000, 1, 600000, 0)));
    assert_false(decodes(wav(1000, 1, 600001, 0)));
    assert_contains(err.message, "a.wav: a recording can last 600 seconds");
    assert_true(decodes(wav(192000, 2, 9, 0)));
    assert_false(decodes(wav(192001, 2, 9, 0)));
    assert_false(decodes(wav(999, 2, 9, 0)));
    assert_contains(err.message, "its rate is 999 Hz");
    assert_false(decodes(wav(8000, 3, 9, 0)));
    assert_contains(err.message, "it has 3 channels");
    assert_false(decodes(wav(8000, 1, 0, 0)));
    assert_contains(err.message, "the recording is empty");
}

TEST(a_tone_at_any_rate_becomes_the_same_tone)
{
    const int32_t rates[] = {8000, 11025, 32000, 44100, 48000, 96000, 44056};
    GnAudio model = stereo_tones(GN_SOUND_RATE, 1, 440, 3000);
    for (size_t r = 0; r < GN_COUNT(rates); r++) {
        GnAudio audio = stereo_tones(rates[r], 1, 440, 3000);
        gn_audio_resample(&audio);
        assert_int_equal(audio.frames, GN_SOUND_RATE);
        for (size_t i = 200; i < 2 * audio.frames - 200; i++)
            assert_in_range(abs(audio.samples[i] - model.samples[i]), 0, 12);
        free(audio.samples);
    }
    free(model.samples);
}

TEST(what_is_too_high_is_dropped_and_not_folded_back)
{
    GnAudio audio = stereo_tones(48000, 1, 9000, 12000);
    gn_audio_resample(&audio);
    assert_true(listen_level(audio.samples, audio.frames, 9000) > 19800);
    assert_in_range(listen_peak(audio.samples + 201, audio.frames - 200), 0, 10);
    free(audio.samples);
}

/* The ratio of signal to noise in dB, over the second turn of a loop. */
static double fidelity(const GnAudio *audio, size_t *stored_size)
{
    GnBuffer stored = {0};
    gn_sound_encode(audio, &stored);
    *stored_size = stored.size;
    void *memory = gn_heap_alloc(gn_mixer_bytes(), 1);
    GnArena arena = gn_arena_over(memory, gn_mixer_bytes());
    GnMixer *mixer = gn_mixer_make(&arena);
    gn_mixer_music(mixer, gn_sound_open(gn_buffer_bytes(&stored)), 0);
    int16_t *out = gn_heap_alloc(2 * audio->frames, sizeof *out);
    gn_mixer_render(mixer, out, audio->frames);
    gn_mixer_render(mixer, out, audio->frames);
    double signal = 0, noise = 0;
    for (size_t i = 0; i < 2 * audio->frames; i++) {
        signal += pow(audio->samples[i], 2);
        noise += pow(audio->samples[i] - out[i], 2);
    }
    free(out);
    free(memory);
    gn_buffer_free(&stored);
    return 10 * log10(signal / fmax(noise, 1e-9));
}

TEST(a_short_recording_is_exact_and_a_long_one_is_small_and_close)
{
    size_t size;
    GnAudio audio = stereo_tones(GN_SOUND_RATE, 6, 220, 1500);
    audio.frames = (size_t)GN_EXACT_SOUND_SECONDS * GN_SOUND_RATE;
    assert_true(fidelity(&audio, &size) > 200);
    audio.frames++;
    assert_true(fidelity(&audio, &size) > 45);
    assert_true(size < audio.frames * 4 * 27 / 100);

    /* The worst case: nothing can be predicted, and every sample may be at full scale. */
    uint64_t seed = 3;
    for (size_t i = 0; i < 2 * audio.frames; i++)
        audio.samples[i] = (int16_t)test_random(&seed, INT16_MIN, INT16_MAX);
    assert_true(fidelity(&audio, &size) > 20);
    free(audio.samples);
}
