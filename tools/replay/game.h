/* From a scenario and the command line to something that can run: which file, on which host. */
#ifndef GN_TOOLS_REPLAY_GAME_H
#define GN_TOOLS_REPLAY_GAME_H

#include "capture/run/run.h"
#include "tools/cli/command.h"

#define GN_DEFAULT_GAMES "build/games"

/* Entries for the option table of a command that replays. */
#define GN_OPTION_GAME                                                         \
    {                                                                          \
        "--game", "PATH", "run this game, not the one that the scenario names" \
    }
#define GN_OPTION_GAMES                                                         \
    {                                                                           \
        "--games", "DIR", "where a game's bare name is looked up (build/games)" \
    }
#define GN_OPTION_ON                          \
    {                                         \
        "--on", "HOST", "native, elf or qemu" \
    }
#define GN_OPTION_TIMEOUT                                                                   \
    {                                                                                       \
        "--timeout", "SECONDS", "how long a program may go without a call (10; 0 for ever)" \
    }
#define GN_OPTIONS_REPLAY GN_OPTION_GAME, GN_OPTION_GAMES, GN_OPTION_ON, GN_OPTION_TIMEOUT

typedef enum GnOn { GN_ON_ANY, GN_ON_NATIVE, GN_ON_ELF, GN_ON_QEMU } GnOn;

typedef struct GnGameOptions {
    const char *game, *games; /* NULL where the option was not given. */
    GnOn on;
    bool has_timeout; /* Otherwise the scenario's holds, or the default. */
    double timeout_seconds;
} GnGameOptions;

/* A scenario's program, ready for gn_run. */
typedef struct GnGame {
    GnRunSpec spec;
    char *path;   /* The file or folder that was found; NULL for `command` and `sdl`. */
    char *player; /* What runs in its stead, if anything: the player, or the .elf beside a .so. */
    const char *full_player_need; /* What rules out the small moonshot player, if anything does. */
    char *files;
    GnBuffer pak;
    GnStrings warnings; /* From packing a folder. */
} GnGame;

/* Reads the options above; a bad value is a usage error. */
GnGameOptions gn_game_options(const GnArgs *args);

/* Adds those of them that were given, as a shell reads them, each after a space. */
void gn_game_options_format(const GnGameOptions *options, GnBuffer *out);

/* Finds the scenario's program. The scenario must outlive `out`, which needs freeing either way. */
bool gn_game_open(const GnGameOptions *options, const GnScenario *scenario, GnGame *out,
                  GnError *err);

/* Frees what a game holds. */
void gn_game_close(GnGame *game);

#endif
