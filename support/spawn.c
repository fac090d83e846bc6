/* A pipe that closes on exec tells the parent whether the exec worked, and if not, why. */
#include "support/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/process.h"

static void redirect(int from, int to)
{
    if (from != 0) dup2(from == GN_SPAWN_DISCARD ? open("/dev/null", O_WRONLY) : from, to);
}

/* Returns only if it fails. */
static void become(const GnSpawn *spawn)
{
    if (spawn->group == GN_SPAWN_WITH_US) prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (spawn->group == GN_SPAWN_DETACHED) setpgid(0, 0);
    redirect(spawn->output, STDOUT_FILENO);
    redirect(spawn->errors, STDERR_FILENO);
    for (size_t i = 0; i < GN_COUNT(spawn->kept); i++) {
        if (spawn->kept[i] > 0) fcntl(spawn->kept[i], F_SETFD, 0);
    }
    for (const char *const *entry = spawn->environment; entry && *entry; entry++) {
        if (strchr(*entry, '='))
            putenv((char *)*entry);
        else
            unsetenv(*entry);
    }
    if (!spawn->folder || chdir(spawn->folder) == 0)
        execvp(spawn->arguments[0], (char *const *)spawn->arguments);
}

pid_t gn_spawn(const GnSpawn *spawn)
{
    int failure[2];
    if (pipe2(failure, O_CLOEXEC) != 0) return -1;
    pid_t process = spawn->group == GN_SPAWN_OWN ? gn_process_fork() : fork();
    if (process == 0) become(spawn);
    int reason = errno;
    if (process == 0) _exit(write(failure[1], &reason, sizeof reason) < 0 ? 126 : 127);
    close(failure[1]);
    if (read(failure[0], &reason, sizeof reason) > 0) {
        gn_spawn_wait(process);
        process = -1;
    }
    close(failure[0]);
    errno = reason;
    return process;
}

int gn_spawn_wait(pid_t process)
{
    int status = -1;
    while (process > 0 && waitpid(process, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}
