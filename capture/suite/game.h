/* From a scenario and some options to something that can run: which file, on which host. */
#ifndef GN_CAPTURE_SUITE_GAME_H
#define GN_CAPTURE_SUITE_GAME_H

#include "capture/run/run.h"

#define GN_DEFAULT_GAMES "build/games"

typedef enum GnOn { GN_ON_ANY, GN_ON_NATIVE, GN_ON_ELF, GN_ON_QEMU, GN_ON_WASM, GN_ON_COUNT } GnOn;

/* How a scripted game is made ready, which only the tools know. */
typedef struct GnScriptedGames {
    /* As gn_pack_folder. */
    bool (*pack)(const char *folder, GnBuffer *pak, GnStrings *warnings, GnError *err);
    /* What a pak uses that the small moonshot player lacks, or NULL. */
    const char *(*full_player_need)(GnBytes pak, bool wants_sound);
    const char *small_player, *full_player; /* The names of their files. */
} GnScriptedGames;

typedef struct GnGameOptions {
    const char *game, *games; /* NULL where the option was not given. */
    GnOn on;
    bool has_timeout; /* Otherwise the scenario's holds, or the default. */
    double timeout_seconds;
    const GnScriptedGames *scripted;
} GnGameOptions;

/* A scenario's program, ready for gn_run. */
typedef struct GnGame {
    GnRunSpec spec;
    char *path; /* The file or folder that was found; NULL for `command` and `sdl`. */
    /* What runs in its stead, if anything: the player, the .elf beside a .so, or the program that a
     * host has found. */
    char *substitute;
    const char *full_player_need; /* What rules out the small moonshot player, if anything does. */
    char *files, *scripts;
    GnBuffer pak;
    GnStrings warnings;   /* From packing a folder. */
    int32_t refused_line; /* If it could not be opened: the scenario's line to blame, or 0. */
} GnGame;

/* What `--on` calls a host; NULL for GN_ON_ANY. */
const char *gn_on_name(GnOn on);

/* Adds the options that were given, as a shell reads them, each after a space. */
void gn_game_options_format(const GnGameOptions *options, GnBuffer *out);

/* Finds the scenario's program. The scenario must outlive `out`, which needs freeing either way. */
bool gn_game_open(const GnGameOptions *options, const GnScenario *scenario, GnGame *out,
                  GnError *err);

/* Notes as inputs (support/inputs.h) the files that a run of it will read, as far as they are
 * known: the program, and whatever the scenario's settings and command line name. */
void gn_game_note_inputs(const GnGame *game);

/* Frees what a game holds. */
void gn_game_close(GnGame *game);

#endif
