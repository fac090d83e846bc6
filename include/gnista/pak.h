/* A pak is a whole game in one file: a header, then its block of records as raw DEFLATE data. */
#ifndef GNISTA_PAK_H
#define GNISTA_PAK_H

#include "arena.h"
#include "records.h"

GN_BEGIN_C

#define GN_PAK_MAGIC "gnistpak"
/* The latest. A pak with no extras is written as version 1, which every player reads. */
#define GN_PAK_VERSION 2
/* The largest block of records, and the largest file. moonshot's heap has 32 MiB at most. */
#define GN_PAK_SIZE_LIMIT (24 * 1024 * 1024)

typedef struct GnPakHeader {
    char magic[8];
    uint32_t version;
    uint32_t checksum; /* The CRC-32 of all that follows this field. */
    uint32_t packed_size, block_size;
} GnPakHeader;

/* The checksum that belongs in the header of a file that is long enough to have one. */
uint32_t gn_pak_checksum(GnBytes file);

/* Checks a file's header and checksum, and gives the bytes of an arena that gn_pak_open takes.
 * Errors start with `name`. */
bool gn_pak_measure(const char *name, GnBytes file, size_t *size, GnError *err);

/* Unpacks and checks a pak. The records live until `arena` rewinds, and do not need `file`. A
 * failure gives NULL and leaves nothing behind. */
const GnGameRecord *gn_pak_open(GnArena *arena, const char *name, GnBytes file, GnError *err);

GN_END_C

#endif
