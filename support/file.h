/* Whole files and folders. Errors name the path and the system's reason. */
#ifndef GN_SUPPORT_FILE_H
#define GN_SUPPORT_FILE_H

#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "support/heap.h"

/* Reads a file of at most `limit` bytes into `out`, which starts empty and stays so on failure. */
bool gn_file_read(const char *path, size_t limit, GnBuffer *out, GnError *err);

/* Reads the first `size` bytes of a regular file, or all of a shorter one, into an empty `out`. */
bool gn_file_read_start(const char *path, size_t size, GnBuffer *out);

/* False if a link to a folder leads out of `root` on the way to this file. */
bool gn_file_is_below(const char *root, const char *name);

/* Removes a file, and then each folder between it and `root` that this leaves empty. One that is
 * not really below `root` stays. */
void gn_file_remove_below(const char *root, const char *name);

/* Writes all of `data` to a descriptor. On failure errno says why. */
bool gn_file_write_all(int descriptor, const void *data, size_t size);

/* Writes text to standard error, unbuffered. It has the shape of a callback, and ignores `user`. */
void gn_log_to_stderr(void *user, GnBytes text);

/* Replaces a file in one step, making its folders first. Whatever happens, `path` holds either the
 * old contents or the new. A device or a pipe is written directly, and a link is followed. */
bool gn_file_write(const char *path, GnBytes contents, GnError *err);

/* gn_file_write for a file that is a user's only copy: it is on the disk before it replaces. */
bool gn_file_save(const char *path, GnBytes contents, GnError *err);

/* gn_file_write of `head`, and then of all that the open file `tail` holds. */
bool gn_file_write_joined(const char *path, GnBytes head, int tail, GnError *err);

/* Opens a new file under $TMPDIR that has no name, and so goes when it is closed; or returns -1. */
int gn_file_open_temporary(GnError *err);

/* Makes a folder and those above it. One that exists is fine. */
bool gn_folder_make(const char *path, GnError *err);

/* Makes a new private folder under $TMPDIR. Returns its path, for free(), or NULL. */
char *gn_folder_make_temporary(GnError *err);

/* Adds the names in a folder to `names`, which starts empty, in natural order. Names that start
 * with a dot are left out. */
bool gn_folder_list(const char *path, GnStrings *names, GnError *err);

/* Like gn_folder_list, for every file at any depth, by its path from `path`. */
bool gn_folder_walk(const char *path, GnStrings *files, GnError *err);

/* The same, with the names that start with a dot too. */
bool gn_folder_walk_hidden(const char *path, GnStrings *files, GnError *err);

/* Removes a file, or a folder and all in it, read-only or not, without following links. A missing
 * one is fine. */
bool gn_path_remove(const char *path, GnError *err);

#endif
