/* The files that a failure leaves: 000012.expected.png, 000012.actual.png and 000012.diff.png for
 * each pair, the actual frames in a golden's form, the log and the verdict's text. */
#include "capture/check/verdict.h"

#include "capture/golden/golden.h"
#include "capture/image/png.h"

typedef struct Writer {
    GnVerdict *verdict;
    const char *folder;
    bool failed; /* One file could not be kept, so no more are tried. */
} Writer;

bool gn_verdict_keep_file(GnVerdict *verdict, const char *folder, const char *name,
                          GnBytes contents)
{
    GnError err;
    GnKeeping keeping = gn_evidence_write(folder, name, contents, &err);
    if (keeping == GN_KEEPING_FAILED) gn_verdict_fail(verdict, GN_STATUS_BAD_INPUT, err.message);
    if (keeping == GN_KEEPING_BLOCKED)
        gn_buffer_format(&verdict->text, "warning: not all is kept: %s; see --out\n", err.message);
    verdict->has_evidence |= keeping == GN_KEPT;
    return keeping == GN_KEPT;
}

static void write_file(Writer *writer, const char *name, GnBytes contents)
{
    writer->failed =
        writer->failed || !gn_verdict_keep_file(writer->verdict, writer->folder, name, contents);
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
    GnVerdict *verdict = writer->verdict;
    const GnTranscript *run = &verdict->run;
    bool whole =
        run->result.status == GN_STATUS_OK && run->frames.count > 0 && !verdict->unrepeatable;
    GnBuffer file = {0};
    GnGoldenFiles files = gn_golden_files(&run->frames, keep_all);
    for (size_t i = 0; i < files.count; i++) {
        const GnKeptPicture *picture =
            gn_picture_set_find(&verdict->pictures, files.items[i].frame);
        if (!picture) continue;
        gn_picture_set_png(&verdict->pictures, picture, &file);
        write_file(writer, files.items[i].name.text, gn_buffer_bytes(&file));
        gn_buffer_truncate(&file, 0);
    }
    free(files.items);
    for (size_t i = 0; i < run->attachments.count; i++)
        write_file(writer, run->attachments.items[i].name,
                   gn_buffer_bytes(&run->attachments.items[i].contents));
    gn_manifest_format(&run->frames, &file);
    write_file(writer, whole ? GN_GOLDEN_MANIFEST : GN_UNFINISHED_MANIFEST, gn_buffer_bytes(&file));
    gn_buffer_free(&file);
    if (whole && !writer->failed)
        verdict->basis.actual = gn_golden_fingerprint(&run->frames, &run->attachments);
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
    if (verdict->run.log.size)
        gn_verdict_keep_file(verdict, folder, GN_LOG_FILE, gn_buffer_bytes(&verdict->run.log));
    GnError ignored; /* If it fails, then so did gn_verdict_keep_frames, which has said why. */
    verdict->has_evidence |=
        gn_evidence_write(folder, GN_VERDICT_FILE, gn_buffer_bytes(&verdict->text), &ignored) ==
        GN_KEPT;
}
