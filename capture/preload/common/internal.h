/* What the files of this folder share, and no adapter needs. */
#ifndef GN_CAPTURE_PRELOAD_COMMON_INTERNAL_H
#define GN_CAPTURE_PRELOAD_COMMON_INTERNAL_H

#include <signal.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "capture/preload/common/turns.h"

#pragma GCC visibility push(hidden)

/* lookup.c */

/* Looks up every function that LIBC names. */
void gn_find_all(void);

/* clock.c */

/* Sets the clock of a process that has not claimed the link; and hands its lead to the machine. */
void gn_clock_detach(int64_t now);
void gn_clock_attach(void);

/* The time as a call from this address reads it. */
int64_t gn_clock_read_for(const void *caller);

/* Moves the clock, and tells the adapter. It never goes back. */
void gn_clock_advance(int64_t target);

/* Sleeps, unless a signal handler runs first. The thread has the turn. */
GnOutcome gn_clock_sleep_until(int64_t deadline);

/* The system's own steady clock. */
int64_t gn_time_real_now(void);

bool gn_time_is_valid(const struct timespec *time);
int64_t gn_time_span(const struct timespec *time);
struct timespec gn_time_spec(int64_t span);

/* A time on one of the program's clocks, as a deadline: GN_NEVER for NULL. And the reverse. */
int64_t gn_time_deadline(clockid_t clock, const struct timespec *time);
struct timespec gn_time_on(clockid_t clock, int64_t moment);

/* For a wait in real time: the time that lies as far ahead on the system's clock as `time` does on
 * the machine's. It is kept in `room`. */
const struct timespec *gn_time_real(clockid_t clock, const struct timespec *time,
                                    struct timespec *room);

/* locks.c */

/* A condition's part in its mutex. Neither counts toward a spin, and unlocking keeps the turn. */
int gn_mutex_take(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *time);
int gn_mutex_drop(pthread_mutex_t *mutex);

/* alarms.c */

/* When the next of the program's timers is due, or GN_NEVER. */
int64_t gn_alarms_next(void);

/* Sets off those that are due. */
void gn_alarms_ring(void);

/* For the child of a fork, which inherits none. */
void gn_alarms_clear(void);

/* Whether the descriptor is one of the timers. */
bool gn_alarms_own(int descriptor);

/* What a timer's signal carries. */
siginfo_t gn_alarms_describe(int signal);

/* signals.c */

/* Raises a signal on this thread; or, if it is `for_process` and blocked here, on any that takes
 * it. Returns whether a handler has run. */
bool gn_signal_raise(int signal, bool for_process);

/* children.c */

/* How long a child gets, in real time, to answer or to come to rest. */
#define GN_CHILD_PATIENCE (5 * GN_SECOND)

/* Whether this process has children; and whether it does, and none of them has ended. */
bool gn_has_children(void);
bool gn_has_running_child(void);

/* Waits in real time until no process below this one is at work. */
void gn_children_settle(void);

/* chance.c */

/* The next number of a sequence that depends on its seed alone. */
uint64_t gn_chance_next(uint64_t *state);

/* Fills in the process's next random bytes. */
void gn_chance_fill(void *out, size_t size);

/* A new descriptor to read random bytes from, or -1. */
int gn_chance_open(bool close_on_exec);

/* process.c */

/* The system's id for this process, and for one that the program names. */
pid_t gn_process_real_id(void);
pid_t gn_process_translate(pid_t id);

/* The id that a call from this address gets. */
pid_t gn_process_id_for(const void *caller);

/* Notes which process the fixed id stands for. */
void gn_process_start(void);

#pragma GCC visibility pop

/* The id of every process that a run executes. Linux has none above 4,194,304. */
#define GN_FIXED_PROCESS_ID 4200000

#endif
