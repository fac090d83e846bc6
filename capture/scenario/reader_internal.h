/* The state of a scenario while it is read. Lines may come in any order, so what one line says
 * about another is checked at the end, from the places noted here. */
#ifndef GN_CAPTURE_SCENARIO_READER_INTERNAL_H
#define GN_CAPTURE_SCENARIO_READER_INTERNAL_H

#include "capture/scenario/scenario.h"

/* How a setting may be used. */
enum {
    GN_SETTING_ONCE = 1,     /* A second line for it is an error, or overrides an included one. */
    GN_SETTING_MACHINE = 2,  /* It means nothing to a program that is not on the machine. */
    GN_SETTING_MOONSHOT = 8, /* It means nothing to a Linux program. */
    GN_SETTING_PROGRAM = 4   /* It says what to run, as only one line may. */
};

/* X(constant, name, use) */
#define GN_SETTINGS(X)                                        \
    X(GAME, "game", GN_SETTING_PROGRAM)                       \
    X(COMMAND, "command", GN_SETTING_PROGRAM)                 \
    X(SDL, "sdl", GN_SETTING_PROGRAM)                         \
    X(APP, "app", GN_SETTING_PROGRAM)                         \
    X(REFRESH, "refresh", GN_SETTING_ONCE)                    \
    X(THREADS, "threads", GN_SETTING_ONCE)                    \
    X(WINDOW, "window", GN_SETTING_ONCE | GN_SETTING_MACHINE) \
    X(SCREEN, "screen", GN_SETTING_ONCE | GN_SETTING_MACHINE) \
    X(SYSTEM, "system", GN_SETTING_ONCE | GN_SETTING_MACHINE) \
    X(FRAMES, "frames", GN_SETTING_ONCE)                      \
    X(TICKS, "ticks", GN_SETTING_ONCE | GN_SETTING_MACHINE)   \
    X(CLOCK, "clock", GN_SETTING_ONCE | GN_SETTING_MACHINE)   \
    X(LOAD, "load", GN_SETTING_ONCE | GN_SETTING_MACHINE)     \
    X(FILES, "files", GN_SETTING_ONCE | GN_SETTING_MACHINE)   \
    X(FILE, "file", GN_SETTING_MOONSHOT)                      \
    X(SOUND, "sound", GN_SETTING_ONCE | GN_SETTING_MACHINE)   \
    X(ARGS, "args", GN_SETTING_ONCE | GN_SETTING_MOONSHOT)    \
    X(FONT, "font", GN_SETTING_ONCE | GN_SETTING_MOONSHOT)    \
    X(SAVES, "saves", GN_SETTING_ONCE | GN_SETTING_MOONSHOT)  \
    X(EXIT, "exit", GN_SETTING_ONCE)                          \
    X(GOLDEN, "golden", GN_SETTING_ONCE)                      \
    X(KEEP, "keep", GN_SETTING_ONCE)                          \
    X(STILLS, "stills", GN_SETTING_ONCE)                      \
    X(TIMEOUT, "timeout", GN_SETTING_ONCE)                    \
    X(ENV, "env", 0)                                          \
    X(INCLUDE, "include", 0)                                  \
    X(TOLERANCE, "tolerance", 0)                              \
    X(IGNORE, "ignore", 0)                                    \
    X(ALLOW, "allow", 0)                                      \
    X(KNOWN_FAILURE, "known-failure", 0)                      \
    X(SKIP, "skip", 0)                                        \
    X(FOR, "for", 0)                                          \
    X(RULE, "rule", 0)                                        \
    X(AT, "at", 0)

#define GN_SETTING_ENUM(constant, name, use) GN_SET_##constant,
typedef enum GnSetting { GN_SETTINGS(GN_SETTING_ENUM) GN_SETTING_COUNT } GnSetting;
#undef GN_SETTING_ENUM

extern const uint8_t gn_setting_uses[GN_SETTING_COUNT];

typedef struct GnEventPlaces {
    GnPlace trigger, action; /* The trigger's number, and the action's first argument. */
} GnEventPlaces;

typedef struct GnScenarioReader {
    GnWords words; /* Of the file that is being read. */
    GnPlace line_start;
    GnScenario *scenario;
    GnPlace values[GN_SETTING_COUNT]; /* Each setting's first argument; line 0 if it is absent. */
    GnPlace rule_places[GN_RULE_COUNT];
    GN_LIST(GnPlace) variable_places; /* One for each of the scenario's variables. */
    GN_LIST(GnEventPlaces) places;    /* One for each event, while they are in file order. */

    int32_t depth;                                      /* How many includes led to this file. */
    const char *open_files[GN_INCLUDE_DEPTH_LIMIT + 1]; /* As their places name them, by depth. */
    const char *folder;                                 /* This file's, from the scenario's. */
} GnScenarioReader;

/* Reads every line of a file through `reader->words`, which has its path and error set. */
bool gn_scenario_read_lines(GnScenarioReader *reader, GnBytes file);

/* Takes a word that is not empty, in the place of what *text held. */
bool gn_scenario_read_text(GnWords *words, const char *what, char **text);

/* The same for the last word of a line, which needs quotes if it has spaces. */
bool gn_scenario_read_phrase(GnWords *words, const char *what, char **text);

/* Each reads what follows its setting's name. */
bool gn_scenario_read_event(GnScenarioReader *reader);
bool gn_scenario_read_file(GnScenarioReader *reader);
bool gn_scenario_read_include(GnScenarioReader *reader);
bool gn_scenario_read_term(GnScenarioReader *reader, GnTermKind kind);
bool gn_scenario_read_for(GnScenarioReader *reader);

/* Whether this line may set what was set at `earlier`, if it was. If not, either that is an error,
 * or the includer has the last word and the rest of the line is passed over. */
bool gn_scenario_may_replace(GnScenarioReader *reader, const char *what, GnPlace earlier);

/* Turns a path from this file's folder into one from the scenario's. */
void gn_scenario_anchor_path(const GnScenarioReader *reader, char **path);

/* The same for the program that was just read. A command will run in this file's folder. */
void gn_scenario_anchor_program(const GnScenarioReader *reader);

/* Fills in the defaults that depend on other settings, and checks the lines against each other. */
bool gn_scenario_reconcile(GnScenarioReader *reader);

#endif
