/* Holding the machine's clock to real time. */
#ifndef GN_TOOLS_PLAY_PACER_H
#define GN_TOOLS_PLAY_PACER_H

#include "gnista/syscall.h"
#include "support/interrupt.h"

#define GN_FAST_SPEED 8

typedef enum GnPace {
    GN_PACE_NORMAL,
    GN_PACE_FAST,
    GN_PACE_PAUSING,  /* Until the next step that takes input, so input in a pause is not late. */
    GN_PACE_STEPPING, /* Until the next frame. */
    GN_PACE_PAUSED
} GnPace;

/* Whether it is neither paused nor on the way to a pause. */
static inline bool gn_pace_runs_on(GnPace pace)
{
    return pace == GN_PACE_NORMAL || pace == GN_PACE_FAST;
}

typedef struct GnPacer {
    GnPace pace;
    /* Real time is counted from the anchor, at which that many ticks had elapsed. Clearing
     * `anchored` forgets the time that has passed since. */
    bool anchored;
    double anchor_seconds;
    int64_t anchor_elapsed;
} GnPacer;

/* How many seconds remain until the machine's `elapsed` ticks are due. */
static inline double gn_pacer_seconds_until(GnPacer *pacer, int64_t elapsed)
{
    double now = gn_seconds_now();
    double rate = GN_TICKS_PER_SECOND * (pacer->pace == GN_PACE_FAST ? GN_FAST_SPEED : 1);
    if (!pacer->anchored) *pacer = (GnPacer){pacer->pace, true, now, elapsed};
    return pacer->anchor_seconds + (double)(elapsed - pacer->anchor_elapsed) / rate - now;
}

#endif
