/* Names a scenario's game, files and program from another folder, for a new scenario there. */
#ifndef GN_CAPTURE_SCENARIO_MOVE_H
#define GN_CAPTURE_SCENARIO_MOVE_H

#include "capture/scenario/scenario.h"

/* Sets `*out`, for free(), to `path` as seen from `folder`, or to NULL if `path` is NULL. It is
 * never a bare name. Fails if a folder on either side is missing. */
bool gn_move_path(const char *folder, const char *path, char **out, GnError *err);

/* Adds the words that start the scenario's SDL2 program, found at `program`, from `folder`. It
 * still runs in the scenario's own folder. Adds none if there is no such program. */
bool gn_move_sdl(const char *folder, const GnScenario *scenario, const char *program,
                 GnStrings *out, GnError *err);

#endif
