/* The kernel tells a child of its parent's death with a signal, whose handler kills the group. */
#include "support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/file.h"
#include "support/interrupt.h"
#include "support/spawn.h"
#include "support/status.h"

#define CHILD_LIST_LIMIT ((size_t)1 << 20)
#define READ_STEP 262144
#define HUGE_PAGE_BYTES ((size_t)2 << 20)

static void kill_group(int number)
{
    (void)number;
    kill(0, SIGKILL);
}

pid_t gn_process_fork(void)
{
    pid_t parent = getpid();
    fflush(NULL);
    pid_t child = fork();
    if (child < 0) return child;
    setpgid(child, 0); /* Both sides do it, so neither can run ahead of it. */
    if (child > 0) return child;

    gn_interrupt_resume();
    signal(SIGHUP, kill_group);
    prctl(PR_SET_PDEATHSIG, SIGHUP);
    if (getppid() != parent) _exit(1);
    int nothing = open("/dev/null", O_RDONLY);
    if (nothing > STDIN_FILENO) {
        dup2(nothing, STDIN_FILENO);
        close(nothing);
    }
    return 0;
}

/* Kills a process and those that it started. It is stopped first, so that it starts no more. */
static void kill_family(pid_t process)
{
    char *path = gn_heap_format("/proc/%d/task/%d/children", (int)process, (int)process);
    GnBuffer children = {0};
    kill(process, SIGSTOP);
    gn_file_read(path, CHILD_LIST_LIMIT, &children, NULL);
    char *end;
    for (const char *at = gn_buffer_text(&children);; at = end) {
        pid_t child = (pid_t)strtol(at, &end, 10);
        if (child <= 0) break;
        kill_family(child);
    }
    kill(process, SIGKILL);
    gn_buffer_free(&children);
    free(path);
}

int gn_process_finish(pid_t child)
{
    kill_family(child); /* Some programs, such as timeout, start a group of their own. */
    kill(-child, SIGKILL);
    return gn_spawn_wait(child);
}

bool gn_process_has_ended(pid_t child)
{
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

bool gn_process_run(const char *folder, const char *const *arguments, GnBuffer *output)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return false;
    pid_t child = gn_spawn(
        &(GnSpawn){arguments, folder, .output = ends[1], .errors = ends[1], .group = GN_SPAWN_OWN});
    if (child < 0) gn_buffer_format(output, "cannot run %s: %s\n", arguments[0], strerror(errno));
    close(ends[1]);
    while (!gn_interrupted() && gn_descriptor_read(ends[0], output) != 0) {
    }
    close(ends[0]);
    if (child < 0) return false;
    siginfo_t info;
    if (!gn_interrupted()) waitid(P_PID, (id_t)child, &info, WEXITED | WNOWAIT);
    return gn_process_finish(child) == 0;
}

void gn_process_run_to_end(const char *const *arguments)
{
    gn_spawn_wait(gn_spawn(&(GnSpawn){arguments, .output = GN_SPAWN_DISCARD,
                                      .errors = GN_SPAWN_DISCARD, .group = GN_SPAWN_DETACHED}));
}

ssize_t gn_descriptor_read(int descriptor, GnBuffer *out)
{
    size_t start = out->size;
    ssize_t count = read(descriptor, gn_buffer_extend(out, READ_STEP), READ_STEP);
    gn_buffer_truncate(out, start + (count > 0 ? (size_t)count : 0));
    return count;
}

static void *map(size_t size, int flags)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | flags, -1, 0);
    if (memory != MAP_FAILED) return memory;
    fprintf(stderr, "gnista: out of memory: cannot map %zu bytes\n", size);
    _exit(GN_STATUS_BAD_INPUT);
}

void *gn_memory_shared(size_t size)
{
    return map(size, MAP_SHARED);
}

void *gn_memory_reserve(size_t size, bool dense)
{
    if (!dense) return map(size, MAP_PRIVATE | MAP_NORESERVE);
    size = gn_align_up(size, HUGE_PAGE_BYTES);
    void *block = map(size + HUGE_PAGE_BYTES, MAP_PRIVATE | MAP_NORESERVE);
    void *aligned = (void *)gn_align_up((size_t)block, HUGE_PAGE_BYTES);
    madvise(aligned, size, MADV_HUGEPAGE);
    return aligned;
}

size_t gn_processor_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

void gn_shell_quote(GnBuffer *out, const char *word)
{
    const char *plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./,:@%";
    if (*word && word[strspn(word, plain)] == '\0') {
        gn_buffer_format(out, "%s", word);
        return;
    }
    gn_buffer_format(out, "'");
    for (; *word; word++) gn_buffer_add(out, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    gn_buffer_format(out, "'");
}
