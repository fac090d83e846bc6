/* A trial is a scenario's plan with events added to it. */
#ifndef GN_CAPTURE_EXPLORE_TRIAL_H
#define GN_CAPTURE_EXPLORE_TRIAL_H

#include "capture/run/run.h"

/* Added events have lines from here on, so they fire after the scenario's own. */
#define GN_FIRST_ADDED_LINE (1 << 30)

/* Whether an event is not the scenario's own. */
static inline bool gn_event_is_added(const GnEvent *event)
{
    return event->line >= GN_FIRST_ADDED_LINE;
}

/* How many of the events are not the scenario's own. */
size_t gn_trial_added_count(const GnPlan *trial);

/* The rule that an ending goes against: `crash` covers hangs and stalls too. */
GnRule gn_ending_rule(const GnEnding *ending);

/* Whether two runs seem to show one fault. */
bool gn_is_same_fault(const GnEnding *a, const GnEnding *b);

/* Runs the program of `spec` on `trial`, under its rules. An ending that the added events excuse
 * counts as a good one. The probe and the listener may be NULL. */
GnEnding gn_trial_run(const GnRunSpec *spec, const GnPlan *trial, const GnProbe *probe,
                      const GnListener *listener);

#endif
