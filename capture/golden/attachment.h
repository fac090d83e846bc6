/* What a golden holds beside its frames, such as the sound that was played.
 *
 * An attachment of the kind NAME is the text file NAME.txt, whose first line is `gnista-NAME 1`.
 * Each of its lines `file PATH` adds the file NAME/PATH, which may hold any bytes. The kinds are a
 * table in attachment.c. A run that puts its attachments in its transcript has them compared, kept
 * as evidence, accepted and pruned along with its frames. */
#ifndef GN_CAPTURE_GOLDEN_ATTACHMENT_H
#define GN_CAPTURE_GOLDEN_ATTACHMENT_H

#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "support/heap.h"

#define GN_ATTACHMENT_FILE_LIMIT ((size_t)256 << 20)

/* Where a golden's scenario is, as a path from the golden, unless it is in the usual place. */
#define GN_SCENARIO_NOTE "scenario.txt"
#define GN_SCENARIO_NOTE_HEADER "gnista-scenario 1\n"

typedef struct GnAttachment {
    char *name; /* "sound.txt", or "saves/best.dat" */
    GnBuffer contents;
} GnAttachment;

/* All zeros is none. */
typedef GN_LIST(GnAttachment) GnAttachments;

/* The contents of the file of that name, or NULL. */
const GnBuffer *gn_attachment_find(const GnAttachments *attachments, const char *name);

/* Adds a file with a copy of these contents, or gives them to the one of that name. */
void gn_attachment_set(GnAttachments *attachments, const char *name, GnBytes contents);

/* Adds the attachments in a folder. A file that lacks its kind's first line is not one. */
bool gn_attachments_read(const char *folder, GnAttachments *out, GnError *err);

/* Whether a file of that name in a golden would be taken for an attachment. */
bool gn_attachment_is_named(const char *name);

/* Whether two runs' attachments agree, notes aside. Adds whole lines on what does not. */
bool gn_attachments_compare(const GnAttachments *expected, const GnAttachments *actual,
                            GnBuffer *text);

/* Adds whole lines on how their notes differ, which may explain a failure. */
void gn_attachments_compare_notes(const GnAttachments *expected, const GnAttachments *actual,
                                  GnBuffer *text);

/* A hash of all but the notes, in whatever order they stand; 0 for none. */
uint64_t gn_attachments_fingerprint(const GnAttachments *attachments);

/* Frees them, and leaves the list empty. */
void gn_attachments_free(GnAttachments *attachments);

#endif
