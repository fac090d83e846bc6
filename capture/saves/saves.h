/* The files that a program has written, held on the host: gathered from a run, served to the next,
 * and kept in a folder in between. Paths are the machine's resolved ones. */
#ifndef GN_CAPTURE_SAVES_SAVES_H
#define GN_CAPTURE_SAVES_SAVES_H

#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "support/heap.h"

typedef struct GnSavedFile {
    char *path;
    GnBuffer contents;
    bool is_removed;
} GnSavedFile;

/* In order of their paths' bytes. All zeros is none. */
typedef GN_LIST(GnSavedFile) GnSaves;

/* Notes what a file holds now, or with NULL that it has been removed. */
void gn_saves_put(GnSaves *saves, const char *path, const GnBytes *contents);

/* The entry for a path, or NULL. */
const GnSavedFile *gn_saves_find(const GnSaves *saves, const char *path);

/* Whether two entries have the same path and contents. */
bool gn_saved_equal(const GnSavedFile *a, const GnSavedFile *b);

/* Adds every file below a folder, hidden ones too. A folder that does not exist has none. It fails
 * if the folder holds more than a machine could have written. */
bool gn_saves_load(const char *folder, GnSaves *saves, GnError *err);

/* Makes the changes in a folder. Each file is replaced whole, and is on the disk first. A failure
 * does not keep the other files from being stored. */
bool gn_saves_store(const GnSaves *saves, const char *folder, GnError *err);

/* The folder for the saves of that name in the user's data folder, for free(). NULL if neither
 * $XDG_DATA_HOME nor $HOME says where that is. */
char *gn_saves_home(const char *name);

/* Frees them, and leaves the list empty. */
void gn_saves_free(GnSaves *saves);

#endif
