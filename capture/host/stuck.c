#include "capture/host/stuck.h"

#include <stdio.h>
#include <string.h>

#include "support/file.h"

#define STATUS_LIMIT 4096
/* A deadlock is another fault than a timeout, whose site is 0. */
#define DEADLOCK_SITE 1

/* What the system says of a thread. */
typedef struct Task {
    char name[16];
    bool is_busy;
} Task;

static Task task_of(const GnLink *link, const GnLinkThread *thread)
{
    Task task = {"", false};
    char *path = gn_heap_format("/proc/%d/task/%d/stat", link->owner, thread->id);
    GnBuffer status = {0};
    GnError err;
    /* "ID (NAME) STATE ...", where the name may hold anything. */
    bool was_read = gn_file_read(path, STATUS_LIMIT, &status, &err) && status.data;
    const char *open = was_read ? strchr(status.data, '(') : NULL;
    const char *close = open ? strrchr(open, ')') : NULL;
    if (close) {
        snprintf(task.name, sizeof task.name, "%.*s", (int)(close - open - 1), open + 1);
        task.is_busy = strncmp(close, ") R", 3) == 0;
    }
    gn_buffer_free(&status);
    free(path);
    return task;
}

static void describe(const GnLink *link, const GnLinkThread *thread, GnBuffer *out)
{
#define PHRASE(constant, phrase) phrase,
    static const char *const phrases[] = {GN_WAITS(PHRASE)};
#undef PHRASE
    Task task = task_of(link, thread);
    gn_buffer_format(out, "\n  thread %d", thread->number);
    if (*task.name) gn_buffer_format(out, " (%s)", task.name);
    if (thread->number == link->running)
        gn_buffer_format(out, " has the turn, and %s",
                         task.is_busy ? "spins or computes without giving way"
                                      : "is blocked in a call that does not give way");
    else if (thread->waits_for == GN_WAIT_THREAD)
        gn_buffer_format(out, " waits for thread %d to end", thread->awaited);
    else if ((uint32_t)thread->waits_for < GN_COUNT(phrases))
        gn_buffer_format(out, " %s", phrases[thread->waits_for]);
    if (thread->waits_for == GN_WAIT_MUTEX)
        gn_buffer_format(out, ", which thread %d holds", thread->awaited);
}

static size_t count_threads(const GnLink *link)
{
    size_t count = 0;
    for (size_t i = 0; i < GN_LINK_THREAD_LIMIT; i++) count += link->threads[i].number != 0;
    return count;
}

/* An ending has room for a few threads. If there are more, the log has them all. */
static _Noreturn void end_with_threads(const GnLinked *linked, GnEnding ending, const char *advice)
{
    const GnLink *link = linked->link;
    GnBuffer text = {0};
    gn_buffer_format(&text, "%s", ending.what.message);
    for (size_t i = 0; i < GN_LINK_THREAD_LIMIT; i++) {
        if (link->threads[i].number != 0) describe(link, &link->threads[i], &text);
    }
    if (advice) gn_buffer_format(&text, "\n%s", advice);
    if (text.size < sizeof ending.what.message * 3 / 4) {
        gn_error_set(&ending.what, "%s", text.data);
    } else {
        fprintf(stderr, "%s\n", text.data);
        GnError headline = ending.what;
        gn_error_set(&ending.what, "%s; the log lists its %zu threads", headline.message,
                     count_threads(link));
    }
    gn_buffer_free(&text);
    ending.blame = gn_session_here(linked->session);
    gn_session_end(linked->session, &ending);
}

void gn_stuck_deadlock(const GnLinked *linked)
{
    end_with_threads(linked,
                     (GnEnding){GN_ENDING_HANG, .site = DEADLOCK_SITE,
                                .what = {"the program hung in a deadlock"}},
                     NULL);
}

void gn_stuck_timeout(const GnLinked *linked)
{
    const GnLink *link = linked->link;
    GnEnding ending = {GN_ENDING_HANG, .site = 0};
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%g", linked->session->spec->timeout_seconds);
    gn_error_set(&ending.what, "the program hung: %s for %s s (see --timeout)",
                 link->running ? "it made no call" : "all its threads waited, as in a deadlock,",
                 seconds);
    bool may_want_another = link->running && count_threads(link) > 1 && !link->threads_are_free;
    end_with_threads(linked, ending,
                     may_want_another ? "If it waits for another thread there, have it sleep or "
                                        "yield, or add `threads free`."
                                      : NULL);
}

void gn_stuck_stall(const GnLinked *linked)
{
    if (count_threads(linked->link) < 2) return;
    end_with_threads(linked, (GnEnding){GN_ENDING_STALL, .what = linked->session->machine.why},
                     NULL);
}
