/* SDL's timers, on the machine's clock. Any thread may add one, so the link's lock guards them. */
#include "capture/preload/sdl2/sdl2.h"

#define TIMER_LIMIT 1024
#define TEXT_OF(number) SDL_STRINGIFY_ARG(number)

typedef struct Timer {
    SDL_TimerID id; /* 0 for a free slot. */
    int64_t due;
    Uint32 interval;
    SDL_TimerCallback callback;
    void *user;
} Timer;

static struct {
    GnWorker worker;
    SDL_TimerID last_id;
    size_t slots_used;
    Timer timers[TIMER_LIMIT];
} self;

/* A copy of the timer that is due first. If there is none, it is never due. */
static Timer first_timer(void)
{
    Timer first = {.due = GN_NEVER};
    gn_link_take();
    for (size_t i = 0; i < self.slots_used; i++) {
        const Timer *timer = &self.timers[i];
        if (timer->id && timer->due < first.due) first = *timer;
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

static void call_timers(GnWorker *worker)
{
    (void)worker;
    for (Timer timer; (timer = first_timer()).due <= gn_clock_peek();) {
        int64_t now = gn_clock_peek();
        timer.interval = timer.callback(timer.interval, timer.user);
        timer.due = now + timer.interval * GN_MILLISECOND;
        replace_timer(timer.id, timer.interval > 0 ? timer : (Timer){0});
    }
}

int64_t gn_timers_next(void)
{
    return self.worker.is_busy ? GN_NEVER : first_timer().due;
}

void gn_timers_wake(void)
{
    if (gn_timers_next() <= gn_clock_peek()) gn_worker_call(&self.worker, "SDLTimer", call_timers);
}

SDL_TimerID SDL_AddTimer(Uint32 interval, SDL_TimerCallback callback, void *param)
{
    gn_link_take();
    Timer timer = {++self.last_id, gn_clock_after(interval * GN_MILLISECOND), interval, callback,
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

void gn_timers_remove_all(void)
{
    for (size_t i = 0; i < self.slots_used; i++) SDL_RemoveTimer(self.timers[i].id);
}
