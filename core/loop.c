/* A frame is due one period after the last one really began, so lateness never piles up. */
#include "gnista/loop.h"

#include "gnista/system.h"

GnLoop gn_loop_start(int32_t frame_ticks)
{
    return (GnLoop){
        .first_tick = gn_system_ticks(), .frame_ticks = gn_max(frame_ticks, 1), .can_sleep = true};
}

void gn_loop_wait(GnLoop *loop)
{
    int64_t due = loop->first_tick + loop->ticks + loop->frame_ticks, now;
    while ((now = gn_system_ticks()) < due) {
        if (loop->can_sleep) loop->can_sleep = gn_system_sleep(due - now);
    }
    loop->ticks = now - loop->first_tick;
    loop->frame++;
}
