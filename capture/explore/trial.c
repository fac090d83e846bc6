/* Faults are told apart by their messages, less whatever changes with the schedule. */
#include "capture/explore/trial.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

#define FORECAST "runs out at frame "

GnScenario gn_trial_copy(const GnScenario *scenario)
{
    GnScenario trial = *scenario;
    size_t count = trial.events.count;
    trial.events.capacity = count + 1;
    trial.events.items = gn_heap_alloc(count + 1, sizeof(GnEvent));
    if (count > 0) memcpy(trial.events.items, scenario->events.items, count * sizeof(GnEvent));
    return trial;
}

void gn_trial_free(GnScenario *trial)
{
    free(trial->events.items);
    *trial = (GnScenario){0};
}

size_t gn_trial_added_count(const GnScenario *trial)
{
    size_t count = 0;
    for (size_t i = 0; i < trial->events.count; i++)
        count += gn_event_is_added(&trial->events.items[i]);
    return count;
}

static bool ends_with(const char *text, size_t length, const char *tail)
{
    return length >= strlen(tail) && memcmp(text + length - strlen(tail), tail, strlen(tail)) == 0;
}

/* A crash is known by its words, its instruction and its exit code, not by its data's addresses. */
static size_t keep_crash_site(const char *message, char *out)
{
    size_t length = 0;
    for (const char *at = message; *at;) {
        size_t number = isdigit((unsigned char)*at) ? strspn(at, "0123456789abcdefx.") : 0;
        bool kept = number == 0 || ends_with(out, length, "+") || ends_with(out, length, "code ") ||
                    ends_with(out, length, "instruction ");
        size_t step = number > 0 ? number : 1;
        if (kept) memcpy(out + length, at, step);
        length += kept ? step : 0;
        at += step;
    }
    return length;
}

static uint64_t cause_of(GnRule rule, const char *message)
{
    char site[GN_ERROR_CAPACITY];
    switch (rule) {
    case GN_RULE_CRASH: return XXH64(site, keep_crash_site(message, site), rule);
    case GN_RULE_ASSERTION: return XXH64(message, strlen(message), rule);
    /* Who reached too far: the program itself, or one of the calls. */
    case GN_RULE_OVERRUN: return XXH64(message, strcspn(message, "0"), rule);
    default: return rule;
    }
}

static bool has_added_input(const GnScenario *trial)
{
    for (size_t i = 0; i < trial->events.count; i++) {
        const GnEvent *event = &trial->events.items[i];
        GnActionKind kind = event->action.kind;
        if (gn_event_is_added(event) && kind != GN_ACTION_GAP && kind != GN_ACTION_LOAD)
            return true;
    }
    return false;
}

GnOutcome gn_outcome_make(const GnScenario *trial, const GnRunResult *result)
{
    GnOutcome outcome = {.rule = result->rule, .blame = result->blame};
    if (result->rule == GN_RULE_COUNT) return outcome;
    /* The message reads "PATH: frame N, tick N: what happened". */
    const char *located =
        result->why.message + strnlen(result->why.message, strlen(trial->path) + 2);
    const char *what = located + strcspn(located, ":");
    gn_error_set(&outcome.why, "%s", located);
    outcome.cause = cause_of(result->rule, what);
    const char *forecast = result->rule == GN_RULE_HEAP_GROWTH ? strstr(what, FORECAST) : NULL;
    if (forecast) outcome.forecast = strtoll(forecast + strlen(FORECAST), NULL, 10);
    outcome.hung = result->rule == GN_RULE_CRASH && strstr(what, "the program hung");
    outcome.stalled = result->rule == GN_RULE_CRASH && strstr(what, "the program stalled");
    /* A game need not draw while a key has paused it, or in a window too small to show anything. */
    if (outcome.stalled && has_added_input(trial)) outcome.rule = GN_RULE_COUNT;
    return outcome;
}

GnOutcome gn_trial_run(const GnRunSpec *spec, const GnScenario *trial, const GnListener *listener)
{
    GnRunSpec own = *spec;
    own.scenario = trial;
    GnRunResult result = gn_run(&own, listener ? listener : &(GnListener){0});
    GnOutcome outcome = gn_outcome_make(trial, &result);
    if (result.status == GN_STATUS_BAD_INPUT) {
        outcome.unrunnable = true;
        outcome.why = result.why;
    }
    gn_run_result_free(&result);
    return outcome;
}
