/* Checking a scenario, and gathering what explains its failure. */
#include "capture/check/check.h"

#include "capture/check/history.h"
#include "capture/check/repeat.h"
#include "capture/check/sound_change.h"
#include "capture/check/state.h"
#include "capture/golden/golden.h"
#include "support/interrupt.h"
#include "support/path.h"

#define DRAWS_SHOWN 8
#define EXTRA_FRAMES_SHOWN 8
/* A manifest of this size, about 30,000 frames, is streamed. */
#define LONG_MANIFEST_BYTES ((size_t)1 << 20)

/* How a run went against a streamed manifest. */
typedef struct Streamed {
    bool was_tried;
    GnRunResult result;
    size_t matched_count;
    GnFrame departure; /* If the run was stopped: the frame that did not match. */
} Streamed;

/* Passes a long run without holding its manifest. If it cannot, the verdict is left as it was. */
static bool pass_by_stream(const GnRunSpec *spec, const char *golden, GnVerdict *verdict,
                           Streamed *streamed)
{
    GnManifestStream stream;
    char *path = gn_path_join(golden, GN_GOLDEN_MANIFEST);
    streamed->was_tried =
        !spec->scenario->keep_all && gn_manifest_stream_open(&stream, path, LONG_MANIFEST_BYTES);
    free(path);
    if (!streamed->was_tried) return false;

    GnVerdict trial = *verdict;
    trial.text = (GnBuffer){0};
    trial.run = gn_transcribe_matching(spec, &stream, &streamed->departure);
    const GnTranscript *run = &trial.run;
    GnError ignored;
    bool passed =
        gn_manifest_stream_close(&stream) && run->result.status == GN_STATUS_OK &&
        !run->result.was_stopped &&
        gn_attachments_read(golden, &trial.expected_attachments, &ignored) &&
        gn_attachments_compare(&trial.expected_attachments, &run->attachments, &trial.text) &&
        gn_golden_read_pictures(golden, false, &run->frames, &trial.pictures, &ignored) ==
            GN_STATUS_OK;
    streamed->result = run->result;
    streamed->matched_count = run->frame_count;
    for (size_t i = 0; i < run->frames.count; i++)
        gn_list_push(&trial.expected, run->frames.items[i]);
    if (passed)
        *verdict = trial;
    else
        gn_verdict_free(&trial);
    return passed;
}

/* A second try must not turn a failure into a pass. */
static void hold_to_stream(const Streamed *streamed, GnVerdict *verdict)
{
    const GnManifest *frames = &verdict->run.frames;
    size_t count = streamed->matched_count;
    bool same = streamed->result.status == GN_STATUS_OK && frames->count == count;
    if (streamed->result.was_stopped)
        same =
            count < frames->count && (gn_tolerance_any(&verdict->tolerance) ||
                                      gn_frame_equal(&frames->items[count], &streamed->departure));
    if (same) return;
    verdict->unrepeatable = true;
    gn_verdict_fail(verdict, GN_STATUS_DIFFERENT,
                    "the program is not deterministic: one run failed, and the next passed");
    if (streamed->result.status != GN_STATUS_OK)
        gn_verdict_fail(verdict, streamed->result.status, streamed->result.why.message);
}

/* With `golden none`, how the run ends is all that counts. */
static void check_without_golden(const GnRunSpec *spec, const char *golden, GnVerdict *verdict)
{
    verdict->run = gn_transcribe(spec, &verdict->expected, false, NULL, &verdict->pictures);
    verdict->status = verdict->run.result.status;
    if (verdict->status != GN_STATUS_OK)
        gn_transcript_format_failure(&verdict->run, &verdict->text);
    if (gn_golden_exists(golden))
        gn_buffer_format(&verdict->run.result.warnings,
                         "with `golden none`, %s is not used; you can remove it\n", golden);
}

void gn_check_once(const GnRunSpec *spec, const char *golden, GnVerdict *verdict)
{
    if (spec->scenario->has_no_golden) {
        check_without_golden(spec, golden, verdict);
        return;
    }
    Streamed streamed = {0};
    if (pass_by_stream(spec, golden, verdict, &streamed)) return;

    GnError fault;
    GnStatus found = gn_golden_read(golden, spec->scenario->keep_all, &verdict->expected,
                                    &verdict->expected_attachments, &verdict->pictures, &fault);
    verdict->run = gn_transcribe(spec, &verdict->expected, gn_tolerance_any(&verdict->tolerance),
                                 NULL, &verdict->pictures);
    const GnTranscript *run = &verdict->run;

    verdict->status = run->result.status;
    if (verdict->status != GN_STATUS_OK) gn_transcript_format_failure(run, &verdict->text);
    if (run->result.status != GN_STATUS_BAD_INPUT && verdict->expected.count > 0)
        gn_verdict_judge(verdict);
    if (found != GN_STATUS_OK) gn_verdict_fail(verdict, found, fault.message);
    if (verdict->expected.count == 0 && found == GN_STATUS_OK)
        gn_verdict_fail(verdict, run->frames.count ? GN_STATUS_DIFFERENT : GN_STATUS_BAD_INPUT,
                        "the golden has no frames");
    if (streamed.was_tried && verdict->status == GN_STATUS_OK) hold_to_stream(&streamed, verdict);
}

/* A run that failed is not followed to its end again: it might hang there. */
static void fetch_from_failed_run(const GnRunSpec *whole, GnVerdict *verdict,
                                  GnWantedPictures *wanted)
{
    if (wanted->count == 0 || verdict->run.result.frame == 0) return;
    GnPlan shortened = gn_plan_copy(whole->plan);
    GnRunSpec spec = gn_run_replanned(whole, &shortened);
    shortened.settings.frame_limit = verdict->run.result.frame;
    size_t departure;
    gn_run_for_pictures(&spec, &verdict->run.frames, wanted, &verdict->pictures, &departure);
    gn_plan_free(&shortened);
}

static void run_again(const GnCheck *check, GnVerdict *verdict)
{
    const GnManifest *frames = &verdict->run.frames;
    GnWantedPictures wanted = {0};
    for (size_t i = 0; i < verdict->pairs.count; i++)
        gn_want_picture(&wanted, &frames->items[verdict->pairs.items[i].actual],
                        &verdict->pictures);
    for (size_t i = 0; i < verdict->findings.count && i < EXTRA_FRAMES_SHOWN; i++) {
        const GnFinding *finding = &verdict->findings.items[i];
        if (finding->kind == GN_FINDING_EXTRA)
            gn_want_picture(&wanted, &frames->items[finding->actual], &verdict->pictures);
    }
    gn_want_golden_pictures(&wanted, frames, check->spec->scenario->keep_all, &verdict->pictures);
    if (verdict->run.result.status == GN_STATUS_OK)
        gn_repeat(check->spec, verdict, &wanted, check->out);
    else
        fetch_from_failed_run(check->spec, verdict, &wanted);
    free(wanted.items);
}

/* Takes the missing expected pictures from the past. Returns whether a build gives the golden. */
static bool consult_past(const GnPast *past, GnVerdict *verdict)
{
    GnWantedPictures wanted = {0};
    for (size_t i = 0; i < verdict->pairs.count; i++)
        gn_want_picture(&wanted, &verdict->expected.items[verdict->pairs.items[i].expected],
                        &verdict->pictures);
    bool confirmed = gn_past_add_pictures(past, verdict, &wanted);
    free(wanted.items);
    return confirmed;
}

static void explain_pixels(const GnCheck *check, const GnPast *past, GnVerdict *verdict)
{
    bool has_baseline = consult_past(past, verdict);
    const GnPair *first = &verdict->pairs.items[0];
    const GnFrame *expected = &verdict->expected.items[first->expected];
    if (!gn_picture_set_find(&verdict->pictures, expected))
        gn_buffer_format(
            &verdict->text, "the golden has only the hash of frame %s; %s\n",
            gn_frame_name(expected).text,
            gn_tolerance_any(&verdict->tolerance)
                ? "add `keep all`, which a tolerance needs, and accept a build that is right"
                : "for its picture, use --baseline-auto, --baseline-rev REV or --baseline PATH");
    const GnPair *pair = gn_verdict_compare(verdict);
    GnError err;
    if (pair && pair->difference.count > 0 && check->spec->host->traits->has_clock)
        gn_pixel_history(check->spec, &verdict->run.frames.items[pair->actual],
                         pair->difference.first_x, pair->difference.first_y, DRAWS_SHOWN,
                         &verdict->text, &err);
    if (has_baseline && verdict->run.result.status == GN_STATUS_OK && !verdict->unrepeatable)
        gn_state_compare(past->build, check->spec, &verdict->text);
}

void gn_check(const GnCheck *check, GnVerdict *verdict)
{
    double start = gn_seconds_now();
    gn_check_once(check->spec, check->golden, verdict);
    const GnTranscript *run = &verdict->run;
    if (verdict->status != GN_STATUS_OK && !gn_interrupted()) {
        bool ran = run->result.status != GN_STATUS_BAD_INPUT;
        if (ran) run_again(check, verdict);
        bool has_past = check->find_past && ran && verdict->expected.count > 0;
        GnPast past = has_past ? check->find_past(check->user, verdict) : (GnPast){0};
        if (verdict->pairs.count > 0) explain_pixels(check, &past, verdict);
        gn_sound_change_explain(check->spec, past.build, check->out, verdict);
        gn_attachments_compare_notes(&verdict->expected_attachments, &run->attachments,
                                     &verdict->text);
        verdict->basis.scenario = gn_scenario_fingerprint(check->spec->scenario);
        verdict->basis.golden =
            gn_golden_fingerprint(&verdict->expected, &verdict->expected_attachments);
        gn_verdict_keep_frames(verdict, check->out, ran, check->spec->scenario->keep_all);
    }
    gn_transcript_format_warnings(run, &verdict->text);
    verdict->seconds = gn_seconds_now() - start;
}

uint64_t gn_scenario_fingerprint(const GnScenario *scenario)
{
    GnBuffer text = {0};
    gn_scenario_format(scenario, &scenario->plan, &scenario->paths, &text);
    uint64_t print = gn_fingerprint(0, gn_buffer_bytes(&text));
    gn_buffer_free(&text);
    return print;
}
