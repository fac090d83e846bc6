/* Waits for a child process, which may in turn be waiting for another of the program's threads. A
 * program with one thread simply blocks, and no time passes. */
#include "capture/preload/common/internal.h"

#include <sys/wait.h>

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

static void await_child(Child child, const void *caller)
{
    if (!(child.options & WNOHANG) && gn_turn_applies(caller) && gn_program_has_threads())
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
