/* Files are compared by what they say, so a manifest with CRLF or an optimised PNG stays as it is.
 */
#include "capture/golden/golden.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "capture/image/hash.h"
#include "capture/image/png.h"
#include "support/batch.h"
#include "support/file.h"
#include "support/path.h"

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

GnStatus gn_golden_read(const char *folder, bool keep_all, GnManifest *frames,
                        GnPictureSet *pictures, GnError *err)
{
    char *path = gn_path_join(folder, GN_GOLDEN_MANIFEST);
    GnStatus status = GN_STATUS_OK;
    *frames = (GnManifest){0};
    if (gn_path_is_missing(path)) {
        gn_error_set(err, "the golden is missing: there is no %s", path);
        status = GN_STATUS_DIFFERENT;
    } else if (!gn_manifest_read(path, frames, err)) {
        status = GN_STATUS_BAD_INPUT;
    }
    free(path);

    GnGoldenFiles files = gn_golden_files(frames, keep_all);
    for (size_t i = 0; i < files.count; i++) {
        GnError why;
        path = gn_path_join(folder, files.items[i].name.text);
        GnStatus found = read_picture(path, files.items[i].frame, pictures, &why);
        if (found > status) status = found, *err = why;
        free(path);
    }
    free(files.items);
    return status;
}

static bool shows(const char *folder, const GnGoldenFile *file)
{
    char *path = gn_path_join(folder, file->name.text);
    GnImage picture = {0};
    GnError err;
    bool same = gn_png_read(path, &picture, &err) && picture.width == file->frame->size.width &&
                picture.height == file->frame->size.height &&
                gn_image_hash(picture) == file->frame->hash;
    gn_image_free(&picture);
    free(path);
    return same;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const GnGoldenFile *)a)->name.text, ((const GnGoldenFile *)b)->name.text);
}

static void sort_by_name(GnGoldenFiles *files)
{
    if (files->count > 1) qsort(files->items, files->count, sizeof *files->items, compare_names);
}

static bool lists(const GnGoldenFiles *sorted, const char *name)
{
    GnGoldenFile key = {0};
    snprintf(key.name.text, sizeof key.name.text, "%s", name);
    return sorted->count > 0 &&
           bsearch(&key, sorted->items, sorted->count, sizeof key, compare_names);
}

/* What is in a folder now. Only what the old manifest accounts for is the golden's to remove. */
typedef struct Existing {
    GnStrings names;
    GnManifest frames;
    GnGoldenFiles files;
    bool has_manifest;
} Existing;

static Existing calls(const char *folder, const char *manifest)
{
    Existing existing = {0};
    GnError err;
    char *path = gn_path_join(folder, manifest);
    gn_folder_list(folder, &existing.names, &err);
    existing.has_manifest = gn_manifest_read(path, &existing.frames, &err);
    existing.files = gn_golden_files(&existing.frames, false);
    sort_by_name(&existing.files);
    free(path);
    return existing;
}

static void drop_others(const Existing *existing, const GnGoldenFiles *kept, GnBatch *batch)
{
    for (size_t i = 0; i < existing->names.count; i++) {
        const char *name = existing->names.items[i];
        bool ours = lists(&existing->files, name) ||
                    (strncmp(name, KEPT_PREFIX, strlen(KEPT_PREFIX)) == 0 &&
                     gn_path_has_suffix(name, ".png"));
        if (ours && !lists(kept, name)) gn_list_push(batch, (GnBatchChange){.name = name});
    }
}

static void forget(Existing *existing)
{
    gn_strings_free(&existing->names);
    gn_manifest_free(&existing->frames);
    free(existing->files.items);
}

bool gn_golden_save(const char *folder, bool keep_all, const GnManifest *frames,
                    const GnPictureSet *pictures, GnStrings *changed, GnError *err)
{
    int lock = gn_folder_lock(folder, err);
    if (lock < 0) return false;
    Existing existing = calls(folder, GN_GOLDEN_MANIFEST);
    GnGoldenFiles files = gn_golden_files(frames, keep_all);
    sort_by_name(&files);
    GnBatch batch = {0};
    for (size_t i = 0; i < files.count; i++) {
        const GnGoldenFile *file = &files.items[i];
        const GnPicture *picture = gn_picture_set_find(pictures, file->frame);
        GN_ASSERT(picture);
        if (!shows(folder, file))
            gn_list_push(&batch, (GnBatchChange){file->name.text, gn_buffer_bytes(&picture->png)});
    }
    GnBuffer text = {0};
    if (!existing.has_manifest || !gn_manifest_equal(&existing.frames, frames)) {
        gn_manifest_format(frames, &text);
        gn_list_push(&batch, (GnBatchChange){GN_GOLDEN_MANIFEST, gn_buffer_bytes(&text)});
    }
    drop_others(&existing, &files, &batch);

    bool ok = gn_batch_commit(&batch, folder, err);
    for (size_t i = 0; ok && i < batch.count; i++)
        gn_list_push(changed, gn_heap_format("%s%s", batch.items[i].name,
                                             batch.items[i].contents.data ? "" : " (removed)"));
    if (!ok) rmdir(folder); /* Only if this call made it, and so it is empty. */
    close(lock);
    gn_buffer_free(&text);
    free(batch.items);
    free(files.items);
    forget(&existing);
    return ok;
}

bool gn_golden_mark_captured(const char *folder, GnError *err)
{
    static const uint8_t text[] =
        "These frames come from the capture library; they have no scenario.\n";
    char *path = gn_path_join(folder, GN_GOLDEN_CAPTURED);
    bool ok = gn_path_exists(path) || gn_file_save(path, (GnBytes){text, sizeof text - 1}, err);
    free(path);
    return ok;
}

bool gn_golden_remove(const char *folder, const char *manifest, GnError *err)
{
    Existing existing = calls(folder, manifest);
    GnBatch batch = {0};
    drop_others(&existing, &(GnGoldenFiles){0}, &batch);
    gn_list_push(&batch, (GnBatchChange){.name = manifest});
    bool ok = gn_batch_commit(&batch, folder, err);
    rmdir(folder);
    free(batch.items);
    forget(&existing);
    return ok;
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
