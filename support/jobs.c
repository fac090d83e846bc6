/* Workers draw task numbers from a shared counter, and each answers down a pipe of its own. */
#include "support/jobs.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "support/file.h"
#include "support/interrupt.h"
#include "support/message.h"
#include "support/process.h"
#include "support/spawn.h"

#define POLL_MILLISECONDS 200

typedef struct Early {
    size_t task;
    GnBuffer result;
} Early;

typedef struct Pool {
    const GnJobs *jobs;
    atomic_size_t *next_task;
    size_t worker_count, done_count;
    bool stopped;
    pid_t workers[GN_JOB_LIMIT];
    struct pollfd pipes[GN_JOB_LIMIT];
    GnBuffer inboxes[GN_JOB_LIMIT];
    GN_LIST(Early) early; /* Results that wait for an earlier one. */
} Pool;

static _Noreturn void work(const Pool *pool, int outlet)
{
    signal(SIGTERM, SIG_DFL); /* It is how a worker is stopped, even if the caller ignores it. */
    gn_interrupt_defer();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    for (size_t i = 0; i < pool->worker_count; i++) close(pool->pipes[i].fd);
    GnBuffer result = {0};
    for (size_t task; (task = atomic_fetch_add(pool->next_task, 1)) < pool->jobs->task_count;) {
        gn_buffer_truncate(&result, 0);
        pool->jobs->work(pool->jobs->user, task, &result);
        GnEnvelope envelope = {task, result.size};
        GnBytes padding = gn_message_padding(result.size);
        gn_buffer_add(&result, padding.data, padding.size);
        if (gn_interrupted() || !gn_file_write_all(outlet, &envelope, sizeof envelope) ||
            !gn_file_write_all(outlet, result.data, result.size))
            break;
    }
    _exit(0);
}

static bool start_worker(Pool *pool, GnError *err)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return gn_fail(err, "cannot make a pipe: %s", strerror(errno));
    fflush(NULL);
    pid_t worker = fork();
    pool->pipes[pool->worker_count] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    pool->workers[pool->worker_count++] = worker;
    if (worker == 0) work(pool, ends[1]);
    bool ok = worker > 0 || gn_fail(err, "cannot start a process: %s", strerror(errno));
    close(ends[1]);
    return ok;
}

static void hand_over_ready(Pool *pool)
{
    for (size_t i = 0; i < pool->early.count && !pool->stopped;) {
        Early early = pool->early.items[i++];
        if (early.task != pool->done_count) continue;
        pool->early.items[i - 1] = pool->early.items[--pool->early.count];
        pool->stopped =
            !pool->jobs->done(pool->jobs->user, pool->done_count++, gn_buffer_bytes(&early.result));
        gn_buffer_free(&early.result);
        i = 0;
    }
}

static void keep_result(void *user, uint64_t task, GnBytes result)
{
    Pool *pool = user;
    Early early = {.task = task};
    gn_buffer_add(&early.result, result.data, result.size);
    gn_list_push(&pool->early, early);
    if (task == pool->done_count) hand_over_ready(pool);
}

/* Returns false once the worker has closed its pipe. */
static bool receive(Pool *pool, size_t worker)
{
    GnBuffer *inbox = &pool->inboxes[worker];
    if (gn_descriptor_read(pool->pipes[worker].fd, inbox) == 0) return false;
    gn_messages_receive(inbox, keep_result, pool);
    return true;
}

static void collect(Pool *pool)
{
    for (size_t open = pool->worker_count; open > 0 && !pool->stopped && !gn_interrupted();) {
        if (poll(pool->pipes, pool->worker_count, POLL_MILLISECONDS) <= 0) continue;
        for (size_t i = 0; i < pool->worker_count; i++) {
            if (!pool->pipes[i].revents || receive(pool, i)) continue;
            close(pool->pipes[i].fd);
            pool->pipes[i].fd = -1;
            open--;
        }
    }
}

static void stop_workers(Pool *pool)
{
    for (size_t i = 0; i < pool->worker_count; i++) {
        if (pool->pipes[i].fd >= 0) close(pool->pipes[i].fd);
        if (pool->workers[i] > 0) kill(pool->workers[i], SIGTERM);
        gn_buffer_free(&pool->inboxes[i]);
    }
    for (size_t i = 0; i < pool->worker_count; i++) gn_spawn_wait(pool->workers[i]);
    for (size_t i = 0; i < pool->early.count; i++) gn_buffer_free(&pool->early.items[i].result);
    free(pool->early.items);
    munmap(pool->next_task, sizeof *pool->next_task);
}

bool gn_jobs_run(const GnJobs *jobs, GnError *err)
{
    GN_ASSERT(jobs->job_count >= 1 && jobs->job_count <= GN_JOB_LIMIT);
    Pool pool = {.jobs = jobs, .next_task = gn_memory_shared(sizeof(atomic_size_t))};
    bool ok = true;
    while (ok && pool.worker_count < jobs->job_count && pool.worker_count < jobs->task_count)
        ok = start_worker(&pool, err);
    if (ok) collect(&pool);
    stop_workers(&pool);
    if (ok && pool.done_count < jobs->task_count && !pool.stopped && !gn_interrupted())
        return gn_fail(err, "a worker process died; is the machine out of memory?");
    return ok;
}
