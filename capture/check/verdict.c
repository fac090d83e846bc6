/* Judging: what differs, and which frames show it best. */
#include "capture/check/verdict.h"

#include <inttypes.h>
#include <string.h>

#define FINDINGS_LISTED 8
#define PAIRS_AT_START 3 /* Of each listed finding. */
#define PAIR_LIMIT 24
#define FILES_NAMED 24 /* Of each finding. */

void gn_verdict_fail(GnVerdict *verdict, GnStatus status, const char *message)
{
    verdict->status = gn_status_worst(verdict->status, status);
    gn_buffer_format(&verdict->text, "%s\n", message);
}

size_t gn_verdict_frame_count(const GnVerdict *verdict)
{
    const GnTranscript *run = &verdict->run;
    return run->frame_count > run->frames.count ? run->frame_count : run->frames.count;
}

size_t gn_verdict_expected_count(const GnVerdict *verdict)
{
    return verdict->expected.count + (gn_verdict_frame_count(verdict) - verdict->run.frames.count);
}

static void name_files(const GnStrings *sources, size_t first, size_t count, GnBuffer *out)
{
    for (size_t i = 0; i < count && i < FILES_NAMED; i++)
        gn_buffer_format(out, "%s%s", i > 0 ? ", " : ": ", sources->items[first + i]);
    if (count > FILES_NAMED)
        gn_buffer_format(out, " and %zu more, up to %s", count - FILES_NAMED,
                         sources->items[first + count - 1]);
}

void gn_verdict_format_finding(const GnVerdict *verdict, const GnFinding *finding, GnBuffer *out)
{
    static const char *const changes[] = {[GN_FINDING_CHANGED] = "differs",
                                          [GN_FINDING_EXTRA] = "is new",
                                          [GN_FINDING_DROPPED] = "is missing"};
    if (verdict->still) {
        gn_buffer_format(out, "%s %s", verdict->still, changes[finding->kind]);
        return;
    }
    const GnStrings *actual = &verdict->run.sources, *expected = &verdict->expected_sources;
    gn_finding_format(finding, &verdict->expected, &verdict->run.frames, out);
    if (finding->actual_count > 0 && finding->actual + finding->actual_count <= actual->count)
        name_files(actual, finding->actual, finding->actual_count, out);
    else if (finding->expected_count > 0 && expected->count > 0)
        name_files(expected, finding->expected, finding->expected_count, out);
    else if (finding->actual < actual->count)
        gn_buffer_format(out, ", before %s", actual->items[finding->actual]);
    else if (actual->count > 0)
        gn_buffer_format(out, ", after %s", actual->items[actual->count - 1]);
}

/* With `text`, also describes the difference there. */
static bool compare_frames(const GnVerdict *verdict, GnPair *pair, GnBuffer *text)
{
    const GnFrame *frame = &verdict->run.frames.items[pair->actual];
    GnImage expected = {0}, actual = {0};
    pair->compared = gn_picture_set_find(&verdict->pictures, frame) &&
                     gn_picture_set_open(&verdict->pictures,
                                         &verdict->expected.items[pair->expected], &expected) &&
                     gn_picture_set_open(&verdict->pictures, frame, &actual);
    if (pair->compared) pair->difference = gn_image_compare(expected, actual, &verdict->tolerance);
    if (pair->compared && text) {
        gn_buffer_format(text, "frame %s, ", gn_frame_name(frame).text);
        if (pair->actual < verdict->run.sources.count)
            gn_buffer_format(text, "%s: ", verdict->run.sources.items[pair->actual]);
        else
            gn_buffer_format(text, "at tick %" PRId64 ": ", frame->tick);
        gn_difference_format(&pair->difference, expected, actual, text);
    }
    gn_image_free(&expected);
    gn_image_free(&actual);
    return pair->compared;
}

/* A copy of the actual frames, in which those within the tolerance have the expected hash. */
static GnManifest apply_tolerance(GnVerdict *verdict, size_t *overlooked)
{
    GnManifest judged = {0};
    for (size_t i = 0; i < verdict->run.frames.count; i++) {
        gn_list_push(&judged, verdict->run.frames.items[i]);
        GnPair pair = {.expected = i, .actual = i};
        if (i >= verdict->expected.count ||
            gn_frame_same_picture(&verdict->expected.items[i], &judged.items[i]) ||
            !compare_frames(verdict, &pair, NULL) || pair.difference.count > 0)
            continue;
        judged.items[i].hash = verdict->expected.items[i].hash;
        verdict->tolerated_count++;
        *overlooked += pair.difference.overlooked;
        gn_needs_cover(&verdict->needs, &pair.difference.needs);
    }
    return judged;
}

/* The start of each change, and after that the frames whose expected picture is at hand. */
static void choose_pairs(GnVerdict *verdict)
{
    bool any_pictured = false;
    for (size_t i = 0; i < verdict->findings.count; i++) {
        const GnFinding *finding = &verdict->findings.items[i];
        if (finding->kind != GN_FINDING_CHANGED) continue;
        for (size_t j = 0; j < finding->expected_count && j < finding->actual_count; j++) {
            GnPair pair = {.expected = finding->expected + j, .actual = finding->actual + j};
            bool pictured =
                gn_picture_set_find(&verdict->pictures, &verdict->expected.items[pair.expected]);
            bool worthy = pictured || (i < FINDINGS_LISTED && j < PAIRS_AT_START);
            if (worthy && (verdict->pairs.count < PAIR_LIMIT || (pictured && !any_pictured)))
                gn_list_push(&verdict->pairs, pair);
            any_pictured |= pictured;
        }
    }
}

void gn_verdict_judge(GnVerdict *verdict)
{
    const GnRunResult *result = &verdict->run.result;
    size_t overlooked = 0;
    bool tolerant = gn_tolerance_any(&verdict->tolerance);
    GnManifest actual = tolerant ? apply_tolerance(verdict, &overlooked) : verdict->run.frames;
    GnManifest expected = verdict->expected;
    if (gn_ending_is_fault(&result->ending) && actual.count < expected.count)
        expected.count = actual.count;
    verdict->findings = gn_align(&expected, &actual);
    if (tolerant) gn_manifest_free(&actual);

    size_t count = verdict->findings.count;
    if (count > 0) verdict->status = gn_status_worst(verdict->status, GN_STATUS_DIFFERENT);
    for (size_t i = 0; i < count && i < FINDINGS_LISTED; i++) {
        gn_verdict_format_finding(verdict, &verdict->findings.items[i], &verdict->text);
        gn_buffer_format(&verdict->text, "\n");
    }
    if (count > FINDINGS_LISTED)
        gn_buffer_format(&verdict->text, "and %zu more findings\n", count - FINDINGS_LISTED);
    if (verdict->tolerated_count > 0) {
        gn_buffer_format(
            &verdict->text,
            "the tolerance was needed: %zu differing %s overlooked, in %zu frame%s, which took ",
            overlooked, overlooked == 1 ? "pixel was" : "pixels were", verdict->tolerated_count,
            verdict->tolerated_count == 1 ? "" : "s");
        gn_needs_format(&verdict->needs, &verdict->text);
        gn_buffer_format(&verdict->text, "\n");
    }
    if (result->status == GN_STATUS_OK &&
        !gn_attachments_compare(&verdict->expected_attachments, &verdict->run.attachments,
                                &verdict->text))
        verdict->status = gn_status_worst(verdict->status, GN_STATUS_DIFFERENT);
    choose_pairs(verdict);
}

bool gn_verdict_agree(const GnVerdict *verdict, const GnManifest *expected,
                      const GnAttachments *attachments, const GnTranscript *run, GnBuffer *text,
                      GnFinding *first)
{
    GnVerdict borrowed = {.tolerance = verdict->tolerance,
                          .expected = *expected,
                          .expected_attachments = *attachments,
                          .run = *run,
                          .pictures = verdict->pictures};
    gn_verdict_judge(&borrowed);
    bool agree = borrowed.status == GN_STATUS_OK;
    if (text && !agree) gn_buffer_format(text, "%s", gn_buffer_text(&borrowed.text));
    if (first) *first = borrowed.findings.count ? borrowed.findings.items[0] : (GnFinding){0};
    free(borrowed.findings.items);
    free(borrowed.pairs.items);
    gn_buffer_free(&borrowed.text);
    return agree;
}

void gn_verdict_excuse(GnVerdict *verdict, const GnTerms *terms)
{
    GnBuffer text = {0};
    if (terms->skip) {
        verdict->excuse = GN_EXCUSE_SKIPPED;
        gn_buffer_format(&text, "skipped: %s\n", terms->skip);
    } else if (!terms->known_failure || verdict->status == GN_STATUS_BAD_INPUT) {
        return;
    } else if (verdict->status == GN_STATUS_OK) {
        gn_buffer_format(&text, "it passes now, so remove its `known-failure`: %s\n",
                         terms->known_failure);
    } else {
        verdict->excuse = GN_EXCUSE_KNOWN_FAILURE;
        gn_buffer_format(&text, "known failure: %s\n", terms->known_failure);
    }
    verdict->status = verdict->excuse ? GN_STATUS_OK : GN_STATUS_DIFFERENT;
    verdict->basis.actual = 0;
    gn_buffer_format(&text, "%s", gn_buffer_text(&verdict->text));
    gn_buffer_free(&verdict->text);
    verdict->text = text;
}

const GnPair *gn_verdict_compare(GnVerdict *verdict)
{
    const GnPair *first = NULL;
    for (size_t i = 0; i < verdict->pairs.count; i++) {
        GnPair *pair = &verdict->pairs.items[i];
        if (compare_frames(verdict, pair, first ? NULL : &verdict->text) && !first) first = pair;
    }
    return first;
}

void gn_verdict_free(GnVerdict *verdict)
{
    gn_manifest_free(&verdict->expected);
    gn_strings_free(&verdict->expected_sources);
    gn_attachments_free(&verdict->expected_attachments);
    gn_transcript_free(&verdict->run);
    gn_picture_set_free(&verdict->pictures);
    free(verdict->findings.items);
    free(verdict->pairs.items);
    free(verdict->source_file);
    gn_sound_excerpt_free(verdict->sound);
    gn_buffer_free(&verdict->text);
}
