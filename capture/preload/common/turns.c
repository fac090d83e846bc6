/* Threads in turn.
 *
 * Threads that run side by side meet in a different order in every run, and one that sleeps in real
 * time falls behind a replay that does not. So the program's threads are real ones, but only one
 * runs at any moment: it has the turn. The others are parked in this file.
 *
 * WHEN A THREAD GIVES WAY. It does so where it would block or sleep; where it frees a lock that
 * another waits for; at each frame; and when it finds that the clock has moved. It is never stopped
 * by a timer, since no timer would strike the same instruction twice. These points depend on
 * nothing but what the program does, which is why a run repeats.
 *
 * WHO IS NEXT. The thread that has been ready the longest. A new thread joins the back of the queue
 * and its creator carries on, as it nearly always does on a real system. With `threads order N`,
 * the next one is drawn by lot from that seed, and a thread also gives way by lot at each lock,
 * signal and new thread. That finds races, and the seed brings them back.
 *
 * WHEN TIME PASSES. Work takes no time. Only when every thread waits does the clock move, straight
 * to the nearest deadline (idle.c). So a loader that computes for a minute ends within the frame in
 * which it starts, on any processor, and one that sleeps for a second takes a second.
 *
 * SPINS. A thread that waits by trying a lock or yielding, over and over, would keep the others or
 * the clock from ever moving. So such calls count as effort. After a little of it the thread gives
 * way. After much of it at one reading of the clock, it sleeps until the next tick, if anything is
 * waiting for the time. A loop that calls nothing cannot be helped. The host reports it, from the
 * table of threads that this file keeps in the link.
 *
 * WHO TAKES NO TURNS. Threads that a driver starts are left to the system, since they touch nothing
 * of the program's, and so are all new threads under `threads free`. The program's locks therefore
 * stay the C library's own, which free threads can share, and any thread may end a wait. A thread
 * that waits for a driver keeps the turn, so the driver's speed cannot show.
 *
 * The price is that the program uses one processor, and that a race between two plain memory
 * accesses never shows. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>

#include "capture/preload/common/roster.h"

#define EFFORT_PER_TURN 1000
#define EFFORT_PER_TICK 20000
/* A mixer always waits for the time, and honest loading takes many locks. */
#define EFFORT_PER_TICK_FOR_CALLBACKS 1000000
#define SHUFFLE_ODDS 3

static struct {
    uint64_t lot;
    int64_t effort, effort_time; /* Spent by all threads, at this reading of the clock. */
    int32_t turn_effort;
} self;

static _Thread_local GnThread *me;
/* It is within this file, where a signal handler or the adapter must not start another wait. */
static _Thread_local bool scheduling;

void gn_turns_start(void)
{
    gn_roster_clear();
    self.lot = gn_run()->thread_order;
    me = gn_thread_add();
    me->shown.id = gettid();
    gn_thread_name(me, pthread_self());
    gn_roster_take_next(NULL);
}

bool gn_turn_is_held(void)
{
    return gn_run() && me && !scheduling;
}

bool gn_turn_applies(const void *caller)
{
    return gn_turn_is_held() && gn_is_program(caller);
}

static void park(void)
{
    while (!atomic_exchange(&me->may_run, 0))
        LIBC(syscall)(SYS_futex, &me->may_run, FUTEX_WAIT_PRIVATE, 0, NULL);
}

static bool any_ready(void)
{
    gn_alarms_ring();
    return gn_roster_refresh();
}

/* Gives the turn to the next thread, which may be this one, letting time pass until there is one.
 */
static GnThread *hand_over(void)
{
    while (!any_ready()) gn_idle(gn_roster_standstill(), any_ready);
    self.turn_effort = 0;
    GnThread *next = gn_roster_take_next(gn_run()->thread_order ? &self.lot : NULL);
    if (next == me) return next;
    next->may_run = 1;
    LIBC(syscall)(SYS_futex, &next->may_run, FUTEX_WAKE_PRIVATE, 1);
    return next;
}

/* Returns whether a handler has run. */
static bool raise_signals(void)
{
    bool handled = false;
    for (int for_process = 0; for_process < 2; for_process++) {
        uint64_t signals = atomic_exchange(&me->signals[for_process], 0);
        for (; signals; signals &= signals - 1)
            handled |= gn_signal_raise(__builtin_ctzll(signals) + 1, for_process);
    }
    return handled;
}

static GnOutcome give_way(void)
{
    int old_errno = errno, cancelling;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancelling);
    if (hand_over() != me) park();
    scheduling = false;
    pthread_setcancelstate(cancelling, NULL);
    GnOutcome outcome = me->outcome;
    if (raise_signals() && outcome == GN_WOKEN) outcome = GN_INTERRUPTED;
    errno = old_errno;
    return outcome;
}

void gn_turn_offer(void)
{
    if (!gn_turn_is_held() || (gn_turn_is_alone() && gn_alarms_next() == GN_NEVER)) return;
    scheduling = true;
    any_ready(); /* Those whose time has come go first. */
    gn_roster_queue(me);
    give_way();
}

void gn_turn_shuffle(const void *caller)
{
    if (gn_turn_is_held() && gn_run()->thread_order && !gn_turn_is_alone() &&
        gn_caller_of(caller) == GN_CALLER_PROGRAM && gn_chance_next(&self.lot) % SHUFFLE_ODDS == 0)
        gn_turn_offer();
}

static bool holds_up_time(void)
{
    if (self.effort < EFFORT_PER_TICK) return false;
    GnStandstill others = gn_roster_standstill();
    return others.deadline != GN_NEVER || others.on_descriptor ||
           (others.on_callback && self.effort >= EFFORT_PER_TICK_FOR_CALLBACKS) ||
           gn_alarms_next() != GN_NEVER;
}

void gn_turn_spend(GnEffort effort, const void *caller)
{
    if (!gn_turn_is_held() || (gn_turn_is_alone() && gn_alarms_next() == GN_NEVER)) return;
    GnCaller kind = gn_caller_of(caller);
    if (kind == GN_CALLER_OUTSIDE || (kind == GN_CALLER_QUIET && effort != GN_EFFORT_YIELD)) return;

    int64_t now = gn_clock_peek();
    self.effort = (now == self.effort_time ? self.effort : 0) + effort;
    self.effort_time = now;
    self.turn_effort += (int32_t)effort;
    if (holds_up_time())
        gn_clock_sleep(GN_TICK - now % GN_TICK);
    else if (effort == GN_EFFORT_YIELD || self.turn_effort >= EFFORT_PER_TURN)
        gn_turn_offer();
    else
        gn_turn_shuffle(caller);
}

void gn_wait_list(const GnWait *wait)
{
    scheduling = true;
    gn_roster_list(me, wait);
}

void gn_wait_cancel(void)
{
    gn_roster_unlist(me);
    scheduling = false;
}

GnOutcome gn_wait_finish(void)
{
    if (gn_roster_in_cycle(me) && gn_link()) {
        gn_link_take()->running = 0;
        gn_link_ask(GN_LINK_DEADLOCK);
    }
    return give_way();
}

GnOutcome gn_wait_until(const GnWait *wait, bool (*attempt)(void *object))
{
    GnWaitKind kind = wait->kind;
    bool ends_at_signal = kind == GN_WAIT_TIME || kind == GN_WAIT_SEMAPHORE ||
                          kind == GN_WAIT_DESCRIPTOR || kind == GN_WAIT_SIGNAL;
    for (GnOutcome outcome = GN_WOKEN;;) {
        if (ends_at_signal || kind == GN_WAIT_THREAD) pthread_testcancel();
        gn_wait_list(wait);
        bool done = attempt && attempt(wait->object), late = gn_clock_peek() >= wait->deadline;
        if (done || late || (outcome == GN_INTERRUPTED && ends_at_signal)) {
            gn_wait_cancel();
            if (done) return GN_WOKEN;
            return late ? GN_TIMED_OUT : GN_INTERRUPTED;
        }
        outcome = gn_wait_finish();
    }
}

void gn_thread_enter(GnThread *thread)
{
    scheduling = true;
    me = thread;
    park();
    me->shown.id = gettid();
    gn_roster_show(me);
    scheduling = false;
    raise_signals();
}

void gn_thread_leave(void)
{
    if (!gn_turn_is_held()) return;
    scheduling = true;
    bool is_last = gn_turn_is_alone();
    gn_wake(me, INT_MAX);
    gn_thread_drop(me);
    me = NULL;
    if (!is_last) hand_over();
}
