/* Timers and audio callbacks run on threads of their own, as in SDL, so they can share locks with
 * the program. But they do not wake themselves. They are called when the clock has moved in a
 * sleep, and when the program presents, pumps events or reads SDL's clock. So a mixer never cuts a
 * sleep in two, which under `load` would make it longer. */
#include "capture/preload/sdl2/sdl2.h"

#include "capture/preload/common/turns.h"

static int64_t caught_up_to;

static bool take_call(void *data)
{
    GnWorker *worker = data;
    worker->is_busy = worker->is_called;
    worker->is_called = false;
    return worker->is_busy;
}

static void *serve(void *data)
{
    GnWorker *worker = data;
    while (gn_wait_until(&(GnWait){GN_WAIT_CALLBACK, worker, .deadline = GN_NEVER}, take_call) ==
           GN_WOKEN)
        worker->work(worker);
    return NULL;
}

void gn_worker_call(GnWorker *worker, const char *name, void (*work)(GnWorker *))
{
    if (worker->is_busy) return;
    if (!worker->work) gn_thread_spawn(name, serve, worker);
    worker->work = work;
    worker->is_called = true;
    gn_wake(worker, 1);
}

void gn_callbacks_wake(void)
{
    caught_up_to = gn_clock_peek();
    gn_timers_wake();
    gn_audio_wake();
}

void gn_callbacks_catch_up(void)
{
    if (!gn_link() || !gn_turn_is_held()) return;
    gn_callbacks_wake();
    gn_turn_offer();
}

int64_t gn_callbacks_next_stop(void)
{
    int64_t audio = gn_clock_window_is_blocked() ? gn_audio_next() : GN_NEVER;
    return SDL_min(audio, gn_timers_next());
}

Uint64 SDL_GetPerformanceCounter(void)
{
    gn_link_claim();
    int64_t now = gn_clock_read();
    if (now != caught_up_to) gn_callbacks_catch_up();
    return (Uint64)now;
}

Uint64 SDL_GetPerformanceFrequency(void)
{
    return GN_SECOND;
}

Uint64 SDL_GetTicks64(void)
{
    return SDL_GetPerformanceCounter() / GN_MILLISECOND;
}

Uint32 SDL_GetTicks(void)
{
    return (Uint32)SDL_GetTicks64();
}

void SDL_Delay(Uint32 ms)
{
    gn_link_claim();
    gn_clock_sleep(ms * GN_MILLISECOND);
}

/* A program with no thread of its own can only be waiting for a callback. It looks once a tick,
 * which is the pace that stored goldens have. */
static bool waits_by_the_tick(void)
{
    return gn_clock_is_window_thread() && !gn_program_has_threads() &&
           (gn_audio_next() != GN_NEVER || gn_timers_next() != GN_NEVER);
}

int SDL_CondWait(SDL_cond *cond, SDL_mutex *mutex)
{
    if (!waits_by_the_tick()) return REAL(SDL_CondWait)(cond, mutex);
    /* A waiter has to test its condition again, so it may be woken early. */
    REAL(SDL_UnlockMutex)(mutex);
    gn_clock_sleep(GN_TICK);
    return REAL(SDL_LockMutex)(mutex);
}

int SDL_SemWait(SDL_sem *sem)
{
    while (waits_by_the_tick()) {
        int result = REAL(SDL_SemTryWait)(sem);
        if (result != SDL_MUTEX_TIMEDOUT) return result;
        gn_clock_sleep(GN_TICK);
    }
    return REAL(SDL_SemWait)(sem);
}

/* SDL's own locking never counts toward a spin, but what the program asks of it does. */
int SDL_LockMutex(SDL_mutex *mutex)
{
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    return REAL(SDL_LockMutex)(mutex);
}

int SDL_AtomicGet(SDL_atomic_t *a)
{
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    return REAL(SDL_AtomicGet)(a);
}

void SDL_AtomicLock(SDL_SpinLock *lock)
{
    gn_turn_spend(GN_EFFORT_LOCK, GN_CALLER);
    REAL(SDL_AtomicLock)(lock);
}
