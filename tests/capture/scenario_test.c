/* Reading scenarios: as people save them, and with every kind of slip. */
#include "capture/scenario/scenario.h"
#include "tests/support/test.h"

static GnBytes bytes_of(const char *text)
{
    return (GnBytes){(const uint8_t *)text, strlen(text)};
}

/* The scenario written out again, or the error. Valid until the next call. */
static const char *reread(GnBytes file)
{
    static GnBuffer text;
    static GnError err;
    GnScenario scenario;
    if (!gn_scenario_parse("a.scn", file, &scenario, &err)) return err.message;
    gn_buffer_truncate(&text, 0);
    gn_scenario_format(&scenario, &scenario.plan, &scenario.paths, &text);
    gn_scenario_free(&scenario);
    return text.data;
}

TEST(the_first_releases_scenario_opens_whole)
{
    GnScenario s;
    GnError err;
    assert_true(gn_scenario_read("tests/compat/scenario/v1.scn", &s, &err));
    assert_string_equal(s.paths.game, "my game.so");
    assert_string_equal(s.paths.files, "data");
    const int64_t got[] = {s.plan.settings.release,       s.plan.settings.screen.width,
                           s.plan.settings.window.height, s.plan.settings.frame_limit,
                           s.plan.settings.tick_limit,    s.plan.settings.first_tick,
                           s.plan.settings.load,          s.keep_all,
                           s.tolerance.channel,           s.tolerance.ignored[0].h,
                           s.plan.rules[GN_RULE_TEAR],    s.plan.rules[GN_RULE_ASSERTION]};
    const int64_t wanted[] = {7, 800, 376, 200, 900, 5, 1, 1, 2, 40, GN_RULE_ON, GN_RULE_OFF};
    assert_memory_equal(got, wanted, sizeof got);

    GnBuffer events = {0};
    for (size_t i = 0; i < s.plan.events.count; i++) {
        gn_event_format(&s.plan.events.items[i], &events);
        gn_buffer_format(&events, ";");
    }
    assert_string_equal(events.data,
                        "at frame 0 key right down;at frame 1 key code:55 up;"
                        "at frame 2 key space tap;at frame 3 mouse 10 20 left right middle;"
                        "at frame 4 mouse out;at frame 5 wheel -2;"
                        "at frame 6 before present resize 300 200;at frame 7 before blit 3 gap 30;"
                        "at tick 8 load 3;at frame 9 mark a_b-1;");
    gn_buffer_free(&events);
    gn_scenario_free(&s);
}

TEST(files_as_people_save_them_read_the_same)
{
    char *clean =
        strdup(reread(bytes_of("game a\nwindow 9 7\nframes 5\nat frame 1 key left down\n")));
    assert_contains(clean, "at frame 1 key left down");
    const char *const variants[] = {
        "\xEF\xBB\xBFgame a\r\nwindow 9 7\r\nframes 5\r\nat frame 1 key left down\r\n",
        "\tgame\ta\n\n\nwindow\302\2409x7 # odd\nframes 5#five\nat frame 1 key left down",
        "AT Frame 1 KEY Left DOWN\nFRAMES 5\nWindow 9X7\nGAME \"a\"\n",
        "game a\rwindow 9 7\rframes 5\rat frame 1 key code:75 down\r",
    };
    for (size_t i = 0; i < GN_COUNT(variants); i++)
        assert_string_equal(reread(bytes_of(variants[i])), clean);

    for (size_t big_endian = 0; big_endian < 2; big_endian++) {
        uint8_t wide[512] = {0};
        wide[big_endian] = 0xFF, wide[1 - big_endian] = 0xFE;
        for (size_t i = 0; clean[i]; i++) wide[2 + 2 * i + big_endian] = (uint8_t)clean[i];
        assert_string_equal(reread((GnBytes){wide, 2 + 2 * strlen(clean)}), clean);
    }
    free(clean);
}

TEST(each_slip_is_named_with_its_place)
{
    static const char *const cases[][3] = {
        {"frames 5\n  windw 1 1", "a.scn:2:3: ", "'window'"},
        {"frames 5\nat frame 1 key lefft down", "a.scn:2:16: ", "'left'"},
        {"frames 5\nat frame 1 before presnt gap 1", "a.scn:2:19: ", "'present'"},
        {"frames 5\nat frame 1 rezise 1 1", "a.scn:2:12: ", "'resize'"},
        {"frames 5\nframes 6", "a.scn:2:1: ", "line 1"},
        {"frames five", "a.scn:1:8: ", "five"},
        {"frames 99999999999999999999", "a.scn:1:8: ", "frames"},
        {"frames 5 6", "a.scn:1:10: ", "'6'"},
        {"frames 5\nwindow 0 4", "a.scn:2:8: ", "width"},
        {"frames 5\nwindow 1025 4", "a.scn:2:", "larger than the screen"},
        {"frames 5\nscreen 8193 4", "a.scn:2:8: ", "8192"},
        {"window 9 9\nframes 5\nscreen 8 8", "a.scn:3:", "larger than the screen"},
        {"frames 5\nsystem 0.2\nat frame 1 resize 9 761", "a.scn:3:", "1024x760"},
        {"frames 5\nat frame 5 gap 1", "a.scn:2:10: ", "can never fire"},
        {"at tick 5 gap 1\nticks 5", "a.scn:2:7: ", "can never fire"},
        {"frames 5\nat frame 1 mark first", "a.scn:2:17: ", "cannot be a mark"},
        {"frames 5\nat frame 1 mark ../x", "a.scn:2:17: ", "cannot be a mark"},
        {"frames 5\nat frame 2 mark a\nat frame 1 mark A", "a.scn:3:", "same name"},
        {"frames 5\nat frame 1 mark a\nat frame 1 mark b", "a.scn:3:", "same frame"},
        {"frames 5\ngame my game", "a.scn:2:9: ", "double quotes"},
        {"frames 5\ngame \"a", "a.scn:2:6: ", "quote"},
        {"game a\ncommand b", "a.scn:2:", "line 1"},
        {"command b\nat frame 0 gap 1", "a.scn:2:", "no input or clock"},
        {"game a", "a.scn:1:1: ", "`frames N`"},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        const char *message = reread(bytes_of(cases[i][0]));
        assert_contains(message, cases[i][1]);
        assert_contains(message, cases[i][2]);
    }
}

TEST(a_command_reaches_the_shell_with_its_own_quotes_and_comment)
{
    assert_contains(reread(bytes_of("command draw '#fff' \"a  #b\" x#y  # note")),
                    "draw '#fff' \"a  #b\" x#y  # note\n");
}
