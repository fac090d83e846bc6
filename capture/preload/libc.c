/* The C library's clocks and sleeps, the user's home, and the calls that give a different answer
 * on every run. SDL's own calls are not the program's: they never move the clock. */
#undef _FORTIFY_SOURCE /* It would define `open` itself. */
#include "capture/preload/preload.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <sys/random.h>
#include <sys/select.h>
#include <sys/time.h>
#include <threads.h>
#include <time.h>
#include <unistd.h>

#include "capture/machine/machine.h"

#define CALLER __builtin_return_address(0)
#define MICROSECOND 1000
/* A longer sleep is cut to this, some 68 years, so that sums of nanoseconds cannot overflow. */
#define SLEEP_LIMIT_SECONDS INT32_MAX

static bool is_program(const void *caller)
{
    return gn_link() && !gn_link_is_sdl(caller);
}

static bool is_calendar(clockid_t clock)
{
    return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
}

static struct timespec read_clock(clockid_t clock, const void *caller)
{
    struct timespec time = {0};
    /* SDL reads the calendar only to give the kernel a deadline. */
    if (!gn_link() || (is_calendar(clock) && gn_link_is_sdl(caller))) {
        LIBC(clock_gettime)(clock, &time);
        return time;
    }
    int64_t now = gn_link_is_sdl(caller) ? gn_clock_peek() : gn_clock_read();
    return (struct timespec){now / GN_SECOND + (is_calendar(clock) ? GN_EPOCH_SECONDS : 0),
                             now % GN_SECOND};
}

static bool is_valid(const struct timespec *time)
{
    return time && time->tv_sec >= 0 && time->tv_nsec >= 0 && time->tv_nsec < GN_SECOND;
}

static int64_t nanoseconds(int64_t seconds, int64_t rest)
{
    return gn_clamp64(seconds, -1, SLEEP_LIMIT_SECONDS) * GN_SECOND + rest;
}

/* The C library's parameter names are reserved ones. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int clock_gettime(clockid_t clock, struct timespec *out)
{
    if (!gn_link()) return LIBC(clock_gettime)(clock, out);
    *out = read_clock(clock, CALLER);
    return 0;
}

int timespec_get(struct timespec *out, int base)
{
    if (base != TIME_UTC) return 0;
    *out = read_clock(CLOCK_REALTIME, CALLER);
    return base;
}

int gettimeofday(struct timeval *restrict out, void *restrict zone)
{
    struct timeval *volatile wanted = out; /* It is declared never to be NULL, yet may be. */
    struct timespec now = read_clock(CLOCK_REALTIME, CALLER);
    if (wanted) *wanted = (struct timeval){now.tv_sec, now.tv_nsec / MICROSECOND};
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

time_t time(time_t *out)
{
    time_t now = read_clock(CLOCK_REALTIME, CALLER).tv_sec;
    if (out) *out = now;
    return now;
}

clock_t clock(void)
{
    return is_program(CALLER) ? gn_clock_read() / (GN_SECOND / CLOCKS_PER_SEC) : LIBC(clock)();
}

int nanosleep(const struct timespec *time, struct timespec *left)
{
    bool slept = is_program(CALLER) && is_valid(time) &&
                 gn_clock_sleep(nanoseconds(time->tv_sec, time->tv_nsec));
    return slept ? 0 : LIBC(nanosleep)(time, left);
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left)
{
    if (!is_program(CALLER) || !is_valid(time))
        return LIBC(clock_nanosleep)(clock, flags, time, left);
    bool absolute = flags & TIMER_ABSTIME;
    int64_t epoch = absolute && is_calendar(clock) ? GN_EPOCH_SECONDS : 0;
    int64_t end = nanoseconds(time->tv_sec - epoch, time->tv_nsec);
    int64_t start = absolute ? gn_clock_peek() : 0, duration = end > start ? end - start : 0;
    if (gn_clock_sleep(duration)) return 0;
    struct timespec real = {duration / GN_SECOND, duration % GN_SECOND};
    return LIBC(clock_nanosleep)(clock, 0, &real, absolute ? NULL : left);
}

int usleep(useconds_t duration)
{
    bool slept = is_program(CALLER) && gn_clock_sleep((int64_t)duration * MICROSECOND);
    return slept ? 0 : LIBC(usleep)(duration);
}

unsigned sleep(unsigned seconds)
{
    bool slept = is_program(CALLER) && gn_clock_sleep(nanoseconds(seconds, 0));
    return slept ? 0 : LIBC(sleep)(seconds);
}

int thrd_sleep(const struct timespec *time, struct timespec *left)
{
    bool slept = is_program(CALLER) && is_valid(time) &&
                 gn_clock_sleep(nanoseconds(time->tv_sec, time->tv_nsec));
    return slept ? 0 : LIBC(thrd_sleep)(time, left);
}

/* With nothing to watch, these two are old ways to sleep. */
int poll(struct pollfd *watched, nfds_t count, int milliseconds)
{
    bool slept = count == 0 && milliseconds > 0 && is_program(CALLER) &&
                 gn_clock_sleep(milliseconds * GN_MILLISECOND);
    return slept ? 0 : LIBC(poll)(watched, count, milliseconds);
}

int select(int count, fd_set *restrict reading, fd_set *restrict writing, fd_set *restrict failing,
           struct timeval *restrict time)
{
    bool only_sleeps = (count == 0 || (!reading && !writing && !failing)) && time &&
                       time->tv_sec >= 0 && time->tv_usec >= 0 && time->tv_usec <= INT32_MAX;
    if (!only_sleeps || !is_program(CALLER) ||
        !gn_clock_sleep(nanoseconds(time->tv_sec, time->tv_usec * MICROSECOND)))
        return LIBC(select)(count, reading, writing, failing, time);
    *time = (struct timeval){0};
    return 0;
}

/* Some programs ask the password file where home is. */
static struct passwd *as_player(struct passwd *user)
{
    static char name[] = "player", shell[] = "/bin/sh";
    static struct passwd player;
    if (!gn_link() || (user && user->pw_uid != getuid())) return user;
    player = (struct passwd){name, name, getuid(), getgid(), name, getenv("HOME"), shell};
    return &player;
}

struct passwd *getpwuid(uid_t id)
{
    struct passwd *user = LIBC(getpwuid)(id);
    return id == getuid() ? as_player(user) : user;
}

struct passwd *getpwnam(const char *name)
{
    struct passwd *user = LIBC(getpwnam)(name);
    return user || strcmp(name, "player") == 0 ? as_player(user) : NULL;
}

int pthread_create(pthread_t *restrict thread, const pthread_attr_t *restrict attributes,
                   void *(*start)(void *), void *restrict argument)
{
    if (is_program(CALLER)) gn_clock_note_thread();
    return LIBC(pthread_create)(thread, attributes, start, argument);
}

pid_t getpid(void)
{
    static bool said;
    if (!said && is_program(CALLER)) gn_link_warn(&said, "reads its process id");
    return LIBC(getpid)();
}

static void note_randomness(const void *caller)
{
    static bool said;
    if (is_program(caller)) gn_link_warn(&said, "reads random numbers from the system");
}

ssize_t getrandom(void *out, size_t size, unsigned flags)
{
    note_randomness(CALLER);
    return LIBC(getrandom)(out, size, flags);
}

int getentropy(void *out, size_t size)
{
    note_randomness(CALLER);
    return LIBC(getentropy)(out, size);
}

static void note_path(const char *volatile path, const void *caller)
{
    if (path && (strcmp(path, "/dev/urandom") == 0 || strcmp(path, "/dev/random") == 0))
        note_randomness(caller);
}

#define WATCH_OPEN(fopen, open)                                               \
    FILE *fopen(const char *restrict path, const char *restrict mode)         \
    {                                                                         \
        note_path(path, CALLER);                                              \
        return LIBC(fopen)(path, mode);                                       \
    }                                                                         \
    int open(const char *path, int flags, ...)                                \
    {                                                                         \
        va_list rest;                                                         \
        va_start(rest, flags);                                                \
        bool creates = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE; \
        mode_t mode = creates ? va_arg(rest, mode_t) : 0;                     \
        va_end(rest);                                                         \
        note_path(path, CALLER);                                              \
        return LIBC(open)(path, flags, mode);                                 \
    }
WATCH_OPEN(fopen, open)
WATCH_OPEN(fopen64, open64)

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
