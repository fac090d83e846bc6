/* What a run's program finds on its disk: the game's pak, over the saves that it starts with, over
 * the scenario's `files`. And its font. */
#ifndef GN_CAPTURE_RUN_SERVED_H
#define GN_CAPTURE_RUN_SERVED_H

#include "capture/run/run.h"

/* The largest file that a program can read from its `files` folder. */
#define GN_SERVED_FILE_LIMIT ((size_t)1 << 30)

/* The last file and the last folder are kept, since programs ask for a size first, or read in
 * pieces. All zeros is empty. */
typedef struct GnServed {
    char *file_path, *folder_path;
    GnBuffer file;
    GN_LIST(GnFolderEntry) entries;
    GnBuffer font;
} GnServed;

/* A GnFileLookup and a GnFolderLookup whose `user` is the session. A folder is listed as `gnista
 * disk` would lay it out: in natural order, without hidden files or names that moonshot cannot
 * hold. */
GnFileKind gn_session_find_file(void *user, const char *path, GnBytes *contents);
size_t gn_session_list_folder(void *user, const char *path, const GnFolderEntry **entries);

/* The GN_FONT_BYTES of the scenario's `font`, or NULL if it has none. A bad one ends the run. */
const uint8_t *gn_session_read_font(GnSession *session);

/* Frees what is kept. */
void gn_served_free(GnServed *served);

#endif
