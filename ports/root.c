/* A folder exists only as part of a file's path. */
#include "ports/root.h"

#include "core/natural.h"

/* What follows `folder` in `path`, or NULL if it lies elsewhere. */
static const char *below(const char *folder, const char *path)
{
    if (*folder == '\0') return path;
    while (*folder != '\0' && *folder == *path) folder++, path++;
    return *folder == '\0' && *path == '/' ? path + 1 : NULL;
}

bool gn_root_put(GnRoot *root, const char *path, GnBytes contents)
{
    size_t index = 0, size = gn_string_length(path) + 1;
    while (index < root->count && !gn_string_equal(root->files[index].path, path)) index++;
    if (index == GN_ROOT_CAPACITY || size > GN_FILE_PATH_CAPACITY) return false;
    root->count += index == root->count;
    memcpy(root->files[index].path, path, size);
    root->files[index].contents = contents;
    return true;
}

GnFileKind gn_root_find(const GnRoot *root, const char *path, GnBytes *contents)
{
    for (size_t i = 0; i < root->count; i++) {
        if (below(path, root->files[i].path)) return GN_FILE_FOLDER;
        if (!gn_string_equal(path, root->files[i].path)) continue;
        *contents = root->files[i].contents;
        return GN_FILE_REGULAR;
    }
    return GN_FILE_MISSING;
}

/* Keeps the entries in order, each name once. Returns their new number. */
static size_t insert(GnFolderEntry *entries, size_t count, const GnFolderEntry *entry)
{
    size_t index = count;
    while (index > 0 && gn_compare_natural(entries[index - 1].name, entry->name) > 0) index--;
    if (index > 0 && gn_string_equal(entries[index - 1].name, entry->name)) return count;
    memmove(entries + index + 1, entries + index, (count - index) * sizeof *entry);
    entries[index] = *entry;
    return count + 1;
}

size_t gn_root_list(GnRoot *root, const char *folder, const GnFolderEntry **entries)
{
    size_t count = 0;
    for (size_t i = 0; i < root->count; i++) {
        const char *name = below(folder, root->files[i].path);
        if (!name || name[0] == '.') continue;
        size_t length = 0;
        while (name[length] != '\0' && name[length] != '/') length++;
        if (length > GN_FILE_NAME_LIMIT) continue;
        GnFolderEntry entry = {GN_FILE_REGULAR, (int64_t)root->files[i].contents.size, ""};
        if (name[length] == '/') entry = (GnFolderEntry){.kind = GN_FILE_FOLDER};
        memcpy(entry.name, name, length);
        count = insert(root->listed, count, &entry);
    }
    *entries = root->listed;
    return count;
}
