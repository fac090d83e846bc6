/* A native game finds these clocks ahead of the C library's, so that the non-determinism rule can
 * skew them. Only the command links this file: in a library it would take over a user's clocks. */
#include <dlfcn.h>
#include <sys/time.h>
#include <time.h>

#include "capture/rules/rules.h"

#define SECOND INT64_C(1000000000)
#define MICROSECOND 1000
#define CALLER __builtin_return_address(0)

/* The linker marks both ends of the command's own code. */
extern const char code_start[] __asm__("__executable_start"), code_end[] __asm__("etext");

static int read_clock(clockid_t clock, const char *caller, struct timespec *out)
{
    static int (*real)(clockid_t, struct timespec *);
    if (!real) real = (int (*)(clockid_t, struct timespec *))dlsym(RTLD_NEXT, "clock_gettime");
    int result = real(clock, out);
    if (result != 0 || (caller >= code_start && caller < code_end)) return result;
    int64_t nanoseconds = out->tv_nsec + gn_rules_clock_skew();
    *out = (struct timespec){out->tv_sec + nanoseconds / SECOND, nanoseconds % SECOND};
    return 0;
}

/* The C library's parameter names are reserved ones. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

int clock_gettime(clockid_t clock, struct timespec *out)
{
    return read_clock(clock, CALLER, out);
}

int gettimeofday(struct timeval *restrict out, void *restrict zone)
{
    struct timeval *volatile wanted = out; /* It is declared never to be NULL, yet may be. */
    struct timespec now;
    read_clock(CLOCK_REALTIME, CALLER, &now);
    if (wanted) *wanted = (struct timeval){now.tv_sec, now.tv_nsec / MICROSECOND};
    if (zone) *(struct timezone *)zone = (struct timezone){0};
    return 0;
}

time_t time(time_t *out)
{
    struct timespec now;
    read_clock(CLOCK_REALTIME, CALLER, &now);
    if (out) *out = now.tv_sec;
    return now.tv_sec;
}

clock_t clock(void)
{
    struct timespec now;
    read_clock(CLOCK_PROCESS_CPUTIME_ID, CALLER, &now);
    return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / (SECOND / CLOCKS_PER_SEC);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
