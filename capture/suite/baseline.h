/* An older build of the games, to replay for the pictures that the goldens hold only hashes of. */
#ifndef GN_CAPTURE_SUITE_BASELINE_H
#define GN_CAPTURE_SUITE_BASELINE_H

#include "capture/suite/game.h"

/* The commits that --baseline-auto builds in one check. */
#define GN_AUTO_BASELINE_LIMIT 8

/* All zeros is none. At most one of `path`, `revision` and `is_auto` is set. */
typedef struct GnBaselineOptions {
    const char *path;
    const char *revision;
    const char *build; /* A line for the shell, or NULL for make. */
    bool is_auto;      /* For each failing golden, the commit that last changed it. */
} GnBaselineOptions;

/* All zeros is none. */
typedef struct GnBaseline {
    const char *path, *build;
    bool is_auto;
    char *repository;
    char *scratch;  /* It has a worktree for each commit that has been built, named by its hash. */
    char *commit;   /* With --baseline-rev. */
    bool is_broken; /* There is none after all, and `why` says why. */
    GnError why;
} GnBaseline;

/* One scenario's older program. */
typedef struct GnBaselineGame {
    GnScenario scenario; /* From a commit: with its path in the worktree. */
    GnGame game;
} GnBaselineGame;

/* Builds the commit, if one is named. One that does not build is no error, since the change under
 * test may be what mends it: it gives no games. The baseline needs closing either way. */
bool gn_baseline_open(const GnBaselineOptions *options, GnBaseline *out, GnError *err);

/* Finds a scenario's program in the baseline. False with no error set if it has none to give. `out`
 * needs closing either way. */
bool gn_baseline_game_open(const GnBaseline *baseline, const GnGameOptions *options,
                           const GnScenario *scenario, const char *golden, GnBaselineGame *out,
                           GnError *err);

/* Frees what it holds. */
void gn_baseline_game_close(GnBaselineGame *game);

/* Removes the temporary worktrees. */
void gn_baseline_close(GnBaseline *baseline);

#endif
