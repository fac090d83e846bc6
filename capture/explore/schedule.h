/* A schedule is what one seed adds to a scenario: the things that a real scheduler, window manager
 * and keyboard do to a program. */
#ifndef GN_CAPTURE_EXPLORE_SCHEDULE_H
#define GN_CAPTURE_EXPLORE_SCHEDULE_H

#include "capture/explore/call_map.h"

/* The plan with a seed's events added, as a trial (capture/explore/trial.h). It depends on
 * nothing but the arguments, and reads back from its own text. */
GnPlan gn_schedule_make(const GnPlan *base, const GnCallMap *calls, uint64_t seed);

/* Drops the events that the scenario's limits leave no time for. */
void gn_schedule_trim(GnPlan *trial);

#endif
