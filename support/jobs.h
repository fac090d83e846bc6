/* Numbered tasks, spread over worker processes. Results arrive in the order of their numbers, so
 * what a command prints and writes is the same at any job count. */
#ifndef GN_SUPPORT_JOBS_H
#define GN_SUPPORT_JOBS_H

#include "gnista/buffer.h"
#include "gnista/errors.h"

#define GN_JOB_LIMIT 256

typedef struct GnJobs {
    size_t task_count;
    size_t job_count; /* From 1 to GN_JOB_LIMIT. */
    void *user;
    /* In a worker: does one task, and adds what the caller needs to know to `result`. */
    void (*work)(void *user, size_t task, GnBuffer *result);
    /* In the caller: takes one result, and returns whether to go on. */
    bool (*done)(void *user, size_t task, GnBytes result);
} GnJobs;

/* Runs the tasks until all are done, `done` says to stop, or gn_interrupted(). A task that was
 * interrupted gives no result. False if a worker could not start, or died. */
bool gn_jobs_run(const GnJobs *jobs, GnError *err);

#endif
