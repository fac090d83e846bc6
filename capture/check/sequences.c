/* A manifest lists frames; any PNGs beside it only lend their pictures, and must agree too. */
#include "capture/check/sequences.h"

#include <stdio.h>
#include <string.h>

#include "capture/golden/golden.h"
#include "capture/image/picture_files.h"
#include "capture/image/png.h"
#include "capture/image/png_facts.h"
#include "support/file.h"
#include "support/path.h"

typedef struct Sequence {
    const char *path;
    GnManifest listed; /* From its manifest, if it has one. */
    bool has_manifest;
    GnManifest shown; /* From its PNGs, in the order of `names`. */
    GnStrings names;
    GnBuffer warnings;
} Sequence;

bool gn_sequence_is_manifest(const char *path)
{
    if (gn_path_is_picture(path)) return false;
    /* A pipe cannot be looked into without taking from it, and is likelier to be a manifest. */
    if (gn_path_is_pipe(path)) return true;
    char start[4] = "";
    FILE *file = fopen(path, "rbe");
    if (!file) return false;
    bool is_png =
        fread(start, sizeof start, 1, file) == 1 && memcmp(start, "\x89PNG", sizeof start) == 0;
    fclose(file);
    return !is_png;
}

static bool add_picture(Sequence *sequence, const char *path, const char *name,
                        GnPictureSet *pictures, GnError *err)
{
    GnFrame frame = {.number = (int64_t)sequence->shown.count};
    if (!gn_picture_set_add_file(pictures, path, &frame, err)) return false;
    gn_list_push(&sequence->shown, frame);
    gn_list_push(&sequence->names, gn_heap_format("%s", name));
    return true;
}

static bool read_folder(Sequence *sequence, GnPictureSet *pictures, GnError *err)
{
    GnStrings names = {0};
    /* Folders below a golden are other goldens. */
    bool ok = gn_path_has_file(sequence->path, GN_GOLDEN_MANIFEST)
                  ? gn_folder_list(sequence->path, &names, err)
                  : gn_folder_walk_hidden(sequence->path, &names, err);
    gn_warn_of_other_pictures(sequence->path, &names, &sequence->warnings);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = gn_path_join(sequence->path, names.items[i]);
        if (strcmp(names.items[i], GN_GOLDEN_MANIFEST) == 0)
            ok = sequence->has_manifest = gn_manifest_read(path, &sequence->listed, err);
        else if (gn_path_is_compared(names.items[i]))
            ok = (!gn_path_is_pipe(path) || gn_fail(err, "%s: this is a pipe, not a PNG", path)) &&
                 add_picture(sequence, path, names.items[i], pictures, err);
        else if (strcmp(gn_path_name(path), GN_GOLDEN_MANIFEST) == 0)
            ok = gn_fail(
                err, "%s: this is a tree of goldens; compare it with another, or name one of them",
                sequence->path);
        free(path);
    }
    gn_strings_free(&names);
    return ok;
}

static bool read_sequence(Sequence *sequence, GnPictureSet *pictures, GnError *err)
{
    const char *path = sequence->path;
    bool ok = gn_path_is_folder(path) ? read_folder(sequence, pictures, err)
              : gn_sequence_is_manifest(path)
                  ? (sequence->has_manifest = gn_manifest_read(path, &sequence->listed, err))
                  : add_picture(sequence, path, gn_path_name(path), pictures, err);
    return ok && (sequence->has_manifest || sequence->shown.count > 0 ||
                  gn_fail(err, "%s: nothing to compare: it has no PNG files or manifest", path));
}

static GnManifest frames_of(const Sequence *sequence, bool labelled)
{
    const GnManifest *source = sequence->has_manifest ? &sequence->listed : &sequence->shown;
    GnManifest frames = {0};
    for (size_t i = 0; i < source->count; i++) {
        const GnFrame *frame = &source->items[i];
        GnFrame bare = {.number = (int64_t)i, .size = frame->size, .hash = frame->hash};
        gn_list_push(&frames, labelled ? *frame : bare);
    }
    return frames;
}

static GnStrings sources_of(const Sequence *sequence)
{
    GnStrings sources = {0};
    for (size_t i = 0; !sequence->has_manifest && i < sequence->names.count; i++)
        gn_list_push(&sources, gn_heap_format("%s", sequence->names.items[i]));
    return sources;
}

static GnBuffer read_again(const Sequence *sequence, size_t index)
{
    GnBuffer file = {0};
    char *path = gn_path_join(sequence->path, sequence->names.items[index]);
    gn_file_read(gn_path_is_folder(sequence->path) ? path : sequence->path, GN_PNG_FILE_LIMIT,
                 &file, NULL);
    free(path);
    return file;
}

/* Warns of what the comparison left out, for the first two files in one place that have any. */
static void add_caveats(GnVerdict *verdict, const Sequence *expected, const Sequence *actual)
{
    GnBuffer lines = {0};
    for (size_t i = 0; lines.size == 0 && i < expected->names.count && i < actual->names.count;
         i++) {
        GnBuffer a = read_again(expected, i), b = read_again(actual, i);
        bool differ = !gn_frame_same_picture(&expected->shown.items[i], &actual->shown.items[i]);
        gn_png_format_caveats(gn_buffer_bytes(&a), gn_buffer_bytes(&b), differ, &lines);
        if (lines.size > 0)
            gn_buffer_format(&verdict->text, "of %s:\n%s", actual->names.items[i], lines.data);
        gn_buffer_free(&a);
        gn_buffer_free(&b);
    }
    gn_buffer_free(&lines);
}

/* With equal manifests, two PNGs of one name should be equal as well. */
static void compare_namesakes(GnVerdict *verdict, const Sequence *expected, const Sequence *actual)
{
    for (size_t i = 0, j = 0; i < expected->names.count && j < actual->names.count;) {
        int order = gn_path_compare_natural(expected->names.items[i], actual->names.items[j]);
        if (order == 0 &&
            !gn_frame_same_picture(&expected->shown.items[i], &actual->shown.items[j])) {
            GnError why;
            gn_error_set(&why, "%s differs, though the manifests are the same",
                         actual->names.items[j]);
            gn_verdict_fail(verdict, GN_STATUS_DIFFERENT, why.message);
        }
        i += order <= 0;
        j += order >= 0;
    }
}

static bool is_empty(const Sequence *sequence)
{
    return (sequence->has_manifest ? sequence->listed : sequence->shown).count == 0;
}

bool gn_sequences_compare(const char *expected, const char *actual, GnVerdict *verdict,
                          GnError *err)
{
    Sequence sides[] = {{.path = expected}, {.path = actual}};
    bool ok = read_sequence(&sides[0], &verdict->pictures, err) &&
              read_sequence(&sides[1], &verdict->pictures, err);
    if (ok && is_empty(&sides[0]) && is_empty(&sides[1]))
        ok =
            gn_fail(err, "%s: nothing to compare: neither it nor %s has a frame", expected, actual);
    if (ok && gn_golden_has_manifest(expected, GN_GOLDEN_MANIFEST) &&
        gn_golden_has_manifest(actual, GN_GOLDEN_MANIFEST))
        ok = gn_attachments_read(expected, &verdict->expected_attachments, err) &&
             gn_attachments_read(actual, &verdict->run.attachments, err);
    if (ok) {
        bool labelled = sides[0].has_manifest && sides[1].has_manifest;
        verdict->expected = frames_of(&sides[0], labelled);
        verdict->run.frames = frames_of(&sides[1], labelled);
        verdict->expected_sources = sources_of(&sides[0]);
        verdict->run.sources = sources_of(&sides[1]);
        gn_verdict_judge(verdict);
        gn_verdict_compare(verdict);
        if (labelled && verdict->text.size == 0) compare_namesakes(verdict, &sides[0], &sides[1]);
        if (verdict->text.size == 0)
            gn_buffer_format(&verdict->text, "all %zu frames are the same\n",
                             verdict->expected.count);
        add_caveats(verdict, &sides[0], &sides[1]);
        gn_buffer_format(&verdict->text, "%s%s", gn_buffer_text(&sides[0].warnings),
                         gn_buffer_text(&sides[1].warnings));
    }
    for (Sequence *side = sides; side < sides + 2; side++) {
        gn_manifest_free(&side->listed);
        gn_manifest_free(&side->shown);
        gn_strings_free(&side->names);
        gn_buffer_free(&side->warnings);
    }
    return ok;
}
