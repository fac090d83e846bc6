/* sound.txt: its frozen sample, what differs between two of them, and damage. */
#include <stdio.h>

#include "capture/sound/hashes.h"
#include "support/file.h"
#include "tests/support/test.h"

#define A " 00000000000000aa 9\n"
#define B " 00000000000000bb 9\n"

static const char *compare(const char *expected, const char *actual)
{
    static char said[512];
    GnBuffer text = {0};
    bool agree = gn_sound_files_agree(expected, actual, &text);
    assert_int_equal(agree, text.size == 0);
    snprintf(said, sizeof said, "%s", gn_buffer_text(&text));
    gn_buffer_free(&text);
    return said;
}

TEST(the_frozen_sample_is_what_its_blocks_still_give)
{
    /* Its hashes are those of `xxhsum -H3`, for the same 4,096 bytes. */
    GnBuffer file = {0}, text = {0};
    assert_true(gn_file_read("tests/compat/sound/sound.txt", 1000, &file, NULL));
    gn_buffer_format(&text, GN_SOUND_HEADER);
    gn_sound_hash_format(gn_sound_hash(&(GnCardBlock){2, {{1, -300}}}), &text);
    gn_sound_hash_format(gn_sound_hash(&(GnCardBlock){70, {{0, 0}, {-32768, 0}}}), &text);
    assert_string_equal(text.data, file.data);
    assert_string_equal(compare(file.data, text.data), "");
    gn_buffer_free(&file);
    gn_buffer_free(&text);
}

TEST(a_difference_is_given_by_its_time)
{
    const char *golden = GN_SOUND_HEADER "2" A "441" A "442" A;
    assert_string_equal(compare(golden, GN_SOUND_HEADER "2" A "441" B "442" A),
                        "the sound differs from 20.480 s on (block 441), where its samples have "
                        "changed; no later block differs\n");
    assert_string_equal(compare(golden, GN_SOUND_HEADER "3" A "441" A),
                        "the sound differs from 0.093 s on (block 2), where the run is silent; 3 "
                        "blocks differ, up to 20.573 s\n");
    assert_contains(compare(GN_SOUND_HEADER, golden), "where the golden is silent");
    assert_contains(compare(NULL, golden), "the golden has no sound.txt");
    assert_contains(compare(golden, NULL), "the scenario has no `sound on`");
}

TEST(spacing_does_not_count_and_damage_is_named)
{
    const char *actual = GN_SOUND_HEADER "2" A;
    assert_string_equal(compare("\ngnista-sound  1 \n\n2\t00000000000000AA 9 ", actual), "");
    assert_contains(compare("gnista-sound 2\n2" A, actual), "sound.txt:1: this gnista reads");
    assert_contains(compare(GN_SOUND_HEADER "2 aa 9\n", actual), "sound.txt:2: expected a block");
    assert_contains(compare(GN_SOUND_HEADER "2" A "<<<<<<< HEAD\n", actual),
                    "sound.txt:3: expected");
    assert_contains(compare(GN_SOUND_HEADER "2" A "2" A, actual),
                    "sound.txt:3: the blocks are out of order");
}
