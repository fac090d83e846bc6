/* Timing for the benchmarks: contenders take turns on the same work, and medians are compared. */
#ifndef GN_TESTS_BENCH_MEASURE_H
#define GN_TESTS_BENCH_MEASURE_H

#include "gnista/base.h"

typedef struct BenchContender {
    void (*run)(void *user);
    void *user;
    double seconds; /* Set by bench_race: the median time of one run. */
} BenchContender;

/* A monotonic clock, in seconds. */
double bench_now(void);

/* Times the contenders in turn, `rounds` times. Each has an untimed run before its first, or before
 * every one if the first contender is brief. All run equally often. */
void bench_race(BenchContender *contenders, size_t count, size_t rounds);

/* Starts a table. */
void bench_heading(const char *title);

/* A row whose ratio, the peer's time over ours, should be at least `target` (0 for none). */
void bench_faster(const char *work, double ours, const char *peer, double theirs, double target);

/* A row whose ratio, our time over the peer's, should be at most `target` (0 for none). */
void bench_within(const char *work, double ours, const char *peer, double theirs, double target);

/* A row of any other figure. */
void bench_note(const char *work, const char *format, ...) GN_PRINTF(2, 3);

/* Ends the benchmark with an error unless `ok`: for outputs that must agree. */
void bench_require(bool ok, const char *what);

#endif
