/* Checking a scenario, and gathering what explains its failure. */
#include "capture/check/check.h"

#include <string.h>

#include "capture/check/history.h"
#include "capture/check/state.h"
#include "capture/golden/golden.h"
#include "capture/os/interrupt.h"

#define LOG_LINES_SHOWN 8
#define LOG_LINE_BYTES_SHOWN 400
#define DRAWS_SHOWN 8
#define EXTRA_FRAMES_SHOWN 8

void gn_take_format_failure(const GnTake *take, GnBuffer *text)
{
    gn_buffer_format(text, "%s\n", take->result.why.message);
    const char *log = gn_buffer_text(&take->log), *end = log + take->log.size, *line = end;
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
    const GnManifest *frames = &verdict->take.frames;
    GnWishes wishes = {0};
    for (size_t i = 0; i < verdict->pairs.count; i++)
        gn_wish_for(&wishes, &frames->items[verdict->pairs.items[i].actual], &verdict->album);
    for (size_t i = 0; i < verdict->findings.count && i < EXTRA_FRAMES_SHOWN; i++) {
        const GnFinding *finding = &verdict->findings.items[i];
        if (finding->kind == GN_FINDING_EXTRA)
            gn_wish_for(&wishes, &frames->items[finding->actual], &verdict->album);
    }
    gn_wish_for_golden(&wishes, frames, check->spec->scenario->keep_all, &verdict->album);

    /* A run that failed is not followed to its end again: it might hang there. */
    GnScenario shortened = *check->spec->scenario;
    GnRunSpec spec = *check->spec;
    bool whole = verdict->take.result.status == GN_STATUS_OK;
    if (!whole) shortened.settings.frame_limit = verdict->take.result.frame;
    spec.scenario = &shortened;
    size_t departure;
    bool needed = wishes.count > 0 && (whole || verdict->take.result.frame > 0);
    if (needed && !gn_take_again(&spec, frames, &wishes, &verdict->album, &departure) && whole) {
        verdict->unrepeatable = !gn_tolerance_any(&verdict->tolerance);
        gn_buffer_format(&verdict->text,
                         "the program is not deterministic: a second run gave other frames\n");
    }
    free(wishes.items);
}

/* Takes the missing expected pictures from the baseline. Returns whether it gives the golden. */
static bool consult_baseline(const GnCheck *check, GnVerdict *verdict)
{
    const GnManifest *expected = &verdict->expected;
    GnWishes wishes = {0};
    for (size_t i = 0; i < verdict->pairs.count; i++)
        gn_wish_for(&wishes, &expected->items[verdict->pairs.items[i].expected], &verdict->album);
    size_t departure;
    bool confirmed = gn_take_again(check->baseline, expected, &wishes, &verdict->album, &departure);
    free(wishes.items);
    if (confirmed) return true;
    const GnFrame *frame = &expected->items[departure - (departure == expected->count)];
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
    if (!gn_album_find(&verdict->album, expected))
        gn_buffer_format(&verdict->text,
                         "the golden has only the hash of frame %s; for its picture, use %s\n",
                         gn_frame_name(expected).text,
                         gn_tolerance_any(&verdict->tolerance)
                             ? "`keep all`, which a tolerance needs"
                             : "--baseline-rev REV or --baseline PATH, or `keep all`");
    const GnPair *pair = gn_verdict_compare(verdict);
    GnError err;
    if (pair && pair->difference.count > 0 && !check->spec->scenario->command)
        gn_pixel_history(check->spec, &verdict->take.frames.items[pair->actual],
                         pair->difference.first_x, pair->difference.first_y, DRAWS_SHOWN,
                         &verdict->text, &err);
    if (has_baseline)
        gn_state_compare(check->baseline, check->spec,
                         verdict->take.frames.items[first->actual].number, &verdict->text);
}

void gn_check(const GnCheck *check, GnVerdict *verdict)
{
    double start = gn_seconds_now();
    bool keep_all = check->spec->scenario->keep_all;
    GnError fault;
    GnStatus golden =
        gn_golden_read(check->golden, keep_all, &verdict->expected, &verdict->album, &fault);
    verdict->take = gn_take(check->spec, &verdict->expected, &verdict->album);
    const GnTake *take = &verdict->take;

    verdict->status = take->result.status;
    if (verdict->status != GN_STATUS_OK) gn_take_format_failure(take, &verdict->text);
    bool ran = take->result.status != GN_STATUS_BAD_INPUT;
    if (ran && verdict->expected.count > 0) gn_verdict_judge(verdict);
    if (golden != GN_STATUS_OK) gn_verdict_fail(verdict, golden, fault.message);
    if (verdict->expected.count == 0 && golden == GN_STATUS_OK)
        gn_verdict_fail(verdict, take->frames.count ? GN_STATUS_DIFFERENT : GN_STATUS_BAD_INPUT,
                        "the golden has no frames");

    if (verdict->status != GN_STATUS_OK && !gn_interrupted()) {
        if (ran) fetch_actual_pictures(check, verdict);
        if (verdict->pairs.count > 0) explain_pixels(check, verdict);
        gn_verdict_keep_frames(verdict, check->out, ran, keep_all);
    }
    gn_take_format_warnings(take, &verdict->text);
    verdict->seconds = gn_seconds_now() - start;
}
