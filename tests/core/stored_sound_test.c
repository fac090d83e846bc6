/* The frozen samples of the three stored kinds of sound, and what damage does to them. */
#include <math.h>

#include "core/sound/stored.h"
#include "support/file.h"
#include "tests/support/listen.h"
#include "tests/support/test.h"

static _Alignas(16) uint8_t memory[1 << 16];
static int16_t out[GN_SOUND_RATE][2];

static GnBuffer read_sample(const char *path)
{
    GnBuffer file = {0};
    GnError err;
    if (!gn_file_read(path, 4096, &file, &err)) fail_msg("%s", err.message);
    return file;
}

static void play_sample(const char *path)
{
    GnBuffer file = read_sample(path);
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnMixer *mixer = gn_mixer_make(&arena);
    assert_int_not_equal(
        gn_mixer_play(mixer, gn_sound_open(gn_buffer_bytes(&file)), (GnVoiceDesc){0}), 0);
    gn_mixer_render(mixer, *out, GN_COUNT(out));
    gn_buffer_free(&file);
}

static void assert_sine(size_t side, size_t frames, double hz, double margin)
{
    /* The tones come from sox, whose first few samples ring. */
    for (size_t i = 60; i < frames; i++)
        assert_true(fabs(out[i][side] - 16384 * sin(2 * M_PI * hz * (double)i / GN_SOUND_RATE)) <
                    margin);
}

TEST(the_frozen_recordings_still_hold_their_tones)
{
    play_sample("tests/compat/sound/exact.sound");
    assert_sine(0, 160, 1000, 20);
    play_sample("tests/compat/sound/packed.sound");
    assert_sine(0, 900, 500, 100);
    assert_sine(1, 900, 2000, 300);
}

TEST(the_frozen_tune_compiles_to_the_frozen_bytes)
{
    GnBuffer text = read_sample("tests/compat/sound/all-words.tune");
    GnBuffer stored = read_sample("tests/compat/sound/tune.sound");
    GnArena arena = gn_arena_over(memory, sizeof memory);
    const GnSound *tune = gn_sound_compile(&arena, "", gn_buffer_text(&text), NULL);
    require(tune);
    assert_int_equal(gn_sound_bytes(tune).size, stored.size);
    assert_memory_equal(tune, stored.data, stored.size);
    gn_buffer_free(&text);
    gn_buffer_free(&stored);
}

TEST(a_sound_of_any_other_size_is_refused)
{
    const char *paths[] = {"tests/compat/sound/exact.sound", "tests/compat/sound/packed.sound",
                           "tests/compat/sound/tune.sound"};
    for (size_t i = 0; i < GN_COUNT(paths); i++) {
        GnBuffer file = read_sample(paths[i]);
        for (size_t size = 0; size <= file.size + 1; size++)
            assert_int_equal(gn_sound_open((GnBytes){(uint8_t *)file.data, size}) != NULL,
                             size == file.size);
        gn_buffer_free(&file);
    }
}
