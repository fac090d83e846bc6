/* Finds SDL2 in this process, and the host outside it. */
#include "capture/preload/preload.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    bool tried, forked;
    GnSdlLink *link;
    int socket;
    pthread_mutex_t lock;
    const char *sdl_path;
    uintptr_t sdl_start, sdl_end;
} self = {.lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP};

/* SDL starts through other libraries, and what they do depends on the real machine's devices. */
static _Thread_local bool starting_sdl;

static _Noreturn void give_up(const char *why, const char *detail)
{
    fprintf(stderr, "gnista: %s%s\n", why, detail);
    _exit(127);
}

static int consider_library(struct dl_phdr_info *library, size_t size, void *user)
{
    (void)size;
    (void)user;
    const char *name = strrchr(library->dlpi_name, '/');
    if (!name || strncmp(name, "/libSDL2-2", strlen("/libSDL2-2")) != 0) return 0;
    self.sdl_path = library->dlpi_name;
    self.sdl_start = library->dlpi_addr;
    for (size_t i = 0; i < library->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &library->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD)
            self.sdl_end = library->dlpi_addr + segment->p_vaddr + segment->p_memsz;
    }
    return 1;
}

static bool has_sdl(void)
{
    return self.sdl_path || dl_iterate_phdr(consider_library, NULL);
}

void *gn_link_find_sdl(const char *name)
{
    void *sdl = has_sdl() ? dlopen(self.sdl_path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *function = sdl ? dlsym(sdl, name) : NULL;
    if (!function) give_up("the program has loaded no SDL2 with ", name);
    return function;
}

void *gn_link_find_libc(const char *name)
{
    void *function = dlsym(RTLD_NEXT, name);
    if (!function) give_up("the C library has no ", name);
    return function;
}

bool gn_link_is_sdl(const void *address)
{
    return starting_sdl ||
           ((uintptr_t)address >= self.sdl_start && (uintptr_t)address < self.sdl_end);
}

int SDL_InitSubSystem(Uint32 flags)
{
    gn_link_from_sdl();
    starting_sdl = true;
    int result = REAL(SDL_InitSubSystem)(flags);
    starting_sdl = false;
    return result;
}

int SDL_Init(Uint32 flags)
{
    return SDL_InitSubSystem(flags);
}

static void leave_to_parent(void)
{
    self.link = NULL;
    self.forked = true;
}

static void attach(void)
{
    const char *variable = getenv(GN_SDL_LINK_VARIABLE);
    if (!variable || self.forked || !has_sdl()) return;
    char *rest;
    int memory = (int)strtol(variable, &rest, 10);
    self.socket = (int)strtol(rest, NULL, 10);
    struct stat status;
    if (fstat(self.socket, &status) != 0 || !S_ISSOCK(status.st_mode) ||
        fstat(memory, &status) != 0 || (size_t)status.st_size < sizeof(GnSdlLink))
        return;
    GnSdlLink *link =
        mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    if (link == MAP_FAILED) return;

    /* A program that executes itself anew keeps its number, and so the link. */
    int owner = 0;
    if (!atomic_compare_exchange_strong(&link->owner, &owner, getpid()) && owner != getpid()) {
        self.forked = true;
        return;
    }
    self.link = link;
    pthread_atfork(NULL, NULL, leave_to_parent);
    gn_clock_adopt_thread();
    /* The run ends by killing the program, which would lose what is still in the buffer. */
    setvbuf(stdout, NULL, _IOLBF, 0);
}

/* Another library's constructor may read the clock before this one runs. */
GnSdlLink *gn_link(void)
{
    if (self.tried) return self.link;
    self.tried = true;
    attach();
    return self.link;
}

__attribute__((constructor)) static void start(void)
{
    gn_link();
}

GnSdlLink *gn_link_from_sdl(void)
{
    if (!gn_link()) attach();
    return self.link;
}

GnSdlLink *gn_link_take(void)
{
    if (!gn_link_from_sdl())
        give_up("only the first process that loads SDL2 can be replayed, and this is another: ",
                program_invocation_name);
    pthread_mutex_lock(&self.lock);
    return self.link;
}

void gn_link_ask(GnSdlRequest request)
{
    int old_errno = errno;
    char bell = 0;
    ssize_t count;
    self.link->request = request;
    while ((count = send(self.socket, &bell, 1, MSG_NOSIGNAL)) < 0 && errno == EINTR) continue;
    if (count < 0 && errno != EPIPE)
        give_up("the program has closed its link to the machine: ", strerror(errno));
    while ((count = recv(self.socket, &bell, 1, 0)) < 0 && errno == EINTR) continue;
    if (count != 1) _exit(0); /* The run is over. */
    errno = old_errno;
}

void gn_link_release(void)
{
    pthread_mutex_unlock(&self.lock);
}

void gn_link_warn(bool *said, const char *did)
{
    if (!gn_link()) return;
    GnSdlLink *link = gn_link_take();
    snprintf(link->text, sizeof link->text, "the program %s, which can differ from run to run",
             did);
    if (!*said) gn_link_ask(GN_SDL_WARN);
    *said = true;
    gn_link_release();
}

void gn_link_refuse(const char *why)
{
    GnSdlLink *link = gn_link_take();
    snprintf(link->text, sizeof link->text, "%s", why);
    gn_link_ask(GN_SDL_REFUSE);
    _exit(0);
}
