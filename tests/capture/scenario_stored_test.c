/* The frozen scenarios of release 0.2 keep their meaning. */
#include "capture/scenario/scenario.h"
#include "tests/support/test.h"

static GnScenario read_sample(const char *path)
{
    GnScenario scenario;
    GnError err;
    if (!gn_scenario_read(path, &scenario, &err)) fail_msg("%s", err.message);
    return scenario;
}

TEST(a_games_settings)
{
    GnScenario s = read_sample("tests/compat/scenario/game.scn");
    assert_true(s.plan.settings.sound && s.keeps_saves && s.plan.settings.exit_code == 3);
    assert_int_equal(s.plan.rules[GN_RULE_DRY_QUEUE], GN_RULE_ON);
    assert_string_equal(s.paths.font, "wide.font");
    assert_int_equal(s.plan.events.count, 2);
    assert_int_equal(s.plan.events.items[0].action.kind, GN_ACTION_HIDE);
    assert_int_equal(s.plan.events.items[1].action.kind, GN_ACTION_SHOW);
    GnBuffer text = {0};
    gn_scenario_format(&s, &s.plan, &s.paths, &text);
    assert_contains(text.data, " --scene \"the cave\"\n");
    assert_contains(text.data, "at frame 4 expect score >= 10\n");
    assert_contains(text.data, "at end expect lives == 0\n");
    gn_buffer_free(&text);
    gn_scenario_free(&s);
}

TEST(a_bug_reports_file)
{
    GnScenario s = read_sample("tests/compat/scenario/report.scn");
    GnBuffer text = {0};
    gn_scenario_format(&s, &s.plan, &s.paths, &text);
    assert_contains(text.data, " game.sav 00ff41\n");
    gn_buffer_free(&text);
    gn_scenario_free(&s);
}

TEST(an_unchanged_programs_settings)
{
    GnScenario s = read_sample("tests/compat/scenario/app.scn");
    assert_true(s.traits == &gn_traits_app && s.has_no_golden && !s.plan.threads_are_free);
    assert_true(s.plan.refresh_rate == 144 && s.plan.thread_order == 7);
    assert_string_equal(s.paths.program.items[2], "a b");
    assert_true(s.terms.count == 1 && s.terms.items[0].kind == GN_TERM_KNOWN_FAILURE);
    gn_scenario_free(&s);

    s = read_sample("tests/compat/scenario/sdl.scn");
    assert_true(s.traits == &gn_traits_sdl && s.plan.threads_are_free);
    assert_true(s.terms.count == 1 && s.terms.items[0].kind == GN_TERM_SKIP);
    assert_string_equal(s.terms.items[0].why, "too slow");
    gn_scenario_free(&s);
}
