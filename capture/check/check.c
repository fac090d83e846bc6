/* Checking a scenario, and gathering what explains its failure. */
#include "capture/check/check.h"

#include "capture/check/blame.h"
#include "capture/check/footage.h"
#include "capture/check/long_run.h"
#include "capture/check/repeat.h"
#include "capture/check/sound_change.h"
#include "capture/check/state.h"
#include "capture/golden/golden.h"
#include "support/interrupt.h"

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
    GnLongRun first = {0};
    if (gn_long_run_pass(spec, golden, verdict, &first)) return;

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
    if (first.was_tried && verdict->status == GN_STATUS_OK) gn_long_run_confirm(&first, verdict);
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

static void run_again(const GnCheck *check, GnVerdict *verdict, GnWantedPictures *wanted)
{
    gn_want_golden_pictures(wanted, &verdict->run.frames, check->spec->scenario->keep_all,
                            &verdict->pictures);
    if (verdict->run.result.status == GN_STATUS_OK)
        gn_repeat(check->spec, verdict, wanted, check->out);
    else
        fetch_from_failed_run(check->spec, verdict, wanted);
}

/* `old_build` is one that has given the whole golden, or NULL. */
static void explain_pixels(const GnCheck *check, const GnRunSpec *old_build, GnVerdict *verdict)
{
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
    if (pair && pair->difference.count > 0 && check->spec->host->traits->has_clock)
        gn_blame(check->spec, old_build, pair, verdict);
    if (old_build && !gn_ending_is_fault(&verdict->run.result.ending) && !verdict->unrepeatable)
        gn_state_compare(old_build, check->spec, &verdict->text);
}

/* Fetches the actual pictures by running again and the expected ones from the past. */
static void explain(const GnCheck *check, GnVerdict *verdict, bool ran)
{
    GnWantedPictures actual = {0}, expected = {0};
    gn_footage_want(verdict, &actual, &expected);
    if (ran) run_again(check, verdict, &actual);
    bool has_past = check->find_past && ran && verdict->expected.count > 0;
    GnPast past = has_past ? check->find_past(check->user, verdict) : (GnPast){0};
    bool is_confirmed = (verdict->pairs.count > 0 || expected.count > 0) &&
                        gn_past_add_pictures(&past, verdict, &expected);
    if (verdict->pairs.count > 0) explain_pixels(check, is_confirmed ? past.build : NULL, verdict);
    gn_sound_change_explain(check->spec, past.build, check->out, verdict);
    free(actual.items);
    free(expected.items);
}

void gn_check(const GnCheck *check, GnVerdict *verdict)
{
    double start = gn_seconds_now();
    gn_check_once(check->spec, check->golden, verdict);
    const GnTranscript *run = &verdict->run;
    if (verdict->status != GN_STATUS_OK && !gn_interrupted()) {
        bool ran = run->result.status != GN_STATUS_BAD_INPUT;
        explain(check, verdict, ran);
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
