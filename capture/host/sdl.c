/* The SDL host: runs an unchanged SDL2 program beside the machine, and turns each request of its
 * preloaded library into the system calls that a moonshot program would have made. */
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "capture/host/hosts.h"
#include "capture/host/sdl_launch.h"
#include "capture/preload/link.h"
#include "capture/run/session.h"
#include "support/interrupt.h"

#define POLL_MICROSECONDS 50000

typedef struct Host {
    GnSession *session;
    GnSdlLink *link;
    int socket;
    GnObserver observer;
    bool size_is_given; /* By the scenario, after which the program has no say in it. */
    /* SDL has one queue for every kind of input, so what fires is kept in order here. */
    GN_LIST(GnAction) input;
    size_t input_sent;
} Host;

static int64_t call(const Host *host, GnCall number, int64_t argument)
{
    return gn_session_call(host->session, &(GnCallArgs){number, {argument}});
}

static void see_event(void *user, const GnEvent *event)
{
    Host *host = user;
    switch (event->action.kind) {
    case GN_ACTION_RESIZE: host->size_is_given = true; break;
    case GN_ACTION_GAP:
    case GN_ACTION_LOAD:
    case GN_ACTION_MARK: break;
    default: gn_list_push(&host->input, event->action); break;
    }
}

static void tell_size(const Host *host)
{
    call(host, GN_CALL_WIN_INFO, 0);
    host->link->size = host->session->machine.told_size;
}

static void pump(Host *host)
{
    GnSdlLink *link = host->link;
    while (call(host, GN_CALL_KEY_POLL, 0) >= 0) continue;
    tell_size(host);
    link->input_count = 0;
    while (link->input_count < GN_SDL_INPUT_BATCH && host->input_sent < host->input.count)
        link->input[link->input_count++] = host->input.items[host->input_sent++];
    if (host->input_sent == host->input.count) host->input_sent = host->input.count = 0;
}

static void resize(const Host *host)
{
    GnSession *session = host->session;
    GnSize wish = host->link->size, screen = session->machine.settings.screen;
    if (!host->size_is_given) {
        if (wish.width > screen.width || wish.height > screen.height)
            gn_session_refuse(session,
                              "%s: the program wants a window of %dx%d, larger than the screen, "
                              "%dx%d: add `screen %d %d`, or choose a size with `window W H`",
                              session->spec->scenario->path, wish.width, wish.height, screen.width,
                              screen.height, wish.width, wish.height);
        gn_machine_resize(&session->machine, wish);
    }
    tell_size(host);
}

static void answer(Host *host)
{
    GnSession *session = host->session;
    GnSdlLink *link = host->link;
    session->window_is_fixed = link->window_is_fixed;
    switch (link->request) {
    case GN_SDL_TICKS: call(host, GN_CALL_TICKS, 0); break;
    case GN_SDL_SLEEP: call(host, GN_CALL_SLEEP, link->ticks); break;
    case GN_SDL_PUMP: pump(host); break;
    case GN_SDL_PRESENT: call(host, GN_CALL_PRESENT, (int64_t)link->pixels); break;
    case GN_SDL_RESIZE: resize(host); break;
    case GN_SDL_WARN: gn_session_warn(session, link->text); break;
    case GN_SDL_REFUSE:
        gn_session_refuse(session, "%s: %s %s", session->spec->scenario->path,
                          session->spec->program, link->text);
    }
    link->now = session->machine.now;
}

static _Noreturn void refuse_stranger(const Host *host, const char *how_far)
{
    const GnRunSpec *spec = host->session->spec;
    gn_session_refuse(host->session,
                      "%s: %s %s without calling SDL2's shared library: it is statically linked, "
                      "uses no SDL2, or could not start",
                      spec->scenario->path, spec->program, how_far);
}

/* Answers requests until the program has ended. Returns its wait status. */
static int serve(Host *host, pid_t program)
{
    double start = gn_seconds_now(), patience = host->session->spec->timeout_seconds;
    for (int status = 0;;) {
        char bell;
        ssize_t count = recv(host->socket, &bell, 1, 0);
        if (count == 1) {
            answer(host);
            send(host->socket, &bell, 1, MSG_NOSIGNAL);
        } else if (waitpid(program, &status, WNOHANG) != 0) {
            return status;
        } else if (!host->link->owner) {
            /* This is no hang, and the timeout's own message would call it one. */
            gn_session_beat(host->session, host->link->now);
            if (patience > 0 && gn_seconds_now() - start > patience)
                refuse_stranger(host, "ran until the timeout");
        }
        if (count == 0) usleep(1000);
    }
}

static GnSdlLink *make_link(int memory, GnSize screen)
{
    size_t size = sizeof(GnSdlLink) + (size_t)screen.width * screen.height * sizeof(uint32_t);
    if (memory < 0 || ftruncate(memory, (off_t)size) != 0) return NULL;
    GnSdlLink *link = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    return link == MAP_FAILED ? NULL : link;
}

static void play(GnSession *session)
{
    const GnScenario *scenario = session->spec->scenario;
    int memory = memfd_create("gnista-sdl", MFD_CLOEXEC), ends[2];
    GnSdlLink *link = make_link(memory, session->spec->plan->settings.screen);
    if (!link || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        gn_session_refuse(session, "cannot start a process: %s", strerror(errno));
    struct timeval patience = {.tv_usec = POLL_MICROSECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    Host host = {session, link, ends[0], .size_is_given = !scenario->sizes_itself};
    host.observer = (GnObserver){.user = &host, .fired = see_event};
    session->host_observer = &host.observer;
    gn_session_boot(session, (GnMachineHost){0});
    link->screen = session->spec->plan->settings.screen;
    link->now = session->machine.now;
    pid_t program = gn_sdl_launch(session, memory, ends[1]);
    close(ends[1]);

    int status = serve(&host, program);
    if (!link->owner) refuse_stranger(&host, "ended");
    if (WIFSIGNALED(status))
        gn_session_crash(session, (uint64_t)status, "the program crashed: %s (SIG%s)",
                         sigdescr_np(WTERMSIG(status)), sigabbrev_np(WTERMSIG(status)));
    if (status == 0 && session->machine.frame_count == 0)
        gn_session_refuse(session,
                          "%s: %s ended with no frame: it called neither SDL_RenderPresent nor "
                          "SDL_UpdateWindowSurface",
                          scenario->path, session->spec->program);
    call(&host, GN_CALL_EXIT, WEXITSTATUS(status));
}

const GnHost gn_host_sdl = {
    .name = "sdl",
    .traits = &gn_traits_sdl,
    .find_program = gn_sdl_find_program,
    .play = play,
    .needs_scratch = true,
    .undrawn_color = GN_SDL_UNDRAWN,
    .resize_advice = "A resize ends the window's surface: get it again, and update all of it.",
};
