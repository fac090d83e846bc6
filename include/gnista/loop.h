/* Time. A game moves one fixed step a frame, and lost time is never made up, so a busy system
 * slows it down and never makes it jump. Animation alone follows the clock, through `ticks`. */
#ifndef GNISTA_LOOP_H
#define GNISTA_LOOP_H

#include "base.h"

GN_BEGIN_C

typedef struct GnLoop {
    int64_t frame; /* Frames finished so far: the simulation's time. */
    int64_t ticks; /* From the start to the beginning of this frame: animation's time. */
    int64_t first_tick;
    int32_t frame_ticks;
    bool can_sleep;
    int16_t fps; /* 0 unless gn_loop_start_fps began it. */
} GnLoop;

/* Begins the first frame. Each lasts at least `frame_ticks`: 2 gives 50 frames a second, and 0 is
 * taken as 1. */
GnLoop gn_loop_start(int32_t frame_ticks);

/* The same for 1 to 100 frames a second. The clock counts hundredths, so frames take turns at the
 * two nearest lengths: at 60, each three take 2, 1 and 2 ticks. */
GnLoop gn_loop_start_fps(int32_t fps);

/* Ends a frame, and waits until the next is due: asleep where the system can, else spinning. */
void gn_loop_wait(GnLoop *loop);

GN_END_C

#endif
