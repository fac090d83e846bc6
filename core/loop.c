/* A frame is due one period after the last one really began, so lateness never piles up. */
#include "gnista/loop.h"

#include "gnista/system.h"

#define TICKS_IN_A_SECOND 100

GnLoop gn_loop_start(int32_t frame_ticks)
{
    return (GnLoop){
        .first_tick = gn_system_ticks(), .frame_ticks = gn_max(frame_ticks, 1), .can_sleep = true};
}

GnLoop gn_loop_start_fps(int32_t fps)
{
    GnLoop loop = gn_loop_start(1);
    loop.fps = (int16_t)gn_clamp(fps, 1, TICKS_IN_A_SECOND);
    return loop;
}

/* The tick nearest to the start of a frame, if none were ever late. */
static int64_t ideal_tick(int64_t frame, int32_t fps)
{
    return (frame * TICKS_IN_A_SECOND + fps / 2) / fps;
}

void gn_loop_wait(GnLoop *loop)
{
    if (loop->fps > 0) {
        loop->frame_ticks =
            (int32_t)(ideal_tick(loop->frame + 1, loop->fps) - ideal_tick(loop->frame, loop->fps));
    }
    int64_t due = loop->first_tick + loop->ticks + loop->frame_ticks, now;
    while ((now = gn_system_ticks()) < due) {
        if (loop->can_sleep) loop->can_sleep = gn_system_sleep(due - now);
    }
    loop->ticks = now - loop->first_tick;
    loop->frame++;
}
