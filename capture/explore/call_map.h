/* A call map is a map of one plain run: which calls the program makes on the way to each frame. It
 * lets a schedule aim between any two of them. */
#ifndef GN_CAPTURE_EXPLORE_CALL_MAP_H
#define GN_CAPTURE_EXPLORE_CALL_MAP_H

#include "capture/run/run.h"

/* Past this many, events are aimed at frames and ticks alone. */
#define GN_SPOT_LIMIT 4000000

typedef struct GnSpot {
    int64_t frame;
    GnCall call;
    int32_t count; /* At least 1. */
} GnSpot;

typedef struct GnCallMap {
    int64_t frames, ticks; /* How long the run was. */
    GnSize window;         /* At the first frame. */
    bool window_is_fixed;  /* See GnSession. */
    bool has_threads;      /* Whatever threads the program has take turns. */
    GN_LIST(GnSpot) spots; /* In order of frame. */
} GnCallMap;

/* Runs the scenario, and fills `out` as far as the run went. Free its spots with free(). */
GnRunResult gn_call_map_make(const GnRunSpec *spec, GnCallMap *out);

#endif
