/* Checking a scenario, and gathering what explains its failure. */
#include "capture/check/check.h"

#include <string.h>

#include "capture/check/history.h"
#include "capture/check/state.h"
#include "capture/golden/golden.h"
#include "support/interrupt.h"

#define LOG_LINES_SHOWN 8
#define LOG_LINE_BYTES_SHOWN 400
#define DRAWS_SHOWN 8
#define EXTRA_FRAMES_SHOWN 8

void gn_transcript_format_failure(const GnTranscript *run, GnBuffer *text)
{
    gn_buffer_format(text, "%s\n", run->result.why.message);
    const char *log = gn_buffer_text(&run->log), *end = log + run->log.size, *line = end;
    for (size_t count = 0; line > log && count < LOG_LINES_SHOWN; count++) {
        const char *newline = memrchr(log, '\n', (size_t)(line - 1 - log));
        line = newline ? newline + 1 : log;
    }
    while (line < end) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        int32_t length = (int32_t)((newline ? newline : end) - line);
        gn_buffer_format(text, "log: %.*s\n", gn_min(length, LOG_LINE_BYTES_SHOWN), line);
        line += length + 1;
    }
}

static void fetch_actual_pictures(const GnCheck *check, GnVerdict *verdict)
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

    /* A run that failed is not followed to its end again: it might hang there. */
    GnPlan shortened = gn_plan_copy(check->spec->plan);
    GnRunSpec spec = gn_run_replanned(check->spec, &shortened);
    bool whole = verdict->run.result.status == GN_STATUS_OK;
    if (!whole) shortened.settings.frame_limit = verdict->run.result.frame;
    size_t departure;
    bool needed = wanted.count > 0 && (whole || verdict->run.result.frame > 0);
    if (needed && !gn_run_for_pictures(&spec, frames, &wanted, &verdict->pictures, &departure) &&
        whole) {
        verdict->unrepeatable = !gn_tolerance_any(&verdict->tolerance);
        gn_buffer_format(&verdict->text,
                         "the program is not deterministic: a second run gave other frames\n");
    }
    gn_plan_free(&shortened);
    free(wanted.items);
}

/* Takes the missing expected pictures from the baseline. Returns whether it gives the golden. */
static bool consult_baseline(const GnCheck *check, GnVerdict *verdict)
{
    const GnManifest *expected = &verdict->expected;
    GnWantedPictures wanted = {0};
    for (size_t i = 0; i < verdict->pairs.count; i++)
        gn_want_picture(&wanted, &expected->items[verdict->pairs.items[i].expected],
                        &verdict->pictures);
    size_t departure;
    bool confirmed =
        gn_run_for_pictures(check->baseline, expected, &wanted, &verdict->pictures, &departure);
    free(wanted.items);
    if (confirmed) return true;
    const GnFrame *frame = gn_manifest_at_or_last(expected, departure);
    gn_buffer_format(&verdict->text,
                     "the baseline is not the golden's build: it does not match from frame %s on, "
                     "so only its pictures with a golden hash are used\n",
                     gn_frame_name(frame).text);
    return false;
}

static void explain_pixels(const GnCheck *check, GnVerdict *verdict)
{
    bool has_baseline = check->baseline && consult_baseline(check, verdict);
    const GnPair *first = &verdict->pairs.items[0];
    const GnFrame *expected = &verdict->expected.items[first->expected];
    if (!gn_picture_set_find(&verdict->pictures, expected))
        gn_buffer_format(&verdict->text,
                         "the golden has only the hash of frame %s; for its picture, use %s\n",
                         gn_frame_name(expected).text,
                         gn_tolerance_any(&verdict->tolerance)
                             ? "`keep all`, which a tolerance needs"
                             : "--baseline-rev REV or --baseline PATH, or `keep all`");
    const GnPair *pair = gn_verdict_compare(verdict);
    GnError err;
    if (pair && pair->difference.count > 0 && check->spec->host->traits->has_clock)
        gn_pixel_history(check->spec, &verdict->run.frames.items[pair->actual],
                         pair->difference.first_x, pair->difference.first_y, DRAWS_SHOWN,
                         &verdict->text, &err);
    if (has_baseline)
        gn_state_compare(check->baseline, check->spec,
                         verdict->run.frames.items[first->actual].number, &verdict->text);
}

void gn_check(const GnCheck *check, GnVerdict *verdict)
{
    double start = gn_seconds_now();
    bool keep_all = check->spec->scenario->keep_all;
    GnError fault;
    GnStatus golden =
        gn_golden_read(check->golden, keep_all, &verdict->expected, &verdict->pictures, &fault);
    verdict->run = gn_transcribe(check->spec, &verdict->expected, &verdict->pictures);
    const GnTranscript *run = &verdict->run;

    verdict->status = run->result.status;
    if (verdict->status != GN_STATUS_OK) gn_transcript_format_failure(run, &verdict->text);
    bool ran = run->result.status != GN_STATUS_BAD_INPUT;
    if (ran && verdict->expected.count > 0) gn_verdict_judge(verdict);
    if (golden != GN_STATUS_OK) gn_verdict_fail(verdict, golden, fault.message);
    if (verdict->expected.count == 0 && golden == GN_STATUS_OK)
        gn_verdict_fail(verdict, run->frames.count ? GN_STATUS_DIFFERENT : GN_STATUS_BAD_INPUT,
                        "the golden has no frames");

    if (verdict->status != GN_STATUS_OK && !gn_interrupted()) {
        if (ran) fetch_actual_pictures(check, verdict);
        if (verdict->pairs.count > 0) explain_pixels(check, verdict);
        gn_verdict_keep_frames(verdict, check->out, ran, keep_all);
    }
    gn_transcript_format_warnings(run, &verdict->text);
    verdict->seconds = gn_seconds_now() - start;
}
