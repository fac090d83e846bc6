/* Tunes as text, and the synthesiser that plays them. */
#include <math.h>
#include <stdio.h>

#include "core/sound/stored.h"
#include "tests/support/listen.h"
#include "tests/support/test.h"

#define SECOND GN_SOUND_RATE
#define PEAK 8191
#define AT_MS(ms) out[(ms)*SECOND / 1000]

static GnArena arena;
static GnError err;
static int16_t out[4 * SECOND][2];

static const GnSound *compile(const char *text)
{
    static _Alignas(16) uint8_t memory[1 << 20];
    arena = gn_arena_over(memory, sizeof memory);
    return gn_sound_compile(&arena, "t", text, &err);
}

static void play(const char *text, GnVoiceDesc desc)
{
    const GnSound *tune = compile(text);
    if (!tune) fail_msg("%s", err.message);
    assert_ptr_equal(gn_sound_open(gn_sound_bytes(tune)), tune);
    GnMixer *mixer = gn_mixer_make(&arena);
    gn_mixer_play(mixer, tune, desc);
    gn_mixer_render(mixer, *out, GN_COUNT(out));
}

static void assert_near(double value, double expected, double margin)
{
    if (fabs(value - expected) > margin)
        fail_msg("%g is not within %g of %g", value, margin, expected);
}

static void assert_same(const char *a, const char *b)
{
    require(compile(a));
    GnBytes first = gn_sound_bytes(compile(a));
    const GnSound *second = gn_sound_compile(&arena, "t", b, &err);
    require(second);
    assert_int_equal(first.size, gn_sound_bytes(second).size);
    assert_memory_equal(first.data, second, first.size);
}

TEST(every_note_is_in_equal_temperament)
{
    const char *names[] = {"c", "c#", "d", "eb", "e", "f", "f#", "g", "ab", "a", "bb", "b"};
    for (int key = 24; key < 108; key++) {
        char text[64];
        snprintf(text, sizeof text, "step 500 track sine %s%d", names[key % 12], key / 12 - 1);
        play(text, (GnVoiceDesc){0});
        double hz = 440 * pow(2, (key - 69) / 12.0);
        assert_near(1200 * log2(listen_pitch(AT_MS(20), 10000) / hz), 0, 0.2);
    }
    play("step 500 track square a4", (GnVoiceDesc){.pitch = -1200});
    assert_near(listen_pitch(AT_MS(20), 10000), 220, 0.1);
}

TEST(each_wave_has_the_overtones_of_its_fourier_series)
{
    const struct {
        const char *text;
        double levels[3];
    } waves[] = {{"track sine a3:9", {1, 0, 0}},
                 {"track square a3:9", {4 / M_PI, 0, 4 / M_PI / 3}},
                 {"track saw a3:9", {2 / M_PI, 1 / M_PI, 2 / M_PI / 3}},
                 {"track triangle a3:9", {8 / M_PI / M_PI, 0, 8 / M_PI / M_PI / 9}},
                 {"track square duty 25 a3:9", {0.600, 0.424, 0.200}}};
    for (size_t i = 0; i < GN_COUNT(waves); i++) {
        play(waves[i].text, (GnVoiceDesc){0});
        for (int n = 0; n < 3; n++)
            assert_near(listen_level(AT_MS(50), SECOND, 220 * (n + 1)) / PEAK, waves[i].levels[n],
                        0.01);
        assert_near(listen_level(AT_MS(50), SECOND, 0), 0, 10);
        assert_true(listen_peak(*out, SECOND) <= PEAK);
    }
}

TEST(overtones_do_not_fold_back_among_the_notes)
{
    /* The 11th overtone of a6 would fold to 2,690 Hz, with 1/11 of the note's level. */
    play("track square a6:9", (GnVoiceDesc){0});
    assert_true(listen_level(AT_MS(50), SECOND, 22050 - 11 * 1760) <
                listen_level(AT_MS(50), SECOND, 1760) / 300);
}

TEST(noise_is_brighter_on_higher_notes)
{
    play("step 1000 track noise c2 c6", (GnVoiceDesc){0});
    assert_near(listen_pitch(AT_MS(0), SECOND), 65.4 * 16 / 4, 40);
    assert_near(listen_pitch(AT_MS(1000), SECOND), 1046.5 * 16 / 4, 200);
}

TEST(the_envelope_rises_falls_holds_and_dies_away)
{
    play("step 1000 track sine volume 50 attack 200 decay 400 sustain 25 release 500 a6",
         (GnVoiceDesc){0});
    const int32_t levels[][2] = {{100, 500}, {200, 1000}, {400, 625},
                                 {800, 250}, {1250, 125}, {1520, 0}};
    for (size_t i = 0; i < GN_COUNT(levels); i++)
        assert_near(listen_peak(AT_MS(levels[i][0]), 26) * 2000.0 / PEAK, levels[i][1], 25);
    play("step 1000 track sine decay 100 pan 100 a6", (GnVoiceDesc){0});
    assert_int_equal(listen_peak(&out[0][0], SECOND), 0);
    assert_true(listen_peak(&out[0][1], SECOND) > 7500);
    assert_int_equal(listen_peak(&AT_MS(110)[1], SECOND), 0);
}

TEST(slides_and_vibrato_bend_the_pitch)
{
    play("step 1000 track sine a4>a6:2", (GnVoiceDesc){0});
    assert_near(listen_pitch(AT_MS(990), 441), 880, 4);
    play("step 1000 track sine vibrato 100 a6", (GnVoiceDesc){0});
    assert_near(listen_pitch(AT_MS(38), 160), 1760 * 1.059, 4); /* A quarter of a turn, at 6 Hz. */
    assert_near(listen_pitch(AT_MS(121), 160), 1760 / 1.059, 4);
}

TEST(a_loop_keeps_time_and_a_shorter_track_waits)
{
    assert_int_equal(gn_sound_frames(compile("tempo 90 track saw c4:6")), SECOND);
    play("step 7 track sine a6:3 track saw .:10", (GnVoiceDesc){.loops = true});
    for (int turn = 0; turn < 57; turn++) {
        assert_true(listen_peak(AT_MS(70 * turn + 10), 100) > 8000);
        assert_int_equal(listen_peak(AT_MS(70 * turn + 40), 660), 0);
    }
}

TEST(two_equal_notes_are_heard_as_two)
{
    play("step 100 track sine a7 a7", (GnVoiceDesc){0});
    int32_t quietest = PEAK;
    for (size_t i = 2100; i < 2400; i++) quietest = gn_min(quietest, listen_peak(out[i], 7));
    assert_true(quietest < PEAK / 10);
}

TEST(spellings_of_one_tune)
{
    assert_same("track saw c4 - - . - e4", "tempo 120\r\nTRACK Saw # c5 (\rC4:3|.:2\tE4 # end");
    assert_same("track saw (c4(d4 -)*2)*2 f#4", "track saw c4 d4:2 d4:2 c4 d4:2 d4:2 gb4");
    assert_same("track saw c4 step 125", "track saw volume 100 c4>c4");
}

TEST(a_mistake_is_named_with_its_place)
{
    const char *cases[][2] = {
        {"", "t:1:1: there are no notes"},
        {"c4", "t:1:1: a tune starts with tempo, step or track, not 'c4'"},
        {"track flute", "t:1:7: track takes square, triangle, saw, sine or noise, not 'flute'"},
        {"# å\r\ntrack saw\n  h4", "t:3:3: expected a note from c0 to b8"},
        {"track saw c9", "not 'c9'"},
        {"track saw c4>", "not 'c4>'"},
        {"track saw c4:0", "t:1:11: a length takes a whole number from 1 to 1000000, not 'c4:0'"},
        {"track saw volume 101", "t:1:18: volume takes a whole number from 0 to 100, not '101'"},
        {"track saw pan 99999999999999999999", "pan takes a whole number from -100 to 100"},
        {"track saw decay", "decay takes a whole number from 0 to 10000, but the text ends"},
        {"track saw c4 decay 5", "t:1:14: decay holds for a whole track"},
        {"track saw - c4", "t:1:11: - holds the note before it"},
        {"track saw (c4 track saw", "t:1:11: this bracket is never closed"},
        {"track saw c4)*2", "t:1:13: this bracket was never opened"},
        {"track saw (c4)", "a repeat ends with its count"},
        {"tempo 100 step 50", "t:1:11: a tune has one `tempo` or one `step`"}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        assert_null(compile(cases[i][0]));
        assert_contains(err.message, cases[i][1]);
        assert_int_equal(arena.used, 0);
    }
}

TEST(limits_hold_at_their_edges)
{
#define FOUR_TRACKS "track saw c4 track saw c4 track saw c4 track saw c4 "
    const char *cases[][3] = {
        {"track saw (c4)*65535", "track saw (c4)*65535 .", "65535 notes"},
        {"track saw c4:1000000", "track saw c4:1000000 -", "1000000 steps"},
        {"track saw ((c4)*255)*257", "track saw (((c4)*65535)*65535)*65535", "65535 notes"},
        {FOUR_TRACKS FOUR_TRACKS, FOUR_TRACKS FOUR_TRACKS "track saw", "8 tracks"},
        {"track saw ((((((((c4)*1)*1)*1)*1)*1)*1)*1)*1", "track saw (((((((((", "8 deep"}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        assert_non_null(compile(cases[i][0]));
        assert_null(compile(cases[i][1]));
        assert_contains(err.message, cases[i][2]);
    }
}
