/* moonshot's disk image (docs/moonshot.md): a header sector, a table of slots, and then each file's
 * contents in slot order, padded to whole sectors. */
#ifndef GN_MOONSHOT_ABI_DISK_H
#define GN_MOONSHOT_ABI_DISK_H

#include "capture/machine/files.h"
#include "capture/machine/plan.h"
#include "gnista/errors.h"

#define GN_DISK_MAGIC "JAKELBK"
#define GN_DISK_BYTES ((size_t)10 << 20)
#define GN_SECTOR_BYTES ((size_t)512)
#define GN_DISK_SLOTS_PER_SECTOR 8
/* The one table size that moonshot 0.2 reads. */
#define GN_DISK_OLD_SLOTS 32
/* The header and the largest table. */
#define GN_DISK_TABLE_BYTES ((1 + GN_FILE_SLOT_LIMIT / GN_DISK_SLOTS_PER_SECTOR) * GN_SECTOR_BYTES)

/* These two are as they stand on the disk. */
typedef struct GnDiskHeader {
    char magic[8];
    uint64_t version, slot_count, name_bytes, first_data_sector, data_sectors;
} GnDiskHeader;

typedef struct GnDiskSlot {
    uint64_t kind; /* A GnFileKind; GN_FILE_MISSING for a free slot. */
    uint64_t parent, size, name_length;
    char name[GN_FILE_NAME_LIMIT + 1];
} GnDiskSlot;

/* A table that has been checked. Slot 0 is the root, and every name ends in a NUL. */
typedef struct GnDisk {
    size_t slot_count;
    GnDiskSlot slots[GN_FILE_SLOT_LIMIT];
    size_t offsets[GN_FILE_SLOT_LIMIT]; /* Where each file starts in the image. */
    size_t used_bytes;                  /* Where the last one ends. */
} GnDisk;

/* Reads the table of an image of `image_bytes`, as the release would. `start` holds the image's
 * first GN_DISK_TABLE_BYTES, or all of it if it is shorter. The error does not name the file. */
bool gn_disk_read(const uint8_t *start, size_t image_bytes, GnRelease release, GnDisk *out,
                  GnError *err);

/* The slot at a resolved path (see files.h), or 0 if there is none. */
size_t gn_disk_find(const GnDisk *disk, const char *path);

/* The slot of the game: the root's first file named *.elf, or else its first ELF file; or 0. */
size_t gn_disk_game(const GnDisk *disk, const uint8_t *image);

#endif
