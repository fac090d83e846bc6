/* What a golden owns, and changing it. Files are compared by what they say, so a manifest with CRLF
 * or an optimised PNG stays as it is. */
#include "capture/golden/golden.h"

#include <string.h>
#include <unistd.h>

#include "capture/image/hash.h"
#include "capture/image/png.h"
#include "support/batch.h"
#include "support/file.h"
#include "support/path.h"

#define CAPTURED_WITHIN 256

/* What is in a folder now. */
typedef struct Existing {
    GnManifest frames;
    GnAttachments attachments;
    bool is_sound;   /* Its manifest can be read. */
    bool is_damaged; /* It has one that cannot, and so its marks' pictures are not known. */
    GnStrings owned; /* The files that are the golden's, in strcmp's order. */
} Existing;

typedef struct Saver {
    const char *folder;
    Existing existing;
    GnBatch batch; /* It owns its names and contents. */
    GnStrings kept;
    GnError *err;
    bool failed;
} Saver;

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort(GnStrings *names)
{
    if (names->count > 1) qsort(names->items, names->count, sizeof *names->items, compare_names);
}

static bool lists(const GnStrings *sorted, const char *name)
{
    return sorted->count > 0 &&
           bsearch(&name, sorted->items, sorted->count, sizeof name, compare_names);
}

/* "frame.000012.png", or "frame.000012.1.png" */
static bool is_kept_picture(const char *name)
{
    if (strncmp(name, "frame.", strlen("frame.")) != 0) return false;
    name += strlen("frame.");
    return strspn(name, "0123456789") >= 6 &&
           strcmp(name + strspn(name, "0123456789."), "png") == 0;
}

static void list_owned(const char *folder, const char *manifest, Existing *existing)
{
    GnStrings names = {0}, pictures = {0};
    GnGoldenFiles files = gn_golden_files(&existing->frames, false);
    for (size_t i = 0; i < files.count; i++)
        gn_list_push(&pictures, gn_heap_format("%s", files.items[i].name.text));
    gn_list_push(&pictures, gn_heap_format("first.png"));
    gn_list_push(&pictures, gn_heap_format("last.png"));
    sort(&pictures);
    gn_folder_list(folder, &names, NULL);
    char *captured = gn_path_join(folder, GN_GOLDEN_CAPTURED);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (lists(&pictures, name) || is_kept_picture(name) || strcmp(name, manifest) == 0 ||
            (strcmp(name, GN_GOLDEN_CAPTURED) == 0 &&
             gn_file_is_signed(captured, "from the capture library", CAPTURED_WITHIN)))
            gn_list_push(&existing->owned, gn_heap_format("%s", name));
    }
    for (size_t i = 0; i < existing->attachments.count; i++)
        gn_list_push(&existing->owned, gn_heap_format("%s", existing->attachments.items[i].name));
    sort(&existing->owned);
    free(captured);
    free(files.items);
    gn_strings_free(&pictures);
    gn_strings_free(&names);
}

static Existing look_into(const char *folder, const char *manifest)
{
    Existing existing = {0};
    GnError ignored;
    char *path = gn_path_join(folder, manifest);
    existing.is_sound = gn_manifest_read(path, &existing.frames, &ignored);
    existing.is_damaged = !existing.is_sound && gn_golden_has_manifest(folder, manifest);
    gn_attachments_read(folder, &existing.attachments, &ignored);
    if (existing.is_sound || existing.is_damaged) list_owned(folder, manifest, &existing);
    free(path);
    return existing;
}

static void forget(Existing *existing)
{
    gn_manifest_free(&existing->frames);
    gn_attachments_free(&existing->attachments);
    gn_strings_free(&existing->owned);
}

bool gn_golden_owns(const char *folder, const char *name)
{
    if (gn_path_has_file(folder, GN_GOLDEN_STILLS) &&
        (gn_path_has_suffix(name, ".png") || strcmp(name, GN_GOLDEN_STILLS) == 0))
        return true;
    if (!gn_golden_exists(folder)) return false;
    Existing existing = look_into(folder, GN_GOLDEN_MANIFEST);
    GnGoldenFiles files = gn_golden_files(&existing.frames, false);
    bool owns = lists(&existing.owned, name) || gn_attachment_is_named(name) ||
                strcmp(name, "first.png") == 0;
    for (size_t i = 0; i < files.count; i++) owns |= strcmp(name, files.items[i].name.text) == 0;
    free(files.items);
    forget(&existing);
    return owns;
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

static void keep(Saver *saver, const char *name)
{
    gn_list_push(&saver->kept, gn_heap_format("%s", name));
}

static void put(Saver *saver, const char *name, GnBytes contents)
{
    char *path = gn_path_join(saver->folder, name);
    bool is_ours = lists(&saver->existing.owned, name) ||
                   (saver->existing.is_damaged && gn_path_has_suffix(name, ".png"));
    if (!is_ours && gn_path_is_taken(path) && !saver->failed) {
        gn_error_set(saver->err,
                     "%s: the golden needs this name, but no manifest there accounts for the file; "
                     "move it away",
                     path);
        saver->failed = true;
    }
    uint8_t *copy = gn_heap_alloc(contents.size + 1, 1);
    if (contents.size > 0) memcpy(copy, contents.data, contents.size);
    gn_list_push(&saver->batch, (GnBatchChange){gn_heap_format("%s", name), {copy, contents.size}});
    free(path);
}

static int compare_files(const void *a, const void *b)
{
    return strcmp(((const GnGoldenFile *)a)->name.text, ((const GnGoldenFile *)b)->name.text);
}

static void put_pictures(Saver *saver, const GnGoldenContents *contents)
{
    GnGoldenFiles files = gn_golden_files(contents->frames, contents->keep_all);
    if (files.count > 1) qsort(files.items, files.count, sizeof *files.items, compare_files);
    for (size_t i = 0; i < files.count; i++) {
        const GnGoldenFile *file = &files.items[i];
        keep(saver, file->name.text);
        if (shows(saver->folder, file)) continue;
        const GnKeptPicture *picture = gn_picture_set_find(contents->pictures, file->frame);
        GN_ASSERT(picture);
        GnBuffer png = {0};
        gn_picture_set_png(contents->pictures, picture, &png);
        put(saver, file->name.text, gn_buffer_bytes(&png));
        gn_buffer_free(&png);
    }
    free(files.items);
}

static void put_attachments(Saver *saver, const GnAttachments *attachments)
{
    for (size_t i = 0; i < attachments->count; i++) {
        const GnAttachment *file = &attachments->items[i];
        const GnBuffer *old = gn_attachment_find(&saver->existing.attachments, file->name);
        keep(saver, file->name);
        if (!old || old->size != file->contents.size ||
            memcmp(gn_buffer_text(old), gn_buffer_text(&file->contents), old->size) != 0)
            put(saver, file->name, gn_buffer_bytes(&file->contents));
    }
}

static void put_all(Saver *saver, const GnGoldenContents *contents)
{
    const Existing *existing = &saver->existing;
    bool same_frames = existing->is_sound && gn_manifest_equal(&existing->frames, contents->frames);
    bool same_attachments = gn_attachments_fingerprint(&existing->attachments) ==
                            gn_attachments_fingerprint(contents->attachments);
    put_pictures(saver, contents);
    put_attachments(saver, same_frames && same_attachments ? &existing->attachments
                                                           : contents->attachments);
    if (contents->is_captured) keep(saver, GN_GOLDEN_CAPTURED);
    if (contents->is_captured && !gn_path_has_file(saver->folder, GN_GOLDEN_CAPTURED))
        put(saver, GN_GOLDEN_CAPTURED,
            (GnBytes){(const uint8_t *)GN_GOLDEN_CAPTURED_TEXT, strlen(GN_GOLDEN_CAPTURED_TEXT)});
    keep(saver, GN_GOLDEN_MANIFEST);
    if (same_frames) return;
    GnBuffer text = {0};
    gn_manifest_format(contents->frames, &text);
    put(saver, GN_GOLDEN_MANIFEST, gn_buffer_bytes(&text));
    gn_buffer_free(&text);
}

/* Removes what is not kept, applies the batch, and frees the saver. */
static bool commit(Saver *saver, GnStrings *changed)
{
    GnBatch *batch = &saver->batch;
    sort(&saver->kept);
    for (size_t i = 0; i < saver->existing.owned.count; i++) {
        const char *name = saver->existing.owned.items[i];
        if (!lists(&saver->kept, name))
            gn_list_push(batch, (GnBatchChange){.name = gn_heap_format("%s", name)});
    }
    bool ok = !saver->failed;
    for (size_t i = 0; ok && i < batch->count; i++) {
        char *path = gn_path_join(saver->folder, batch->items[i].name),
             *above = gn_path_folder(path);
        ok = gn_folder_make(above, saver->err);
        free(above);
        free(path);
    }
    ok = ok && gn_batch_commit(batch, saver->folder, saver->err);
    for (size_t i = 0; i < batch->count; i++) {
        const GnBatchChange *change = &batch->items[i];
        bool removed = !change->contents.data;
        if (ok && removed) gn_file_remove_below(saver->folder, change->name); /* Its folders. */
        if (ok && changed)
            gn_list_push(changed,
                         gn_heap_format("%s%s", change->name, removed ? " (removed)" : ""));
        free((void *)change->name);
        free((void *)change->contents.data);
    }
    rmdir(saver->folder); /* Only if it is empty. */
    free(batch->items);
    gn_strings_free(&saver->kept);
    forget(&saver->existing);
    return ok;
}

bool gn_golden_save(const char *folder, const GnGoldenContents *contents, GnStrings *changed,
                    GnError *err)
{
    int lock = gn_folder_lock(folder, err);
    if (lock < 0) return false;
    Saver saver = {folder, look_into(folder, GN_GOLDEN_MANIFEST), .err = err};
    put_all(&saver, contents);
    bool ok = commit(&saver, changed);
    close(lock);
    return ok;
}

bool gn_golden_remove(const char *folder, const char *manifest, GnError *err)
{
    Saver saver = {folder, look_into(folder, manifest), .err = err};
    return saver.existing.owned.count == 0 ? (forget(&saver.existing), true) : commit(&saver, NULL);
}
