/* The child counts calls, and sends each frame's counts as notes. */
#include "capture/explore/survey.h"

#include <string.h>

#include "capture/run/session.h"

typedef struct Surveyor {
    GnSurvey *survey;
    GnSession *session;
    GnObserver observer;
    int32_t counts[GN_CALL_LIMIT];
} Surveyor;

static void count_call(void *user, const GnCallArgs *call)
{
    Surveyor *surveyor = user;
    if (gn_call_name(call->number) && surveyor->counts[call->number] < INT32_MAX)
        surveyor->counts[call->number]++;
}

static void send_counts(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    Surveyor *surveyor = user;
    if (frame->part > 0) return;
    for (GnCall call = 0; call < GN_CALL_LIMIT; call++) {
        GnSpot spot = {frame->number, call, surveyor->counts[call]};
        if (spot.count > 0) gn_session_note(surveyor->session, &spot, sizeof spot);
    }
    memset(surveyor->counts, 0, sizeof surveyor->counts);
}

static void prepare(void *user, GnSession *session)
{
    Surveyor *surveyor = user;
    surveyor->session = session;
    surveyor->observer = (GnObserver){.user = user, .calling = count_call, .captured = send_counts};
    gn_machine_observe(&session->machine, &surveyor->observer);
}

static void take_spot(void *user, GnBytes note)
{
    GnSurvey *survey = ((Surveyor *)user)->survey;
    if (note.size == sizeof(GnSpot) && survey->spots.count < GN_SPOT_LIMIT)
        gn_list_push(&survey->spots, *(const GnSpot *)note.data);
}

GnRunResult gn_survey_take(const GnRunSpec *spec, GnSurvey *out)
{
    *out = (GnSurvey){0};
    Surveyor surveyor = {.survey = out};
    GnRunResult result =
        gn_run(spec, &(GnListener){.user = &surveyor, .prepare = prepare, .note = take_spot});
    out->frames = result.frame;
    out->ticks = result.tick - spec->scenario->settings.first_tick;
    return result;
}
