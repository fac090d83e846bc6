/* A capture is a verdict on a run of one frame. Its report entry is left in the output folder, so
 * that one report covers all the test programs of a project. */
#include <gnista/capture.h>

#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "capture/image/hash.h"
#include "capture/library/pixels.h"
#include "capture/report/report.h"
#include "support/batch.h"
#include "support/file.h"
#include "support/path.h"

#define ENTRIES ".captures-" GN_VERSION
#define ENTRY_SUFFIX ".entry"
#define ENTRY_FILE_LIMIT ((size_t)1 << 30)

/* What a process has captured. A test has no context to keep it in. */
static struct {
    pthread_mutex_t lock;
    GnStrings names;
    char *out; /* Where the report is due, as an absolute path. */
} captured = {.lock = PTHREAD_MUTEX_INITIALIZER};

static const char *setting(const char *variable, const char *fallback)
{
    const char *value = getenv(variable);
    return value && *value ? value : fallback;
}

static void write_report(void)
{
    char *folder = gn_path_join(captured.out, ENTRIES);
    GnStrings files = {0};
    GnReport report = {0};
    int lock = gn_path_is_folder(folder) ? gn_folder_lock(folder, NULL) : -1;
    if (lock >= 0) gn_folder_walk(folder, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        GnBuffer entry = {0};
        char *path = gn_path_join(folder, files.items[i]);
        if (gn_file_read(path, ENTRY_FILE_LIMIT, &entry, NULL))
            gn_report_add(&report, gn_buffer_bytes(&entry));
        gn_buffer_free(&entry);
        free(path);
    }
    if (files.count > 0) gn_report_write(&report, captured.out, NULL);
    if (lock >= 0) close(lock);
    gn_report_free(&report);
    gn_strings_free(&files);
    free(folder);
}

static void leave_entry(const GnVerdict *verdict, const char *out)
{
    GnBuffer entry = {0};
    char *path = gn_heap_format("%s/" ENTRIES "/%s" ENTRY_SUFFIX, out, verdict->name);
    gn_report_entry(verdict, &entry);
    if (gn_file_write(path, gn_buffer_bytes(&entry), NULL) && !captured.out) {
        captured.out = realpath(out, NULL);
        if (captured.out) atexit(write_report);
    }
    free(path);
    gn_buffer_free(&entry);
}

static bool claim_name(const char *name, const char *golden, GnError *err)
{
    size_t length = strlen(name);
    if (length == 0 || strchr("./", name[0]) || name[length - 1] == '/' || strstr(name, "/.") ||
        strstr(name, "//"))
        return gn_fail(err, "a name is a relative path with no part that starts with a dot");
    for (size_t i = 0; i < captured.names.count; i++) {
        if (strcasecmp(captured.names.items[i], name) == 0)
            return gn_fail(err, "the name collides with '%s', which was captured already",
                           captured.names.items[i]);
    }
    gn_list_push(&captured.names, gn_heap_format("%s", name));
    return !gn_path_has_file(golden, GN_GOLDEN_MANIFEST) ||
           gn_path_has_file(golden, GN_GOLDEN_CAPTURED) ||
           gn_fail(err, "the name collides with a scenario's golden, %s", golden);
}

static bool read_options(GnCaptureOptions options, GnTolerance *out, GnError *err)
{
    if (options.ignored_count > GN_IGNORED_LIMIT)
        return gn_fail(err, "at most %d areas can be ignored", GN_IGNORED_LIMIT);
    out->channel = options.tolerance;
    for (; out->ignored_count < options.ignored_count; out->ignored_count++) {
        GnCaptureArea area = options.ignored[out->ignored_count];
        out->ignored[out->ignored_count] = (GnRect){area.x, area.y, area.width, area.height};
    }
    return (options.tolerance >= 0 && options.tolerance < 255) ||
           gn_fail(err, "the tolerance is from 0 to 254, not %d", options.tolerance);
}

static void judge(GnVerdict *verdict, GnImage picture, const char *golden, const char *evidence)
{
    GnError err;
    GnStatus found = gn_golden_read(golden, false, &verdict->expected, &verdict->pictures, &err);
    GnFrame frame = {.size = {picture.width, picture.height}, .hash = gn_image_hash(picture)};
    gn_list_push(&verdict->run.frames, frame);
    gn_picture_set_add(&verdict->pictures, &frame, picture);
    if (found != GN_STATUS_OK)
        gn_verdict_fail(verdict, found, err.message);
    else
        gn_verdict_judge(verdict);

    gn_verdict_clear(evidence);
    if (verdict->status == GN_STATUS_OK) return;
    gn_verdict_compare(verdict);
    gn_verdict_keep_frames(verdict, evidence, true, false);
    if (gn_golden_mark_captured(evidence, NULL))
        gn_buffer_format(&verdict->text, "if it is right, `gnista accept` makes it the golden\n");
    gn_verdict_keep_text(verdict, evidence);
}

GnCaptureResult gn_capture_with(const char *name, GnPixels pixels, GnCaptureOptions options)
{
    GnVerdict verdict = {.name = name ? name : ""};
    const char *out = setting("GNISTA_OUT", "gnista-out");
    char *golden = gn_path_join(setting("GNISTA_GOLDEN", "golden_frames"), verdict.name);
    char *evidence = gn_path_join(out, verdict.name);
    GnImage picture = {0};
    GnError err;
    pthread_mutex_lock(&captured.lock);
    if (claim_name(verdict.name, golden, &err) && read_options(options, &verdict.tolerance, &err) &&
        (!gn_path_same_place(golden, evidence) ||
         gn_fail(&err, "$GNISTA_OUT would write over the golden")) &&
        gn_pixels_convert(&pixels, &picture, &err)) {
        judge(&verdict, picture, golden, evidence);
        leave_entry(&verdict, out);
    } else {
        gn_verdict_fail(&verdict, GN_STATUS_BAD_INPUT, err.message);
    }
    pthread_mutex_unlock(&captured.lock);

    GnCaptureResult result = {.status = (int)verdict.status};
    if (verdict.text.size > 0)
        snprintf(result.message, sizeof result.message, "%s: %s", verdict.name, verdict.text.data);
    gn_image_free(&picture);
    gn_verdict_free(&verdict);
    free(evidence);
    free(golden);
    return result;
}

GnCaptureResult gn_capture(const char *name, GnPixels pixels)
{
    return gn_capture_with(name, pixels, (GnCaptureOptions){0});
}
