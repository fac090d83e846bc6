/* A trial is a scenario with events added to it, and its outcome is what a run of it showed. */
#ifndef GN_CAPTURE_EXPLORE_TRIAL_H
#define GN_CAPTURE_EXPLORE_TRIAL_H

#include "capture/run/run.h"

/* Added events have lines from here on, so they fire after the scenario's own. */
#define GN_FIRST_ADDED_LINE (1 << 30)

typedef struct GnOutcome {
    GnRule rule;    /* GN_RULE_COUNT if none was broken. */
    uint64_t cause; /* The same for runs that seem to show one fault. */
    bool stalled, hung;
    bool unrunnable; /* The program could not be started, and `why` says so. */
    GnBlame blame;
    int64_t forecast; /* For heap growth: the frame at which the heap runs out. */
    GnError why;      /* Without the scenario's path. */
} GnOutcome;

/* A copy that has events of its own and borrows all else. Free it with gn_trial_free. */
GnScenario gn_trial_copy(const GnScenario *scenario);

/* Frees a trial's events. */
void gn_trial_free(GnScenario *trial);

/* Whether an event is not the scenario's own. */
static inline bool gn_event_is_added(const GnEvent *event)
{
    return event->line >= GN_FIRST_ADDED_LINE;
}

/* How many of the events are not the scenario's own. */
size_t gn_trial_added_count(const GnScenario *trial);

/* What a run of `trial` showed. An event that never fired is no fault of the program's. */
GnOutcome gn_outcome_make(const GnScenario *trial, const GnRunResult *result);

/* Runs the program of `spec` on `trial`. The listener may be NULL. */
GnOutcome gn_trial_run(const GnRunSpec *spec, const GnScenario *trial, const GnListener *listener);

#endif
