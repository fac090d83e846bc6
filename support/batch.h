/* Changes to one folder that happen together. Nothing shows until every new file is whole on the
 * disk, so an error, a full disk or Ctrl-C leaves the folder as it was. */
#ifndef GN_SUPPORT_BATCH_H
#define GN_SUPPORT_BATCH_H

#include "gnista/bytes.h"
#include "gnista/errors.h"
#include "support/heap.h"

typedef struct GnBatchChange {
    const char *name;
    GnBytes contents; /* With NULL data, the file is removed. */
} GnBatchChange;

typedef GN_LIST(GnBatchChange) GnBatch;

/* Makes the folder if need be, and applies the changes in order. */
bool gn_batch_commit(const GnBatch *batch, const char *folder, GnError *err);

/* Makes a folder, and waits until no other process holds it. Returns a descriptor whose close()
 * lets go, or -1. Drafts that a killed process left there are removed. */
int gn_folder_lock(const char *folder, GnError *err);

#endif
