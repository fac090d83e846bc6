/* The files that a shipped game starts with, all in memory. They are found and listed as a run
 * serves a scenario's files (capture/run/served.h), so a replay sees the same. */
#ifndef GN_PORTS_ROOT_H
#define GN_PORTS_ROOT_H

#include "capture/machine/files.h"

#define GN_ROOT_CAPACITY 2048

typedef struct GnRootFile {
    char path[GN_FILE_PATH_CAPACITY];
    GnBytes contents;
} GnRootFile;

/* All zeros is empty. */
typedef struct GnRoot {
    size_t count;
    GnRootFile files[GN_ROOT_CAPACITY];
    GnFolderEntry listed[GN_ROOT_CAPACITY];
} GnRoot;

/* Adds a file, in place of any with that path. The contents are borrowed. False if the root is full
 * or the path too long. */
bool gn_root_put(GnRoot *root, const char *path, GnBytes contents);

/* As a GnFileLookup and a GnFolderLookup. */
GnFileKind gn_root_find(const GnRoot *root, const char *path, GnBytes *contents);
size_t gn_root_list(GnRoot *root, const char *folder, const GnFolderEntry **entries);

#endif
