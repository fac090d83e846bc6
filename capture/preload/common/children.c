/* Child processes. They take no turns, and run in real time beside the program. Their work must
 * take none of the machine's time either, so before the program looks for a child's answer, it is
 * held until they have all come to rest. */
#include "capture/preload/common/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#define GLANCE (500 * GN_MICROSECOND)
/* One look could miss work that passes from one process to another behind its back. */
#define QUIET_LOOKS 2

static bool read_line(const char *folder, const char *name, char *line, int capacity)
{
    char path[128];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = LIBC(fopen)(path, "re");
    bool ok = file && fgets(line, capacity, file);
    if (file) fclose(file);
    return ok;
}

/* A child may look for its orders between sleeps. It is not at rest until it has read them. */
static bool has_unread_input(long process)
{
    char path[64];
    struct stat status;
    snprintf(path, sizeof path, "/proc/%ld/fd/0", process);
    if (stat(path, &status) != 0 || !S_ISFIFO(status.st_mode)) return false;
    int unread = 0, input = LIBC(open)(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (input < 0) return false;
    ioctl(input, FIONREAD, &unread);
    close(input);
    return unread > 0;
}

/* Whether a thread of the process, unless that is this one, or of any below it, is at work. */
static bool is_family_busy(long process)
{
    char text[1024];
    glob_t threads;
    bool busy = false;
    if (process != gn_process_real_id() && has_unread_input(process)) return true;
    snprintf(text, sizeof text, "/proc/%ld/task/*", process);
    if (glob(text, GLOB_NOSORT, NULL, &threads) != 0) return false;
    for (size_t i = 0; i < threads.gl_pathc && !busy; i++) {
        if (process != gn_process_real_id() &&
            read_line(threads.gl_pathv[i], "stat", text, sizeof text)) {
            /* "ID (NAME) STATE ...", where R is running and D is waiting for a disk. */
            const char *end = strrchr(text, ')');
            busy = end && (strncmp(end, ") R", 3) == 0 || strncmp(end, ") D", 3) == 0);
        }
        if (!read_line(threads.gl_pathv[i], "children", text, sizeof text)) continue;
        char *rest = text;
        for (long child; !busy && (child = strtol(rest, &rest, 10)) > 0;)
            busy = is_family_busy(child);
    }
    globfree(&threads);
    return busy;
}

bool gn_has_children(void)
{
    int old_errno = errno;
    bool any = LIBC(waitid)(P_ALL, 0, &(siginfo_t){0}, WEXITED | WNOHANG | WNOWAIT) == 0;
    errno = old_errno;
    return any;
}

void gn_children_settle(void)
{
    static bool is_in_vain;
    if (is_in_vain || !gn_link() || !gn_has_children()) return;
    int old_errno = errno;
    int64_t start = gn_time_real_now();
    for (int quiet = 0; quiet < QUIET_LOOKS && !is_in_vain; quiet++) {
        if (!is_family_busy(gn_process_real_id())) continue;
        quiet = -1;
        LIBC(nanosleep)(&(struct timespec){0, GLANCE}, NULL);
        /* A child that never rests is no helper that is about to answer. */
        is_in_vain = gn_time_real_now() - start > GN_CHILD_PATIENCE;
    }
    errno = old_errno;
}

typedef struct Child {
    idtype_t kind;
    id_t id;
    int options;
} Child;

static bool has_news(void *data)
{
    const Child *child = data;
    siginfo_t news = {0};
    return LIBC(waitid)(child->kind, child->id, &news, child->options | WNOHANG | WNOWAIT) != 0 ||
           news.si_pid != 0;
}

/* The child may be waiting for another thread. A program that has none simply blocks. */
static void await_child(Child child, const void *caller)
{
    if (!gn_turn_applies(caller)) return;
    if (child.options & WNOHANG)
        gn_children_settle();
    else if (gn_program_has_threads())
        gn_wait_until(&(GnWait){GN_WAIT_CHILD, &child, GN_NEVER, has_news, 0}, has_news);
}

static Child child_named(pid_t id, int options)
{
    if (id == -1) return (Child){P_ALL, 0, options | WEXITED};
    return (Child){id > 0 ? P_PID : P_PGID, (id_t)(id > 0 ? id : -id), options | WEXITED};
}

bool gn_has_running_child(void)
{
    return !has_news(&(Child){P_ALL, 0, WEXITED});
}

int waitid(idtype_t kind, id_t id, siginfo_t *news, int options)
{
    await_child((Child){kind, id, options}, GN_CALLER);
    return LIBC(waitid)(kind, id, news, options);
}

pid_t waitpid(pid_t id, int *status, int options)
{
    await_child(child_named(id, options), GN_CALLER);
    return LIBC(waitpid)(id, status, options);
}

pid_t wait(int *status)
{
    await_child(child_named(-1, 0), GN_CALLER);
    return LIBC(wait)(status);
}
