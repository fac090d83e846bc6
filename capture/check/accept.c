/* Accepting: the only code that writes a golden. */
#include "capture/check/check.h"

#include "capture/golden/golden.h"
#include "support/interrupt.h"

static GnStatus refuse(GnStatus status, const char *why, GnBuffer *text)
{
    gn_buffer_format(text, "%s\n", why);
    return status;
}

/* A golden that the next run would fail is no golden, so a changed run is confirmed by a second,
 * which also brings the pictures that the first did not. A tolerance allows the two to differ. */
static GnStatus confirm(const GnRunSpec *spec, const GnManifest *frames, GnPictureSet *pictures,
                        GnBuffer *text)
{
    const GnScenario *scenario = spec->scenario;
    GnWantedPictures wanted = {0};
    size_t departure = 0;
    gn_want_golden_pictures(&wanted, frames, scenario->keep_all, pictures);
    bool tolerant = gn_tolerance_any(&scenario->tolerance);
    bool same = (tolerant && wanted.count == 0) ||
                gn_run_for_pictures(spec, frames, &wanted, pictures, &departure);
    free(wanted.items);
    if (same) return GN_STATUS_OK;
    gn_buffer_format(
        text,
        "%s: the program is not deterministic: two runs differ from frame %s on. Does it read the "
        "real time, random bytes or uninitialised memory, or race between threads?\n",
        scenario->path, gn_frame_name(gn_manifest_at_or_last(frames, departure)).text);
    return GN_STATUS_DIFFERENT;
}

GnStatus gn_accept(const GnRunSpec *spec, const char *golden, GnStrings *changed, GnBuffer *text)
{
    bool keep_all = spec->scenario->keep_all;
    GnManifest old;
    GnPictureSet pictures = {0};
    GnError err;
    bool sound = gn_golden_read(golden, keep_all, &old, &pictures, &err) == GN_STATUS_OK;
    GnTranscript run = gn_transcribe(spec, &old, &pictures);

    GnStatus status = run.result.status;
    if (status != GN_STATUS_OK)
        gn_transcript_format_failure(&run, text);
    else if (run.result.frame == 0)
        status =
            refuse(GN_STATUS_BAD_INPUT, "the run has no frames, so it would check nothing", text);
    else if (!sound || !gn_manifest_equal(&old, &run.frames))
        status = confirm(spec, &run.frames, &pictures, text);
    if (status == GN_STATUS_DIFFERENT) gn_transcript_format_warnings(&run, text);
    if (status == GN_STATUS_OK && !gn_interrupted() &&
        !gn_golden_save(golden, keep_all, &run.frames, &pictures, changed, &err))
        status = refuse(GN_STATUS_BAD_INPUT, err.message, text);

    gn_transcript_free(&run);
    gn_picture_set_free(&pictures);
    gn_manifest_free(&old);
    return status;
}

GnStatus gn_accept_evidence(const char *evidence, bool keep_all, const char *golden,
                            GnStrings *changed, GnBuffer *text)
{
    GnManifest frames;
    GnPictureSet pictures = {0};
    GnError err;
    bool ok = gn_golden_read(evidence, keep_all, &frames, &pictures, &err) == GN_STATUS_OK &&
              (frames.count > 0 || gn_fail(&err, "%s: there are no frames", evidence)) &&
              gn_golden_save(golden, keep_all, &frames, &pictures, changed, &err);
    gn_picture_set_free(&pictures);
    gn_manifest_free(&frames);
    return ok ? GN_STATUS_OK : refuse(GN_STATUS_BAD_INPUT, err.message, text);
}
