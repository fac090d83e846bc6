/* Shrinking: from a schedule that shows a fault, to the fewest events and frames that still do. */
#ifndef GN_CAPTURE_EXPLORE_SHRINK_H
#define GN_CAPTURE_EXPLORE_SHRINK_H

#include "capture/explore/trial.h"

/* The most candidates that one counterexample is given. */
#define GN_SHRINK_RUN_LIMIT 2000

/* Replaces a trial and its ending with smaller ones of the same cause. It stops early, with the
 * best so far, on an interrupt or once gn_seconds_now() passes `deadline`. Rules that `spec`'s own
 * scenario does not turn on are dropped, but for the one that is broken. Returns false, with
 * nothing changed, if the fault did not show again. */
bool gn_shrink(const GnRunSpec *spec, double deadline, GnPlan *trial, GnEnding *ending);

#endif
