/* The child counts calls, and sends a note for each frame. */
#include "capture/explore/survey.h"

#include <string.h>

#include "capture/run/session.h"

typedef struct Note {
    int64_t frame;
    GnSize window;
    bool window_is_fixed;
    int32_t counts[GN_CALL_LIMIT];
} Note;

typedef struct Surveyor {
    GnSurvey *survey;
    GnSession *session;
    GnObserver observer;
    Note note;
} Surveyor;

static void count_call(void *user, const GnCallArgs *call)
{
    int32_t *counts = ((Surveyor *)user)->note.counts;
    if (gn_call_name(call->number) && counts[call->number] < INT32_MAX) counts[call->number]++;
}

static void send_note(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    Surveyor *surveyor = user;
    Note *note = &surveyor->note;
    if (frame->part > 0) return;
    note->frame = frame->number;
    note->window = frame->size;
    note->window_is_fixed = surveyor->session->window_is_fixed;
    gn_session_note(surveyor->session, note, sizeof *note);
    memset(note->counts, 0, sizeof note->counts);
}

static void prepare(void *user, GnSession *session)
{
    Surveyor *surveyor = user;
    surveyor->session = session;
    surveyor->observer = (GnObserver){.user = user, .calling = count_call, .captured = send_note};
    gn_machine_observe(&session->machine, &surveyor->observer);
}

static void take_note(void *user, GnBytes bytes)
{
    GnSurvey *survey = ((Surveyor *)user)->survey;
    const Note *note = (const Note *)bytes.data;
    if (bytes.size != sizeof *note) return;
    if (note->frame == 0) survey->window = note->window;
    survey->window_is_fixed |= note->window_is_fixed;
    for (GnCall call = 0; call < GN_CALL_LIMIT && survey->spots.count < GN_SPOT_LIMIT; call++) {
        if (note->counts[call] > 0)
            gn_list_push(&survey->spots, (GnSpot){note->frame, call, note->counts[call]});
    }
}

GnRunResult gn_survey_take(const GnRunSpec *spec, GnSurvey *out)
{
    *out = (GnSurvey){.window = spec->scenario->settings.window};
    Surveyor surveyor = {.survey = out};
    GnRunResult result =
        gn_run(spec, &(GnListener){.user = &surveyor, .prepare = prepare, .note = take_note});
    out->frames = result.frame;
    out->ticks = result.tick - spec->scenario->settings.first_tick;
    return result;
}
