/* An older build of the games, to replay for the pictures that the goldens hold only hashes of. */
#ifndef GN_TOOLS_REPLAY_BASELINE_H
#define GN_TOOLS_REPLAY_BASELINE_H

#include "tools/replay/game.h"

#define GN_OPTIONS_BASELINE                                                               \
    {"--baseline", "PATH", "an older build, or a folder of them, for expected pictures"}, \
        {"--baseline-rev", "REV", "build that git commit, and use it as the baseline"},   \
    {                                                                                     \
        "--baseline-build", "COMMAND", "how to build it (make)"                           \
    }

/* All zeros is none. */
typedef struct GnBaseline {
    const char *path;
    char *repository, *scratch, *worktree; /* With --baseline-rev. */
} GnBaseline;

/* One scenario's older program. */
typedef struct GnBaselineGame {
    GnScenario scenario; /* With --baseline-rev: today's, with its path in the worktree. */
    GnGame game;
} GnBaselineGame;

/* Reads the options above, and builds the commit if one is named. It needs closing either way. */
bool gn_baseline_open(const GnArgs *args, GnBaseline *out, GnError *err);

/* Finds a scenario's program in the baseline. False with no error set if it has none to give. `out`
 * needs closing either way. */
bool gn_baseline_game_open(const GnBaseline *baseline, const GnGameOptions *options,
                           const GnScenario *scenario, GnBaselineGame *out, GnError *err);

/* Frees what it holds. */
void gn_baseline_game_close(GnBaselineGame *game);

/* Removes the temporary worktree, if there is one. */
void gn_baseline_close(GnBaseline *baseline);

#endif
