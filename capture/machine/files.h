/* The program's files: the host's, which it only reads, under those that it writes, which live in
 * memory for the run. A path here is resolved: from the root, with no leading slash and no "..". */
#ifndef GN_CAPTURE_MACHINE_FILES_H
#define GN_CAPTURE_MACHINE_FILES_H

#include "gnista/bytes.h"

#define GN_FILE_PATH_CAPACITY 128
#define GN_FILE_NAME_LIMIT 31
#define GN_FILE_SLOT_LIMIT 128
#define GN_FILE_STORE_BYTES (8 * 1024 * 1024)
#define GN_FILE_OPEN_LIMIT 8

typedef enum GnFileKind { GN_FILE_MISSING, GN_FILE_REGULAR, GN_FILE_FOLDER } GnFileKind;

/* Says what the host has at a resolved path. A file's contents stay valid until the next lookup. */
typedef GnFileKind (*GnFileLookup)(void *user, const char *path, GnBytes *contents);

typedef struct GnWrittenFile {
    char path[GN_FILE_PATH_CAPACITY];
    size_t size;
} GnWrittenFile;

/* The written files, and their contents end to end in the same order. */
typedef struct GnFileStore {
    size_t count, used;
    GnWrittenFile files[GN_FILE_SLOT_LIMIT];
    uint8_t contents[GN_FILE_STORE_BYTES];
} GnFileStore;

typedef struct GnOpenFile {
    bool is_open, writing;
    size_t position;
    char path[GN_FILE_PATH_CAPACITY];
} GnOpenFile;

typedef struct GnFiles {
    GnFileStore *store;
    GnFileLookup lookup; /* NULL for an empty root. */
    void *user;
    GnOpenFile open[GN_FILE_OPEN_LIMIT];
} GnFiles;

/* Resolves a program's path. False if a folder on the way does not exist. The root's ".." is the
 * root, and "." names nothing, as on moonshot. */
bool gn_files_resolve(const GnFiles *files, const char *path, char out[GN_FILE_PATH_CAPACITY]);

/* What is at a resolved path. A file's contents stay valid until the next use of `files`. */
GnFileKind gn_files_find(const GnFiles *files, const char *path, GnBytes *contents);

/* Creates a file, or keeps its first `keep` bytes, and adds `data`. False, with nothing changed, if
 * it is a folder, the name is too long or there is no room. */
bool gn_files_write(const GnFiles *files, const char *path, size_t keep, GnBytes data);

#endif
