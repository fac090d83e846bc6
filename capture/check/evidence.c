/* The files that a failure leaves: 000012.expected.png, 000012.actual.png and 000012.diff.png for
 * each pair, the actual frames in a golden's form, the log and the verdict's text. */
#include "capture/check/verdict.h"

#include <fnmatch.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "capture/image/png.h"
#include "support/file.h"
#include "support/path.h"

#define LOG_FILE "log.txt"
/* Under another name than a golden's, so that it cannot be accepted. */
#define UNFINISHED_MANIFEST "unfinished.txt"

typedef struct Writer {
    GnVerdict *verdict;
    const char *folder;
    bool failed;
} Writer;

static void write_file(Writer *writer, const char *name, GnBytes contents)
{
    char *path = gn_path_join(writer->folder, name);
    GnError err;
    if (!writer->failed && !gn_file_write(path, contents, &err)) {
        writer->failed = true;
        gn_verdict_fail(writer->verdict, GN_STATUS_BAD_INPUT, err.message);
    }
    free(path);
}

/* Writes a picture, and frees it. */
static void write_picture(Writer *writer, const GnFrame *frame, const char *role, GnImage picture)
{
    GnBuffer png = {0};
    char *name = gn_heap_format("%s.%s.png", gn_frame_stem(frame).text, role);
    gn_png_encode(picture, &png);
    write_file(writer, name, gn_buffer_bytes(&png));
    free(name);
    gn_buffer_free(&png);
    gn_image_free(&picture);
}

static void write_pair(Writer *writer, const GnFrame *expected_frame, const GnFrame *frame)
{
    const GnVerdict *verdict = writer->verdict;
    GnImage expected = {0}, actual = {0};
    bool has_expected =
        expected_frame && gn_picture_set_open(&verdict->pictures, expected_frame, &expected);
    bool has_actual = gn_picture_set_open(&verdict->pictures, frame, &actual);
    if (has_expected) write_picture(writer, frame, "expected", gn_image_pad(expected, actual));
    if (has_actual) write_picture(writer, frame, "actual", gn_image_pad(actual, expected));
    if (has_expected && has_actual)
        write_picture(writer, frame, "diff",
                      gn_difference_picture(&expected, actual, &verdict->tolerance));
    gn_image_free(&expected);
    gn_image_free(&actual);
}

static void write_as_golden(Writer *writer, bool keep_all)
{
    const GnTranscript *run = &writer->verdict->run;
    GnGoldenFiles files = gn_golden_files(&run->frames, keep_all);
    for (size_t i = 0; i < files.count; i++) {
        const GnPicture *picture =
            gn_picture_set_find(&writer->verdict->pictures, files.items[i].frame);
        if (picture) write_file(writer, files.items[i].name.text, gn_buffer_bytes(&picture->png));
    }
    free(files.items);
    GnBuffer text = {0};
    gn_manifest_format(&run->frames, &text);
    bool whole = run->result.status == GN_STATUS_OK && run->frames.count > 0 &&
                 !writer->verdict->unrepeatable;
    write_file(writer, whole ? GN_GOLDEN_MANIFEST : UNFINISHED_MANIFEST, gn_buffer_bytes(&text));
    gn_buffer_free(&text);
}

void gn_verdict_keep_frames(GnVerdict *verdict, const char *folder, bool as_golden, bool keep_all)
{
    const GnFrame *actual = verdict->run.frames.items;
    Writer writer = {verdict, folder, false};
    write_file(&writer, GN_VERDICT_FILE, gn_buffer_bytes(&verdict->text));
    for (size_t i = 0; i < verdict->pairs.count; i++) {
        const GnPair *pair = &verdict->pairs.items[i];
        write_pair(&writer, &verdict->expected.items[pair->expected], &actual[pair->actual]);
    }
    for (size_t i = 0; i < verdict->findings.count; i++) {
        const GnFinding *finding = &verdict->findings.items[i];
        if (finding->kind == GN_FINDING_EXTRA) write_pair(&writer, NULL, &actual[finding->actual]);
    }
    if (as_golden) write_as_golden(&writer, keep_all);
    if (!writer.failed) gn_buffer_format(&verdict->text, "kept in: %s/\n", folder);
}

void gn_verdict_keep_text(GnVerdict *verdict, const char *folder)
{
    char *path = gn_path_join(folder, GN_VERDICT_FILE);
    Writer writer = {verdict, folder, !gn_path_exists(path)}; /* If so, that has been said. */
    free(path);
    if (verdict->run.log.size) write_file(&writer, LOG_FILE, gn_buffer_bytes(&verdict->run.log));
    write_file(&writer, GN_VERDICT_FILE, gn_buffer_bytes(&verdict->text));
}

static bool is_evidence(const char *name)
{
    const char *const patterns[] = {"[0-9]*.expected.png", "[0-9]*.actual.png", "[0-9]*.diff.png",
                                    GN_GOLDEN_CAPTURED, LOG_FILE};
    for (size_t i = 0; i < GN_COUNT(patterns); i++) {
        if (fnmatch(patterns[i], name, 0) == 0) return true;
    }
    return false;
}

/* The folder may hold a user's own pictures too, as it does with `--out .`. */
void gn_verdict_clear(const char *folder)
{
    if (!gn_path_has_file(folder, GN_VERDICT_FILE)) return;
    gn_golden_remove(folder, GN_GOLDEN_MANIFEST, NULL);
    gn_golden_remove(folder, UNFINISHED_MANIFEST, NULL);
    GnStrings names = {0};
    gn_folder_list(folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        char *path = gn_path_join(folder, names.items[i]);
        if (is_evidence(names.items[i])) unlink(path);
        free(path);
    }
    char *mark = gn_path_join(folder, GN_VERDICT_FILE);
    if (unlink(mark) == 0) rmdir(folder);
    free(mark);
    gn_strings_free(&names);
}
