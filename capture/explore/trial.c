/* Running a trial, and telling its faults apart. */
#include "capture/explore/trial.h"

#include "capture/rules/rules.h"

size_t gn_trial_added_count(const GnPlan *trial)
{
    size_t count = 0;
    for (size_t i = 0; i < trial->events.count; i++)
        count += gn_event_is_added(&trial->events.items[i]);
    return count;
}

GnRule gn_ending_rule(const GnEnding *ending)
{
    if (ending->kind == GN_ENDING_BROKEN_RULE) return ending->rule;
    return gn_ending_is_fault(ending) ? GN_RULE_CRASH : GN_RULE_NONE;
}

bool gn_is_same_fault(const GnEnding *a, const GnEnding *b)
{
    return a->kind == b->kind && a->rule == b->rule && a->site == b->site;
}

static bool has_added_input(const GnPlan *trial)
{
    for (size_t i = 0; i < trial->events.count; i++) {
        const GnEvent *event = &trial->events.items[i];
        GnActionKind kind = event->action.kind;
        if (gn_event_is_added(event) && kind != GN_ACTION_GAP && kind != GN_ACTION_LOAD)
            return true;
    }
    return false;
}

GnEnding gn_trial_run(const GnRunSpec *spec, const GnPlan *trial, const GnProbe *probe,
                      const GnListener *listener)
{
    GnRunSpec replanned = gn_run_replanned(spec, trial);
    GnRunResult result = gn_run_with_rules(&replanned, probe, listener);
    gn_run_result_free(&result);
    /* A game need not draw while a key has paused it, or in a window too small to show anything. */
    bool excused = result.ending.kind == GN_ENDING_STALL && has_added_input(trial);
    return excused ? (GnEnding){.kind = GN_ENDING_WELL} : result.ending;
}
