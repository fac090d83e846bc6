/* What a scripted game keeps, where it starts, and what Alt does to its keys. */
#include "gnista/pak.h"
#include "gnista/save.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"
#include "tools/pack/players.h"

#define COUNTER                                                                       \
    "dset(@\"other\", dget(@\"other\") + 1); dset(@\"best\", dget(@\"best\") + 5);\n" \
    "log(dget(@\"best\")); log(dget(@\"other\")); log(dget(@\"runs\"));\n"            \
    "for (int i = 0; i < 3; i++) { dset(@\"best\", dget(@\"best\")); sleep; } quit();"

static void configure(const char *settings)
{
    char *text = gn_heap_format("{\"scene\": \"main\", \"size\": [8, 8], %s}", settings);
    scripted_write("game.json", text);
    free(text);
}

static GnBytes written_save(const Rig *rig)
{
    static uint8_t copy[GN_SAVE_HEADER_BYTES + 8 * GN_SAVED_LIMIT];
    GnBytes file;
    assert_int_equal(gn_files_find(&rig->machine.files, "game.sav", &file), GN_FILE_REGULAR);
    return (GnBytes){memcpy(copy, file.data, file.size), file.size};
}

TEST(only_the_saved_numbers_outlast_the_program_and_only_a_change_is_written)
{
    scripted_start(COUNTER);
    configure("\"saved\": [\"best\"]");
    Rig *rig = scripted_play("frames 9");
    assert_string_equal(rig->log.data, "5\n1\n0\n");
    assert_int_equal(rig->machine.call_counts[GN_CALL_WRITEFILE], 1);
    rig = scripted_play_saved(written_save(rig), "frames 9");
    assert_string_equal(rig->log.data, "10\n1\n0\n");

    configure("\"saved\": [\"runs\", \"other\", \"best\"]");
    assert_string_equal(scripted_play_saved(written_save(rig), "frames 9")->log.data, "15\n1\n0\n");
    assert_null(gn_player_need(scripted_pak(), true));
}

TEST(a_damaged_save_is_no_save_and_0_2_plays_on_without_one)
{
    scripted_start(COUNTER);
    configure("\"saved\": [\"best\"]");
    GnBytes save = written_save(scripted_play("frames 9"));
    save.size--;
    assert_string_equal(scripted_play_saved(save, "frames 9")->log.data, "5\n1\n0\n");

    scripted_write("scenes/main.sun",
                   "for (int i = 1; i < 5; i++) { dset(@\"best\", i); sleep; } quit();");
    Rig *rig = scripted_play("frames 9\nsystem 0.2");
    assert_int_equal(rig->machine.end, GN_END_EXIT);
    assert_int_equal(rig->machine.call_counts[GN_CALL_WRITEFILE], 1);
}

static const char *complaint(const char *settings)
{
    bool packed;
    configure(settings);
    const char *text = scripted_pack(&packed);
    assert_false(packed);
    return text;
}

TEST(saved_and_title_are_checked_to_their_limits)
{
    scripted_start("log(dget(@\"n0\")); dset(@\"n0\", 3); quit();");
    assert_contains(complaint("\"saved\": \"best\""), "game.json:1:");
    assert_contains(complaint("\"saved\": [7]"), "game.json:1:");
    assert_contains(complaint("\"saved\": [\"a\", \"b\", \"a\"]"), "'a' is already saved");
    assert_contains(complaint("\"title\": 7"), "game.json:1:");
    assert_contains(complaint("\"title\": \"a\\nb\""), "one line of 1 to 100 bytes");

    GnBuffer text = {0};
    gn_buffer_format(&text, "\"title\": \"%0100d\", \"saved\": [", 7);
    for (int i = 1; i < GN_SAVED_LIMIT; i++) gn_buffer_format(&text, "\"n%d\", ", i);
    gn_buffer_format(&text, "\"n0\"]");
    configure(text.data);
    Rig *rig = scripted_play_saved(written_save(scripted_play("frames 9")), "frames 9");
    assert_string_equal(rig->log.data, "3\n");
    char *title = gn_pak_title(scripted_pak());
    assert_int_equal(strlen(title), GN_TITLE_LIMIT);
    free(title);

    gn_buffer_truncate(&text, text.size - 1);
    gn_buffer_format(&text, ", \"more\"]");
    assert_contains(complaint(text.data), "at most 1024 names");
    gn_buffer_truncate(&text, 0);
    gn_buffer_format(&text, "\"title\": \"%0101d\"", 7);
    assert_contains(complaint(text.data), "one line of 1 to 100 bytes");
    gn_buffer_free(&text);
}

TEST(the_players_arguments_choose_the_scene_and_stand_in_for_the_seed)
{
    scripted_start("log(\"main\"); quit();");
    scripted_write("scenes/dice.json", "{\"script\": \"scenes/dice\"}");
    scripted_write("scenes/dice.sun", "log(rndInt(0, 1000000)); quit();");
    configure("\"seed\": -2147483648");
    char *wanted = strdup(scripted_play("frames 9\nargs --scene dice")->log.data);
    configure("\"seed\": 1");
    assert_string_not_equal(scripted_play("frames 9\nargs --scene dice")->log.data, wanted);
    assert_string_equal(scripted_play("frames 9\nargs --seed -2147483648 --scene dice")->log.data,
                        wanted);
    free(wanted);

    const char *const bad[][2] = {{"--scene dcie", "no scene 'dcie'"},
                                  {"--scene", "lacks its value"},
                                  {"--seed 2147483648", "32 bits"},
                                  {"--seed 1x", "32 bits"},
                                  {"--seed -", "32 bits"},
                                  {"dice", "unknown argument 'dice'"}};
    for (size_t i = 0; i < GN_COUNT(bad); i++) {
        char *scenario = gn_heap_format("frames 9\nargs %s", bad[i][0]);
        Rig *rig = scripted_play(scenario);
        free(scenario);
        assert_int_equal(rig->machine.end, GN_END_BAD_EXIT);
        assert_contains(rig->log.data, bad[i][1]);
    }
}

TEST(alt_lets_go_of_the_keys_in_edition_2_unless_it_is_a_button)
{
    const char *scenario = "frames 2\nat frame 0 key left down\nat frame 1 key alt down";
    scripted_start("while (true) { log(btn(@\"left\")); sleep; }");
    configure("\"edition\": 1");
    assert_string_equal(scripted_play(scenario)->log.data, "true\ntrue\n");
    configure("\"edition\": 2");
    assert_string_equal(scripted_play(scenario)->log.data, "true\nfalse\n");
    configure("\"edition\": 2, \"buttons\": {\"strafe\": [\"alt\"]}");
    assert_string_equal(scripted_play(scenario)->log.data, "true\ntrue\n");
}
