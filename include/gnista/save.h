/* Saved games: a few bytes that outlast the program. A save is a file with a version and a
 * checksum, so a game never takes a damaged one for its state.
 *
 *     GnSave save;
 *     if (gn_save_read(&arena, "swarm.sav", &save) == GN_SAVE_FOUND && save.version == 1 &&
 *         save.data.size == sizeof best)
 *         best = gn_load32(save.data.data);
 *     gn_save_write(&arena, "swarm.sav", (GnSave){1, {(const uint8_t *)&best, sizeof best}});
 *
 * On moonshot the file reaches the disk when the user types `sync`. */
#ifndef GNISTA_SAVE_H
#define GNISTA_SAVE_H

#include "arena.h"
#include "bytes.h"

GN_BEGIN_C

/* What a file has before its data: "GNSV", the CRC-32 of all that follows, the version and the
 * data's size. The three numbers have 32 bits each. */
#define GN_SAVE_HEADER_BYTES 16

typedef struct GnSave {
    uint32_t version; /* The game's own: raise it when the data's layout changes. */
    GnBytes data;
} GnSave;

typedef enum GnSaveStatus {
    GN_SAVE_FOUND,
    GN_SAVE_MISSING,
    GN_SAVE_DAMAGED, /* It is cut short, or changed, or no save at all. */
    GN_SAVE_NO_ROOM  /* The file is larger than what is left of the arena. */
} GnSaveStatus;

/* Reads a save into the arena, where its data is aligned for any type. With any status but
 * GN_SAVE_FOUND, `out` is all zeros and the arena is as it was. */
GnSaveStatus gn_save_read(GnArena *arena, const char *path, GnSave *out);

/* Creates or replaces a save in one step. It borrows room for the file from `scratch`, and gives it
 * back. False, with the old save intact, if there is no such room, the disk is full, or the release
 * cannot write (before 0.4). */
bool gn_save_write(GnArena *scratch, const char *path, GnSave save);

/* Removes a save. False if there is none, or the release cannot remove files (before 0.6). */
bool gn_save_remove(const char *path);

GN_END_C

#endif
