/* Path resolution, and the store of written files. */
#include "capture/machine/files.h"

#include "core/mem.h"
#include "gnista/format.h"

/* A folder's size on moonshot is that of its list of entries. */
#define FOLDER_BYTES_AN_ENTRY 8
/* Links can make a host's tree endless. */
#define COUNTED_ENTRY_LIMIT 1024

/* The index of a written file, or the count if there is none, and where its contents start. */
static size_t locate(const GnFileStore *store, const char *path, size_t *start)
{
    size_t index = 0;
    for (*start = 0; index < store->count && !gn_string_equal(store->files[index].path, path);
         index++)
        *start += store->files[index].size;
    return index;
}

static const char *last_name(const char *path)
{
    const char *name = path + gn_string_length(path);
    while (name > path && name[-1] != '/') name--;
    return name;
}

static GnFileKind ask_host(const GnFiles *files, const char *path, GnBytes *contents)
{
    if (!files->lookup || gn_string_equal(last_name(path), ".")) return GN_FILE_MISSING;
    return files->lookup(files->user, path, contents);
}

GnFileKind gn_files_find(const GnFiles *files, const char *path, GnBytes *contents)
{
    *contents = (GnBytes){NULL, 0};
    if (path[0] == '\0') return GN_FILE_FOLDER;
    size_t start, index = locate(files->store, path, &start);
    if (index == files->store->count) return ask_host(files, path, contents);
    const GnWrittenFile *file = &files->store->files[index];
    *contents = (GnBytes){files->store->contents + start, file->size};
    return file->change == GN_FILE_REMOVED ? GN_FILE_MISSING : GN_FILE_REGULAR;
}

bool gn_files_resolve(const GnFiles *files, const char *path, char out[GN_FILE_PATH_CAPACITY])
{
    size_t length = 0;
    out[0] = '\0';
    for (path += *path == '/';; path++) {
        size_t part = 0;
        while (path[part] != '\0' && path[part] != '/') part++;
        GnBytes unused;
        GnFileKind reached = gn_files_find(files, out, &unused);
        if (*path == '\0') return reached != GN_FILE_MISSING;
        if (reached != GN_FILE_FOLDER) return false;
        if (part == 0) return true;

        if (part == 2 && path[0] == '.' && path[1] == '.') {
            while (length > 0 && out[--length] != '/') continue;
        } else {
            if (length > 0) out[length++] = '/';
            memcpy(out + length, path, part);
            length += part;
        }
        out[length] = '\0';
        path += part;
        if (*path == '\0') return true;
    }
}

/* Moves the later files' contents to suit. Bytes that the file gains hold leftovers. */
static void resize(GnFileStore *store, size_t index, size_t start, size_t size)
{
    GnWrittenFile *file = &store->files[index];
    uint8_t *contents = store->contents + start;
    memmove(contents + size, contents + file->size, store->used - start - file->size);
    store->used = store->used - file->size + size;
    file->size = size;
    store->change_count++;
}

static void forget(GnFileStore *store, size_t index, size_t start)
{
    resize(store, index, start, 0);
    GnWrittenFile *file = &store->files[index];
    memmove(file, file + 1, (--store->count - index) * sizeof *file);
}

static void append(GnFileStore *store, const char *path, GnFileChange change)
{
    GnWrittenFile *file = &store->files[store->count++];
    *file = (GnWrittenFile){.change = change};
    memcpy(file->path, path, gn_string_length(path));
    store->change_count++;
}

bool gn_files_replace(const GnFiles *files, const char *path, GnBytes data)
{
    GnBytes unused;
    GnFileKind kind = gn_files_find(files, path, &unused);
    if (kind == GN_FILE_FOLDER || gn_string_length(last_name(path)) > GN_FILE_NAME_LIMIT)
        return false;
    GnFileStore *store = files->store;
    size_t start, index = locate(store, path, &start);
    bool is_stored = index < store->count;
    size_t others = store->used - (is_stored ? store->files[index].size : 0);
    if (index == GN_FILE_SLOT_LIMIT || data.size > GN_FILE_STORE_BYTES - others) return false;

    if (!is_stored || kind == GN_FILE_MISSING) {
        if (is_stored) forget(store, index, start);
        append(store, path, kind == GN_FILE_MISSING ? GN_FILE_CREATED : GN_FILE_REPLACED);
        index = locate(store, path, &start);
    }
    resize(store, index, start, data.size);
    if (data.size > 0) memcpy(store->contents + start, data.data, data.size);
    return true;
}

bool gn_files_write_at(const GnFiles *files, const char *path, size_t offset, GnBytes data)
{
    GnFileStore *store = files->store;
    size_t start, index = locate(store, path, &start);
    GN_ASSERT(index < store->count);
    size_t old_size = store->files[index].size;
    size_t room = GN_FILE_STORE_BYTES - (store->used - old_size);
    if (data.size == 0) return true;
    if (data.size > room || offset > room - data.size) return false;

    if (offset + data.size > old_size) resize(store, index, start, offset + data.size);
    if (offset > old_size) memset(store->contents + start + old_size, 0, offset - old_size);
    memcpy(store->contents + start + offset, data.data, data.size);
    return true;
}

bool gn_files_remove(GnFiles *files, const char *path)
{
    GnBytes unused;
    GnFileStore *store = files->store;
    size_t start, index = locate(store, path, &start);
    if (gn_files_find(files, path, &unused) != GN_FILE_REGULAR || index == GN_FILE_SLOT_LIMIT)
        return false;
    if (index < store->count) forget(store, index, start);
    if (ask_host(files, path, &unused) == GN_FILE_REGULAR) append(store, path, GN_FILE_REMOVED);
    for (size_t i = 0; i < GN_FILE_OPEN_LIMIT; i++)
        files->open[i].is_removed |= gn_string_equal(files->open[i].path, path);
    return true;
}

const char *gn_file_name_in(const char *folder, const char *path)
{
    const char *name = last_name(path);
    size_t length = name == path ? 0 : (size_t)(name - path) - 1;
    return length == gn_string_length(folder) && memcmp(folder, path, length) == 0 ? name : NULL;
}

/* False if a program could not name it, since the path would be too long. */
static bool join(const char *folder, const char *name, char out[GN_FILE_PATH_CAPACITY])
{
    gn_format(out, GN_FILE_PATH_CAPACITY, "%s%s%s", folder, *folder ? "/" : "", name);
    return gn_string_length(folder) + 1 + gn_string_length(name) < GN_FILE_PATH_CAPACITY;
}

typedef struct Listing {
    size_t count, first, most;
    uint8_t *out;
} Listing;

static void add_entry(Listing *listing, const GnFolderEntry *entry)
{
    size_t index = listing->count++;
    if (index >= listing->first && index - listing->first < listing->most)
        memcpy(listing->out + (index - listing->first) * sizeof *entry, entry, sizeof *entry);
}

/* The host's entries come first, in its order. Folders have no size yet. */
static void gather(const GnFiles *files, const char *folder, Listing *listing)
{
    const GnFileStore *store = files->store;
    const GnFolderEntry *entries = NULL;
    size_t count = files->list ? files->list(files->user, folder, &entries) : 0;
    for (size_t i = 0; i < count; i++) {
        GnFolderEntry entry = entries[i];
        char path[GN_FILE_PATH_CAPACITY];
        size_t start,
            index = join(folder, entry.name, path) ? locate(store, path, &start) : SIZE_MAX;
        if (index < store->count) entry.size = (int64_t)store->files[index].size;
        if (index >= store->count || store->files[index].change == GN_FILE_REPLACED)
            add_entry(listing, &entry);
    }
    for (size_t i = 0; i < store->count; i++) {
        const char *name = gn_file_name_in(folder, store->files[i].path);
        if (!name || store->files[i].change != GN_FILE_CREATED) continue;
        GnFolderEntry entry = {GN_FILE_REGULAR, (int64_t)store->files[i].size, ""};
        memcpy(entry.name, name, gn_string_length(name));
        add_entry(listing, &entry);
    }
}

size_t gn_files_list(const GnFiles *files, const char *folder, size_t first, size_t most, void *out)
{
    Listing listing = {0, first, most, out};
    gather(files, folder, &listing);
    /* A second pass, since listing one folder ends the life of the host's list of another. */
    for (size_t i = 0; i < most && first + i < listing.count; i++) {
        uint8_t *record = listing.out + i * sizeof(GnFolderEntry);
        GnFolderEntry entry;
        memcpy(&entry, record, sizeof entry);
        if (entry.kind != GN_FILE_FOLDER) continue;
        Listing inside = {0};
        char path[GN_FILE_PATH_CAPACITY];
        if (join(folder, entry.name, path)) gather(files, path, &inside);
        entry.size = (int64_t)inside.count * FOLDER_BYTES_AN_ENTRY;
        memcpy(record, &entry, sizeof entry);
    }
    return listing.count;
}

static uint64_t bytes_below(const GnFiles *files, const char *folder, int32_t *entries_left)
{
    uint64_t total = 0;
    GnFolderEntry entry = {0};
    for (size_t i = 0; *entries_left > 0 && i < gn_files_list(files, folder, i, 1, &entry); i++) {
        char path[GN_FILE_PATH_CAPACITY];
        --*entries_left;
        if (entry.kind == GN_FILE_REGULAR)
            total += (uint64_t)entry.size;
        else if (join(folder, entry.name, path))
            total += bytes_below(files, path, entries_left);
    }
    return total;
}

uint64_t gn_files_total_bytes(const GnFiles *files)
{
    return bytes_below(files, "", &(int32_t){COUNTED_ENTRY_LIMIT});
}
