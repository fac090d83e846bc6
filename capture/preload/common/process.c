/* The process id, which programs seed their random numbers with. The program is told a fixed one,
 * and what it does with that is done to the real one. The child of a fork gets its real id, since
 * libraries notice a fork by the change. */
#include "capture/preload/common/internal.h"

#include <sched.h>
#include <sys/resource.h>

static pid_t fixed_for;

pid_t gn_process_real_id(void)
{
    return LIBC(getpid)();
}

void gn_process_start(void)
{
    fixed_for = gn_process_real_id();
}

pid_t gn_process_translate(pid_t id)
{
    if (id == -GN_FIXED_PROCESS_ID && gn_run()) return -fixed_for;
    return id == GN_FIXED_PROCESS_ID && gn_run() ? fixed_for : id;
}

static pid_t disguise(pid_t id, const void *caller)
{
    return gn_is_program(caller) && id == fixed_for ? GN_FIXED_PROCESS_ID : id;
}

pid_t gn_process_id_for(const void *caller)
{
    return disguise(gn_process_real_id(), caller);
}

pid_t getpid(void)
{
    return gn_process_id_for(GN_CALLER);
}

pid_t getppid(void)
{
    return disguise(LIBC(getppid)(), GN_CALLER);
}

pid_t getpgid(pid_t id)
{
    return LIBC(getpgid)(gn_process_translate(id));
}

pid_t getsid(pid_t id)
{
    return LIBC(getsid)(gn_process_translate(id));
}

int setpgid(pid_t id, pid_t group)
{
    return LIBC(setpgid)(gn_process_translate(id), gn_process_translate(group));
}

int sigqueue(pid_t id, int signal, union sigval value)
{
    return LIBC(sigqueue)(gn_process_translate(id), signal, value);
}

int tgkill(pid_t id, pid_t thread, int signal)
{
    return LIBC(tgkill)(gn_process_translate(id), gn_process_translate(thread), signal);
}

int sched_getaffinity(pid_t id, size_t size, cpu_set_t *set)
{
    return LIBC(sched_getaffinity)(gn_process_translate(id), size, set);
}

int sched_setaffinity(pid_t id, size_t size, const cpu_set_t *set)
{
    return LIBC(sched_setaffinity)(gn_process_translate(id), size, set);
}

int getpriority(__priority_which_t which, id_t id)
{
    return LIBC(getpriority)(which, (id_t)gn_process_translate((pid_t)id));
}

int setpriority(__priority_which_t which, id_t id, int priority)
{
    return LIBC(setpriority)(which, (id_t)gn_process_translate((pid_t)id), priority);
}
