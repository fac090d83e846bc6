/* The game as its files stood at one time, and how to notice that they have changed. */
#ifndef GN_TOOLS_PLAY_VERSION_H
#define GN_TOOLS_PLAY_VERSION_H

#include "capture/suite/game.h"
#include "tools/play/tape.h"

typedef struct GnVersion {
    GnGame game;
    char *title;         /* What the game calls its window, or NULL. */
    char *folder, *copy; /* A private copy of the program, or NULL. */
} GnVersion;

/* gn_game_open, which prints its warnings. With `private_copy` a build may overwrite the program
 * while it runs. Close it either way. */
bool gn_version_open(const GnGameOptions *options, const GnScenario *scenario, bool private_copy,
                     GnVersion *out, GnError *err);

/* Whether the version can replay the tape. The error ends with the last lines that it printed. */
bool gn_version_try(const GnVersion *version, const GnTape *tape, GnError *err);

/* Frees what a version holds, and removes its copy. */
void gn_version_close(GnVersion *version);

/* All zeros watches nothing. */
typedef struct GnWatcher {
    GnStrings paths;
    uint64_t loaded, seen; /* Fingerprints: at the last change that was reported, and last time. */
    double next_look;
} GnWatcher;

/* Watches the game's file or folder, and its `files`. Free `paths` afterwards. */
GnWatcher gn_watcher_make(const GnGame *game);

/* Whether they have changed, and have then stood still for a moment. It is cheap to ask often. */
bool gn_watcher_poll(GnWatcher *watcher);

#endif
