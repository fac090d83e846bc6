/* Writes a scenario as a person would: settings that differ from the defaults, then the events. */
#include "capture/scenario/scenario.h"

#include <inttypes.h>
#include <string.h>

void gn_action_format(const GnAction *action, GnBuffer *out)
{
    gn_buffer_format(out, "%s", gn_action_text(action).text);
    if (action->kind == GN_ACTION_TEXT) gn_words_quote(out, action->text);
}

void gn_event_format(const GnEvent *event, GnBuffer *out)
{
    gn_buffer_format(out, "at %s %" PRId64 " ", event->trigger == GN_AT_TICK ? "tick" : "frame",
                     event->at);
    if (event->trigger == GN_BEFORE_CALL)
        gn_buffer_format(out, "before %s ", gn_call_name(event->call));
    if (event->trigger == GN_BEFORE_CALL && event->nth > 1)
        gn_buffer_format(out, "%" PRId64 " ", event->nth);
    gn_action_format(&event->action, out);
}

static void format_words(GnBuffer *out, const char *setting, char *const *words, size_t count)
{
    if (count == 0 || !words[0]) return;
    gn_buffer_format(out, "%-6s", setting);
    for (size_t i = 0; i < count; i++) {
        gn_buffer_add(out, " ", 1);
        gn_words_quote(out, words[i]);
    }
    gn_buffer_add(out, "\n", 1);
}

static void format_number(GnBuffer *out, const char *setting, int64_t value)
{
    if (value != 0) gn_buffer_format(out, "%-6s %" PRId64 "\n", setting, value);
}

static void format_variable(const char *variable, GnBuffer *out)
{
    size_t length = strcspn(variable, "=");
    gn_buffer_format(out, "env    %.*s ", (int)length, variable);
    gn_words_quote(out, variable + length + 1);
    gn_buffer_add(out, "\n", 1);
}

static void format_arguments(const GnArguments *arguments, GnBuffer *out)
{
    const char *word = arguments->words;
    for (int32_t i = 0; i < arguments->count; i++, word += strlen(word) + 1) {
        gn_buffer_format(out, "%s", i == 0 ? "args   " : " ");
        gn_words_quote(out, word);
    }
    if (arguments->count > 0) gn_buffer_add(out, "\n", 1);
}

static void format_file(const GnSavedFile *file, GnBuffer *out)
{
    const size_t line_bytes = 512;
    size_t done = 0;
    do {
        gn_buffer_format(out, "file   ");
        gn_words_quote(out, file->path);
        gn_buffer_add(out, " ", 1);
        for (size_t end = done + line_bytes; done < end && done < file->contents.size; done++)
            gn_buffer_format(out, "%02x", (uint8_t)file->contents.data[done]);
        gn_buffer_add(out, "\n", 1);
    } while (done < file->contents.size);
}

/* A run that is as long as the scenario's has the same chance to exit. */
static void format_exit(const GnPlan *own, const GnSettings *settings, GnBuffer *out)
{
    if (own->demands.exit_place.line && settings->frame_limit == own->settings.frame_limit &&
        settings->tick_limit == own->settings.tick_limit)
        gn_buffer_format(out, "exit   %" PRId64 "\n", settings->exit_code);
}

static void format_machine(const GnScenario *scenario, const GnSettings *settings, GnBuffer *out)
{
    const GnReleaseFacts *facts = gn_release_facts(settings->release);
    if (settings->release != gn_settings_default().release)
        gn_buffer_format(out, "system %s\n", facts->name);
    if (settings->screen.width != facts->screen.width ||
        settings->screen.height != facts->screen.height)
        gn_buffer_format(out, "screen %d %d\n", settings->screen.width, settings->screen.height);
    if (!scenario->sizes_itself)
        gn_buffer_format(out, "window %d %d\n", settings->window.width, settings->window.height);
    format_number(out, "clock", settings->first_tick);
    format_number(out, "load", settings->load);
    if (settings->sound) gn_buffer_format(out, "sound  on\n");
}

void gn_scenario_format(const GnScenario *scenario, const GnPlan *plan,
                        const GnScenarioPaths *paths, GnBuffer *out)
{
    format_words(out, "game", &paths->game, 1);
    format_words(out, scenario->traits->setting, paths->program.items, paths->program.count);
    format_arguments(&plan->settings.arguments, out);
    format_words(out, "files", &paths->files, 1);
    for (size_t i = 0; i < scenario->held_files.count; i++)
        format_file(&scenario->held_files.items[i], out);
    format_words(out, "font", &paths->font, 1);
    if (scenario->command) gn_buffer_format(out, "command %s\n", scenario->command);
    if (scenario->traits->has_clock) format_machine(scenario, &plan->settings, out);
    format_number(out, "refresh", plan->refresh_rate);
    if (plan->threads_are_free) gn_buffer_format(out, "threads free\n");
    format_number(out, "threads order", plan->thread_order);
    format_number(out, "frames", plan->settings.frame_limit);
    format_number(out, "ticks", plan->settings.tick_limit);
    format_exit(&scenario->plan, &plan->settings, out);

    if (scenario->has_no_golden) gn_buffer_format(out, "golden none\n");
    if (scenario->keeps_saves) gn_buffer_format(out, "saves  on\n");
    if (scenario->keep_all) gn_buffer_format(out, "keep   all\n");
    if (scenario->stills) gn_buffer_format(out, "stills\n");
    if (scenario->has_timeout) gn_buffer_format(out, "timeout %g\n", scenario->timeout_seconds);
    for (size_t i = 0; i < scenario->environment.count; i++)
        format_variable(scenario->environment.items[i], out);
    for (size_t i = 0; i < scenario->terms.count; i++)
        gn_term_format(&scenario->terms.items[i], out);
    for (int32_t rule = 0; rule < GN_RULE_COUNT; rule++) {
        if (plan->rules[rule] != GN_RULE_DEFAULT)
            gn_buffer_format(out, "rule   %s %s\n", gn_rule_name((GnRule)rule),
                             plan->rules[rule] == GN_RULE_ON ? "on" : "off");
    }
    for (size_t i = 0; i < plan->events.count; i++) {
        if (i == 0) gn_buffer_add(out, "\n", 1);
        gn_event_format(&plan->events.items[i], out);
        gn_buffer_add(out, "\n", 1);
    }
    for (size_t i = 0; i < plan->demands.expectation_count; i++) {
        if (i == 0) gn_buffer_add(out, "\n", 1);
        gn_expectation_format(&plan->demands.expectations[i], out);
        gn_buffer_add(out, "\n", 1);
    }
}
