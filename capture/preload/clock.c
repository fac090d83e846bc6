/* The machine's clock in SDL's units. Sleeps shorter than a tick add up, so SDL_Delay(16) takes
 * 16 ms. One thread moves the clock, and timers run on that thread, at the time that they are due.
 */
#include "capture/preload/preload.h"

#include <pthread.h>

#define TIMER_LIMIT 1024
#define TEXT_OF(number) SDL_STRINGIFY_ARG(number)
/* How long another thread gets, in real time, to end a wait before a callback is tried. */
#define THREAD_PATIENCE_MILLISECONDS 100

typedef struct Timer {
    SDL_TimerID id; /* 0 for a free slot. */
    int64_t due;
    Uint32 interval;
    SDL_TimerCallback callback;
    void *user;
} Timer;

static struct {
    pthread_t thread;
    _Atomic int64_t carry; /* Slept, but short of a tick. */
    bool calling_back, has_threads;
    int64_t caught_up_to;
    SDL_TimerID last_id;
    size_t slots_used;
    Timer timers[TIMER_LIMIT];
} self;

void gn_clock_adopt_thread(void)
{
    self.thread = pthread_self();
}

static bool is_our_thread(void)
{
    return gn_link() && pthread_equal(self.thread, pthread_self());
}

bool gn_clock_is_ours(void)
{
    return is_our_thread() && !self.calling_back;
}

void gn_clock_note_thread(void)
{
    gn_link_warn(&self.has_threads, "runs threads of its own");
}

int64_t gn_clock_peek(void)
{
    const GnSdlLink *link = gn_link();
    /* Unsigned, so that a `clock` of centuries wraps. */
    return link ? (int64_t)((uint64_t)link->now * GN_TICK + self.carry) & INT64_MAX : 0;
}

int64_t gn_clock_read(void)
{
    if (gn_clock_is_ours()) {
        gn_link_take();
        gn_link_ask(GN_SDL_TICKS);
        gn_link_release();
    }
    return gn_clock_peek();
}

/* A copy of the timer that is due first; its id is 0 if there is none. */
static Timer first_timer(void)
{
    Timer first = {0};
    gn_link_take();
    for (size_t i = 0; i < self.slots_used; i++) {
        const Timer *timer = &self.timers[i];
        if (timer->id && (!first.id || timer->due < first.due)) first = *timer;
    }
    gn_link_release();
    return first;
}

/* Puts `timer` in the slot that holds `id`. False if none does. */
static bool replace_timer(SDL_TimerID id, Timer timer)
{
    size_t slot = 0;
    gn_link_take();
    while (slot < TIMER_LIMIT && self.timers[slot].id != id) slot++;
    if (slot < TIMER_LIMIT) self.timers[slot] = timer;
    if (slot < TIMER_LIMIT && slot >= self.slots_used) self.slots_used = slot + 1;
    gn_link_release();
    return slot < TIMER_LIMIT;
}

void gn_clock_catch_up(void)
{
    if (!gn_clock_is_ours()) return;
    int64_t now = self.caught_up_to = gn_clock_peek();
    self.calling_back = true;
    for (Timer timer; (timer = first_timer()).id && timer.due <= now;) {
        timer.interval = timer.callback(timer.interval, timer.user);
        timer.due = now + timer.interval * GN_MILLISECOND;
        replace_timer(timer.id, timer.interval > 0 ? timer : (Timer){0});
    }
    gn_audio_play(now);
    self.calling_back = false;
}

bool gn_clock_sleep(int64_t duration)
{
    if (!gn_clock_is_ours()) return is_our_thread();
    do {
        Timer timer = first_timer();
        int64_t step = timer.id ? gn_clamp64(timer.due - gn_clock_peek(), 0, duration) : duration;
        gn_link_take()->ticks = (self.carry + step) / GN_TICK;
        gn_link_ask(GN_SDL_SLEEP);
        self.carry = (self.carry + step) % GN_TICK;
        gn_link_release();
        gn_clock_catch_up();
        duration -= step;
    } while (duration > 0);
    return true;
}

Uint64 SDL_GetPerformanceCounter(void)
{
    gn_link_from_sdl();
    int64_t now = gn_clock_read();
    if (gn_clock_is_ours() && now != self.caught_up_to) gn_clock_catch_up();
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
    gn_link_from_sdl();
    if (!gn_clock_sleep(ms * GN_MILLISECOND)) REAL(SDL_Delay)(ms);
}

SDL_TimerID SDL_AddTimer(Uint32 interval, SDL_TimerCallback callback, void *param)
{
    gn_link_take();
    Timer timer = {++self.last_id, gn_clock_peek() + interval * GN_MILLISECOND, interval, callback,
                   param};
    gn_link_release();
    if (!replace_timer(0, timer))
        gn_link_refuse("has more than " TEXT_OF(TIMER_LIMIT) " timers at once");
    return timer.id;
}

SDL_bool SDL_RemoveTimer(SDL_TimerID id)
{
    return id != 0 && replace_timer(id, (Timer){0});
}

void gn_clock_remove_timers(void)
{
    for (size_t i = 0; i < self.slots_used; i++) SDL_RemoveTimer(self.timers[i].id);
}

/* A wait may be for a callback, which can only run on the waiting thread, as time passes. */
static bool may_wait_for_callback(void)
{
    return gn_clock_is_ours() && (gn_audio_calls_back() || first_timer().id);
}

int SDL_CondWait(SDL_cond *cond, SDL_mutex *mutex)
{
    if (!may_wait_for_callback()) return REAL(SDL_CondWait)(cond, mutex);
    if (self.has_threads &&
        REAL(SDL_CondWaitTimeout)(cond, mutex, THREAD_PATIENCE_MILLISECONDS) == 0)
        return 0;
    /* A waiter has to test its condition again, so it may be woken early. */
    REAL(SDL_UnlockMutex)(mutex);
    gn_clock_sleep(GN_TICK);
    return REAL(SDL_LockMutex)(mutex);
}

int SDL_SemWait(SDL_sem *sem)
{
    Uint32 patience = self.has_threads ? THREAD_PATIENCE_MILLISECONDS : 0;
    while (may_wait_for_callback()) {
        int result = REAL(SDL_SemWaitTimeout)(sem, patience);
        if (result != SDL_MUTEX_TIMEDOUT) return result;
        gn_clock_sleep(GN_TICK);
    }
    return REAL(SDL_SemWait)(sem);
}

SDL_Thread *SDL_CreateThread(SDL_ThreadFunction fn, const char *name, void *data)
{
    gn_clock_note_thread();
    return REAL(SDL_CreateThread)(fn, name, data);
}
