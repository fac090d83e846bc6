/* The program's end of the link, and the start of this library in a process. */
#include "capture/preload/common/internal.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

static struct {
    bool tried;
    GnLink *mapped, *claimed;
    int socket;
    pthread_mutex_t lock;
} self = {.lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP};

void gn_give_up(const char *why, const char *detail)
{
    fprintf(stderr, "gnista: %s%s\n", why, detail);
    _exit(127);
}

static GnLink *map(void)
{
    const char *variable = getenv(GN_LINK_VARIABLE);
    if (!variable) return NULL;
    char *rest;
    int memory = (int)strtol(variable, &rest, 10);
    self.socket = (int)strtol(rest, NULL, 10);
    struct stat status;
    if (fstat(self.socket, &status) != 0 || !S_ISSOCK(status.st_mode) ||
        fstat(memory, &status) != 0 || (size_t)status.st_size < sizeof(GnLink))
        return NULL;
    GnLink *link =
        mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    return link == MAP_FAILED ? NULL : link;
}

static void start_child(void)
{
    gn_clock_detach(gn_clock_peek());
    self.claimed = NULL;
    self.lock = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    gn_alarms_clear();
    gn_turns_start();
}

/* Another library's constructor may call in before this one's runs. A sanitizer does so even before
 * there is an environment. */
const GnLink *gn_run(void)
{
    if (self.tried || !environ) return self.mapped;
    self.tried = true;
    self.mapped = map();
    if (!self.mapped) return NULL;
    gn_process_start();
    gn_clock_detach((int64_t)((uint64_t)self.mapped->now * GN_TICK));
    gn_turns_start();
    pthread_atfork(NULL, NULL, start_child);
    /* A program that executes itself anew keeps its number, and so the link. */
    if (self.mapped->owner == gn_process_real_id()) gn_link_claim();
    if (gn_adapter.start) gn_adapter.start();
    return self.mapped;
}

__attribute__((constructor)) static void start(void)
{
    gn_run();
}

GnLink *gn_link(void)
{
    return gn_run() ? self.claimed : NULL;
}

GnLink *gn_link_claim(void)
{
    if (!gn_run() || self.claimed) return self.claimed;
    int owner = 0, id = gn_process_real_id();
    /* The link passes on from a process that has ended, such as a tool that a script ran first. */
    while (!atomic_compare_exchange_strong(&self.mapped->owner, &owner, id) && owner != id) {
        if (LIBC(kill)(owner, 0) == 0 || errno != ESRCH) return NULL;
    }
    self.claimed = self.mapped;
    /* The run ends by killing the program, which would lose what is still in the buffer. */
    setvbuf(stdout, NULL, _IOLBF, 0);
    gn_turns_publish();
    gn_clock_attach();
    return self.claimed;
}

GnLink *gn_link_take(void)
{
    if (!gn_link_claim())
        gn_give_up("only the first process that draws can be replayed, and this is another: ",
                   program_invocation_name);
    LIBC(pthread_mutex_lock)(&self.lock);
    return self.claimed;
}

/* As a bare system call, at which no thread can be cancelled. */
static long ring(long number, int flags)
{
    char bell = 0;
    long count;
    do count = LIBC(syscall)(number, self.socket, &bell, 1, flags, NULL, NULL);
    while (count < 0 && errno == EINTR);
    return count;
}

void gn_link_ask(int32_t request)
{
    int old_errno = errno;
    self.claimed->request = request;
    if (ring(SYS_sendto, MSG_NOSIGNAL) < 0 && errno != EPIPE)
        gn_give_up("the program has closed its link to the machine: ", strerror(errno));
    if (ring(SYS_recvfrom, 0) != 1) _exit(0); /* The run is over. */
    errno = old_errno;
}

void gn_link_release(void)
{
    LIBC(pthread_mutex_unlock)(&self.lock);
}

void gn_link_warn(bool *said, const char *warning)
{
    if (!gn_link()) return;
    GnLink *link = gn_link_take();
    snprintf(link->text, sizeof link->text, "%s", warning);
    if (!*said) gn_link_ask(GN_LINK_WARN);
    *said = true;
    gn_link_release();
}

void gn_link_refuse(const char *why)
{
    GnLink *link = gn_link_take();
    snprintf(link->text, sizeof link->text, "%s", why);
    gn_link_ask(GN_LINK_REFUSE);
    _exit(0);
}

void gn_link_drew(const char *call, const char *arguments, const void *caller, uint32_t before,
                  uint32_t after)
{
    GnLinkDraw *draw = &gn_link_take()->draw;
    *draw = (GnLinkDraw){.before = before, .after = after};
    snprintf(draw->call, sizeof draw->call, "%s", call);
    snprintf(draw->arguments, sizeof draw->arguments, "%s", arguments);
    struct dl_find_object found;
    if (caller && _dl_find_object((void *)caller, &found) == 0) {
        const struct link_map *module = found.dlfo_link_map;
        char *path = realpath(*module->l_name ? module->l_name : "/proc/self/exe", NULL);
        snprintf(draw->module, sizeof draw->module, "%s", path ? path : "");
        free(path);
        /* A return address lies just past its call. */
        draw->offset = (uintptr_t)caller - 1 - module->l_addr;
    }
    gn_link_ask(GN_LINK_DREW);
    gn_link_release();
}
