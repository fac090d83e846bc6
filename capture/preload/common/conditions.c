/* Conditions, semaphores and barriers. Threads that take turns wait in the scheduler and free ones
 * in the C library, so a signal goes to both. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <limits.h>
#include <semaphore.h>

/* Where glibc notes pthread_condattr_setclock, for which it has no getter. */
static clockid_t clock_of(const pthread_cond_t *condition)
{
    return condition->__data.__wrefs & 2 ? CLOCK_MONOTONIC : CLOCK_REALTIME;
}

static int await_condition(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock,
                           const struct timespec *time, const void *caller)
{
    struct timespec room;
    if (!gn_turn_applies(caller) || (time && (time->tv_nsec < 0 || time->tv_nsec >= GN_SECOND)))
        return time ? LIBC(pthread_cond_clockwait)(condition, mutex, clock,
                                                   gn_time_real(clock, time, &room))
                    : LIBC(pthread_cond_wait)(condition, mutex);
    pthread_testcancel();
    int64_t deadline = gn_time_deadline(clock, time);
    bool is_poll = deadline <= gn_clock_peek();
    gn_wait_list(&(GnWait){GN_WAIT_CONDITION, condition, .deadline = deadline});
    int error = gn_mutex_drop(mutex);
    if (error) {
        gn_wait_cancel();
        return error;
    }
    GnOutcome outcome = gn_wait_finish();
    gn_turn_spend(is_poll ? GN_EFFORT_YIELD : GN_EFFORT_WAIT, caller);
    error = gn_mutex_take(mutex, clock, NULL);
    pthread_testcancel();
    return error == 0 && outcome == GN_TIMED_OUT ? ETIMEDOUT : error;
}

int pthread_cond_wait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex)
{
    return await_condition(condition, mutex, CLOCK_REALTIME, NULL, GN_CALLER);
}

int pthread_cond_timedwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                           const struct timespec *restrict time)
{
    return await_condition(condition, mutex, clock_of(condition), time, GN_CALLER);
}

int pthread_cond_clockwait(pthread_cond_t *restrict condition, pthread_mutex_t *restrict mutex,
                           clockid_t clock, const struct timespec *restrict time)
{
    return await_condition(condition, mutex, clock, time, GN_CALLER);
}

int pthread_cond_signal(pthread_cond_t *condition)
{
    int error = gn_wake(condition, 1) > 0 ? 0 : LIBC(pthread_cond_signal)(condition);
    gn_turn_shuffle(GN_CALLER);
    return error;
}

int pthread_cond_broadcast(pthread_cond_t *condition)
{
    int error = LIBC(pthread_cond_broadcast)(condition);
    gn_wake(condition, INT_MAX);
    gn_turn_shuffle(GN_CALLER);
    return error;
}

static bool try_semaphore(void *semaphore)
{
    return LIBC(sem_trywait)(semaphore) == 0;
}

/* Another process may post it. */
static bool is_posted(void *semaphore)
{
    int value = 0;
    return sem_getvalue(semaphore, &value) == 0 && value > 0;
}

static int await_semaphore(sem_t *semaphore, clockid_t clock, const struct timespec *time,
                           const void *caller)
{
    struct timespec room;
    if (!gn_turn_applies(caller))
        return time ? LIBC(sem_clockwait)(semaphore, clock, gn_time_real(clock, time, &room))
                    : LIBC(sem_wait)(semaphore);
    gn_turn_spend(GN_EFFORT_LOCK, caller);
    if (try_semaphore(semaphore)) return 0;
    GnWait wait = {GN_WAIT_SEMAPHORE, semaphore, gn_time_deadline(clock, time), is_posted, 0};
    gn_turn_spend(wait.deadline <= gn_clock_peek() ? GN_EFFORT_YIELD : GN_EFFORT_WAIT, caller);
    GnOutcome outcome = gn_wait_until(&wait, try_semaphore);
    if (outcome == GN_WOKEN) return 0;
    errno = outcome == GN_TIMED_OUT ? ETIMEDOUT : EINTR;
    return -1;
}

int sem_wait(sem_t *semaphore)
{
    return await_semaphore(semaphore, CLOCK_REALTIME, NULL, GN_CALLER);
}

int sem_timedwait(sem_t *restrict semaphore, const struct timespec *restrict time)
{
    return await_semaphore(semaphore, CLOCK_REALTIME, time, GN_CALLER);
}

int sem_clockwait(sem_t *restrict semaphore, clockid_t clock, const struct timespec *restrict time)
{
    return await_semaphore(semaphore, clock, time, GN_CALLER);
}

int sem_trywait(sem_t *semaphore)
{
    gn_turn_spend(is_posted(semaphore) ? GN_EFFORT_LOCK : GN_EFFORT_YIELD, GN_CALLER);
    return LIBC(sem_trywait)(semaphore);
}

int sem_post(sem_t *semaphore)
{
    int result = LIBC(sem_post)(semaphore);
    gn_wake(semaphore, 1);
    gn_turn_shuffle(GN_CALLER);
    return result;
}

/* A barrier cannot be tried, so one that the program makes holds this in place of the C library's.
 * That starts with a count of arrivals, which never comes near the mark. */
#define BARRIER_MARK UINT32_MAX
typedef struct __attribute__((may_alias)) Barrier {
    uint32_t mark, size, arrived;
} Barrier;
_Static_assert(sizeof(Barrier) <= sizeof(pthread_barrier_t), "it must fit in its place");

int pthread_barrier_init(pthread_barrier_t *restrict barrier,
                         const pthread_barrierattr_t *restrict attributes, unsigned count)
{
    int sharing = PTHREAD_PROCESS_PRIVATE;
    if (attributes) pthread_barrierattr_getpshared(attributes, &sharing);
    if (!gn_turn_applies(GN_CALLER) || gn_run()->threads_are_free || count == 0 ||
        sharing != PTHREAD_PROCESS_PRIVATE)
        return LIBC(pthread_barrier_init)(barrier, attributes, count);
    *(Barrier *)barrier = (Barrier){BARRIER_MARK, count, 0};
    return 0;
}

int pthread_barrier_destroy(pthread_barrier_t *barrier)
{
    return ((Barrier *)barrier)->mark == BARRIER_MARK ? 0 : LIBC(pthread_barrier_destroy)(barrier);
}

typedef struct Arrival {
    const Barrier *barrier; /* NULL once it may pass: the barrier may be gone before it runs. */
    struct Arrival *next;
} Arrival;

static bool may_pass(void *arrival)
{
    return !((Arrival *)arrival)->barrier;
}

int pthread_barrier_wait(pthread_barrier_t *real)
{
    static Arrival *arrivals;
    Barrier *barrier = (Barrier *)real;
    if (barrier->mark != BARRIER_MARK) return LIBC(pthread_barrier_wait)(real);
    if (!gn_turn_is_held()) gn_give_up("a driver's thread waits at the program's barrier", "");
    gn_turn_spend(GN_EFFORT_WAIT, GN_CALLER);
    if (++barrier->arrived < barrier->size) {
        Arrival mine = {barrier, arrivals};
        arrivals = &mine;
        gn_wait_until(&(GnWait){GN_WAIT_BARRIER, &mine, GN_NEVER, may_pass, 0}, may_pass);
        return 0; /* NOLINT(clang-analyzer-core.StackAddressEscape): the last to come unlinks it. */
    }
    barrier->arrived = 0;
    for (Arrival **place = &arrivals, *arrival; (arrival = *place);) {
        if (arrival->barrier == barrier) {
            arrival->barrier = NULL;
            *place = arrival->next;
        } else {
            place = &arrival->next;
        }
    }
    return PTHREAD_BARRIER_SERIAL_THREAD;
}
