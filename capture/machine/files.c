/* Path resolution, and the store of written files. */
#include "capture/machine/files.h"

#include "core/mem.h"

/* The index of a written file, or the count if there is none, and where its contents start. */
static size_t locate(const GnFileStore *store, const char *path, size_t *start)
{
    size_t index = 0;
    for (*start = 0; index < store->count && !gn_string_equal(store->files[index].path, path);
         index++)
        *start += store->files[index].size;
    return index;
}

GnFileKind gn_files_find(const GnFiles *files, const char *path, GnBytes *contents)
{
    *contents = (GnBytes){NULL, 0};
    if (path[0] == '\0') return GN_FILE_FOLDER;
    size_t start, index = locate(files->store, path, &start);
    if (index == files->store->count)
        return files->lookup ? files->lookup(files->user, path, contents) : GN_FILE_MISSING;
    *contents = (GnBytes){files->store->contents + start, files->store->files[index].size};
    return GN_FILE_REGULAR;
}

bool gn_files_resolve(const GnFiles *files, const char *path, char out[GN_FILE_PATH_CAPACITY])
{
    size_t length = 0;
    out[0] = '\0';
    for (;;) {
        while (*path == '/') path++;
        size_t part = 0;
        while (path[part] != '\0' && path[part] != '/') part++;
        if (part == 0) return true;

        GnBytes unused;
        if (gn_files_find(files, out, &unused) != GN_FILE_FOLDER) return false;
        if (part == 1 && path[0] == '.') return false;
        if (part == 2 && path[0] == '.' && path[1] == '.') {
            while (length > 0 && out[--length] != '/') continue;
        } else {
            if (length > 0) out[length++] = '/';
            memcpy(out + length, path, part);
            length += part;
        }
        out[length] = '\0';
        path += part;
    }
}

bool gn_files_write(const GnFiles *files, const char *path, size_t keep, GnBytes data)
{
    size_t length = gn_string_length(path), name_length = 0;
    while (name_length < length && path[length - name_length - 1] != '/') name_length++;
    GnBytes old;
    if (gn_files_find(files, path, &old) == GN_FILE_FOLDER || name_length > GN_FILE_NAME_LIMIT)
        return false;

    GnFileStore *store = files->store;
    size_t start, index = locate(store, path, &start);
    if (index == GN_FILE_SLOT_LIMIT) return false;
    GnWrittenFile *file = &store->files[index];
    if (keep > file->size) keep = file->size;
    size_t others = store->used - file->size;
    if (data.size > GN_FILE_STORE_BYTES - others - keep) return false;

    uint8_t *contents = store->contents + start;
    memmove(contents + keep + data.size, contents + file->size, others - start);
    if (data.size > 0) memcpy(contents + keep, data.data, data.size);
    memcpy(file->path, path, length + 1);
    file->size = keep + data.size;
    store->used = others + file->size;
    store->count += index == store->count;
    return true;
}
