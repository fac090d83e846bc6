/* Medians, and the rows that show them. A missed target is printed, never an exit status. */
#include "tests/bench/measure.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

#include "support/heap.h"

/* Work this brief would pay for the contender before it: SDL's fills, for one, empty the caches. */
#define BRIEF_SECONDS 0.02

double bench_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int compare_times(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

void bench_race(BenchContender *contenders, size_t count, size_t rounds)
{
    double *times = gn_heap_alloc(count * rounds, sizeof(double));
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            if (round == 0 || times[0] < BRIEF_SECONDS) contenders[i].run(contenders[i].user);
            double start = bench_now();
            contenders[i].run(contenders[i].user);
            times[i * rounds + round] = bench_now() - start;
        }
    }
    for (size_t i = 0; i < count; i++) {
        qsort(times + i * rounds, rounds, sizeof(double), compare_times);
        contenders[i].seconds = times[i * rounds + rounds / 2];
    }
    free(times);
}

void bench_heading(const char *title)
{
    printf("\n%s\n", title);
}

static void print_row(const char *work, double ours, const char *peer, double theirs)
{
    printf("  %-38s %9.3f ms  %-22s %9.3f ms", work, ours * 1e3, peer, theirs * 1e3);
}

void bench_faster(const char *work, double ours, const char *peer, double theirs, double target)
{
    print_row(work, ours, peer, theirs);
    printf(" %6.2fx as fast", theirs / ours);
    if (target > 0)
        printf("   (at least %g: %s)", target, theirs / ours >= target ? "met" : "MISSED");
    puts("");
    fflush(stdout);
}

void bench_within(const char *work, double ours, const char *peer, double theirs, double target)
{
    print_row(work, ours, peer, theirs);
    printf(" %6.2fx the time", ours / theirs);
    if (target > 0)
        printf("  (at most %g: %s)", target, ours / theirs <= target ? "met" : "MISSED");
    puts("");
    fflush(stdout);
}

void bench_note(const char *work, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    printf("  %-38s ", work);
    vprintf(format, arguments);
    puts("");
    fflush(stdout);
    va_end(arguments);
}

void bench_require(bool ok, const char *what)
{
    if (ok) return;
    fprintf(stderr, "benchmark failed: %s\n", what);
    exit(1);
}
