/* A folder of saves holds the files as they are, so it can also be a scenario's `files`. */
#include "capture/saves/saves.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "capture/machine/files.h"
#include "support/file.h"
#include "support/path.h"

/* Each run may write a machine's worth of new files. This leaves room for many such runs. */
#define LOADED_ENTRY_LIMIT 4096
#define LOADED_BYTE_LIMIT ((size_t)256 << 20)

/* The index of the first entry that does not come before `path`. */
static size_t place_of(const GnSaves *saves, const char *path)
{
    size_t low = 0, high = saves->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(saves->items[middle].path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const GnSavedFile *gn_saves_find(const GnSaves *saves, const char *path)
{
    size_t index = place_of(saves, path);
    bool found = index < saves->count && strcmp(saves->items[index].path, path) == 0;
    return found ? &saves->items[index] : NULL;
}

void gn_saves_put(GnSaves *saves, const char *path, const GnBytes *contents)
{
    size_t index = place_of(saves, path);
    if (!gn_saves_find(saves, path)) {
        gn_list_push(saves, (GnSavedFile){0});
        GnSavedFile *slot = &saves->items[index];
        memmove(slot + 1, slot, (saves->count - 1 - index) * sizeof *slot);
        *slot = (GnSavedFile){.path = gn_heap_format("%s", path)};
    }
    GnSavedFile *file = &saves->items[index];
    gn_buffer_free(&file->contents);
    if (contents) gn_buffer_add(&file->contents, contents->data, contents->size);
    file->is_removed = !contents;
}

bool gn_saved_equal(const GnSavedFile *a, const GnSavedFile *b)
{
    size_t size = a->contents.size;
    return strcmp(a->path, b->path) == 0 && a->is_removed == b->is_removed &&
           size == b->contents.size &&
           memcmp(gn_buffer_text(&a->contents), gn_buffer_text(&b->contents), size) == 0;
}

typedef struct Loader {
    const char *root;
    GnSaves *saves;
    size_t entry_count, byte_count;
    GnError *err;
} Loader;

static bool load_entry(Loader *loader, const char *path);

static bool load_folder(Loader *loader, const char *path, const char *full)
{
    DIR *folder = opendir(full);
    if (!folder) return gn_fail(loader->err, "%s: %s", full, strerror(errno));
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(folder));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0) continue;
        char *child = gn_path_join(path, entry->d_name);
        ok = strlen(child) >= GN_FILE_PATH_CAPACITY || load_entry(loader, child);
        free(child);
    }
    closedir(folder);
    return ok;
}

static bool load_file(Loader *loader, const char *path, const char *full)
{
    GnBuffer file = {0};
    if (!gn_file_read(full, (size_t)GN_FILE_STORE_BYTES, &file, loader->err)) return false;
    GnBytes contents = gn_buffer_bytes(&file);
    gn_saves_put(loader->saves, path, &contents);
    loader->byte_count += contents.size;
    gn_buffer_free(&file);
    return true;
}

static bool load_entry(Loader *loader, const char *path)
{
    char *full = gn_path_join(loader->root, path);
    bool ok =
        gn_path_is_folder(full) ? load_folder(loader, path, full) : load_file(loader, path, full);
    free(full);
    if (ok &&
        (++loader->entry_count > LOADED_ENTRY_LIMIT || loader->byte_count > LOADED_BYTE_LIMIT))
        return gn_fail(loader->err, "%s: the limit is %d files and folders, and 256 MiB",
                       loader->root, LOADED_ENTRY_LIMIT);
    return ok;
}

bool gn_saves_load(const char *folder, GnSaves *saves, GnError *err)
{
    Loader loader = {.root = folder, .saves = saves, .err = err};
    return gn_path_is_missing(folder) || load_folder(&loader, "", folder);
}

static bool store_file(const GnSavedFile *file, const char *path, GnError *err)
{
    if (strcmp(gn_path_name(file->path), ".") == 0)
        return file->is_removed || gn_fail(err, "%s: Linux has no file of that name", path);
    if (!file->is_removed) return gn_file_save(path, gn_buffer_bytes(&file->contents), err);
    return unlink(path) == 0 || errno == ENOENT || gn_fail(err, "%s: %s", path, strerror(errno));
}

bool gn_saves_store(const GnSaves *saves, const char *folder, GnError *err)
{
    bool ok = true;
    for (size_t i = 0; i < saves->count; i++) {
        char *path = gn_path_join(folder, saves->items[i].path);
        ok &= store_file(&saves->items[i], path, err);
        free(path);
    }
    return ok;
}

char *gn_saves_home(const char *name)
{
    /* The XDG specification has a relative path ignored. */
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    if (data && data[0] == '/') return gn_heap_format("%s/gnista/saves/%s", data, name);
    return home && *home ? gn_heap_format("%s/.local/share/gnista/saves/%s", home, name) : NULL;
}

void gn_saves_free(GnSaves *saves)
{
    for (size_t i = 0; i < saves->count; i++) {
        free(saves->items[i].path);
        gn_buffer_free(&saves->items[i].contents);
    }
    free(saves->items);
    *saves = (GnSaves){0};
}
