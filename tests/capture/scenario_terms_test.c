/* Includes, variables, and the lines that say how a test is judged. */
#include "capture/scenario/scenario.h"
#include "support/file.h"
#include "tests/support/test.h"

static GnScenario scenario;
static GnError err;

static void put(const char *name, const char *text)
{
    assert_true(
        gn_file_write(test_scratch(name), (GnBytes){(const uint8_t *)text, strlen(text)}, NULL));
}

/* The scenario written out again, or the error. Valid until the next call. */
static const char *reread(const char *text)
{
    static GnBuffer out;
    put("a.scn", text);
    gn_scenario_free(&scenario);
    if (!gn_scenario_read(test_scratch("a.scn"), &scenario, &err)) return err.message;
    gn_buffer_truncate(&out, 0);
    gn_scenario_format(&scenario, &scenario.plan, &scenario.paths, &out);
    return out.data;
}

/* The same for `head` and then `count` lines, each of which has its number between two texts. */
static const char *reread_many(const char *head, int count, const char *before, const char *after)
{
    GnBuffer text = {0};
    gn_buffer_format(&text, "%s\n", head);
    for (int i = 0; i < count; i++) gn_buffer_format(&text, "%s%d%s\n", before, i, after);
    const char *result = reread(text.data);
    gn_buffer_free(&text);
    return result;
}

TEST(the_includer_wins_wherever_it_speaks)
{
    put("base.inc", "command base\ntolerance 9\nallow edges\nenv A 1\nenv B 2\ntimeout 30\n");
    const char *wanted = "command mine\ntimeout 30\nenv    A 5\nenv    B 2\ntolerance 0\nallow 0\n";
    assert_string_equal(reread("include base.inc\ncommand mine\ntolerance 0\nallow 0\nenv A 5"),
                        wanted);
    assert_string_equal(reread("command mine\ntolerance 0\nallow 0\nenv A 5\ninclude base.inc"),
                        wanted);
}

TEST(of_two_included_files_the_later_wins_and_a_shared_one_is_read_once)
{
    put("shared.inc", "ignore 1 2 3 4\nframes 1\n");
    put("one.inc", "include shared.inc\nframes 2\n");
    put("two.inc", "frames 3\ninclude shared.inc\n");
    assert_string_equal(reread("command c\ninclude one.inc\ninclude two.inc"),
                        "command c\nframes 3\nignore 1 2 3 4\n");
}

TEST(an_included_files_paths_lead_from_its_own_folder)
{
    put("lib/deep/game.inc", "game ../g.so\nfiles data\n");
    put("lib/outer.inc", "include deep/game.inc\n");
    assert_contains(reread("frames 1\ninclude lib/outer.inc"),
                    "game   lib/deep/../g.so\nfiles  lib/deep/data\n");
    put("lib/named.inc", "game swarm\n");
    assert_contains(reread("frames 1\ninclude lib/named.inc"), "game   swarm\n");
    put("lib/sdl.inc", "sdl ./toy -x\n");
    assert_contains(reread("frames 1\ninclude lib/sdl.inc"), "sdl    lib/./toy -x\n");
}

TEST(included_events_fire_before_the_scenarios_own)
{
    put("keys.inc", "at frame 1 key b tap\nat frame 1 key c tap\n");
    assert_contains(reread("frames 2\nat frame 1 key a tap\ninclude keys.inc"),
                    "at frame 1 key b tap\nat frame 1 key c tap\nat frame 1 key a tap\n");
}

TEST(a_slip_is_named_in_the_file_that_has_it)
{
    put("bad.inc", "\n  windw 1 1\n");
    put("late.inc", "\n\nat frame 7 gap 1\n");
    put("loop.inc", "include a.scn\n");
    static const char *const cases[][2] = {
        {"include bad.inc", "bad.inc:2:3: unknown setting"},
        {"frames 5\ninclude late.inc", "late.inc can never fire"},
        {"include loop.inc", "loop.inc:1:9: "},
        {"include none.inc", "a.scn:1:9: "},
        {"command c\nallow 5\nallow 1%", "a.scn:3:1: allow is already set on line 2"},
        {"command c\nallow 101%", "a.scn:2:7: an allowance is at most"},
        {"command c\nallow 1.5", "not '1.5'"},
        {"command c\nallow -1", "not '-1'"},
        {"command c\nallow 1 2", "unexpected '2'"},
        {"command c\nfor a allow 1", "no `stills` line"},
        {"command c\nstills\nfor a frames 1", "a.scn:3:7: "},
        {"command c\nstills\nframes 1", "line 3 has no effect"},
        {"game g\nframes 1\nstills", "only a command"},
        {"game g\nframes 1\nenv A b", "no environment"},
        {"command c\nenv A=b", "env NAME VALUE"},
        {"command c\nenv A b c", "double quotes"},
        {"command c\nenv A b\nenv A c", "A is already set on line 2"},
        {"command c\nskip", "the reason is missing"},
        {"command c\ntimeout soon", "a.scn:2:9: "},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++) assert_contains(reread(cases[i][0]), cases[i][1]);
}

TEST(patterns_change_the_terms_of_the_stills_that_they_match)
{
    put("for.inc", "for text/* allow 99\n");
    reread("command c\nstills\nfor text/* allow 0.25%\ninclude for.inc\nallow edges\ntolerance 2\n"
           "for **/logo allow 0\nfor *.PNG skip \"too slow\"\nfor text/b.png ignore 1 2 3 4");
    GnTerms text = gn_scenario_terms(&scenario, "text/a.png", NULL);
    assert_int_equal(gn_allowance_budget(text.tolerance.allow, 1999), 4);
    assert_true(text.tolerance.allow.edges && text.tolerance.ignored_count == 0 && !text.skip);
    assert_int_equal(gn_scenario_terms(&scenario, "text/b.png", NULL).tolerance.ignored_count, 1);
    assert_false(gn_allowance_any(gn_scenario_terms(&scenario, "logo.png", NULL).tolerance.allow));
    assert_string_equal(gn_scenario_terms(&scenario, "a/b.PNG", NULL).skip, "too slow");
}

TEST(a_suites_defaults_hold_where_the_scenario_is_silent)
{
    const GnTolerance defaults = {.channel = 7, .allow = {.pixels = 3, .edges = true}};
    reread("command c\ntolerance 0");
    GnTolerance got = gn_scenario_terms(&scenario, NULL, &defaults).tolerance;
    assert_true(got.channel == 0 && got.allow.pixels == 3 && got.allow.edges);
    reread("command c\nallow 1");
    got = gn_scenario_terms(&scenario, NULL, &defaults).tolerance;
    assert_true(got.channel == 7 && got.allow.pixels == 1 && !got.allow.edges);
}

TEST(the_limits_are_true_at_their_edges)
{
    assert_contains(reread_many("command c", 1024, "env V", " x"), "V1023 x");
    assert_contains(reread_many("command c", 1025, "env V", " x"), "limit is 1024");
    assert_contains(reread_many("command c\nstills", 10000, "for a", " allow 1"), "a9999 allow");
    assert_contains(reread_many("command c\nstills", 10001, "for a", " allow 1"), "limit is 10000");
    assert_contains(reread("command c\nallow 67108864\ntimeout 1000000"), "allow 67108864\n");
    assert_contains(reread("command c\nallow 67108865"), "at most 67108864 pixels");
    assert_contains(reread("command c\nallow 0.000001%"), "allow 0.000001%\n");
    assert_contains(reread("command c\ntimeout 1000000.5"), "from 0 to 1000000");
    assert_contains(reread_many("command c", 64, "ignore 0 ", " 1 1"), "ignore 0 63 1 1");
    assert_contains(reread_many("command c", 65, "ignore 0 ", " 1 1"), "limit is 64");
    for (int i = 0; i <= GN_INCLUDE_LIMIT; i++) {
        char *flat = gn_heap_format("flat%d", i), *deep = gn_heap_format("deep%d", i);
        char *line = gn_heap_format("include deep%d", i - 1);
        put(flat, "");
        put(deep, i > 0 ? line : "command deepest");
        free(flat), free(deep), free(line);
    }
    assert_string_equal(reread_many("command c", 256, "include flat", ""), "command c\n");
    assert_contains(reread_many("command c", 257, "include flat", ""), "limit is 256");
    assert_string_equal(reread("include deep15"), "command deepest\n");
    assert_contains(reread("include deep16"), "at most 16 deep");
}

TEST(the_frozen_sample_opens_whole)
{
    GnBuffer text = {0};
    gn_scenario_free(&scenario);
    assert_true(gn_scenario_read("tests/compat/scenario/stills.scn", &scenario, &err));
    gn_scenario_format(&scenario, &scenario.plan, &scenario.paths, &text);
    assert_string_equal(
        text.data, "command ./draw \"$GNISTA_FRAMES\"\nstills\ntimeout 2.5\n"
                   "env    THEME \"high contrast\"\ntolerance 2\nallow 0.25%\nallow edges\n"
                   "for text/* allow 40\nfor \"map 1.png\" ignore 0 0 64 8\n"
                   "for blur/* known-failure \"too dark\"\nfor huge skip \"takes a minute\"\n");
    gn_buffer_free(&text);
}
