/* From a game's folder to its pak. The same files always give the same bytes, wherever they lie. */
#ifndef GN_TOOLS_PACK_PACK_H
#define GN_TOOLS_PACK_PACK_H

#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "support/heap.h"

/* Packs the folder, which holds a game.json, into `pak`, which starts empty and stays so on
 * failure. Errors and warnings name the file, the line and the fix. */
bool gn_pack_folder(const char *folder, GnBuffer *pak, GnStrings *warnings, GnError *err);

/* The same, and tells whether --strict fails on any of the warnings. */
bool gn_pack_folder_strictly(const char *folder, GnBuffer *pak, GnStrings *warnings,
                             bool *fails_strict, GnError *err);

/* Adds the stored form of one tune or recording, which gn_sound_open takes, to `out`, which starts
 * empty. */
bool gn_pack_sound_file(const char *path, GnBuffer *out, GnError *err);

/* Fails if writing to `out` would replace one of the folder's own files, other than an earlier
 * output, whose name ends in `suffix`. */
bool gn_pack_check_output(const char *folder, const char *out, const char *suffix, GnError *err);

/* Wraps a block of records as a pak, without checking them. `pak` starts empty. Compression goes
 * from `level` 0 (none) to 12. */
void gn_pack_block(GnBytes block, int level, GnBuffer *pak);

#endif
