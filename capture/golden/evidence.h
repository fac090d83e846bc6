/* The folder in which a failure's files are kept. It may hold a user's own files too, as it does
 * with `--out .`, so it lists ours: see ownership.h. */
#ifndef GN_CAPTURE_GOLDEN_EVIDENCE_H
#define GN_CAPTURE_GOLDEN_EVIDENCE_H

#include "gnista/bytes.h"
#include "gnista/errors.h"

#define GN_EVIDENCE_LIST "kept.txt"
#define GN_VERDICT_FILE "verdict.txt"
#define GN_LOG_FILE "log.txt"
/* The frames of a run that cannot be accepted, under another name than a golden's. */
#define GN_UNFINISHED_MANIFEST "unfinished.txt"

typedef enum GnKeeping {
    GN_KEPT,
    GN_KEEPING_BLOCKED, /* A golden, or a file that is not ours, is in the way. */
    GN_KEEPING_FAILED
} GnKeeping;

/* The folder for a test's evidence within an output folder, for free(). What an artefact upload
 * would refuse or leave out, and what would collide with the report, is spelled as in a URL. */
char *gn_evidence_folder(const char *out, const char *name);

/* Lists a file and writes it, making the folder if need be. Sets the error unless it is kept. */
GnKeeping gn_evidence_write(const char *folder, const char *name, GnBytes contents, GnError *err);

/* Whether a folder has such a list. */
bool gn_evidence_is_listed(const char *folder);

/* Whether a folder holds evidence, with a list or as release 0.1 left it. */
bool gn_evidence_exists(const char *folder);

/* Copies the listed files to another folder. Those that are gone, or have been edited, stay behind.
 */
bool gn_evidence_copy(const char *from, const char *to, GnError *err);

/* Notes that the evidence has become a golden, if the folder can be written. */
void gn_evidence_mark_used(const char *folder);

/* Whether that has been noted. */
bool gn_evidence_is_used(const char *folder);

/* Removes our files from a folder, and the folder if that leaves it empty. */
void gn_evidence_clear(const char *folder);

#endif
