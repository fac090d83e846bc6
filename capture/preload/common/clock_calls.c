/* The C library's ways to read the time, and to sleep. Processor time is the machine's time too. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>
#include <sys/time.h>
#include <sys/timeb.h>
#include <sys/times.h>
#include <threads.h>

static struct timespec read_clock(clockid_t clock, const void *caller)
{
    struct timespec time = {0};
    if (gn_run()) return gn_time_on(clock, gn_clock_read_for(caller));
    LIBC(clock_gettime)(clock, &time);
    return time;
}

static struct timeval in_microseconds(struct timespec time)
{
    return (struct timeval){time.tv_sec, time.tv_nsec / GN_MICROSECOND};
}

int clock_gettime(clockid_t clock, struct timespec *out)
{
    if (!gn_run()) return LIBC(clock_gettime)(clock, out);
    *out = read_clock(clock, GN_CALLER);
    return 0;
}

int timespec_get(struct timespec *out, int base)
{
    if (base != TIME_UTC) return 0;
    *out = read_clock(CLOCK_REALTIME, GN_CALLER);
    return base;
}

int gettimeofday(struct timeval *restrict out, void *restrict zone)
{
    struct timeval *volatile wanted = out; /* It is declared never to be NULL, yet may be. */
    struct timespec now = read_clock(CLOCK_REALTIME, GN_CALLER);
    if (wanted) *wanted = in_microseconds(now);
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

time_t time(time_t *out)
{
    time_t now = read_clock(CLOCK_REALTIME, GN_CALLER).tv_sec;
    if (out) *out = now;
    return now;
}

int ftime(struct timeb *out)
{
    struct timespec now = read_clock(CLOCK_REALTIME, GN_CALLER);
    *out = (struct timeb){now.tv_sec, (unsigned short)(now.tv_nsec / GN_MILLISECOND), 0, 0};
    return 0;
}

clock_t clock(void)
{
    return gn_run() ? gn_clock_read_for(GN_CALLER) / (GN_SECOND / CLOCKS_PER_SEC) : LIBC(clock)();
}

clock_t times(struct tms *out)
{
    if (!gn_run()) return LIBC(times)(out);
    struct tms *volatile wanted = out;
    clock_t now = gn_clock_read_for(GN_CALLER) / (GN_SECOND / sysconf(_SC_CLK_TCK));
    if (wanted) *wanted = (struct tms){.tms_utime = now};
    return now;
}

int getrusage(__rusage_who_t who, struct rusage *out)
{
    int result = LIBC(getrusage)(who, out);
    if (result != 0 || who == RUSAGE_CHILDREN || !gn_run()) return result;
    *out = (struct rusage){.ru_utime = in_microseconds(gn_time_spec(gn_clock_read_for(GN_CALLER)))};
    return 0;
}

int sysinfo(struct sysinfo *out)
{
    int result = LIBC(sysinfo)(out);
    if (result == 0 && gn_run()) out->uptime = gn_clock_peek() / GN_SECOND;
    return result;
}

/* Returns 0 or an error's number. */
static int sleep_on(clockid_t clock, int flags, const struct timespec *time, struct timespec *left,
                    const void *caller)
{
    struct timespec room;
    bool absolute = flags & TIMER_ABSTIME;
    if (!gn_turn_applies(caller) || !gn_time_is_valid(time))
        return LIBC(clock_nanosleep)(clock, flags,
                                     absolute ? gn_time_real(clock, time, &room) : time, left);
    int64_t end = absolute ? gn_time_deadline(clock, time) : gn_clock_after(gn_time_span(time));
    if (gn_clock_sleep_until(end) != GN_INTERRUPTED) return 0;
    if (left && !absolute) *left = gn_time_spec(end - gn_clock_peek());
    return EINTR;
}

static int sleep_for(const struct timespec *time, struct timespec *left, const void *caller)
{
    int error = sleep_on(CLOCK_REALTIME, 0, time, left, caller);
    if (error) errno = error;
    return error ? -1 : 0;
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
    return sleep_on(clock, flags, time, left, GN_CALLER);
}

int nanosleep(const struct timespec *time, struct timespec *left)
{
    return sleep_for(time, left, GN_CALLER);
}

int thrd_sleep(const struct timespec *time, struct timespec *left)
{
    int error = sleep_on(CLOCK_REALTIME, 0, time, left, GN_CALLER);
    if (error == 0) return 0;
    return error == EINTR ? -1 : -2;
}

int usleep(useconds_t duration)
{
    struct timespec time = gn_time_spec(duration * GN_MICROSECOND);
    return sleep_for(&time, NULL, GN_CALLER);
}

unsigned sleep(unsigned seconds)
{
    struct timespec left = {0};
    sleep_for(&(struct timespec){seconds, 0}, &left, GN_CALLER);
    return (unsigned)left.tv_sec;
}
