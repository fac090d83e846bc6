/* A file's time of change says when it was last used. */
#include "capture/cache/store.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "support/file.h"
#include "support/path.h"

/* Changes with the layout of any file in it. */
#define LAYOUT_FOLDER "expected-1"
/* Builds are small and many, so only one write of this many looks at the whole folder. */
#define BUILDS_A_TRIM 64

static const char *const suffixes[] = {".blob", ".build", ".frames"};

typedef struct Stored {
    char *path;
    int64_t used_ns, bytes;
} Stored;

static char *path_of(const char *store, GnCacheKind kind, uint64_t key)
{
    return gn_heap_format("%s/%016" PRIx64 "%s", store, key, suffixes[kind]);
}

static const char *setting(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static bool is_ours(const char *name)
{
    for (size_t i = 0; strspn(name, "0123456789abcdef") == 16 && i < GN_COUNT(suffixes); i++) {
        if (strcmp(name + 16, suffixes[i]) == 0) return true;
    }
    return false;
}

static int latest_first(const void *a, const void *b)
{
    int64_t left = ((const Stored *)a)->used_ns, right = ((const Stored *)b)->used_ns;
    return (left < right) - (left > right);
}

static void trim(const char *store)
{
    const char *megabytes = setting("GNISTA_CACHE_MB");
    int64_t room =
        gn_clamp64(megabytes ? strtoll(megabytes, NULL, 10) : GN_CACHE_DEFAULT_MB, 0, INT32_MAX)
        << 20;
    GnStrings names = {0};
    GN_LIST(Stored) files = {0};
    gn_folder_list(store, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        struct stat status;
        char *path = gn_path_join(store, names.items[i]);
        if (is_ours(names.items[i]) && lstat(path, &status) == 0)
            gn_list_push(&files,
                         (Stored){path, status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec,
                                  status.st_blocks * 512});
        else
            free(path);
    }
    if (files.count > 1) qsort(files.items, files.count, sizeof(Stored), latest_first);
    for (size_t i = 0; i < files.count; i++) {
        room -= files.items[i].bytes;
        if (room < 0) unlink(files.items[i].path);
        free(files.items[i].path);
    }
    free(files.items);
    gn_strings_free(&names);
}

char *gn_store_open(void)
{
    const char *own = setting("GNISTA_CACHE"), *all = setting("XDG_CACHE_HOME"),
               *home = setting("HOME");
    if (!own && !all && !home) return NULL;
    char *root = own ? gn_heap_format("%s", own)
                     : gn_heap_format("%s/%s", all ? all : home, all ? "gnista" : ".cache/gnista");
    char *store = gn_path_join(root, LAYOUT_FOLDER);
    if (!gn_path_exists(store) && gn_folder_make(root, NULL)) mkdir(store, 0700);
    free(root);
    struct stat status;
    if (stat(store, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
        !(status.st_mode & (S_IWGRP | S_IWOTH)))
        return store;
    free(store);
    return NULL;
}

bool gn_store_touch(const char *store, GnCacheKind kind, uint64_t key)
{
    char *path = path_of(store, kind, key);
    bool exists = utimensat(AT_FDCWD, path, NULL, 0) == 0 || gn_path_exists(path);
    free(path);
    return exists;
}

bool gn_store_read(const char *store, GnCacheKind kind, uint64_t key, GnBuffer *out)
{
    char *path = path_of(store, kind, key);
    bool found = gn_file_read(path, GN_CACHE_FILE_LIMIT + sizeof key, out, NULL);
    size_t size = out->size - sizeof key;
    bool sound = out->size >= sizeof key &&
                 gn_load64(out->data + size) == XXH3_64bits_withSeed(out->data, size, key);
    if (found && !sound) unlink(path);
    if (sound)
        gn_buffer_truncate(out, size);
    else
        gn_buffer_free(out);
    free(path);
    return sound;
}

bool gn_store_write(const char *store, GnCacheKind kind, uint64_t key, GnBuffer *contents)
{
    if (contents->size > GN_CACHE_FILE_LIMIT) return false;
    uint64_t checksum = XXH3_64bits_withSeed(gn_buffer_text(contents), contents->size, key);
    gn_buffer_add(contents, &checksum, sizeof checksum);
    char *path = path_of(store, kind, key);
    bool written = gn_file_write(path, gn_buffer_bytes(contents), NULL);
    free(path);
    if (written && (kind != GN_CACHE_BUILD || key % BUILDS_A_TRIM == 0)) trim(store);
    return written;
}
