/* What happens when every thread waits. As a rule the clock moves to the nearest deadline at once.
 * But what they wait for may come from outside the turns: from a child process, or from a free
 * thread. That takes real time, and gets it first, so that its speed does not show on the clock. */
#include "capture/preload/common/internal.h"

/* How often the world outside is looked at. */
#define GLANCE (250 * GN_MICROSECOND)
/* Under `threads free`, a step of the clock takes as long in real time, up to this. */
#define LONGEST_PACED_STEP GN_SECOND

static int64_t earlier(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Returns whether a thread became ready within that much real time. */
static bool wait_in_real_time(int64_t patience, bool (*any_ready)(void))
{
    for (int64_t start = gn_time_real_now(), spent = 0; spent < patience;
         spent = gn_time_real_now() - start) {
        /* Ever less often, so that a long wait costs nothing. */
        int64_t pause = earlier(GLANCE + spent / 16, GN_TICK);
        struct timespec span = gn_time_spec(earlier(pause, patience - spent));
        LIBC(nanosleep)(&span, NULL);
        if (any_ready()) return true;
    }
    return false;
}

/* After one wait in vain there is no other: the child is then no helper that is about to answer. */
static bool child_has_answered(bool (*any_ready)(void))
{
    static bool is_in_vain;
    if (is_in_vain) return false;
    if (!gn_has_running_child()) return any_ready();
    for (int64_t spent = 0; spent < GN_CHILD_PATIENCE; spent += GN_TICK) {
        if (wait_in_real_time(GN_TICK, any_ready)) return true;
        if (!gn_has_running_child()) return any_ready();
    }
    is_in_vain = true;
    return false;
}

static int64_t ask_adapter(void)
{
    if (!gn_adapter.next_stop) return GN_NEVER;
    gn_own_begin();
    int64_t stop = gn_adapter.next_stop();
    gn_own_end();
    return stop;
}

/* Nothing will come of waiting, unless from outside. The host's timeout has the last word. */
static void stand_still(bool (*any_ready)(void))
{
    if (gn_has_free_threads() || gn_has_running_child()) {
        wait_in_real_time(GN_SECOND, any_ready);
    } else if (!any_ready()) {
        gn_link_take();
        gn_link_ask(GN_LINK_DEADLOCK);
    }
}

void gn_idle(GnStandstill standstill, bool (*any_ready)(void))
{
    int64_t now = gn_clock_peek(), deadline = earlier(standstill.deadline, gn_alarms_next());
    if (!gn_link()) {
        /* A script that sleeps does so to let other processes get on. */
        if (!wait_in_real_time(deadline - now, any_ready)) gn_clock_advance(deadline);
        return;
    }
    if (standstill.on_descriptor && child_has_answered(any_ready)) return;

    /* Input can make a descriptor ready at any tick. */
    int64_t target = earlier(deadline, ask_adapter()), next_tick = now - now % GN_TICK + GN_TICK;
    if (standstill.on_descriptor) target = earlier(target, next_tick);
    if (target == GN_NEVER) {
        stand_still(any_ready);
        return;
    }
    if (gn_run()->threads_are_free && gn_program_has_threads()) {
        /* Free threads read the clock too, so for them it has to move evenly. */
        if (standstill.on_thread) target = earlier(target, next_tick);
        if (wait_in_real_time(earlier(target - now, LONGEST_PACED_STEP), any_ready)) return;
    }
    if (gn_adapter.idle) {
        gn_own_begin();
        gn_adapter.idle();
        gn_own_end();
    }
    gn_clock_advance(target);
}
