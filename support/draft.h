/* A draft is a file that is being written and must not be seen until it is whole. It has no name
 * where the system allows that, so even a killed process leaves nothing half-written behind. */
#ifndef GN_SUPPORT_DRAFT_H
#define GN_SUPPORT_DRAFT_H

#include "gnista/bytes.h"

typedef struct GnDraftContents {
    GnBytes head;
    int tail;     /* An open file whose bytes follow, or -1. */
    bool durable; /* They must be on the disk before the write counts as done. */
} GnDraftContents;

/* Start as {path, -1}. The functions below set errno when they fail. */
typedef struct GnDraft {
    char *path;   /* The name that it has until it replaces its target; on the heap. */
    int nameless; /* Its descriptor while it has no name, or -1. */
} GnDraft;

/* Writes the contents to a descriptor, which may be -1 after a failed open(). */
bool gn_draft_fill(int descriptor, GnDraftContents contents);

/* Writes the draft in `folder`. A nameless one holds a descriptor until gn_draft_free. */
bool gn_draft_write(GnDraft *draft, const char *folder, GnDraftContents contents, bool nameless);

/* Gives a written draft its `path`, from which rename() takes it. */
bool gn_draft_name(const GnDraft *draft);

/* Frees a draft, and with `discard` removes its file. */
void gn_draft_free(GnDraft *draft, bool discard);

#endif
