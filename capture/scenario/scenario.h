/* A scenario: which program to run, on what machine, and what happens to it (docs/scenarios.md). */
#ifndef GN_CAPTURE_SCENARIO_SCENARIO_H
#define GN_CAPTURE_SCENARIO_SCENARIO_H

#include "capture/machine/action_text.h"
#include "capture/saves/saves.h"
#include "capture/scenario/expectation.h"
#include "capture/scenario/terms.h"
#include "support/heap.h"
#include "support/words.h"

#define GN_DEFAULT_REFRESH_RATE 60
#define GN_REFRESH_RATE_LIMIT 1000
#define GN_SCENARIO_FILE_LIMIT ((size_t)64 << 20)
#define GN_INCLUDE_DEPTH_LIMIT 16
#define GN_INCLUDE_LIMIT 256
#define GN_VARIABLE_LIMIT 1024
#define GN_HELD_FILE_LIMIT 2048
#define GN_TERM_LIMIT 10000
#define GN_TIMEOUT_LIMIT 1000000

/* X(constant, the name in `rule NAME on|off`) */
#define GN_RULES(X)                       \
    X(CRASH, "crash")                     \
    X(OVERRUN, "overrun")                 \
    X(TEAR, "tear")                       \
    X(STALE_WINDOW, "stale-window")       \
    X(HEAP_GROWTH, "heap-growth")         \
    X(NON_DETERMINISM, "non-determinism") \
    X(LURCH, "lurch")                     \
    X(DRY_QUEUE, "dry-queue")             \
    X(ASSERTION, "assertion")

#define GN_RULE_ENUM(constant, name) GN_RULE_##constant,
typedef enum GnRule { GN_RULE_NONE, GN_RULES(GN_RULE_ENUM) GN_RULE_COUNT } GnRule;
#undef GN_RULE_ENUM

typedef enum GnRuleChoice { GN_RULE_DEFAULT, GN_RULE_ON, GN_RULE_OFF } GnRuleChoice;

/* What one run is asked to do. A scenario has a plan, and whoever wants to run it differently (for
 * fewer frames, with more events, under other rules) makes another and leaves the scenario alone.
 */
typedef struct GnPlan {
    GnSettings settings;
    int64_t refresh_rate;  /* Of the display, in Hz; 0 for GN_DEFAULT_REFRESH_RATE. */
    bool threads_are_free; /* The program's threads are left to the system... */
    int64_t thread_order;  /* ...or take turns in the order of this seed; 0 is the plain one. */
    GnRuleChoice rules[GN_RULE_COUNT];
    GN_LIST(GnEvent) events; /* In firing order: see gn_plan_sort. */
    GnDemands demands;
} GnPlan;

/* What a kind of program can do. Each host has the traits of the programs that it runs. Ask these,
 * and never which kind a scenario names. */
typedef struct GnTraits {
    const char *setting; /* The word that names such a program in a scenario. */
    bool has_clock;      /* It runs on the simulated machine, which gives it time and input. */
    bool has_heap;       /* It takes its memory from that machine. */
    bool takes_text;     /* It can tell `text` events from keys. */
    bool keys_type;      /* Its keys give text too, so a recording needs no `text`. */
    bool owns_window;    /* It chooses its window's size, and moonshot reserves none of its keys. */
    bool is_process;     /* It is a Linux program, with an environment. */
    bool has_threads;    /* Its threads take turns. */
    bool has_display;    /* It draws on a display, which has a refresh rate. */
} GnTraits;

extern const GnTraits gn_traits_game, gn_traits_command, gn_traits_sdl, gn_traits_app;

/* The settings that lead from a scenario's folder to other files. Absent ones are all zeros. */
typedef struct GnScenarioPaths {
    char *game;
    GnStrings program; /* An unchanged Linux program, and its arguments. */
    char *files, *font;
} GnScenarioPaths;

/* It is constant once it is read. Strings are on the heap, as written in the file, and NULL where a
 * setting is absent. */
typedef struct GnScenario {
    char *path;
    const GnTraits *traits;
    GnScenarioPaths paths;
    char *command; /* A line for the shell. */
    GnPlace program_place, files_place, font_place;
    GnSaves held_files; /* From its `file` lines. They stand in front of `files`. */
    GnPlan plan;
    GN_LIST(GnExpectation) expectations; /* The plan borrows them. */
    bool sizes_itself;  /* The program owns its window, and there is no `window` setting. */
    bool keep_all;      /* The golden keeps every distinct frame as a PNG. */
    bool keeps_saves;   /* The golden keeps the files that the program wrote. */
    bool has_no_golden; /* Only its rules and its demands judge the run. */
    bool stills;        /* Each picture that the command writes is a test of its own. */
    bool has_timeout;
    double timeout_seconds;
    GnStrings environment; /* "NAME=VALUE" */
    GnStrings includes;    /* The other files that were read, from the working folder. */
    GN_LIST(GnTerm) terms; /* The weakest first. */
    GnTolerance tolerance; /* What they come to for the whole scenario, with no defaults. */
    int32_t refused_line;  /* All that a failed reading leaves: its own line to blame, or 0. */
} GnScenario;

/* The terms of one of the scenario's stills, by its path; or with NULL, of the whole scenario.
 * `defaults` may be NULL. Its channel tolerance and its allowance hold unless the scenario has a
 * line for them. */
GnTerms gn_scenario_terms(const GnScenario *scenario, const char *still,
                          const GnTolerance *defaults);

/* Reads a scenario from a file's bytes. On failure `out` is all zeros, and the error has the form
 * `path:line:column: message`. */
bool gn_scenario_parse(const char *path, GnBytes file, GnScenario *out, GnError *err);

/* Reads a scenario from a file. */
bool gn_scenario_read(const char *path, GnScenario *out, GnError *err);

/* Frees what a scenario holds, and leaves it all zeros. */
void gn_scenario_free(GnScenario *scenario);

/* Frees the paths, and leaves them all zeros. */
void gn_scenario_paths_free(GnScenarioPaths *paths);

/* A plan with a list of events of its own, for gn_plan_free. It is there to be changed, so it has
 * none of the demands. */
GnPlan gn_plan_copy(const GnPlan *plan);

/* Frees a plan's events, and leaves it all zeros. */
void gn_plan_free(GnPlan *plan);

/* Puts the events in order of their frame or tick, then of their line. */
void gn_plan_sort(GnPlan *plan);

/* Adds text that reads back as the scenario, with that plan and those paths in place of its own. */
void gn_scenario_format(const GnScenario *scenario, const GnPlan *plan,
                        const GnScenarioPaths *paths, GnBuffer *out);

/* Adds an event's line, with no line end: "at frame 3 key left down". */
void gn_event_format(const GnEvent *event, GnBuffer *out);

/* Adds an action alone: "key left down". */
void gn_action_format(const GnAction *action, GnBuffer *out);

/* A rule's name. */
const char *gn_rule_name(GnRule rule);

/* Why `name` cannot be a mark's, as a phrase; NULL if it can. */
const char *gn_mark_fault(const char *name);

#endif
