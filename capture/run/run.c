/* The parent's side of a run: starts the child, passes on what it says, and notices its end. */
#include "capture/run/run.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "capture/run/demands.h"
#include "capture/run/session.h"
#include "support/file.h"
#include "support/interrupt.h"
#include "support/process.h"

#define POLL_MILLISECONDS 50
#define UNFIRED_NAMED_LIMIT 5

typedef struct Run {
    const GnRunSpec *spec;
    const GnListener *listener;
    GnRunResult result;
    GnChannel channel;
    GnDemandJudge judge;
    bool *fired; /* For each of the plan's events. */
    bool ended, stopped;
} Run;

static void receive_frame(Run *run, GnBytes message)
{
    const GnFrame *frame = (const GnFrame *)message.data;
    GnImage picture = {frame->size.width, frame->size.height, (uint32_t *)(frame + 1)};
    bool has_picture = message.size == sizeof *frame + gn_image_area(picture) * sizeof(uint32_t);
    run->result.frame = frame->number + (frame->part == 0);
    if (frame->part == 0) gn_demands_pass_frame(&run->judge, frame->number);
    for (const GnListener *listener = run->listener; listener; listener = listener->next) {
        if (listener->frame)
            run->stopped |= !listener->frame(listener->user, frame, has_picture ? &picture : NULL);
    }
}

static void receive_fired(Run *run, const GnFiredMessage *fired)
{
    const GnPlan *plan = run->spec->plan;
    if (fired->event >= plan->events.count) return;
    run->fired[fired->event] = true;
    if (run->listener->fired)
        run->listener->fired(run->listener->user, &plan->events.items[fired->event], fired->frame,
                             fired->tick);
}

static void receive_declared(Run *run, GnBytes message)
{
    const char *name = (const char *)message.data + sizeof(int64_t);
    int64_t value = (int64_t)gn_load64(message.data);
    gn_demands_hear(&run->judge, name, value);
    if (run->listener->declared) run->listener->declared(run->listener->user, name, value);
}

static void receive_saved(const Run *run, GnBytes message)
{
    const GnSavedMessage *saved = (const GnSavedMessage *)message.data;
    GnBytes contents = {message.data + sizeof *saved, message.size - sizeof *saved};
    run->listener->saved(run->listener->user, saved->path, saved->is_removed ? NULL : &contents);
}

static void receive_sound(const Run *run, const GnCardBlock *block)
{
    for (const GnListener *listener = run->listener; listener; listener = listener->next) {
        if (listener->played) listener->played(listener->user, block);
    }
}

static void receive_note(const Run *run, GnBytes message)
{
    GnBytes note = {message.data + sizeof(uint64_t), message.size - sizeof(uint64_t)};
    for (const GnListener *listener = run->listener; listener; listener = listener->next) {
        if (listener->note && (uintptr_t)listener->user == gn_load64(message.data))
            listener->note(listener->user, note);
    }
}

static void receive(void *user, uint64_t kind, GnBytes message)
{
    Run *run = user;
    const GnListener *listener = run->listener;
    const void *head = message.data;
    if (run->stopped) return;
    if (kind == GN_MESSAGE_FRAME && message.size >= sizeof(GnFrame)) {
        receive_frame(run, message);
    } else if (kind == GN_MESSAGE_SOURCE && listener->source && memchr(head, 0, message.size)) {
        listener->source(listener->user, head);
    } else if (kind == GN_MESSAGE_FIRED && message.size == sizeof(GnFiredMessage)) {
        receive_fired(run, head);
    } else if (kind == GN_MESSAGE_PLAYED && message.size == sizeof(GnCardBlock)) {
        receive_sound(run, head);
    } else if (kind == GN_MESSAGE_WARNING) {
        gn_buffer_format(&run->result.warnings, "%.*s\n", (int)message.size, (const char *)head);
    } else if (kind == GN_MESSAGE_VERSION) {
        gn_buffer_format(&run->result.versions, "%.*s\n", (int)message.size, (const char *)head);
    } else if (kind == GN_MESSAGE_DECLARED && message.size > sizeof(int64_t)) {
        receive_declared(run, message);
    } else if (kind == GN_MESSAGE_SAVED && message.size >= sizeof(GnSavedMessage)) {
        receive_saved(run, message);
    } else if (kind == GN_MESSAGE_DREW && message.size == sizeof(GnDrewMessage)) {
        const GnDrewMessage *drew = head;
        listener->drew(listener->user, &(GnDrawNote){drew->primitive, drew->arguments,
                                                     drew->file[0] ? drew->file : NULL, drew->line,
                                                     drew->before, drew->after});
    } else if (kind == GN_MESSAGE_NOTE && message.size >= sizeof(uint64_t)) {
        receive_note(run, message);
    } else if (kind == GN_MESSAGE_END && message.size == sizeof(GnEnding)) {
        run->ended = true;
        run->result.ending = *(const GnEnding *)head;
    }
}

/* Returns what read() did. */
static ssize_t pump_log(const Run *run, int inlet)
{
    uint8_t text[16384];
    ssize_t count = read(inlet, text, sizeof text);
    if (count > 0 && run->listener->log)
        run->listener->log(run->listener->user, (GnBytes){text, (size_t)count});
    return count;
}

/* Follows the child until it ends or is no longer wanted. Returns false if it hangs. */
static bool follow(Run *run, pid_t child, int log)
{
    struct pollfd pipes[] = {{.fd = run->channel.inlet, .events = POLLIN},
                             {.fd = log, .events = POLLIN}};
    uint64_t heartbeat = 0;
    double silence = 0, limit = run->spec->timeout_seconds;
    while (!run->stopped && !gn_interrupted()) {
        /* Only waiting counts as silence: a slow listener holds the child up, and is no hang. */
        double start = gn_seconds_now();
        int ready = poll(pipes, GN_COUNT(pipes), POLL_MILLISECONDS);
        double waited = gn_seconds_now() - start;
        silence += waited < 1 ? waited : 1; /* A longer wait means that we were suspended. */
        if (ready > 0 && pipes[0].revents && gn_channel_pump(&run->channel) == 0) return true;
        if (ready > 0 && pipes[1].revents) {
            if (pump_log(run, log) == 0) pipes[1].fd = -1;
            silence += 1e-5; /* Or a program that only prints would never seem silent. */
        }
        if (ready == 0 && gn_process_has_ended(child)) return true;
        if (heartbeat != run->channel.shared->heartbeat) silence = 0;
        heartbeat = run->channel.shared->heartbeat;
        if (limit > 0 && silence > limit) return false;
    }
    return true;
}

static void blame_program(Run *run, bool hung, int status)
{
    GnEnding *ending = &run->result.ending;
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%g", run->spec->timeout_seconds);
    *ending = (GnEnding){hung ? GN_ENDING_HANG : GN_ENDING_CRASH,
                         .blame = {run->result.frame, .tick = run->channel.shared->tick},
                         .site = hung ? 0 : (uint64_t)status};
    if (hung)
        gn_error_set(&ending->what, "the program hung: it %s for %s s (see --timeout)",
                     run->spec->host->traits->has_clock ? "made no call" : "gave no frame",
                     seconds);
    else if (WIFSIGNALED(status))
        gn_error_set(&ending->what, "the program crashed: %s", strsignal(WTERMSIG(status)));
    else
        gn_error_set(&ending->what, "the program left with code %d, without calling exit",
                     WEXITSTATUS(status));
}

static bool play_in_child(Run *run, GnSession *session)
{
    int log[2];
    if (pipe2(log, O_CLOEXEC) != 0) return false;
    pid_t child = gn_process_fork();
    if (child == 0) {
        dup2(log[1], STDOUT_FILENO);
        dup2(log[1], STDERR_FILENO);
        setvbuf(stdout, NULL, _IONBF, 0);
        close(run->channel.inlet);
        close(log[0]);
        run->spec->host->play(session);
        gn_session_finish(session);
    }
    close(log[1]);
    close(run->channel.outlet);
    run->channel.outlet = -1;
    if (child > 0) {
        fcntl(log[0], F_SETFL, O_NONBLOCK);
        bool hung = !follow(run, child, log[0]);
        int status = gn_process_finish(child);
        gn_channel_drain(&run->channel);
        while (pump_log(run, log[0]) > 0) {
        }
        run->stopped |= gn_interrupted();
        if (!run->ended && !run->stopped) blame_program(run, hung, status);
    }
    close(log[0]);
    return child > 0;
}

static bool play_here(GnSession *session)
{
    sigjmp_buf way_out;
    session->way_out = &way_out;
    if (sigsetjmp(way_out, 1) == 0) session->spec->host->play(session);
    session->way_out = NULL;
    free(session->events);
    gn_served_free(&session->served);
    return true;
}

static GnBuffer name_unfired_events(const Run *run)
{
    const GnPlan *plan = run->spec->plan;
    GnBuffer text = {0};
    size_t count = 0;
    for (size_t i = 0; i < plan->events.count; i++) {
        if (run->fired[i] || ++count > UNFIRED_NAMED_LIMIT) continue;
        const char *path = run->spec->scenario->path;
        int32_t line = plan->events.items[i].line;
        if (line < 0)
            gn_buffer_format(&text, "%s: this included event never fired: ", path);
        else
            gn_buffer_format(&text, "%s:%d:1: this event never fired: ", path, line);
        gn_event_format(&plan->events.items[i], &text);
        gn_buffer_format(&text, "\n");
    }
    if (count > UNFIRED_NAMED_LIMIT)
        gn_buffer_format(&text, "and %zu more never fired\n", count - UNFIRED_NAMED_LIMIT);
    return text;
}

/* The scenario's own line of the first thing that it asks for in vain, or 0. */
static int32_t first_unmet_line(const Run *run)
{
    const GnPlan *plan = run->spec->plan;
    if (run->judge.unmet_count > 0) return run->judge.first_line;
    for (size_t i = 0; i < plan->events.count; i++) {
        if (!run->fired[i]) return gn_max(plan->events.items[i].line, 0);
    }
    return 0;
}

static void warn_of_unchecked(Run *run)
{
    size_t count = run->result.unchecked_count;
    GnBuffer line = {0};
    gn_buffer_format(&line, "warning: %zu %s not checked: the %s host cannot see declared state\n",
                     count, count == 1 ? "expectation was" : "expectations were",
                     run->spec->host->name);
    gn_buffer_format(&run->result.warnings, "%s", line.data + strlen("warning: "));
    if (run->listener->log) run->listener->log(run->listener->user, gn_buffer_bytes(&line));
    gn_buffer_free(&line);
}

/* The run has come to a good end. It may still have left out what the plan asks for. */
static void judge_whole_run(Run *run)
{
    GnRunResult *result = &run->result;
    gn_demands_pass_end(&run->judge, result);
    result->unchecked_count = run->judge.unchecked_count;
    if (result->unchecked_count > 0) warn_of_unchecked(run);
    GnBuffer unfired = name_unfired_events(run);
    if (run->judge.unmet_count > 0 || unfired.size > 0) {
        result->ending.kind = GN_ENDING_UNMET;
        result->ending.line = first_unmet_line(run);
        gn_error_set(&result->ending.what,
                     "%s%sthe run ended at tick %" PRId64 ", after %" PRId64 " frames",
                     gn_buffer_text(&run->judge.complaints), gn_buffer_text(&unfired), result->tick,
                     result->frame);
    }
    gn_buffer_free(&unfired);
}

static void play(Run *run, GnSession *session)
{
    const GnRunSpec *spec = run->spec;
    GnRunResult *result = &run->result;
    run->fired = gn_heap_alloc(spec->plan->events.count, sizeof *run->fired);
    bool opened = gn_channel_open(&run->channel, !spec->in_process, receive, run);
    run->channel.shared->tick = spec->plan->settings.first_tick;
    if (!opened || !(spec->in_process ? play_here(session) : play_in_child(run, session))) {
        result->ending.kind = GN_ENDING_REFUSED;
        gn_error_set(&result->ending.what, "cannot start a process: %s", strerror(errno));
    }
    result->tick = run->channel.shared->tick;
    result->was_stopped = run->stopped;
    if (!run->stopped && result->ending.kind == GN_ENDING_WELL) judge_whole_run(run);
    gn_demands_free(&run->judge);
    gn_channel_close(&run->channel);
    free(run->fired);
}

GnRunResult gn_run(const GnRunSpec *spec, const GnProbe *probe, const GnListener *listener)
{
    /* The tap's probe goes in front of the caller's, and its listener behind the caller's first,
     * which is the only one that hears everything. */
    GnListener first = listener ? *listener : (GnListener){0};
    GnTap tap = spec->tap ? *spec->tap : (GnTap){.probe = {0}};
    tap.probe.next = probe;
    tap.listener.next = first.next;
    first.next = &tap.listener;
    Run run = {.spec = spec, .listener = &first, .judge.spec = spec};
    GnEnding *ending = &run.result.ending;
    char *scratch = spec->host->needs_scratch ? gn_folder_make_temporary(&ending->what) : NULL;
    GnSession session = {.spec = spec,
                         .probe = &tap.probe,
                         .listener = run.listener,
                         .scratch = scratch,
                         .channel = &run.channel};
    if (spec->host->needs_scratch && !scratch)
        ending->kind = GN_ENDING_REFUSED;
    else
        play(&run, &session);
    if (scratch) gn_path_remove(scratch, NULL);
    free(scratch);
    gn_run_result_end(&run.result, spec, ending);
    return run.result;
}

void gn_run_result_end(GnRunResult *result, const GnRunSpec *spec, const GnEnding *ending)
{
    result->ending = *ending;
    result->status = gn_ending_status(ending);
    result->why = gn_ending_text(ending, spec->scenario->path);
}

void gn_run_result_free(GnRunResult *result)
{
    gn_buffer_free(&result->warnings);
    gn_buffer_free(&result->versions);
}
