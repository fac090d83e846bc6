/* An observer in the child sends each step to the parent as a note, and waits. The parent writes
 * its orders into shared memory, and then a byte into a pipe, which lets the child go on. */
#include "tools/play/stepper.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "capture/rules/rules.h"
#include "capture/run/session.h"
#include "support/file.h"
#include "support/process.h"

typedef struct Note {
    bool is_event;
    GnStep step;
    GnEvent event;
} Note;

_Static_assert(sizeof(Note) != sizeof(GnCardBlock), "a note of sound is known by its size");

typedef struct Stepping {
    const GnStepper *stepper;
    GnStepOrders *orders; /* Shared. */
    int go_on[2];         /* The pipe. */
    GnFrame frame;
    /* In the child. */
    GnSession *session;
    GnObserver observer;
} Stepping;

static GnStep step_of(const GnMachine *machine, GnStepKind kind, int64_t ticks)
{
    GnMoment moment = {machine->frame_count, machine->now - machine->settings.first_tick};
    return (GnStep){kind, moment, ticks, machine->size};
}

static void take_step(Stepping *stepping, GnStepKind kind, int64_t ticks)
{
    GnSession *session = stepping->session;
    Note note = {.step = step_of(&session->machine, kind, ticks)};
    gn_session_beat(session, session->machine.now);
    gn_session_note(session, stepping, &note, sizeof note);
    gn_channel_flush(session->channel);
    char byte;
    while (read(stepping->go_on[0], &byte, 1) < 0 && errno == EINTR) continue;

    const GnStepOrders *orders = stepping->orders;
    if (orders->stop) {
        gn_machine_close_files(&session->machine);
        gn_session_finish(session);
    }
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
    Stepping *stepping = user;
    memcpy(stepping->stepper->pixels, stepping->session->machine.host.window,
           (size_t)frame->size.width * frame->size.height * sizeof(uint32_t));
    take_step(stepping, frame->part == 0 ? GN_STEP_FRAME : GN_STEP_PARTIAL_FRAME, 0);
}

static void see_advance(void *user, int64_t ticks, bool is_gap)
{
    if (!is_gap) take_step(user, GN_STEP_ADVANCE, ticks);
}

static void see_event(void *user, const GnEvent *event)
{
    const Stepping *stepping = user;
    Note note = {true, step_of(&stepping->session->machine, GN_STEP_ADVANCE, 0), *event};
    gn_session_note(stepping->session, stepping, &note, sizeof note);
}

static void see_sound(void *user, const GnCardBlock *block, int32_t frames)
{
    const Stepping *stepping = user;
    if (frames == 0) return;
    gn_session_note(stepping->session, stepping, block, sizeof *block);
    gn_channel_flush(stepping->session->channel);
}

static void prepare(void *user, GnSession *session)
{
    Stepping *stepping = user;
    stepping->session = session;
    stepping->observer = (GnObserver){.user = stepping,
                                      .fired = see_event,
                                      .advanced = see_advance,
                                      .captured = see_frame,
                                      .took_sound = see_sound};
    gn_machine_observe(&session->machine, &stepping->observer);
}

static bool keep_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    ((Stepping *)user)->frame = *frame;
    return true;
}

static void pass_saved(void *user, const char *path, const GnBytes *contents)
{
    const GnStepper *stepper = ((const Stepping *)user)->stepper;
    if (stepper->saved) stepper->saved(stepper->user, path, contents);
}

static void take_note(void *user, GnBytes bytes)
{
    Stepping *stepping = user;
    const GnStepper *stepper = stepping->stepper;
    const Note *note = (const Note *)bytes.data;
    if (bytes.size == sizeof(GnCardBlock))
        stepper->sound(stepper->user, (const GnCardBlock *)bytes.data);
    if (bytes.size != sizeof *note) return;
    if (note->is_event) {
        stepper->fired(stepper->user, &note->event, note->step.moment);
        return;
    }
    *stepping->orders = (GnStepOrders){0};
    stepper->step(stepper->user, &note->step, &stepping->frame, stepping->orders);
    gn_file_write_all(stepping->go_on[1], "", 1);
}

GnRunResult gn_stepper_run(const GnRunSpec *spec, const GnStepper *stepper)
{
    Stepping stepping = {.stepper = stepper};
    GnRunResult result = {.ending.kind = GN_ENDING_REFUSED};
    if (pipe2(stepping.go_on, O_CLOEXEC) != 0) {
        gn_error_set(&result.ending.what, "cannot start a process: %s", strerror(errno));
        gn_run_result_end(&result, spec, &result.ending);
        return result;
    }
    stepping.orders = gn_memory_shared(sizeof *stepping.orders);
    GnListener listener = {.user = &stepping,
                           .frame = keep_frame,
                           .log = gn_log_to_stderr,
                           .saved = pass_saved,
                           .note = take_note};
    result = gn_run_with_rules(spec, &(GnProbe){&stepping, .prepare = prepare}, &listener);
    munmap(stepping.orders, sizeof *stepping.orders);
    close(stepping.go_on[0]);
    close(stepping.go_on[1]);
    return result;
}
