/* The table of threads that take turns: who is ready, and who waits for what. It knows nothing of
 * parking them. Free threads use it too, to end waits, so it has a lock. */
#ifndef GN_CAPTURE_PRELOAD_COMMON_ROSTER_H
#define GN_CAPTURE_PRELOAD_COMMON_ROSTER_H

#include "capture/preload/common/turns.h"

#pragma GCC visibility push(hidden)

typedef enum GnThreadState {
    GN_THREAD_ABSENT,
    GN_THREAD_READY,
    GN_THREAD_RUNNING,
    GN_THREAD_WAITING
} GnThreadState;

struct GnThread {
    GnLinkThread shown;
    pthread_t handle;
    _Atomic GnThreadState state;
    uint64_t ticket; /* When it became ready, or began to wait: lower is earlier. */
    GnWait wait;
    GnOutcome outcome;
    _Atomic uint32_t may_run;    /* What it is parked on. */
    _Atomic uint64_t signals[2]; /* To raise, as bits: its own, and the process's. */
};

/* Forgets every thread. */
void gn_roster_clear(void);

/* Copies a thread's state to the link. */
void gn_roster_show(const GnThread *thread);

/* The running thread starts to wait, thinks better of it, or goes to the back of the queue. */
void gn_roster_list(GnThread *thread, const GnWait *wait);
void gn_roster_unlist(GnThread *thread);
void gn_roster_queue(GnThread *thread);

/* Ends the waits that are over or out of time. Returns whether any thread is ready. */
bool gn_roster_refresh(void);

/* Takes a ready thread to run: the first, or one drawn from `lot` unless that is NULL. */
GnThread *gn_roster_take_next(uint64_t *lot);

GnStandstill gn_roster_standstill(void);

/* Whether the thread waits for another that in the end waits for it, none with a deadline. */
bool gn_roster_in_cycle(const GnThread *thread);

#pragma GCC visibility pop

#endif
