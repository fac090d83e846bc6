/* The scheduler, for the files that stand in front of a way to wait. turns.c has the policy. */
#ifndef GN_CAPTURE_PRELOAD_COMMON_TURNS_H
#define GN_CAPTURE_PRELOAD_COMMON_TURNS_H

#include <pthread.h>

#include "capture/preload/common/preload.h"

#pragma GCC visibility push(hidden)

typedef struct GnWait {
    GnWaitKind kind;
    void *object; /* What gn_wake must name to end the wait. */
    int64_t deadline;
    /* Optional, for what changes with no gn_wake. It may be called on any thread. */
    bool (*is_over)(void *object);
    int32_t awaited; /* See GnLinkThread. */
} GnWait;

typedef enum GnOutcome { GN_WOKEN, GN_TIMED_OUT, GN_INTERRUPTED } GnOutcome;

/* What counts toward a spin: see turns.c. */
typedef enum GnEffort { GN_EFFORT_LOCK = 1, GN_EFFORT_WAIT = 8, GN_EFFORT_YIELD = 100 } GnEffort;

/* Whether the calling thread has the turn, and so may give it up. */
bool gn_turn_is_held(void);

/* The same, for a call from this address: one that is ours or an outside library's never does. */
bool gn_turn_applies(const void *caller);

/* Whether only the calling thread takes turns. */
bool gn_turn_is_alone(void);

/* Notes that the program has done something that a spin might consist of. It may give way. */
void gn_turn_spend(GnEffort effort, const void *caller);

/* Under a seeded order, gives way now and then. */
void gn_turn_shuffle(const void *caller);

/* A wait has two steps, so that no wake is lost between a test and the wait: once it is listed, a
 * wake counts. Finishing gives up the turn until the wait is over, which it may be for no reason.
 * It is GN_INTERRUPTED if the thread has run a signal handler. */
void gn_wait_list(const GnWait *wait);
GnOutcome gn_wait_finish(void);
void gn_wait_cancel(void);

/* Waits until `attempt` on the object succeeds, which is GN_WOKEN. Only the waits that a signal
 * ends in the real system are ever GN_INTERRUPTED. */
GnOutcome gn_wait_until(const GnWait *wait, bool (*attempt)(void *object));

/* Ends up to `limit` waits for the object, oldest first, and says how many. For any thread. */
int gn_wake(const void *object, int limit);

/* Ends every wait of a kind. */
void gn_wake_kind(GnWaitKind kind);

/* A thread's place among those that take turns. */
typedef struct GnThread GnThread;

/* Makes the calling thread the first to take turns, and the only one. */
void gn_turns_start(void);

/* A place for a thread that is about to be created, last in the queue. Name it, or drop it. */
GnThread *gn_thread_add(void);
void gn_thread_name(GnThread *thread, pthread_t handle);
void gn_thread_drop(GnThread *thread);

/* On that thread: waits for its first turn; and gives up its last. */
void gn_thread_enter(GnThread *thread);
void gn_thread_leave(void);

/* The thread that takes turns under this handle, or this id of the system's; or NULL. */
GnThread *gn_thread_by_handle(pthread_t handle);
GnThread *gn_thread_by_id(int32_t id);
int32_t gn_thread_number(const GnThread *thread);

/* Ends the thread's wait, if any. Unless it is 0, the thread raises `signal` in its next turn.
 * NULL stands for the process, whose oldest thread does so. */
void gn_thread_disturb(GnThread *thread, int signal);

/* Shows the host the threads that were there before the link was claimed. */
void gn_turns_publish(void);

/* threads.c */

/* Starts a detached thread that takes turns, even under `threads free`. */
void gn_thread_spawn(const char *name, void *(*start)(void *), void *argument);

/* Whether any thread has been left to the system, and has not ended. */
bool gn_has_free_threads(void);

/* Whether the program has ever started a thread. */
bool gn_program_has_threads(void);

/* idle.c */

/* What the threads wait for, when none can run. */
typedef struct GnStandstill {
    int64_t deadline;   /* The nearest. */
    bool on_descriptor; /* Or on a child process. */
    bool on_callback;
    bool on_thread; /* Some thread waits for what another might do. */
} GnStandstill;

/* Waits for the world outside, or moves the clock one step, or reports a deadlock. `any_ready` says
 * whether a thread can run again. */
void gn_idle(GnStandstill standstill, bool (*any_ready)(void));

#pragma GCC visibility pop

#endif
