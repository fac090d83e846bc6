/* The state of a scenario while it is read. Lines may come in any order, so what one line says
 * about another is checked at the end, from the places noted here. */
#ifndef GN_CAPTURE_SCENARIO_READER_INTERNAL_H
#define GN_CAPTURE_SCENARIO_READER_INTERNAL_H

#include "capture/scenario/scenario.h"

typedef enum GnSetting {
    GN_SET_GAME,
    GN_SET_COMMAND,
    GN_SET_SDL,
    GN_SET_WINDOW,
    GN_SET_SCREEN,
    GN_SET_SYSTEM,
    GN_SET_FRAMES,
    GN_SET_TICKS,
    GN_SET_CLOCK,
    GN_SET_LOAD,
    GN_SET_FILES,
    GN_SET_KEEP,
    GN_SET_TOLERANCE,
    /* Those below may repeat. */
    GN_SET_IGNORE,
    GN_SET_RULE,
    GN_SET_AT,
    GN_SETTING_COUNT
} GnSetting;

typedef struct GnEventPlaces {
    GnPlace trigger, action; /* The trigger's number, and the action's first argument. */
} GnEventPlaces;

typedef struct GnScenarioReader {
    GnWords words;
    GnScenario *scenario;
    GnPlace values[GN_SETTING_COUNT]; /* Each setting's first argument; line 0 if it is absent. */
    int32_t rule_lines[GN_RULE_COUNT];
    GN_LIST(GnEventPlaces) places; /* One for each event, while they are in file order. */
} GnScenarioReader;

/* Reads what follows `at`, and adds the event. */
bool gn_scenario_read_event(GnScenarioReader *reader);

/* Fills in the defaults that depend on other settings, and checks the lines against each other. */
bool gn_scenario_reconcile(GnScenarioReader *reader);

#endif
