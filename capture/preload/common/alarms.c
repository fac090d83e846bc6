/* The system's timers, on the machine's clock: setitimer and alarm, timer_create, and timerfd, for
 * which an eventfd stands in. They go off between turns. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/time.h>
#include <sys/timerfd.h>

#define ALARM_LIMIT 256

typedef enum Kind { UNUSED, SIGNALLING, COUNTING } Kind;

typedef struct Alarm {
    Kind kind;
    clockid_t clock;
    int64_t due, interval; /* `due` is 0 while it is not set. */
    struct sigevent event; /* What a SIGNALLING one does. */
    int descriptor;        /* Where a COUNTING one counts. */
} Alarm;

static struct {
    size_t slots_used;
    Alarm alarms[ALARM_LIMIT]; /* The first is setitimer's. */
    siginfo_t last_rung[NSIG];
} self;

void gn_alarms_clear(void)
{
    memset(self.alarms, 0, self.slots_used * sizeof *self.alarms);
    self.slots_used = 0;
}

int64_t gn_alarms_next(void)
{
    int64_t next = GN_NEVER;
    for (size_t i = 0; i < self.slots_used; i++) {
        if (self.alarms[i].due != 0 && self.alarms[i].due < next) next = self.alarms[i].due;
    }
    return next;
}

static void *notify(void *alarm)
{
    const struct sigevent *event = &((Alarm *)alarm)->event;
    if (event->sigev_notify == SIGEV_THREAD) event->sigev_notify_function(event->sigev_value);
    return NULL;
}

static void ring(Alarm *alarm, int64_t count)
{
    const struct sigevent *event = &alarm->event;
    if (alarm->kind == COUNTING) {
        eventfd_write(alarm->descriptor, (eventfd_t)count);
    } else if (event->sigev_notify == SIGEV_THREAD) {
        gn_thread_spawn("timer", notify, alarm);
    } else if (event->sigev_notify != SIGEV_NONE) {
        siginfo_t *info = &self.last_rung[event->sigev_signo];
        *info = (siginfo_t){.si_signo = event->sigev_signo, .si_code = SI_TIMER};
        info->si_value = event->sigev_value;
        bool is_aimed = event->sigev_notify == SIGEV_THREAD_ID;
        gn_thread_disturb(is_aimed ? gn_thread_by_id(event->_sigev_un._tid) : NULL,
                          event->sigev_signo);
    }
}

void gn_alarms_ring(void)
{
    for (size_t i = 0; i < self.slots_used; i++) {
        Alarm *alarm = &self.alarms[i];
        int64_t late = gn_clock_peek() - alarm->due;
        if (alarm->due == 0 || late < 0) continue;
        int64_t count = alarm->interval > 0 ? 1 + late / alarm->interval : 1;
        alarm->due =
            alarm->interval > 0 ? gn_clock_after(alarm->interval - late % alarm->interval) : 0;
        ring(alarm, count);
    }
}

siginfo_t gn_alarms_describe(int signal)
{
    siginfo_t info = self.last_rung[signal];
    self.last_rung[signal].si_signo = 0;
    return info.si_signo ? info : (siginfo_t){.si_signo = signal, .si_code = SI_QUEUE};
}

static Alarm *add(Alarm alarm)
{
    size_t slot = 1;
    while (slot < ALARM_LIMIT && self.alarms[slot].kind != UNUSED) slot++;
    if (slot == ALARM_LIMIT) return NULL;
    if (slot >= self.slots_used) self.slots_used = slot + 1;
    self.alarms[slot] = alarm;
    return &self.alarms[slot];
}

static int fail(int error)
{
    errno = error;
    return -1;
}

static int get(const Alarm *alarm, struct itimerspec *out)
{
    int64_t left = alarm->due - gn_clock_peek();
    if (alarm->due != 0 && left < GN_MICROSECOND) left = GN_MICROSECOND;
    if (out) *out = (struct itimerspec){gn_time_spec(alarm->interval), gn_time_spec(left)};
    return 0;
}

static int set(Alarm *alarm, bool absolute, const struct itimerspec *wish, struct itimerspec *old)
{
    if (!gn_time_is_valid(&wish->it_value) || !gn_time_is_valid(&wish->it_interval))
        return fail(EINVAL);
    get(alarm, old);
    int64_t span = gn_time_span(&wish->it_value);
    int64_t due = absolute ? gn_time_deadline(alarm->clock, &wish->it_value) : gn_clock_after(span);
    alarm->due = span == 0 ? 0 : due + (due == 0);
    alarm->interval = gn_time_span(&wish->it_interval);
    return 0;
}

static struct timespec from_timeval(struct timeval time)
{
    return (struct timespec){time.tv_sec, time.tv_usec * GN_MICROSECOND};
}

static struct timeval to_timeval(struct timespec time)
{
    return (struct timeval){time.tv_sec, time.tv_nsec / GN_MICROSECOND};
}

int getitimer(__itimer_which_t which, struct itimerval *out)
{
    if (which != ITIMER_REAL || !gn_run()) return LIBC(getitimer)(which, out);
    struct itimerspec state;
    get(&self.alarms[0], &state);
    *out = (struct itimerval){to_timeval(state.it_interval), to_timeval(state.it_value)};
    return 0;
}

int setitimer(__itimer_which_t which, const struct itimerval *restrict wish,
              struct itimerval *restrict old)
{
    if (which != ITIMER_REAL || !gn_run()) return LIBC(setitimer)(which, wish, old);
    if (old) getitimer(which, old);
    if (self.slots_used == 0) self.slots_used = 1;
    self.alarms[0].kind = SIGNALLING;
    self.alarms[0].event = (struct sigevent){.sigev_signo = SIGALRM, .sigev_notify = SIGEV_SIGNAL};
    struct itimerspec exact = {0};
    if (wish)
        exact = (struct itimerspec){from_timeval(wish->it_interval), from_timeval(wish->it_value)};
    return set(&self.alarms[0], false, &exact, NULL);
}

unsigned alarm(unsigned seconds)
{
    struct itimerval old = {0};
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {seconds, 0}}, &old);
    return (unsigned)old.it_value.tv_sec + (old.it_value.tv_usec > 0);
}

useconds_t ualarm(useconds_t first, useconds_t interval)
{
    struct itimerval old = {0};
    setitimer(ITIMER_REAL, &(struct itimerval){{0, interval}, {0, first}}, &old);
    return (useconds_t)(old.it_value.tv_sec * (GN_SECOND / GN_MICROSECOND) + old.it_value.tv_usec);
}

/* A timer_t of ours is the alarm's address. */
static Alarm *alarm_of(timer_t timer)
{
    uintptr_t offset = (uintptr_t)timer - (uintptr_t)self.alarms;
    return offset < sizeof self.alarms ? timer : NULL;
}

int timer_create(clockid_t clock, struct sigevent *restrict event, timer_t *restrict out)
{
    if (!gn_is_program(GN_CALLER)) return LIBC(timer_create)(clock, event, out);
    struct sigevent plain = {.sigev_signo = SIGALRM, .sigev_notify = SIGEV_SIGNAL};
    if (!event) event = &plain;
    bool signals = event->sigev_notify == SIGEV_SIGNAL || event->sigev_notify == SIGEV_THREAD_ID;
    if (signals && (event->sigev_signo < 1 || event->sigev_signo >= NSIG)) return fail(EINVAL);
    *out = add((Alarm){SIGNALLING, clock, .event = *event});
    return *out ? 0 : fail(EAGAIN);
}

int timer_settime(timer_t timer, int flags, const struct itimerspec *restrict wish,
                  struct itimerspec *restrict old)
{
    Alarm *alarm = alarm_of(timer);
    return alarm ? set(alarm, flags & TIMER_ABSTIME, wish, old)
                 : LIBC(timer_settime)(timer, flags, wish, old);
}

int timer_gettime(timer_t timer, struct itimerspec *out)
{
    return alarm_of(timer) ? get(alarm_of(timer), out) : LIBC(timer_gettime)(timer, out);
}

int timer_getoverrun(timer_t timer)
{
    return alarm_of(timer) ? 0 : LIBC(timer_getoverrun)(timer);
}

int timer_delete(timer_t timer)
{
    if (!alarm_of(timer)) return LIBC(timer_delete)(timer);
    *alarm_of(timer) = (Alarm){0};
    return 0;
}

static Alarm *alarm_at(int descriptor)
{
    for (size_t i = 0; i < self.slots_used; i++) {
        if (self.alarms[i].kind == COUNTING && self.alarms[i].descriptor == descriptor)
            return &self.alarms[i];
    }
    return NULL;
}

bool gn_alarms_own(int descriptor)
{
    return alarm_at(descriptor) != NULL;
}

int timerfd_create(clockid_t clock, int flags)
{
    if (!gn_is_program(GN_CALLER)) return LIBC(timerfd_create)(clock, flags);
    int descriptor = eventfd(0, flags); /* The flags have the same values. */
    if (descriptor < 0 || add((Alarm){COUNTING, clock, .descriptor = descriptor}))
        return descriptor;
    close(descriptor);
    return fail(EMFILE);
}

int timerfd_settime(int descriptor, int flags, const struct itimerspec *wish,
                    struct itimerspec *old)
{
    Alarm *alarm = alarm_at(descriptor);
    if (!alarm) return LIBC(timerfd_settime)(descriptor, flags, wish, old);
    eventfd_t stale;
    if (LIBC(poll)(&(struct pollfd){descriptor, POLLIN, 0}, 1, 0) > 0)
        LIBC(eventfd_read)(descriptor, &stale);
    return set(alarm, flags & TFD_TIMER_ABSTIME, wish, old);
}

int timerfd_gettime(int descriptor, struct itimerspec *out)
{
    const Alarm *alarm = alarm_at(descriptor);
    return alarm ? get(alarm, out) : LIBC(timerfd_gettime)(descriptor, out);
}

int close(int descriptor)
{
    Alarm *alarm = alarm_at(descriptor);
    if (alarm) *alarm = (Alarm){0};
    return LIBC(close)(descriptor);
}
