/* The program's files: the host's, which it only reads, under those that it writes or removes,
 * which live in memory for the run. A path here is resolved: from the root, with no leading slash
 * and no
 * "..". As on moonshot, "." is a name like any other. */
#ifndef GN_CAPTURE_MACHINE_FILES_H
#define GN_CAPTURE_MACHINE_FILES_H

#include "gnista/bytes.h"

#define GN_FILE_PATH_CAPACITY 128
#define GN_FILE_NAME_LIMIT 31
#define GN_FILE_SLOT_LIMIT 128
#define GN_FILE_STORE_BYTES (8 * 1024 * 1024)
#define GN_FILE_OPEN_LIMIT 8

typedef enum GnFileKind { GN_FILE_MISSING, GN_FILE_REGULAR, GN_FILE_FOLDER } GnFileKind;

/* A record of the call `listdir`. */
typedef struct GnFolderEntry {
    int64_t kind; /* A GnFileKind. */
    int64_t size; /* A host leaves a folder's to the machine. */
    char name[GN_FILE_NAME_LIMIT + 1];
} GnFolderEntry;

/* Says what the host has at a resolved path. A file's contents stay valid until the next lookup. */
typedef GnFileKind (*GnFileLookup)(void *user, const char *path, GnBytes *contents);

/* Gives the entries of a folder of the host's, valid until the next lookup, and their number. */
typedef size_t (*GnFolderLookup)(void *user, const char *path, const GnFolderEntry **entries);

typedef enum GnFileChange {
    GN_FILE_CREATED,  /* It is listed after the host's files. */
    GN_FILE_REPLACED, /* It stands in the place of one of the host's. */
    GN_FILE_REMOVED   /* It hides one of the host's. */
} GnFileChange;

typedef struct GnWrittenFile {
    char path[GN_FILE_PATH_CAPACITY];
    size_t size;
    GnFileChange change;
} GnWrittenFile;

/* The written files in order of creation, and their contents end to end in the same order. */
typedef struct GnFileStore {
    size_t count, used;
    uint64_t change_count;
    GnWrittenFile files[GN_FILE_SLOT_LIMIT];
    uint8_t contents[GN_FILE_STORE_BYTES];
} GnFileStore;

typedef struct GnOpenFile {
    bool is_open, writing;
    bool is_removed; /* It can only be closed, even if there is a new file of that name. */
    size_t position;
    char path[GN_FILE_PATH_CAPACITY];
} GnOpenFile;

typedef struct GnFiles {
    GnFileStore *store;
    GnFileLookup lookup; /* NULL for an empty root. */
    GnFolderLookup list; /* NULL if the host's files are not listed. */
    void *user;
    GnOpenFile open[GN_FILE_OPEN_LIMIT];
} GnFiles;

/* Resolves a program's path. False if a folder on the way does not exist. The root's ".." is the
 * root. An empty part ends the path at the folder reached, and a slash may follow only what exists.
 */
bool gn_files_resolve(const GnFiles *files, const char *path, char out[GN_FILE_PATH_CAPACITY]);

/* What is at a resolved path. A file's contents stay valid until the next use of `files`. */
GnFileKind gn_files_find(const GnFiles *files, const char *path, GnBytes *contents);

/* Makes a file hold just `data`. False, with nothing changed, if it is a folder, the name is too
 * long or there is no room. */
bool gn_files_replace(const GnFiles *files, const char *path, GnBytes data);

/* Puts `data` at an offset in a file that gn_files_replace has made. Any hole reads as zeros. */
bool gn_files_write_at(const GnFiles *files, const char *path, size_t offset, GnBytes data);

/* Removes a file, and fails the descriptors that are open on it. False if there is no such file. */
bool gn_files_remove(GnFiles *files, const char *path);

/* The number of entries in a folder. At most `most` of them, from the one at `first` on, are
 * written to `out` as GnFolderEntry, at any alignment. */
size_t gn_files_list(const GnFiles *files, const char *folder, size_t first, size_t most,
                     void *out);

/* The bytes in all files. In a tree far larger than a moonshot disk, it counts only the first. */
uint64_t gn_files_total_bytes(const GnFiles *files);

/* The name within `path` if it lies directly in `folder`, and otherwise NULL. */
const char *gn_file_name_in(const char *folder, const char *path);

#endif
