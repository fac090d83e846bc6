/* Plays a game in a window, at the pace of real time (docs/play.md). */
#ifndef GN_TOOLS_PLAY_PLAY_H
#define GN_TOOLS_PLAY_PLAY_H

#include "tools/cli/options.h"

typedef struct GnPlayOptions {
    GnGameOptions game;
    const char *record; /* NULL for no recording. */
    const char *saves;  /* The folder for what a game writes; NULL for its usual one. */
    bool fresh;         /* It starts with no saves, and none are kept. */
    bool live;          /* The input comes from the window at once, and not from the scenario. */
    bool watch, paused, manifest, muted;
} GnPlayOptions;

/* Plays until the window is closed or the game ends, and says what happens on standard error. Marks
 * that are set while the scenario is shown are added to it. */
GnStatus gn_play(const GnPlayOptions *options, const GnScenario *scenario);

#endif
