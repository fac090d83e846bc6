/* Checks a scenario's lines against each other. Of two that clash, the later is named. */
#include "capture/scenario/reader_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <strings.h>

typedef struct LineName {
    char text[256];
} LineName;

static LineName line_name(GnPlace place)
{
    LineName name;
    snprintf(name.text, sizeof name.text, "line %d%s%s", place.line, place.path ? " of " : "",
             place.path ? place.path : "");
    return name;
}

/* The scenario's own lines count as later than included ones. */
static GnPlace later(GnPlace a, GnPlace b)
{
    if (a.line && b.line && !a.path != !b.path) return a.path ? b : a;
    return a.line > b.line ? a : b;
}

static bool check_fits(GnScenarioReader *reader, const char *what, GnSize size, GnPlace place)
{
    GnSize screen = reader->scenario->plan.settings.screen;
    if (size.width <= screen.width && size.height <= screen.height) return true;
    GnPlace set = reader->values[GN_SET_SCREEN];
    return gn_words_fail(&reader->words, later(place, set),
                         "the %s to %dx%d on %s is larger than the screen, %dx%d%s", what,
                         size.width, size.height, line_name(place).text, screen.width,
                         screen.height, set.line ? "" : "; `screen W H` sets another");
}

static bool check_limit(GnScenarioReader *reader, const GnEvent *event, GnPlace place)
{
    const GnSettings *settings = &reader->scenario->plan.settings;
    bool by_tick = event->trigger == GN_AT_TICK;
    int64_t limit = by_tick ? settings->tick_limit : settings->frame_limit;
    if (limit == 0 || event->at < limit) return true;
    GnPlace set = reader->values[by_tick ? GN_SET_TICKS : GN_SET_FRAMES];
    const char *unit = by_tick ? "tick" : "frame";
    return gn_words_fail(&reader->words, later(place, set),
                         "the event at %s %" PRId64 " on %s can never fire: with `%ss %" PRId64
                         "` on %s the last %s is %" PRId64,
                         unit, event->at, line_name(place).text, unit, limit, line_name(set).text,
                         unit, limit - 1);
}

static bool check_event(GnScenarioReader *reader, const GnEvent *event, GnEventPlaces places)
{
    const GnScenario *scenario = reader->scenario;
    const GnAction *action = &event->action;
    GnPlace clash = later(places.trigger, scenario->program_place);
    if (!scenario->traits->has_clock &&
        (action->kind != GN_ACTION_MARK || event->trigger != GN_AT_FRAME))
        return gn_words_fail(&reader->words, clash,
                             "a command has no input or clock: the event on %s "
                             "can only be `at frame N mark NAME`",
                             line_name(places.trigger).text);
    if (action->kind == GN_ACTION_TEXT && !scenario->traits->takes_text)
        return gn_words_fail(&reader->words, clash,
                             "only an sdl program or an app takes the text on %s; "
                             "give a game `key` events",
                             line_name(places.trigger).text);
    bool hides = action->kind == GN_ACTION_HIDE || action->kind == GN_ACTION_SHOW;
    if (hides && scenario->traits->is_process)
        return gn_words_fail(&reader->words, clash,
                             "%s hides or shows the window, which only a game has on moonshot",
                             line_name(places.trigger).text);
    if (hides && scenario->plan.settings.release < GN_RELEASE_0_7)
        return gn_words_fail(&reader->words, later(places.trigger, reader->values[GN_SET_SYSTEM]),
                             "%s hides or shows the window, which moonshot 0.2 cannot do",
                             line_name(places.trigger).text);
    return check_limit(reader, event, places.trigger) &&
           (action->kind != GN_ACTION_RESIZE ||
            check_fits(reader, "resize", (GnSize){action->x, action->y}, places.action));
}

static bool adopt_expectations(GnScenarioReader *reader)
{
    GnScenario *scenario = reader->scenario;
    for (size_t i = 0; i < scenario->expectations.count; i++) {
        const GnExpectation *expectation = &scenario->expectations.items[i];
        GnEvent event = {.trigger = GN_AT_FRAME, .at = expectation->frame};
        if (event.at != GN_AT_END && !check_limit(reader, &event, expectation->place)) return false;
    }
    gn_expectations_sort(scenario->expectations.items, scenario->expectations.count);
    scenario->plan.demands.expectations = scenario->expectations.items;
    scenario->plan.demands.expectation_count = scenario->expectations.count;
    return true;
}

typedef struct Mark {
    const GnEvent *event;
    GnPlace place;
} Mark;

/* Names that differ only in letter case would share a file on some systems. */
static int compare_names(const GnEvent *a, const GnEvent *b)
{
    return strcasecmp(a->action.text, b->action.text);
}

static int compare_lines(const GnEvent *a, const GnEvent *b)
{
    return (a->line > b->line) - (a->line < b->line);
}

/* Only marks with the same plain trigger are sure to name one frame. */
static int compare_triggers(const GnEvent *a, const GnEvent *b)
{
    if (a->trigger != b->trigger) return (int)a->trigger - (int)b->trigger;
    if (a->at != b->at) return a->at < b->at ? -1 : 1;
    return a->trigger == GN_BEFORE_CALL ? compare_lines(a, b) : 0;
}

typedef struct Clash {
    int (*compare)(const GnEvent *a, const GnEvent *b);
    const char *verb;
} Clash;

static int compare_marks(const void *a, const void *b, void *clash)
{
    const GnEvent *x = ((const Mark *)a)->event, *y = ((const Mark *)b)->event;
    int order = ((const Clash *)clash)->compare(x, y);
    return order != 0 ? order : compare_lines(x, y);
}

static bool check_marks(GnScenarioReader *reader, Clash clash)
{
    GN_LIST(Mark) marks = {0};
    for (size_t i = 0; i < reader->scenario->plan.events.count; i++) {
        const GnEvent *event = &reader->scenario->plan.events.items[i];
        if (event->action.kind == GN_ACTION_MARK)
            gn_list_push(&marks, (Mark){event, reader->places.items[i].action});
    }
    if (marks.count > 1) qsort_r(marks.items, marks.count, sizeof(Mark), compare_marks, &clash);
    for (size_t i = 1; i < marks.count; i++) {
        const GnEvent *earlier = marks.items[i - 1].event, *event = marks.items[i].event;
        if (clash.compare(earlier, event) == 0)
            gn_words_error(&reader->words, marks.items[i].place, "mark '%s' %s as mark '%s' on %s",
                           event->action.text, clash.verb, earlier->action.text,
                           line_name(marks.items[i - 1].place).text);
    }
    free(marks.items);
    return !reader->words.failed;
}

/* Fails if the setting is there, since what was set at `cause` leaves it nothing to do. */
static bool refuse_setting(GnScenarioReader *reader, int32_t setting, GnPlace cause,
                           const char *why)
{
    GnPlace place = reader->values[setting];
    return !place.line || gn_words_fail(&reader->words, later(place, cause),
                                        "%s, so %s has no effect", why, line_name(place).text);
}

static bool check_effects(GnScenarioReader *reader)
{
    const GnScenario *scenario = reader->scenario;
    GnPlace program = scenario->program_place, stills = reader->values[GN_SET_STILLS];
    for (int32_t setting = 0; !scenario->traits->has_clock && setting < GN_SETTING_COUNT;
         setting++) {
        if (gn_setting_uses[setting] & GN_SETTING_MACHINE)
            refuse_setting(reader, setting, program,
                           "a command does not run on the simulated machine");
    }
    if (scenario->traits->has_clock)
        refuse_setting(reader, GN_SET_STILLS, program, "only a command writes stills");
    for (int32_t setting = 0; scenario->traits->is_process && setting < GN_SETTING_COUNT;
         setting++) {
        if (gn_setting_uses[setting] & GN_SETTING_MOONSHOT)
            refuse_setting(reader, setting, program, "this is a Linux program and not a game");
    }
    if (scenario->has_no_golden) {
        GnPlace none = reader->values[GN_SET_GOLDEN];
        if (scenario->keeps_saves) refuse_setting(reader, GN_SET_SAVES, none, "no golden is kept");
        refuse_setting(reader, GN_SET_STILLS, none, "no golden is kept");
    }
    if (!scenario->traits->has_threads)
        refuse_setting(reader, GN_SET_THREADS, program,
                       "only the threads of `sdl` and `app` programs take turns");
    if (!scenario->traits->is_process)
        refuse_setting(reader, GN_SET_ENV, program, "a game has no environment");
    if (!scenario->traits->has_display)
        refuse_setting(reader, GN_SET_REFRESH, program, "only an app has a display");
    if (scenario->stills) {
        refuse_setting(reader, GN_SET_FRAMES, stills, "stills have names and no order");
        refuse_setting(reader, GN_SET_AT, stills, "stills have names and no order");
    } else {
        refuse_setting(reader, GN_SET_FOR, stills, "there is no `stills` line");
    }
    return !reader->words.failed;
}

bool gn_scenario_reconcile(GnScenarioReader *reader)
{
    GnScenario *scenario = reader->scenario;
    GnSettings *settings = &scenario->plan.settings;
    settings->plain_keys = scenario->traits->owns_window;
    scenario->sizes_itself = scenario->traits->owns_window && !reader->values[GN_SET_WINDOW].line;
    if (!reader->values[GN_SET_SCREEN].line)
        settings->screen = gn_release_facts(settings->release)->screen;
    if (!reader->values[GN_SET_WINDOW].line) {
        settings->window.width = gn_min(settings->window.width, settings->screen.width);
        settings->window.height = gn_min(settings->window.height, settings->screen.height);
    }
    scenario->tolerance = gn_scenario_terms(scenario, NULL, NULL).tolerance;
    if (!check_effects(reader) || !adopt_expectations(reader)) return false;
    if (!check_fits(reader, "window set", settings->window, reader->values[GN_SET_WINDOW]))
        return false;
    for (size_t i = 0; i < scenario->plan.events.count; i++) {
        if (!check_event(reader, &scenario->plan.events.items[i], reader->places.items[i]))
            return false;
    }
    if (!check_marks(reader, (Clash){compare_names, "has the same name"}) ||
        !check_marks(reader, (Clash){compare_triggers, "names the same frame"}))
        return false;
    if (!scenario->traits->has_clock || settings->frame_limit > 0 || settings->tick_limit > 0)
        return true;
    return gn_words_fail(&reader->words, ((GnPlace){1, 1, NULL}),
                         "the run has no end: add `frames N` or `ticks N`");
}
