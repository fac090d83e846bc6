/* Which files a golden has, and reading them. */
#include "capture/golden/golden.h"

#include <stdio.h>
#include <string.h>

#include "capture/golden/evidence.h"
#include "support/decode.h"
#include "support/file.h"
#include "support/path.h"

#define HEADER_WITHIN 65536
#define KEPT_PREFIX "frame."

static void add_file(GnGoldenFiles *files, const char *prefix, const char *stem,
                     const GnFrame *frame)
{
    GnGoldenFile file = {.frame = frame};
    snprintf(file.name.text, sizeof file.name.text, "%s%.100s.png", prefix, stem);
    gn_list_push(files, file);
}

/* By picture; of the frames that show one, those that have a name come first, then the earliest. */
static int compare_pictures(const void *a, const void *b)
{
    const GnGoldenFile *x = a, *y = b;
    if (x->frame->hash != y->frame->hash) return x->frame->hash < y->frame->hash ? -1 : 1;
    if (x->frame->size.width != y->frame->size.width)
        return x->frame->size.width - y->frame->size.width;
    if (!x->name.text[0] != !y->name.text[0]) return x->name.text[0] ? -1 : 1;
    return (x->frame > y->frame) - (x->frame < y->frame);
}

static void add_distinct_pictures(GnGoldenFiles *files, const GnManifest *frames)
{
    GnGoldenFiles all = {0};
    for (size_t i = 0; i < files->count; i++) gn_list_push(&all, files->items[i]);
    for (size_t i = 0; i < frames->count; i++)
        gn_list_push(&all, (GnGoldenFile){.frame = &frames->items[i]});
    if (all.count > 1) qsort(all.items, all.count, sizeof *all.items, compare_pictures);
    for (size_t i = 0; i < all.count; i++) {
        const GnFrame *frame = all.items[i].frame;
        bool repeated = i > 0 && gn_frame_same_picture(all.items[i - 1].frame, frame);
        if (!repeated && !all.items[i].name.text[0])
            add_file(files, KEPT_PREFIX, gn_frame_stem(frame).text, frame);
    }
    free(all.items);
}

GnGoldenFiles gn_golden_files(const GnManifest *frames, bool keep_all)
{
    GnGoldenFiles files = {0};
    const GnFrame *last = NULL;
    for (size_t i = 0; i < frames->count; i++) {
        const GnFrame *frame = &frames->items[i];
        if (frame->part) continue;
        if (!last) add_file(&files, "", "first", frame);
        if (frame->mark[0]) add_file(&files, "", frame->mark, frame);
        last = frame;
    }
    if (last) add_file(&files, "", "last", last);
    if (keep_all) add_distinct_pictures(&files, frames);
    return files;
}

static GnStatus read_picture(const char *path, const GnFrame *frame, GnPictureSet *pictures,
                             GnError *err)
{
    GnFrame shown;
    if (gn_path_is_missing(path)) {
        gn_error_set(err, "%s: the golden lacks this picture", path);
        return GN_STATUS_DIFFERENT;
    }
    if (!gn_picture_set_add_file(pictures, path, &shown, err)) return GN_STATUS_BAD_INPUT;
    if (gn_frame_same_picture(&shown, frame)) return GN_STATUS_OK;
    gn_error_set(err, "%s: this picture is not frame %s of the manifest beside it", path,
                 gn_frame_name(frame).text);
    return GN_STATUS_DIFFERENT;
}

GnStatus gn_golden_read_pictures(const char *folder, bool keep_all, const GnManifest *frames,
                                 GnPictureSet *pictures, GnError *err)
{
    GnStatus status = GN_STATUS_OK;
    GnGoldenFiles files = gn_golden_files(frames, keep_all);
    for (size_t i = 0; i < files.count; i++) {
        GnError why;
        char *path = gn_path_join(folder, files.items[i].name.text);
        GnStatus found = read_picture(path, files.items[i].frame, pictures, &why);
        if (found > status) status = found, *err = why;
        free(path);
    }
    free(files.items);
    return status;
}

GnStatus gn_golden_read(const char *folder, bool keep_all, GnManifest *frames,
                        GnAttachments *attachments, GnPictureSet *pictures, GnError *err)
{
    char *path = gn_path_join(folder, GN_GOLDEN_MANIFEST);
    GnStatus status = GN_STATUS_BAD_INPUT;
    *frames = (GnManifest){0};
    *attachments = (GnAttachments){0};
    if (gn_path_is_missing(path)) {
        gn_error_set(err, "the golden is missing: there is no %s", path);
        status = GN_STATUS_DIFFERENT;
    } else if (gn_manifest_read(path, frames, err) &&
               gn_attachments_read(folder, attachments, err)) {
        status = gn_golden_read_pictures(folder, keep_all, frames, pictures, err);
    }
    free(path);
    return status;
}

uint64_t gn_golden_fingerprint(const GnManifest *frames, const GnAttachments *attachments)
{
    uint64_t print = gn_attachments_fingerprint(attachments);
    for (size_t i = 0; i < frames->count; i++)
        print = gn_fingerprint_text(print, gn_frame_line(&frames->items[i]).text);
    return print;
}

/* An empty file holds nothing to lose, and a Git LFS pointer stands for the manifest. */
bool gn_golden_has_manifest(const char *folder, const char *manifest)
{
    char *path = gn_path_join(folder, manifest);
    GnBuffer start = {0}, text = {0};
    bool found = gn_file_read_start(path, HEADER_WITHIN, &start) &&
                 (start.size == 0 || !gn_refuse_lfs_pointer(path, gn_buffer_bytes(&start), NULL) ||
                  strstr(start.data, "gnista-frames") ||
                  (gn_text_decode(path, gn_buffer_bytes(&start), &text, NULL) &&
                   strcasestr(gn_buffer_text(&text), "gnista-frames")));
    gn_buffer_free(&text);
    gn_buffer_free(&start);
    free(path);
    return found;
}

bool gn_golden_exists(const char *folder)
{
    return gn_golden_has_manifest(folder, GN_GOLDEN_MANIFEST) && !gn_evidence_exists(folder);
}

bool gn_golden_find_all(const char *root, const char *file, GnStrings *names, GnError *err)
{
    GnStrings paths = {0};
    bool ok = !gn_path_is_folder(root) || gn_folder_walk(root, &paths, err);
    for (size_t i = 0; ok && i < paths.count; i++) {
        const char *path = paths.items[i];
        if (strcmp(gn_path_name(path), file) == 0 && strchr(path, '/'))
            gn_list_push(names, gn_path_folder(path));
    }
    gn_strings_free(&paths);
    return ok;
}
