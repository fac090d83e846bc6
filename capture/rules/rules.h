/* Rules judge a run without goldens (docs/explore.md). They attach to a run as a probe and a
 * listener, so the run knows nothing of them. Most watch the machine from inside the child, and end
 * the run when they are broken. Two compare the run with a second one. */
#ifndef GN_CAPTURE_RULES_RULES_H
#define GN_CAPTURE_RULES_RULES_H

#include "capture/run/run.h"

/* The heap-growth rule cannot judge a shorter run. */
#define GN_GROWTH_FEWEST_FRAMES 32

/* gn_run under the plan's rules. The probe and the listener have no part in a second run. */
GnRunResult gn_run_with_rules(const GnRunSpec *spec, const GnProbe *probe,
                              const GnListener *listener);

/* The nanoseconds to add to the game's next reading of a real clock: 0, except in the second run of
 * the non-determinism rule. The command puts this in front of the C library (tools/real_time.c). */
int64_t gn_rules_clock_skew(void);

#endif
