/* System calls that are made by number. The futex is how C++, Rust and GLib wait. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <stdarg.h>
#include <sys/time.h>

#define ARGUMENT_COUNT 6

static long pass_on(long number, const long *a)
{
    return LIBC(syscall)(number, a[0], a[1], a[2], a[3], a[4], a[5]);
}

static long fail(int error)
{
    errno = error;
    return -1;
}

static long await_futex(long *a, const void *caller)
{
    _Atomic uint32_t *word = (void *)a[0];
    const struct timespec *time = (void *)a[3];
    bool absolute = (a[1] & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET;
    clockid_t clock = a[1] & FUTEX_CLOCK_REALTIME ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    if (!gn_turn_applies(caller) || (time && !gn_time_is_valid(time))) {
        struct timespec room;
        if (absolute) a[3] = (long)gn_time_real(clock, time, &room);
        return pass_on(SYS_futex, a);
    }
    int64_t end = absolute ? gn_time_deadline(clock, time) : gn_clock_after(gn_time_span(time));
    gn_turn_spend(end <= gn_clock_peek() ? GN_EFFORT_YIELD : GN_EFFORT_WAIT, caller);
    gn_wait_list(&(GnWait){GN_WAIT_FUTEX, (void *)word, .deadline = end});
    if (*word != (uint32_t)a[2]) {
        gn_wait_cancel();
        return fail(EAGAIN);
    }
    GnOutcome outcome = gn_wait_finish();
    if (outcome == GN_WOKEN) return 0;
    return fail(outcome == GN_TIMED_OUT ? ETIMEDOUT : EINTR);
}

/* Any waiter may be woken for no reason, which covers bit sets and moves to another word. */
static long futex(long *a, const void *caller)
{
    int command = (int)a[1] & FUTEX_CMD_MASK;
    if (command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET) return await_futex(a, caller);
    long result = pass_on(SYS_futex, a);
    if (result < 0) return result;
    result += gn_wake((void *)a[0], command == FUTEX_WAKE ? (int)a[2] : INT_MAX);
    if (command == FUTEX_WAKE_OP) result += gn_wake((void *)a[4], INT_MAX);
    gn_turn_shuffle(caller);
    return result;
}

static long as_function(long number, long *a, const void *caller)
{
    int error;
    switch (number) {
    case SYS_getpid: return gn_process_id_for(caller);
    case SYS_getrandom: gn_chance_fill((void *)a[0], (size_t)a[1]); return a[1];
    case SYS_clock_gettime: return clock_gettime((clockid_t)a[0], (void *)a[1]);
    case SYS_gettimeofday: return gettimeofday((void *)a[0], (void *)a[1]);
    case SYS_nanosleep: return nanosleep((void *)a[0], (void *)a[1]);
    case SYS_sched_yield: return sched_yield();
    case SYS_clock_nanosleep:
        error = clock_nanosleep((clockid_t)a[0], (int)a[1], (void *)a[2], (void *)a[3]);
        return error ? fail(error) : 0;
    case SYS_kill:
    case SYS_tgkill: a[0] = gn_process_translate((pid_t)a[0]); return pass_on(number, a);
    default: return pass_on(number, a);
    }
}

/* Like the C library's, it reads six arguments however many were given. */
__attribute__((no_sanitize("address"))) long syscall(long number, ...)
{
    long a[ARGUMENT_COUNT];
    va_list rest;
    va_start(rest, number);
    for (size_t i = 0; i < ARGUMENT_COUNT; i++) a[i] = va_arg(rest, long);
    va_end(rest);
    if (number == SYS_futex && gn_run()) return futex(a, GN_CALLER);
    return gn_is_program(GN_CALLER) ? as_function(number, a, GN_CALLER) : pass_on(number, a);
}
