/* The file that --record writes. Its paths lead from its own folder, as any scenario's do. */
#ifndef GN_TOOLS_PLAY_RECORDING_H
#define GN_TOOLS_PLAY_RECORDING_H

#include "tools/replay/game.h"

/* Makes `out` a scenario at `path` with the game's settings and no events. It fails if the file
 * could not be written, so that nobody plays for nothing. Free it either way. */
bool gn_recording_prepare(const char *path, const GnGameOptions *options, const GnGame *game,
                          GnScenario *out, GnError *err);

/* Writes it. If that fails, its text goes to standard output so that it is not lost. */
bool gn_recording_save(const GnScenario *recording, GnError *err);

#endif
