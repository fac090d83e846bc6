/* From a command line to a disk image: what `gnista disk` and `gnista qemu` share. */
#ifndef GN_TOOLS_DISK_GAME_DISK_H
#define GN_TOOLS_DISK_GAME_DISK_H

#include "capture/machine/plan.h"
#include "gnista/buffer.h"
#include "tools/cli/command.h"
#include "tools/disk/image.h"

/* An entry for the option table, beside GN_OPTION_GAMES. */
#define GN_OPTION_SYSTEM                                                        \
    {                                                                           \
        "--system", "RELEASE", "whose rules and limits apply: 0.2 or 0.7 (0.7)" \
    }

/* The release that --system names; any other is a usage error. */
GnRelease gn_args_release(const GnArgs *args);

/* Makes an image of the operands: a game, found as `gnista run` would, and then files
 * and folders. A pak or a folder goes on as the player and game.pak. `out` starts empty. */
bool gn_game_disk_make(const GnArgs *args, GnDiskUse use, GnBuffer *out, GnError *err);

#endif
