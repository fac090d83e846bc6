/* What a scenario demands of a run beyond its frames: `expect` and `exit`. */
#ifndef GN_CAPTURE_SCENARIO_EXPECTATION_H
#define GN_CAPTURE_SCENARIO_EXPECTATION_H

#include "capture/machine/plan.h"
#include "support/words.h"

/* The frame of `at end expect`. */
#define GN_AT_END INT64_MAX

typedef enum GnRelation {
    GN_EQUAL,
    GN_UNEQUAL,
    GN_LESS,
    GN_AT_MOST,
    GN_GREATER,
    GN_AT_LEAST
} GnRelation;

typedef struct GnExpectation {
    int64_t frame; /* It holds what the game last declared by the capture of this frame. */
    char name[GN_NAME_CAPACITY];
    GnRelation relation;
    int64_t number;
    GnPlace place;
} GnExpectation;

/* They hold only for a scenario's own plan. All zeros demands nothing. */
typedef struct GnDemands {
    const GnExpectation *expectations; /* The scenario's, in order of frame. */
    size_t expectation_count;
    GnPlace exit_place; /* If it has a line, the program must exit with the settings' code. */
} GnDemands;

/* Reads `NAME OP NUMBER` into an expectation. */
bool gn_expectation_read(GnWords *words, GnExpectation *out);

/* Whether it holds of that value. */
bool gn_expectation_holds(const GnExpectation *expectation, int64_t value);

/* Adds its line, with no line end: "at end expect score >= 3". */
void gn_expectation_format(const GnExpectation *expectation, GnBuffer *out);

/* Puts expectations in order of their frame, and then of their line. */
void gn_expectations_sort(GnExpectation *items, size_t count);

#endif
