/* The options that several commands share: their rows for an option table, and the plain structs
 * that they are read into. A bad value is a usage error. */
#ifndef GN_TOOLS_CLI_OPTIONS_H
#define GN_TOOLS_CLI_OPTIONS_H

#include "capture/image/tolerance.h"
#include "capture/suite/baseline.h"
#include "capture/suite/members.h"
#include "tools/cli/command.h"

/* Entries for the option table of a command that replays. */
#define GN_OPTION_GAME                                                         \
    {                                                                          \
        "--game", "PATH", "run this game, not the one that the scenario names" \
    }
#define GN_OPTION_GAMES                                                         \
    {                                                                           \
        "--games", "DIR", "where a game's bare name is looked up (build/games)" \
    }
#define GN_OPTION_ON                                \
    {                                               \
        "--on", "HOST", "native, elf, qemu or wasm" \
    }
#define GN_OPTION_TIMEOUT                                                                   \
    {                                                                                       \
        "--timeout", "SECONDS", "how long a program may go without a call (10; 0 for ever)" \
    }
#define GN_OPTIONS_REPLAY GN_OPTION_GAME, GN_OPTION_GAMES, GN_OPTION_ON, GN_OPTION_TIMEOUT

#define GN_OPTION_GOLDEN                                           \
    {                                                              \
        "--golden", "DIR", "where the goldens are (golden_frames)" \
    }
#define GN_OPTION_JOBS                                                      \
    {                                                                       \
        "-j, --jobs", "N", "how many tests run at once (one for each core)" \
    }
#define GN_OPTION_SHARD                                                         \
    {                                                                           \
        "--shard", "I/N", "take only the I-th of N equal parts, counted from 1" \
    }
#define GN_OPTION_VARIANT                                                      \
    {                                                                          \
        "--variant", "NAME", "a platform's own goldens, in golden_frames.NAME" \
    }
/* `what` is a phrase such as "the output folder". */
#define GN_OPTION_OUT(what)                          \
    {                                                \
        "--out", "DIR", what " (" GN_DEFAULT_OUT ")" \
    }

#define GN_OPTIONS_BASELINE                                                                  \
    {"--baseline", "PATH", "an older build, or a folder of them, for expected pictures"},    \
        {"--baseline-auto", NULL, "build the commit that last changed each failing golden"}, \
        {"--baseline-rev", "REV", "build that git commit, and use it as the baseline"},      \
    {                                                                                        \
        "--baseline-build", "COMMAND", "how to build it (make)"                              \
    }

#define GN_OPTIONS_TOLERANCE                                                        \
    {"--tolerance", "N", "overlook a difference of up to N in each channel"},       \
        {"--allow", "N|P%|edges",                                                   \
         "let that many pixels differ, or anti-aliased edges; may be given again"}, \
    {                                                                               \
        "--ignore", "X,Y,W,H", "overlook a rectangle; may be given again"           \
    }

/* For a GnGameOptions that is not read from a command line. */
extern const GnScriptedGames gn_scripted_games;

/* Reads GN_OPTIONS_REPLAY. */
GnGameOptions gn_game_options(const GnArgs *args);

/* Reads the operands, GN_OPTIONS_REPLAY, GN_OPTIONS_TOLERANCE, and --golden, --variant, --out,
 * --jobs and --shard. */
GnSuiteOptions gn_suite_options(const GnArgs *args);

/* An option such as `--window 640x480`, or `fallback` if it was not given. */
GnSize gn_args_size(const GnArgs *args, const char *name, GnSize fallback);

/* Reads GN_OPTION_JOBS. */
size_t gn_job_count(const GnArgs *args);

/* Reads GN_OPTIONS_BASELINE. */
GnBaselineOptions gn_baseline_options(const GnArgs *args);

/* Reads GN_OPTIONS_TOLERANCE. */
GnTolerance gn_tolerance_options(const GnArgs *args);

#endif
