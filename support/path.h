/* Paths as strings. Results are on the heap, for free(), unless they point into the argument. */
#ifndef GN_SUPPORT_PATH_H
#define GN_SUPPORT_PATH_H

#include "support/heap.h"

/* `name` as seen from `folder`. An absolute name stands as it is, and a folder of "." or "" adds
 * nothing. */
char *gn_path_join(const char *folder, const char *name) __attribute__((returns_nonnull));

/* The folder that holds `path`; "." if it names none. */
char *gn_path_folder(const char *path) __attribute__((returns_nonnull));

/* `name` as seen from the folder that holds `file`. */
char *gn_path_beside(const char *file, const char *name) __attribute__((returns_nonnull));

/* What follows the last slash, within `path`. */
const char *gn_path_name(const char *path);

/* Whether `path` ends in `suffix`, in any letter case. */
bool gn_path_has_suffix(const char *path, const char *suffix);

/* `path` with no empty or "." parts, and with each ".." that follows a name folded away. It looks
 * at no file. The result starts with ".." exactly when a relative path leaves its folder. */
char *gn_path_clean(const char *path) __attribute__((returns_nonnull));

/* Whether something exists at `path`, following links. */
bool gn_path_exists(const char *path);

/* If there is nothing at `path`, but at one whose last `length` letters differ only in case, makes
 * `path` that one. */
void gn_path_match_suffix(char *path, size_t length);

/* Whether there is surely nothing at `path`. Where the system will not say, as behind a folder that
 * may not be entered, this is false too, so that reading the path gives the real cause. */
bool gn_path_is_missing(const char *path);

/* Whether a folder holds something of that name. */
bool gn_path_has_file(const char *folder, const char *name);

/* Whether `path` is a folder, following links. */
bool gn_path_is_folder(const char *path);

/* Whether `path` is a pipe, as a shell's <(...) is. */
bool gn_path_is_pipe(const char *path);

/* The absolute path that `path` leads to, following links; it need not exist yet. */
char *gn_path_resolve(const char *path) __attribute__((returns_nonnull));

/* The way from `folder` to `path`, following links; neither need exist yet. */
char *gn_path_from(const char *folder, const char *path) __attribute__((returns_nonnull));

/* Whether two paths lead to one place, following links; it need not exist yet. */
bool gn_path_same_place(const char *a, const char *b);

/* Whether `path` leads to `folder` or below it, following links; it need not exist yet. */
bool gn_path_is_inside(const char *folder, const char *path);

/* Compares as strcmp does, but runs of digits by their value: frame2 comes before frame10. */
int gn_path_compare_natural(const char *a, const char *b);

/* Puts names in the order of gn_path_compare_natural. */
void gn_path_sort_natural(GnStrings *names);

/* A file that comes with gnista, such as "kernel.elf": in the build folder that holds the running
 * command (or $GNISTA_BUILD), or else in ../lib/gnista from an installed one. */
char *gn_path_resource(const char *name) __attribute__((returns_nonnull));

#endif
