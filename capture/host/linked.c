/* The host's end of the link. */
#include "capture/host/linked.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "capture/host/draw_notes.h"
#include "capture/host/linked_launch.h"
#include "capture/host/stuck.h"
#include "support/interrupt.h"

#define POLL_MICROSECONDS 50000

int64_t gn_linked_call(const GnLinked *linked, GnCall number, int64_t argument)
{
    return gn_session_call(linked->session, &(GnCallArgs){number, {argument}});
}

static void see_event(void *user, const GnEvent *event)
{
    GnLinked *linked = user;
    switch (event->action.kind) {
    case GN_ACTION_RESIZE: linked->size_is_given = true; break;
    case GN_ACTION_GAP:
    case GN_ACTION_LOAD:
    case GN_ACTION_MARK: break;
    default: gn_list_push(&linked->input, event->action); break;
    }
}

static void see_answer(void *user, const GnCallArgs *call, int64_t result)
{
    const GnLinked *linked = user;
    (void)call, (void)result;
    if (linked->session->machine.end == GN_END_STALL) gn_stuck_stall(linked);
}

static void tell_size(const GnLinked *linked)
{
    gn_linked_call(linked, GN_CALL_WIN_INFO, 0);
    linked->link->size = linked->session->machine.told_size;
}

static void pump(GnLinked *linked)
{
    GnLink *link = linked->link;
    while (gn_linked_call(linked, GN_CALL_KEY_POLL, 0) >= 0) continue;
    tell_size(linked);
    link->input_count = 0;
    while (link->input_count < GN_LINK_INPUT_BATCH && linked->input_sent < linked->input.count)
        link->input[link->input_count++] = linked->input.items[linked->input_sent++];
    if (linked->input_sent == linked->input.count) linked->input_sent = linked->input.count = 0;
}

static void resize(const GnLinked *linked)
{
    GnSession *session = linked->session;
    GnSize wish = linked->link->size, screen = session->machine.settings.screen;
    if (!linked->size_is_given) {
        if (wish.width > screen.width || wish.height > screen.height)
            gn_session_refuse(session,
                              "%s: the program wants a window of %dx%d, larger than the screen, "
                              "%dx%d: add `screen %d %d`, or choose a size with `window W H`",
                              session->spec->scenario->path, wish.width, wish.height, screen.width,
                              screen.height, wish.width, wish.height);
        gn_machine_resize(&session->machine, wish);
    }
    tell_size(linked);
}

void gn_linked_answer(GnLinked *linked, GnLinkRequest request)
{
    GnSession *session = linked->session;
    GnLink *link = linked->link;
    switch (request) {
    case GN_LINK_TICKS: gn_linked_call(linked, GN_CALL_TICKS, 0); break;
    case GN_LINK_SLEEP: gn_linked_call(linked, GN_CALL_SLEEP, link->ticks); break;
    case GN_LINK_PUMP: pump(linked); break;
    case GN_LINK_PRESENT: gn_linked_call(linked, GN_CALL_PRESENT, (int64_t)link->pixels); break;
    case GN_LINK_RESIZE: resize(linked); break;
    case GN_LINK_SOUND: gn_linked_sound_add(&linked->sound, &link->sound); break;
    case GN_LINK_DREW: gn_draw_notes_report(linked); break;
    case GN_LINK_DEADLOCK: gn_stuck_deadlock(linked);
    case GN_LINK_VERSION: gn_session_version(session, link->text); break;
    case GN_LINK_WARN: gn_session_warn(session, link->text); break;
    case GN_LINK_REFUSE:
        gn_session_refuse(session, "%s: %s %s", session->spec->scenario->path,
                          session->spec->program, link->text);
    default: break;
    }
}

static void answer(GnLinked *linked)
{
    const GnLinkedDesc *desc = linked->desc;
    GnLink *link = linked->link;
    linked->session->window_is_fixed = link->window_is_fixed;
    if (!desc->answer || !desc->answer(desc->user, linked))
        gn_linked_answer(linked, (GnLinkRequest)link->request);
    link->now = linked->session->machine.now;
}

static _Noreturn void refuse_stranger(const GnLinked *linked, const char *how_far)
{
    const GnRunSpec *spec = linked->session->spec;
    gn_session_refuse(linked->session, "%s: %s %s %s", spec->scenario->path, spec->program, how_far,
                      linked->desc->if_unclaimed);
}

static _Noreturn void refuse_no_frame(GnSession *session, const char *cause)
{
    const GnRunSpec *spec = session->spec;
    gn_session_refuse(session, "%s: %s ended with no frame: %s", spec->scenario->path,
                      spec->program, cause);
}

/* Answers requests until the program has ended. Returns its wait status. */
static int serve(GnLinked *linked)
{
    double patience = linked->session->spec->timeout_seconds, silence = 0;
    for (int status = 0;;) {
        char bell;
        double start = gn_seconds_now();
        ssize_t count = recv(linked->socket, &bell, 1, 0);
        if (count == 1) {
            answer(linked);
            send(linked->socket, &bell, 1, MSG_NOSIGNAL);
            silence = 0;
            continue;
        }
        if (waitpid(linked->program, &status, WNOHANG) != 0) return status;
        if (count == 0) usleep(1000);
        /* A much longer wait than was asked for means that the run was suspended. */
        double waited = gn_seconds_now() - start;
        silence += waited < 1 ? waited : 1;
        /* This timeout replaces the run's own, which could not say what the program is doing. */
        gn_session_beat(linked->session, linked->link->now);
        if (patience > 0 && silence > patience) {
            if (!linked->link->owner) refuse_stranger(linked, "ran until the timeout");
            gn_stuck_timeout(linked);
        }
    }
}

static GnLink *make_link(int memory, GnSize screen)
{
    size_t size = sizeof(GnLink) + (size_t)screen.width * screen.height * sizeof(uint32_t);
    if (memory < 0 || ftruncate(memory, (off_t)size) != 0) return NULL;
    GnLink *link = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    return link == MAP_FAILED ? NULL : link;
}

/* A golden of silence would pass whatever the program played. */
static void listen_for_sound(GnLinked *linked)
{
    GnSession *session = linked->session;
    if (!session->machine.settings.sound) return;
    if (!linked->desc->hears_sound)
        gn_session_refuse(
            session, "%s: the sound of `%s` programs cannot be heard; that of `sdl` programs can",
            session->spec->scenario->path, session->spec->host->traits->setting);
    linked->link->wants_sound = true;
    gn_linked_sound_attach(&linked->sound, &session->machine);
}

void gn_linked_play(GnSession *session, const GnLinkedDesc *desc)
{
    const GnScenario *scenario = session->spec->scenario;
    int memory = memfd_create("gnista-link", MFD_CLOEXEC), ends[2];
    GnLink *link = make_link(memory, session->spec->plan->settings.screen);
    if (!link || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        gn_session_refuse(session, "cannot start a process: %s", strerror(errno));
    struct timeval patience = {.tv_usec = POLL_MICROSECONDS};
    setsockopt(ends[0], SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);

    GnLinked linked = {desc, session, link, .socket = ends[0],
                       .size_is_given = !scenario->sizes_itself};
    linked.observer = (GnObserver){.user = &linked, .answered = see_answer, .fired = see_event};
    session->host_observer = &linked.observer;
    gn_session_boot(session, (GnBacking){0});
    link->screen = session->spec->plan->settings.screen;
    link->now = session->machine.now;
    link->is_watched = session->harness.note_draw != NULL;
    link->watch_x = session->harness.watch_x;
    link->watch_y = session->harness.watch_y;
    listen_for_sound(&linked);
    if (desc->starting) desc->starting(desc->user, &linked);
    linked.program = gn_linked_launch(&linked, memory, ends[1]);
    close(ends[1]);

    int status = serve(&linked);
    bool has_no_frame = session->machine.frame_count == 0;
    const char *cause =
        has_no_frame && desc->explain_no_frame ? desc->explain_no_frame(&linked) : NULL;
    if (cause) refuse_no_frame(session, cause);
    if (!link->owner) refuse_stranger(&linked, "ended");
    if (WIFSIGNALED(status))
        gn_session_crash(session, (uint64_t)status, "the program crashed: %s (SIG%s)",
                         sigdescr_np(WTERMSIG(status)), sigabbrev_np(WTERMSIG(status)));
    if (status == 0 && has_no_frame) refuse_no_frame(session, desc->if_no_frame);
    gn_linked_call(&linked, GN_CALL_EXIT, WEXITSTATUS(status));
    gn_session_finish(session);
}
