/* With `saves on`, a golden holds the files that the program wrote, as they stood at the end.
 *
 * saves.txt has the line `gnista-saves 1`, then `file PATH` for each file below saves/, and
 * `removed PATH` for each of the scenario's `files` that the program removed. In a PATH, a byte
 * that might not survive in a name or in a repository is written as %XX. */
#ifndef GN_CAPTURE_GOLDEN_SAVED_FILES_H
#define GN_CAPTURE_GOLDEN_SAVED_FILES_H

#include "capture/golden/attachment.h"
#include "capture/saves/saves.h"

/* Adds a run's saves to its attachments. `root` is the folder that it started from, or NULL. */
void gn_saved_files_attach(const GnSaves *saves, const char *root, GnAttachments *attachments);

/* Whether two sides hold the same saves. Adds whole lines on what differs. */
bool gn_saved_files_agree(const GnAttachments *expected, const GnAttachments *actual,
                          GnBuffer *text);

#endif
