/* The machine's clock, in nanoseconds. Sleeps shorter than a tick add up, so one of 16 ms takes
 * 16 ms. A process that has not claimed the link keeps a clock of its own by the same rules, which
 * starts at the machine's reading. */
#include "capture/preload/common/internal.h"

#include "capture/machine/machine.h"
#include "capture/preload/common/roster.h"

/* Some 270 years: seconds beyond these would overflow. */
#define SECONDS_LIMIT INT64_C(8500000000)

static struct {
    pthread_t window_thread;
    _Atomic int64_t carry;    /* Slept, but short of a tick. */
    _Atomic int64_t detached; /* The time, until the link is claimed... */
    int64_t detached_since;
    int32_t detached_polls; /* ...and the readings since it moved. */
    int64_t last_polled;
} self;

void gn_clock_adopt_thread(void)
{
    self.window_thread = pthread_self();
}

bool gn_clock_is_window_thread(void)
{
    return pthread_equal(self.window_thread, pthread_self());
}

bool gn_clock_window_is_blocked(void)
{
    const GnThread *thread = gn_thread_by_handle(self.window_thread);
    return thread && thread->state == GN_THREAD_WAITING && thread->wait.kind != GN_WAIT_TIME;
}

void gn_clock_detach(int64_t now)
{
    self.detached = self.detached_since = self.last_polled = now & INT64_MAX;
    gn_clock_adopt_thread();
}

int64_t gn_clock_peek(void)
{
    const GnLink *link = gn_link();
    /* Unsigned, so that a `clock` of centuries wraps. */
    return link ? (int64_t)((uint64_t)link->now * GN_TICK + self.carry) & INT64_MAX : self.detached;
}

int64_t gn_clock_after(int64_t duration)
{
    int64_t deadline;
    return __builtin_add_overflow(gn_clock_peek(), duration, &deadline) ? GN_NEVER : deadline;
}

static void move_by(int64_t step)
{
    if (!gn_link()) {
        self.detached += step;
        self.detached_polls = 0;
        return;
    }
    int64_t rest = self.carry + step % GN_TICK;
    gn_link_take()->ticks = step / GN_TICK + rest / GN_TICK;
    gn_link_ask(GN_LINK_SLEEP);
    self.carry = rest % GN_TICK;
    gn_link_release();
}

static void tell_adapter(void (*hook)(void))
{
    if (!hook || !gn_link()) return;
    gn_own_begin();
    hook();
    gn_own_end();
}

void gn_clock_attach(void)
{
    if (self.detached > self.detached_since) move_by(self.detached - self.detached_since);
}

void gn_clock_advance(int64_t target)
{
    int64_t now = gn_clock_peek();
    move_by(target > now ? target - now : 0);
    tell_adapter(gn_adapter.advanced);
}

static void poll_machine(void)
{
    gn_turn_spend(GN_EFFORT_WAIT, NULL); /* So that the others run before the clock moves. */
    int64_t before = gn_clock_peek();
    if (gn_link()) {
        gn_link_take();
        gn_link_ask(GN_LINK_TICKS);
        gn_link_release();
    } else if (++self.detached_polls == GN_SPIN_POLLS) {
        move_by(GN_TICK);
    }
    int64_t now = gn_clock_peek();
    if (now != before) tell_adapter(gn_adapter.polled);
    if (now == self.last_polled) return;
    self.last_polled = now;
    gn_turn_offer();
}

/* A mixer or a loader that glances at the clock should not move it under the window's thread. So
 * another thread's readings count only once it is plainly waiting for the time to change. */
static bool reading_is_poll(void)
{
    static _Thread_local int64_t time, readings;
    if (gn_clock_is_window_thread()) return true;
    readings = time == gn_clock_peek() ? readings + 1 : 1;
    time = gn_clock_peek();
    return readings > GN_SPIN_POLLS;
}

int64_t gn_clock_read_for(const void *caller)
{
    if (gn_turn_is_held() && gn_caller_of(caller) == GN_CALLER_PROGRAM && reading_is_poll())
        poll_machine();
    return gn_clock_peek();
}

int64_t gn_clock_read(void)
{
    return gn_clock_read_for(NULL);
}

GnOutcome gn_clock_sleep_until(int64_t deadline)
{
    if (deadline > gn_clock_peek())
        return gn_wait_until(&(GnWait){GN_WAIT_TIME, .deadline = deadline}, NULL);
    gn_clock_advance(deadline);
    gn_turn_spend(GN_EFFORT_YIELD, NULL);
    return GN_TIMED_OUT;
}

void gn_clock_sleep(int64_t duration)
{
    struct timespec real = gn_time_spec(duration);
    int64_t deadline = gn_clock_after(duration);
    if (!gn_turn_is_held())
        LIBC(nanosleep)(&real, NULL);
    else
        while (gn_clock_sleep_until(deadline) == GN_INTERRUPTED) continue;
}

int64_t gn_time_real_now(void)
{
    struct timespec now;
    LIBC(clock_gettime)(CLOCK_MONOTONIC, &now);
    return gn_time_span(&now);
}

bool gn_time_is_valid(const struct timespec *time)
{
    return time && time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < GN_SECOND;
}

int64_t gn_time_span(const struct timespec *time)
{
    if (!time || time->tv_sec > SECONDS_LIMIT) return GN_NEVER;
    return time->tv_sec < 0 ? 0 : time->tv_sec * GN_SECOND + time->tv_nsec;
}

struct timespec gn_time_spec(int64_t span)
{
    return span < 0 ? (struct timespec){0} : (struct timespec){span / GN_SECOND, span % GN_SECOND};
}

static time_t epoch_of(clockid_t clock)
{
    bool is_calendar = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ||
                       clock == CLOCK_REALTIME_ALARM || clock == CLOCK_TAI;
    return is_calendar ? GN_EPOCH_SECONDS : 0;
}

int64_t gn_time_deadline(clockid_t clock, const struct timespec *time)
{
    if (!time) return GN_NEVER;
    if (time->tv_sec < epoch_of(clock)) return 0;
    return gn_time_span(&(struct timespec){time->tv_sec - epoch_of(clock), time->tv_nsec});
}

struct timespec gn_time_on(clockid_t clock, int64_t moment)
{
    return (struct timespec){moment / GN_SECOND + epoch_of(clock), moment % GN_SECOND};
}

const struct timespec *gn_time_real(clockid_t clock, const struct timespec *time,
                                    struct timespec *room)
{
    if (!gn_run() || !gn_time_is_valid(time) || LIBC(clock_gettime)(clock, room) != 0) return time;
    struct timespec left = gn_time_spec(gn_time_deadline(clock, time) - gn_clock_peek());
    int64_t nanoseconds = room->tv_nsec + left.tv_nsec;
    *room = (struct timespec){room->tv_sec + left.tv_sec + nanoseconds / GN_SECOND,
                              nanoseconds % GN_SECOND};
    return room;
}
