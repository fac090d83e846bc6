/* The child counts calls, and sends a note for each frame. */
#include "capture/explore/call_map.h"

#include <string.h>

#include "capture/rules/rules.h"
#include "capture/run/session.h"

typedef struct Note {
    int64_t frame;
    GnSize window;
    bool window_is_fixed;
    int32_t counts[GN_CALL_LIMIT];
} Note;

typedef struct CallCounter {
    GnCallMap *calls;
    GnSession *session;
    GnObserver observer;
    Note note;
} CallCounter;

static void count_call(void *user, const GnCallArgs *call)
{
    int32_t *counts = ((CallCounter *)user)->note.counts;
    if (gn_call_name(call->number) && counts[call->number] < INT32_MAX) counts[call->number]++;
}

static void send_note(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    CallCounter *counter = user;
    Note *note = &counter->note;
    if (frame->part > 0) return;
    note->frame = frame->number;
    note->window = frame->size;
    note->window_is_fixed = counter->session->window_is_fixed;
    gn_session_note(counter->session, counter, note, sizeof *note);
    memset(note->counts, 0, sizeof note->counts);
}

static void prepare(void *user, GnSession *session)
{
    CallCounter *counter = user;
    counter->session = session;
    counter->observer = (GnObserver){.user = user, .calling = count_call, .captured = send_note};
    gn_machine_observe(&session->machine, &counter->observer);
}

static void take_note(void *user, GnBytes bytes)
{
    GnCallMap *calls = ((CallCounter *)user)->calls;
    const Note *note = (const Note *)bytes.data;
    if (bytes.size != sizeof *note) return;
    if (note->frame == 0) calls->window = note->window;
    calls->window_is_fixed |= note->window_is_fixed;
    for (GnCall call = 0; call < GN_CALL_LIMIT && calls->spots.count < GN_SPOT_LIMIT; call++) {
        if (note->counts[call] > 0)
            gn_list_push(&calls->spots, (GnSpot){note->frame, call, note->counts[call]});
    }
}

GnRunResult gn_call_map_make(const GnRunSpec *spec, GnCallMap *out)
{
    *out = (GnCallMap){.window = spec->plan->settings.window,
                       .has_threads =
                           spec->host->traits->has_threads && !spec->plan->threads_are_free};
    CallCounter counter = {.calls = out};
    GnRunResult result = gn_run_with_rules(spec, &(GnProbe){&counter, .prepare = prepare},
                                           &(GnListener){&counter, .note = take_note});
    out->frames = result.frame;
    out->ticks = result.tick - spec->plan->settings.first_tick;
    return result;
}
