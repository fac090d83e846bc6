/* Each file is read once and decoded at most once; the report and the evidence get its own bytes.
 */
#include "capture/check/still.h"

#include "capture/golden/ownership.h"
#include "capture/image/hash.h"
#include "capture/image/png.h"
#include "capture/image/png_facts.h"
#include "support/file.h"
#include "support/path.h"

static void give_up(GnStillFile *file, const GnError *why, GnVerdict *verdict)
{
    file->is_bad = true;
    gn_verdict_fail(verdict, GN_STATUS_BAD_INPUT, why->message);
}

static void load(GnStillFile *file, GnVerdict *verdict)
{
    GnError why;
    if (!file->path) return;
    /* Nobody would ever write to it. */
    bool ok = !gn_path_is_pipe(file->path) ||
              gn_fail(&why, "%s: this is a pipe, not a PNG", file->name ? file->name : file->path);
    if (!ok || !gn_file_read(file->path, GN_PNG_FILE_LIMIT, &file->bytes, &why))
        give_up(file, &why, verdict);
}

/* Decodes a file, and makes it the only frame of a manifest. */
static void decode(GnStillFile *file, GnManifest *frames, GnVerdict *verdict)
{
    GnError why;
    if (!file->path || file->is_bad) return;
    if (!gn_png_decode(file->name ? file->name : file->path, gn_buffer_bytes(&file->bytes),
                       &file->image, &why)) {
        give_up(file, &why, verdict);
        return;
    }
    GnFrame frame = {.size = {file->image.width, file->image.height},
                     .hash = gn_image_hash(file->image)};
    gn_list_push(frames, frame);
    gn_picture_set_add_png(&verdict->pictures, &frame, gn_buffer_bytes(&file->bytes));
}

static void add_finding(GnVerdict *verdict, GnFindingKind kind)
{
    verdict->status = gn_status_worst(verdict->status, GN_STATUS_DIFFERENT);
    gn_list_push(&verdict->findings, (GnFinding){kind, .expected_count = verdict->expected.count,
                                                 .actual_count = verdict->run.frames.count});
}

static void compare(GnStillPair *pair, GnVerdict *verdict)
{
    GnImage expected = pair->expected.image, actual = pair->actual.image;
    GnDifference difference = gn_image_compare(expected, actual, &verdict->tolerance);
    if (difference.count > 0) {
        add_finding(verdict, GN_FINDING_CHANGED);
        gn_list_push(&verdict->pairs, (GnPair){.compared = true, .difference = difference});
        gn_buffer_format(&verdict->text, "%s: ", verdict->still);
    } else if (difference.overlooked > 0) {
        verdict->tolerated_count = 1;
        verdict->needs = difference.needs;
    }
    gn_difference_format(&difference, expected, actual, &verdict->text);
    gn_png_format_caveats(gn_buffer_bytes(&pair->expected.bytes),
                          gn_buffer_bytes(&pair->actual.bytes), difference.count > 0,
                          &pair->caveats);
    gn_buffer_add(&verdict->text, gn_buffer_text(&pair->caveats), pair->caveats.size);
}

void gn_still_judge(GnStillPair *pair, GnVerdict *verdict)
{
    GnStillFile *expected = &pair->expected, *actual = &pair->actual;
    load(expected, verdict);
    load(actual, verdict);
    if (gn_png_are_copies(gn_buffer_bytes(&expected->bytes), gn_buffer_bytes(&actual->bytes))) {
        verdict->run.frame_count = 1;
        return;
    }
    decode(expected, &verdict->expected, verdict);
    decode(actual, &verdict->run.frames, verdict);
    if (expected->is_bad || actual->is_bad) return;
    if (expected->path && actual->path) {
        compare(pair, verdict);
    } else if (actual->path) {
        add_finding(verdict, GN_FINDING_EXTRA);
        gn_buffer_format(&verdict->text, "%s is new\n", verdict->still);
    } else {
        add_finding(verdict, GN_FINDING_DROPPED);
        gn_buffer_format(&verdict->text, "%s is missing: it is no longer written\n",
                         verdict->still);
    }
}

static bool keep_file(const GnStillFile *file, const char *folder, const char *name,
                      GnVerdict *verdict)
{
    return !file->path ||
           gn_verdict_keep_file(verdict, folder, name, gn_buffer_bytes(&file->bytes));
}

static char *copy(const char *path)
{
    return path ? gn_heap_format("%s", path) : NULL;
}

bool gn_still_repeats(const GnStillPair *pair, const char *path, const char *folder,
                      GnVerdict *verdict)
{
    if (!path && !pair->actual.path) return true;
    GnStillPair runs = {.expected.path = copy(pair->actual.path), .actual.path = copy(path)};
    GnVerdict second = {.still = verdict->still, .tolerance = verdict->tolerance};
    gn_still_judge(&runs, &second);
    bool agree = second.status == GN_STATUS_OK;
    if (!agree) {
        gn_evidence_clear(folder); /* What an earlier check left there must not be accepted now. */
        verdict->unrepeatable = true;
        gn_verdict_fail(verdict, GN_STATUS_DIFFERENT,
                        path && pair->actual.path
                            ? "the program is not deterministic: two runs drew it differently"
                            : "the program is not deterministic: only one of two runs wrote it");
        if (keep_file(&runs.expected, folder, "first-run.png", verdict) &&
            keep_file(&runs.actual, folder, "second-run.png", verdict))
            gn_buffer_format(&verdict->text, "both runs are kept in: %s/\n", folder);
    }
    gn_verdict_free(&second);
    gn_still_pair_free(&runs);
    return agree;
}

static bool keep_difference(GnStillPair *pair, const char *folder, GnVerdict *verdict)
{
    GnImage *expected = &pair->expected.image, actual = pair->actual.image;
    if (!expected->pixels || !actual.pixels ||
        !gn_image_size_allowed(gn_max(expected->width, actual.width),
                               gn_max(expected->height, actual.height)))
        return true;
    GnBuffer png = {0};
    GnImage picture = gn_difference_picture(expected, actual, &verdict->tolerance);
    gn_png_encode(picture, &png);
    bool kept = gn_verdict_keep_file(verdict, folder, GN_STILL_DIFF_FILE, gn_buffer_bytes(&png));
    gn_image_free(&picture);
    gn_buffer_free(&png);
    return kept;
}

bool gn_still_keep(GnStillPair *pair, const char *folder, GnVerdict *verdict)
{
    bool kept = keep_file(&pair->expected, folder, GN_STILL_EXPECTED_FILE, verdict) &&
                keep_file(&pair->actual, folder, GN_STILL_ACTUAL_FILE, verdict) &&
                keep_difference(pair, folder, verdict);
    if (kept) gn_buffer_format(&verdict->text, "kept in: %s/\n", folder);
    return kept;
}

uint64_t gn_still_print(const GnStillFile *file)
{
    return file->path ? gn_fingerprint(0, gn_buffer_bytes(&file->bytes)) : GN_STILL_GONE_PRINT;
}

void gn_still_pair_free(GnStillPair *pair)
{
    free(pair->expected.path);
    free(pair->actual.path);
    gn_buffer_free(&pair->expected.bytes);
    gn_buffer_free(&pair->actual.bytes);
    gn_image_free(&pair->expected.image);
    gn_image_free(&pair->actual.image);
    gn_buffer_free(&pair->caveats);
}
