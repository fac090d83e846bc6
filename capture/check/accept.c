/* Accepting: the only code that writes a golden. */
#include "capture/check/check.h"

#include "capture/golden/golden.h"
#include "capture/os/interrupt.h"

static GnStatus refuse(GnStatus status, const char *why, GnBuffer *text)
{
    gn_buffer_format(text, "%s\n", why);
    return status;
}

/* A golden that the next run would fail is no golden, so a changed run is confirmed by a second,
 * which also brings the pictures that the first did not. A tolerance allows the two to differ. */
static GnStatus confirm(const GnRunSpec *spec, const GnManifest *frames, GnAlbum *album,
                        GnBuffer *text)
{
    const GnScenario *scenario = spec->scenario;
    GnWishes wishes = {0};
    size_t departure = 0;
    gn_wish_for_golden(&wishes, frames, scenario->keep_all, album);
    bool tolerant = gn_tolerance_any(&scenario->tolerance);
    bool same =
        (tolerant && wishes.count == 0) || gn_take_again(spec, frames, &wishes, album, &departure);
    free(wishes.items);
    if (same) return GN_STATUS_OK;
    gn_buffer_format(
        text,
        "%s: the program is not deterministic: two runs differ from frame %s on. Does it read the "
        "real time, random bytes or uninitialised memory, or race between threads?\n",
        scenario->path,
        gn_frame_name(&frames->items[departure - (departure == frames->count)]).text);
    return GN_STATUS_DIFFERENT;
}

GnStatus gn_accept(const GnRunSpec *spec, const char *golden, GnStrings *changed, GnBuffer *text)
{
    bool keep_all = spec->scenario->keep_all;
    GnManifest old;
    GnAlbum album = {0};
    GnError err;
    bool sound = gn_golden_read(golden, keep_all, &old, &album, &err) == GN_STATUS_OK;
    GnTake take = gn_take(spec, &old, &album);

    GnStatus status = take.result.status;
    if (status != GN_STATUS_OK)
        gn_take_format_failure(&take, text);
    else if (take.result.frame == 0)
        status =
            refuse(GN_STATUS_BAD_INPUT, "the run has no frames, so it would check nothing", text);
    else if (!sound || !gn_manifest_equal(&old, &take.frames))
        status = confirm(spec, &take.frames, &album, text);
    if (status == GN_STATUS_DIFFERENT) gn_take_format_warnings(&take, text);
    if (status == GN_STATUS_OK && !gn_interrupted() &&
        !gn_golden_save(golden, keep_all, &take.frames, &album, changed, &err))
        status = refuse(GN_STATUS_BAD_INPUT, err.message, text);

    gn_take_free(&take);
    gn_album_free(&album);
    gn_manifest_free(&old);
    return status;
}

GnStatus gn_accept_evidence(const char *evidence, bool keep_all, const char *golden,
                            GnStrings *changed, GnBuffer *text)
{
    GnManifest frames;
    GnAlbum album = {0};
    GnError err;
    bool ok = gn_golden_read(evidence, keep_all, &frames, &album, &err) == GN_STATUS_OK &&
              (frames.count > 0 || gn_fail(&err, "%s: there are no frames", evidence)) &&
              gn_golden_save(golden, keep_all, &frames, &album, changed, &err);
    gn_album_free(&album);
    gn_manifest_free(&frames);
    return ok ? GN_STATUS_OK : refuse(GN_STATUS_BAD_INPUT, err.message, text);
}
