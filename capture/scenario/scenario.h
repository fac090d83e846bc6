/* A scenario: which program to run, on what machine, and what happens to it (docs/scenarios.md). */
#ifndef GN_CAPTURE_SCENARIO_SCENARIO_H
#define GN_CAPTURE_SCENARIO_SCENARIO_H

#include "capture/image/tolerance.h"
#include "capture/machine/plan.h"
#include "support/heap.h"
#include "support/words.h"

#define GN_SCENARIO_FILE_LIMIT ((size_t)64 << 20)

/* X(constant, the name in `rule NAME on|off`) */
#define GN_RULES(X)                       \
    X(CRASH, "crash")                     \
    X(OVERRUN, "overrun")                 \
    X(TEAR, "tear")                       \
    X(STALE_WINDOW, "stale-window")       \
    X(HEAP_GROWTH, "heap-growth")         \
    X(NON_DETERMINISM, "non-determinism") \
    X(LURCH, "lurch")                     \
    X(ASSERTION, "assertion")

#define GN_RULE_ENUM(constant, name) GN_RULE_##constant,
typedef enum GnRule { GN_RULES(GN_RULE_ENUM) GN_RULE_COUNT } GnRule;
#undef GN_RULE_ENUM

typedef enum GnRuleChoice { GN_RULE_DEFAULT, GN_RULE_ON, GN_RULE_OFF } GnRuleChoice;

/* Strings are on the heap, as written in the file, and NULL where a setting is absent. */
typedef struct GnScenario {
    char *path;
    char *game;
    char *command;         /* A line for the shell. */
    GnStrings sdl;         /* A program and its arguments. */
    GnPlace program_place; /* Where whichever of those three is named. */
    char *files;
    GnPlace files_place;
    GnSettings settings;
    bool sizes_itself; /* It has `sdl` and no `window`: the program chooses the size. */
    bool keep_all;     /* The golden keeps every distinct frame as a PNG. */
    GnTolerance tolerance;
    GnRuleChoice rules[GN_RULE_COUNT];
    GN_LIST(GnEvent) events; /* In firing order: see gn_scenario_sort. */
} GnScenario;

/* Reads a scenario from a file's bytes. On failure `out` is all zeros, and the error has the form
 * `path:line:column: message`. */
bool gn_scenario_parse(const char *path, GnBytes file, GnScenario *out, GnError *err);

/* Reads a scenario from a file. */
bool gn_scenario_read(const char *path, GnScenario *out, GnError *err);

/* Frees what a scenario holds, and leaves it all zeros. */
void gn_scenario_free(GnScenario *scenario);

/* Puts the events in order of their frame or tick, then of their line. */
void gn_scenario_sort(GnScenario *scenario);

/* Adds text that reads back as the same scenario; paths are written as they stand. */
void gn_scenario_format(const GnScenario *scenario, GnBuffer *out);

/* Adds an event's line, with no line end: "at frame 3 key left down". */
void gn_event_format(const GnEvent *event, GnBuffer *out);

/* Adds an action alone: "key left down". */
void gn_action_format(const GnAction *action, GnBuffer *out);

/* A rule's name. */
const char *gn_rule_name(GnRule rule);

/* A key's name, or NULL if it has only its code. */
const char *gn_key_name(int32_t code);

/* Why `name` cannot be a mark's, as a phrase; NULL if it can. */
const char *gn_mark_fault(const char *name);

#endif
