/* A capture is a verdict on a run of one frame. */
#include <gnista/capture.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "capture/golden/golden.h"
#include "capture/image/hash.h"
#include "capture/library/pixels.h"
#include "capture/library/results.h"
#include "support/path.h"

/* What a process has captured. A test has no context to keep it in. */
static struct {
    pthread_mutex_t lock;
    GnStrings names;
} captured = {.lock = PTHREAD_MUTEX_INITIALIZER};

static const char *setting(const char *variable, const char *fallback)
{
    const char *value = getenv(variable);
    return value && *value ? value : fallback;
}

static GnCaptureClaim claim_name(const char *name, GnError *err)
{
    if (!gn_name_stays_below(name) || name[0] == '.' || strstr(name, "/.")) {
        gn_error_set(err, "a name is a relative path with no part that starts with a dot");
        return GN_CLAIM_INVALID;
    }
    for (size_t i = 0; i < captured.names.count; i++) {
        if (strcasecmp(captured.names.items[i], name) != 0) continue;
        gn_error_set(err, "the name collides with '%s', which was captured already",
                     captured.names.items[i]);
        return GN_CLAIM_AGAIN;
    }
    gn_list_push(&captured.names, gn_heap_format("%s", name));
    return GN_CLAIM_FIRST;
}

static bool is_no_scenario(const char *golden, GnError *err)
{
    return !gn_path_has_file(golden, GN_GOLDEN_MANIFEST) ||
           gn_path_has_file(golden, GN_GOLDEN_CAPTURED) ||
           gn_fail(err, "the name collides with a scenario's golden, %s", golden);
}

static bool read_options(GnCaptureOptions options, GnTolerance *out, GnError *err)
{
    if (options.ignored_count > GN_IGNORED_LIMIT)
        return gn_fail(err, "at most %d areas can be ignored", GN_IGNORED_LIMIT);
    if (options.ignored_count > 0 && !options.ignored) return gn_fail(err, "`ignored` is NULL");
    out->channel = options.tolerance;
    for (; out->ignored_count < options.ignored_count; out->ignored_count++) {
        GnCaptureArea area = options.ignored[out->ignored_count];
        out->ignored[out->ignored_count] = (GnRect){area.x, area.y, area.width, area.height};
    }
    return (options.tolerance >= 0 && options.tolerance < 255) ||
           gn_fail(err, "the tolerance is from 0 to 254, not %d", options.tolerance);
}

static bool read_allowance(GnCaptureAllowance allow, GnAllowance *out, GnError *err)
{
    if (allow.pixels < 0 || !(allow.percent >= 0 && allow.percent <= 100))
        return gn_fail(err, "an allowance is 0 pixels or more, and from 0 to 100 percent");
    *out = (GnAllowance){allow.pixels, (int32_t)(allow.percent * GN_SHARE_PERCENT + 0.5),
                         allow.edges != 0};
    return true;
}

static bool check_folders(const GnSuiteOptions *folders, const GnGoldenPlace *place,
                          const char *name, GnError *err)
{
    if (folders->variant && gn_variant_fault(folders->variant))
        return gn_fail(err, "$GNISTA_VARIANT: %s", gn_variant_fault(folders->variant));
    char *evidence = gn_evidence_folder(folders->out, name);
    bool apart = !gn_path_same_place(place->usual, evidence) &&
                 !gn_path_same_place(gn_golden_place_target(place), evidence);
    free(evidence);
    return apart || gn_fail(err, "$GNISTA_OUT would write over the golden");
}

static void judge(GnVerdict *verdict, GnImage picture, const char *golden)
{
    GnError err;
    GnStatus found = gn_golden_read(golden, false, &verdict->expected,
                                    &verdict->expected_attachments, &verdict->pictures, &err);
    GnFrame frame = {.size = {picture.width, picture.height}, .hash = gn_image_hash(picture)};
    gn_list_push(&verdict->run.frames, frame);
    gn_picture_set_add(&verdict->pictures, &frame, picture);
    if (found != GN_STATUS_OK)
        gn_verdict_fail(verdict, found, err.message);
    else
        gn_verdict_judge(verdict);
    if (verdict->status != GN_STATUS_OK) gn_verdict_compare(verdict);
    verdict->basis.golden =
        gn_golden_fingerprint(&verdict->expected, &verdict->expected_attachments);
}

GnCaptureResult gn_capture_allowing(const char *name, GnPixels pixels, GnCaptureOptions options,
                                    GnCaptureAllowance allow)
{
    GnVerdict verdict = {.name = name ? name : ""};
    GnSuiteOptions folders = {.golden = setting("GNISTA_GOLDEN", NULL),
                              .variant = setting("GNISTA_VARIANT", NULL),
                              .out = setting("GNISTA_OUT", GN_DEFAULT_OUT)};
    GnGoldenPlace place = gn_golden_place(folders.golden ? folders.golden : GN_DEFAULT_GOLDENS,
                                          folders.variant, verdict.name);
    GnImage picture = {0};
    GnError err;
    pthread_mutex_lock(&captured.lock);
    GnCaptureClaim claim = claim_name(verdict.name, &err);
    if (claim == GN_CLAIM_FIRST && is_no_scenario(place.usual, &err) &&
        read_options(options, &verdict.tolerance, &err) &&
        read_allowance(allow, &verdict.tolerance.allow, &err) &&
        check_folders(&folders, &place, verdict.name, &err) &&
        gn_pixels_convert(&pixels, &picture, &err))
        judge(&verdict, picture, gn_golden_place_source(&place));
    else
        gn_verdict_fail(&verdict, GN_STATUS_BAD_INPUT, err.message);
    gn_capture_record(&folders, claim, &verdict);
    pthread_mutex_unlock(&captured.lock);

    GnCaptureResult result = {.status = (int)verdict.status};
    if (verdict.text.size > 0)
        snprintf(result.message, sizeof result.message, "%s: %s", verdict.name, verdict.text.data);
    gn_image_free(&picture);
    gn_verdict_free(&verdict);
    gn_golden_place_free(&place);
    return result;
}

GnCaptureResult gn_capture_with(const char *name, GnPixels pixels, GnCaptureOptions options)
{
    return gn_capture_allowing(name, pixels, options, (GnCaptureAllowance){0});
}

GnCaptureResult gn_capture(const char *name, GnPixels pixels)
{
    return gn_capture_with(name, pixels, (GnCaptureOptions){0});
}
