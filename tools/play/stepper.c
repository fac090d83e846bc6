/* An observer in the child sends each step as a note, then waits for a byte from the parent. */
#include "tools/play/stepper.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "capture/run/session.h"
#include "support/file.h"
#include "support/process.h"

typedef struct Note {
    bool is_event;
    GnStep step;
    GnEvent event;
} Note;

typedef struct Lead {
    const GnStepper *stepper;
    GnStepOrders *orders; /* Shared. */
    int bell[2];
    GnFrame frame;
    /* In the child. */
    GnSession *session;
    GnObserver observer;
} Lead;

static GnStep step_of(const GnMachine *machine, GnStepKind kind, int64_t ticks)
{
    GnMoment moment = {machine->frame_count, machine->now - machine->settings.first_tick};
    return (GnStep){kind, moment, ticks, machine->size};
}

static void take_step(Lead *lead, GnStepKind kind, int64_t ticks)
{
    GnSession *session = lead->session;
    Note note = {.step = step_of(&session->machine, kind, ticks)};
    gn_session_beat(session, session->machine.now);
    gn_session_note(session, &note, sizeof note);
    gn_channel_flush(session->channel);
    char bell;
    while (read(lead->bell[0], &bell, 1) < 0 && errno == EINTR) continue;

    const GnStepOrders *orders = lead->orders;
    if (orders->stop) gn_session_finish(session);
    if (orders->cancel) gn_machine_cancel_events(&session->machine);
    for (size_t i = 0; i < orders->count; i++) {
        /* It has to outlive the machine, which lasts as long as this process. */
        GnEvent *event = gn_heap_alloc(1, sizeof *event);
        *event = orders->events[i];
        gn_machine_schedule(&session->machine, event);
    }
}

static void see_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    Lead *lead = user;
    memcpy(lead->stepper->pixels, lead->session->machine.host.window,
           (size_t)frame->size.width * frame->size.height * sizeof(uint32_t));
    take_step(lead, frame->part == 0 ? GN_STEP_FRAME : GN_STEP_PARTIAL_FRAME, 0);
}

static void see_advance(void *user, int64_t ticks, bool is_gap)
{
    if (!is_gap) take_step(user, GN_STEP_ADVANCE, ticks);
}

static void see_event(void *user, const GnEvent *event)
{
    const Lead *lead = user;
    Note note = {true, step_of(&lead->session->machine, GN_STEP_ADVANCE, 0), *event};
    gn_session_note(lead->session, &note, sizeof note);
}

static void prepare(void *user, GnSession *session)
{
    Lead *lead = user;
    lead->session = session;
    lead->observer = (GnObserver){
        .user = lead, .fired = see_event, .advanced = see_advance, .captured = see_frame};
    gn_machine_observe(&session->machine, &lead->observer);
}

static bool keep_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    ((Lead *)user)->frame = *frame;
    return true;
}

static void take_note(void *user, GnBytes bytes)
{
    Lead *lead = user;
    const GnStepper *stepper = lead->stepper;
    const Note *note = (const Note *)bytes.data;
    if (bytes.size != sizeof *note) return;
    if (note->is_event) {
        stepper->fired(stepper->user, &note->event, note->step.moment);
        return;
    }
    *lead->orders = (GnStepOrders){0};
    stepper->step(stepper->user, &note->step, &lead->frame, lead->orders);
    gn_file_write_all(lead->bell[1], "", 1);
}

GnRunResult gn_stepper_run(const GnRunSpec *spec, const GnStepper *stepper)
{
    Lead lead = {.stepper = stepper};
    GnRunResult result = {.status = GN_STATUS_BAD_INPUT};
    if (pipe2(lead.bell, O_CLOEXEC) != 0) {
        gn_error_set(&result.why, "cannot start a process: %s", strerror(errno));
        return result;
    }
    lead.orders = gn_memory_shared(sizeof *lead.orders);
    GnListener listener = {.user = &lead,
                           .prepare = prepare,
                           .frame = keep_frame,
                           .log = gn_log_to_stderr,
                           .note = take_note};
    result = gn_run(spec, &listener);
    munmap(lead.orders, sizeof *lead.orders);
    close(lead.bell[0]);
    close(lead.bell[1]);
    return result;
}
