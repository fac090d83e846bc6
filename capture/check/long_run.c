/* The first run fills in a copy of the verdict, which replaces it only on a pass. */
#include "capture/check/long_run.h"

#include "capture/golden/golden.h"
#include "support/path.h"

/* A manifest of this size, about 30,000 frames, is long. */
#define LONG_MANIFEST_BYTES ((size_t)1 << 20)

bool gn_long_run_pass(const GnRunSpec *spec, const char *golden, GnVerdict *verdict, GnLongRun *out)
{
    GnManifestStream stream;
    char *path = gn_path_join(golden, GN_GOLDEN_MANIFEST);
    out->was_tried =
        !spec->scenario->keep_all && gn_manifest_stream_open(&stream, path, LONG_MANIFEST_BYTES);
    free(path);
    if (!out->was_tried) return false;

    GnVerdict trial = *verdict;
    trial.text = (GnBuffer){0};
    trial.run = gn_transcribe_matching(spec, &stream, &out->departure);
    const GnTranscript *run = &trial.run;
    out->status = run->result.status;
    out->why = run->result.why;
    out->matched_count = run->frame_count;
    out->has_departed = run->result.was_stopped;

    GnError ignored; /* The second run meets it again, and reports it. */
    bool read_all = gn_manifest_stream_close(&stream);
    bool ran_alike = out->status == GN_STATUS_OK && !out->has_departed;
    bool has_attachments =
        ran_alike && gn_attachments_read(golden, &trial.expected_attachments, &ignored);
    out->attachments_differ =
        has_attachments &&
        !gn_attachments_compare(&trial.expected_attachments, &run->attachments, &trial.text);
    bool passed = read_all && has_attachments && !out->attachments_differ &&
                  gn_golden_read_pictures(golden, false, &run->frames, &trial.pictures, &ignored) ==
                      GN_STATUS_OK;
    for (size_t i = 0; i < run->frames.count; i++)
        gn_list_push(&trial.expected, run->frames.items[i]);
    if (passed)
        *verdict = trial;
    else
        gn_verdict_free(&trial);
    return passed;
}

/* The first run kept no pictures, so under a tolerance its departure cannot be held against it. */
static bool has_repeated(const GnLongRun *first, const GnVerdict *verdict)
{
    const GnManifest *frames = &verdict->run.frames;
    size_t count = first->matched_count;
    if (!first->has_departed)
        return first->status == GN_STATUS_OK && !first->attachments_differ &&
               frames->count == count;
    return count < frames->count && (gn_tolerance_any(&verdict->tolerance) ||
                                     gn_frame_equal(&frames->items[count], &first->departure));
}

void gn_long_run_confirm(const GnLongRun *first, GnVerdict *verdict)
{
    if (has_repeated(first, verdict)) return;
    verdict->unrepeatable = true;
    gn_verdict_fail(verdict, GN_STATUS_DIFFERENT,
                    "the program is not deterministic: one run failed, and the next passed");
    if (first->status != GN_STATUS_OK) gn_verdict_fail(verdict, first->status, first->why.message);
}
