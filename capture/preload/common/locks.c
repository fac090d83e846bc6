/* Mutexes and their kin. Each stays the C library's own: a thread tries it, and gives way while it
 * is taken. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <limits.h>

/* Every waiter tries again, and before the unlocker can take the lock back. */
static int after_unlock(int error, const void *lock, const void *caller)
{
    if (gn_wake(lock, INT_MAX) > 0 && gn_turn_applies(caller))
        gn_turn_offer();
    else
        gn_turn_shuffle(caller);
    return error;
}

static int after_try(int error, const void *caller)
{
    if (error == EBUSY) gn_turn_spend(GN_EFFORT_YIELD, caller);
    return error;
}

static int lock_in_real_time(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *time)
{
    struct timespec room;
    if (!time) return LIBC(pthread_mutex_lock)(mutex);
    return LIBC(pthread_mutex_clocklock)(mutex, clock, gn_time_real(clock, time, &room));
}

/* Who calls does not matter here, but who holds it: a parked thread can only unlock in its turn,
 * and a free one needs none. */
int gn_mutex_take(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *time)
{
    if (!gn_turn_is_held()) return lock_in_real_time(mutex, clock, time);
    for (;;) {
        /* Unlike a trylock, this finds the errors that a lock would. */
        int error = LIBC(pthread_mutex_timedlock)(mutex, &(struct timespec){0});
        if (error != ETIMEDOUT) return error;
        const GnThread *holder = gn_thread_by_id(mutex->__data.__owner);
        if (!holder) return lock_in_real_time(mutex, clock, time);
        int64_t deadline = gn_time_deadline(clock, time);
        if (gn_clock_peek() >= deadline) return ETIMEDOUT;
        gn_wait_list(&(GnWait){GN_WAIT_MUTEX, mutex, deadline, NULL, gn_thread_number(holder)});
        gn_wait_finish();
    }
}

int gn_mutex_drop(pthread_mutex_t *mutex)
{
    int error = LIBC(pthread_mutex_unlock)(mutex);
    gn_wake(mutex, INT_MAX);
    return error;
}

int pthread_mutex_lock(pthread_mutex_t *mutex)
{
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    return gn_mutex_take(mutex, CLOCK_REALTIME, NULL);
}

int pthread_mutex_timedlock(pthread_mutex_t *restrict mutex, const struct timespec *restrict time)
{
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    return gn_mutex_take(mutex, CLOCK_REALTIME, time);
}

int pthread_mutex_clocklock(pthread_mutex_t *restrict mutex, clockid_t clock,
                            const struct timespec *restrict time)
{
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    return gn_mutex_take(mutex, clock, time);
}

int pthread_mutex_trylock(pthread_mutex_t *mutex)
{
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    return after_try(LIBC(pthread_mutex_trylock)(mutex), GN_CALLER);
}

int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
    int error = LIBC(pthread_mutex_unlock)(mutex);
    return gn_turn_is_held() ? after_unlock(error, mutex, GN_CALLER) : error;
}

static bool try_reading(void *lock)
{
    return LIBC(pthread_rwlock_tryrdlock)(lock) == 0;
}

static bool try_writing(void *lock)
{
    return LIBC(pthread_rwlock_trywrlock)(lock) == 0;
}

static int take_rwlock(pthread_rwlock_t *lock, bool writing, clockid_t clock,
                       const struct timespec *time, const void *caller)
{
    if (!gn_turn_applies(caller) || lock->__data.__cur_writer == gettid()) {
        struct timespec room;
        time = gn_time_real(clock, time, &room);
        if (!time)
            return writing ? LIBC(pthread_rwlock_wrlock)(lock) : LIBC(pthread_rwlock_rdlock)(lock);
        return writing ? LIBC(pthread_rwlock_clockwrlock)(lock, clock, time)
                       : LIBC(pthread_rwlock_clockrdlock)(lock, clock, time);
    }
    GnWait wait = {GN_WAIT_RWLOCK, lock, .deadline = gn_time_deadline(clock, time)};
    return gn_wait_until(&wait, writing ? try_writing : try_reading) == GN_WOKEN ? 0 : ETIMEDOUT;
}

#define DEFINE_RWLOCK(way, writing, attempt)                                                    \
    int pthread_rwlock_##way(pthread_rwlock_t *lock)                                            \
    {                                                                                           \
        gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);                                               \
        return attempt(lock) ? 0 : take_rwlock(lock, writing, CLOCK_REALTIME, NULL, GN_CALLER); \
    }                                                                                           \
    int pthread_rwlock_timed##way(pthread_rwlock_t *restrict lock,                              \
                                  const struct timespec *restrict time)                         \
    {                                                                                           \
        return take_rwlock(lock, writing, CLOCK_REALTIME, time, GN_CALLER);                     \
    }                                                                                           \
    int pthread_rwlock_clock##way(pthread_rwlock_t *restrict lock, clockid_t clock,             \
                                  const struct timespec *restrict time)                         \
    {                                                                                           \
        return take_rwlock(lock, writing, clock, time, GN_CALLER);                              \
    }                                                                                           \
    int pthread_rwlock_try##way(pthread_rwlock_t *lock)                                         \
    {                                                                                           \
        return after_try(LIBC(pthread_rwlock_try##way)(lock), GN_CALLER);                       \
    }
DEFINE_RWLOCK(rdlock, false, try_reading)
DEFINE_RWLOCK(wrlock, true, try_writing)

int pthread_rwlock_unlock(pthread_rwlock_t *lock)
{
    return after_unlock(LIBC(pthread_rwlock_unlock)(lock), lock, GN_CALLER);
}

int pthread_spin_lock(pthread_spinlock_t *lock)
{
    if (!gn_turn_applies(GN_CALLER)) return LIBC(pthread_spin_lock)(lock);
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    while (LIBC(pthread_spin_trylock)(lock) != 0) gn_turn_spend(GN_EFFORT_YIELD, GN_CALLER);
    return 0;
}

int pthread_spin_trylock(pthread_spinlock_t *lock)
{
    return after_try(LIBC(pthread_spin_trylock)(lock), GN_CALLER);
}

/* glibc sets the lowest bit while the set-up is under way. */
static bool is_not_under_way(void *once)
{
    return !(atomic_load((_Atomic pthread_once_t *)once) & 1);
}

int pthread_once(pthread_once_t *once, void (*set_up)(void))
{
    if (!is_not_under_way(once) && gn_turn_applies(GN_CALLER))
        gn_wait_until(&(GnWait){GN_WAIT_ONCE, once, GN_NEVER, is_not_under_way, 0},
                      is_not_under_way);
    return LIBC(pthread_once)(once, set_up);
}
