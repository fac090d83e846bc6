/* Makes the disk image that moonshot boots with. Whatever the chosen release would lose or choke on
 * is refused by name. */
#ifndef GN_TOOLS_DISK_IMAGE_H
#define GN_TOOLS_DISK_IMAGE_H

#include "gnista/buffer.h"
#include "moonshot/abi/disk.h"

/* The stand-in kernel has no files of its own, so any name is free there. */
typedef enum GnDiskUse { GN_DISK_FOR_MOONSHOT, GN_DISK_FOR_STAND_IN } GnDiskUse;

/* A disk being filled. */
typedef struct GnDiskDraft {
    GnRelease release;
    size_t slot_count;
    GnDiskSlot slots[GN_FILE_SLOT_LIMIT];
    size_t file_bytes;
    GnBuffer data; /* The contents so far, padded. */
    GnDiskUse use;
} GnDiskDraft;

/* A disk that holds only its root. It needs gn_disk_draft_free. */
void gn_disk_draft_init(GnDiskDraft *draft, GnRelease release);

/* Adds a file to the root. `origin` names it in errors. */
bool gn_disk_add_bytes(GnDiskDraft *draft, const char *name, GnBytes contents, const char *origin,
                       GnError *err);

/* Adds a host's file, or a folder and all in it but hidden files, to the root under its own name.
 */
bool gn_disk_add_path(GnDiskDraft *draft, const char *path, GnError *err);

/* Writes the image, of GN_DISK_BYTES, to `out`, which starts empty. The table has 32 slots, as
 * every release can read, unless more are needed. */
void gn_disk_encode(const GnDiskDraft *draft, GnBuffer *out);

/* Frees what a draft holds. */
void gn_disk_draft_free(GnDiskDraft *draft);

#endif
