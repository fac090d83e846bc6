/* Writing a scenario into another folder, from which its paths must lead to the same files. */
#ifndef GN_CAPTURE_SCENARIO_MOVE_H
#define GN_CAPTURE_SCENARIO_MOVE_H

#include "capture/scenario/scenario.h"

/* Where a scenario's paths led, from the working folder. Each exists, or is NULL. */
typedef struct GnFoundPaths {
    const char *game, *program, *files;
} GnFoundPaths;

/* The paths that lead there from `folder`, which exists. Free them either way. */
bool gn_scenario_move(const GnScenario *scenario, GnFoundPaths found, const char *folder,
                      GnScenarioPaths *out, GnError *err);

#endif
