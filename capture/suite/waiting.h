/* Failures that wait in output folders, and whether `accept` may take one. Evidence is used once,
 * and only for what it was made from. */
#ifndef GN_CAPTURE_SUITE_WAITING_H
#define GN_CAPTURE_SUITE_WAITING_H

#include "capture/suite/acceptance.h"
#include "capture/suite/members.h"
#include "capture/suite/record.h"

typedef struct GnWaiting {
    char *unit, *name;                 /* They differ for a still. */
    char *evidence;                    /* Its folder, or NULL if nothing was kept. */
    char *scenario, *golden, *variant; /* As in GnResult. */
    GnBasis basis;
    bool is_shared;   /* Another program captures under the same name. */
    bool is_released; /* Release 0.1 left it, with no basis: `actual` is 1 if it has frames. */
} GnWaiting;

/* All zeros is empty. */
typedef struct GnWaitingList {
    GN_LIST(GnWaiting) failures; /* In order of unit, and then of name. */
    GnStrings units;             /* All that the reports list, failing or not, in strcmp's order. */
} GnWaitingList;

/* Some of a list's failures. */
typedef struct GnWaitingRange {
    const GnWaiting *items;
    size_t count;
} GnWaitingRange;

/* Adds the failures of the suite's scenarios, and of any others, in an output folder. */
void gn_waiting_add_scenarios(GnWaitingList *list, const char *out, const GnSuite *suite);

/* Adds the captures in an output folder that could become goldens. */
bool gn_waiting_add_captures(GnWaitingList *list, const char *out, GnError *err);

/* Whether some report lists that unit. */
bool gn_waiting_lists(const GnWaitingList *list, const char *unit);

/* The failures of one unit. */
GnWaitingRange gn_waiting_of_unit(const GnWaitingList *list, const char *unit);

/* Takes the failures of the first test off a range: one from each folder that has it. */
GnWaitingRange gn_waiting_take_test(GnWaitingRange *range);

/* Of one test's failures, the one whose evidence may become its golden, given the fingerprints that
 * its scenario and its golden have `now`. If that is NULL, the golden already is that evidence, or
 * else the attempt has been refused. Call gn_waiting_use_up after accepting it. */
const GnWaiting *gn_waiting_choose(GnWaitingRange test, const GnSuiteOptions *options, GnBasis now,
                                   GnAttempt *attempt);

/* Marks the evidence of `taken` as used, with each copy of it among the test's failures. */
void gn_waiting_use_up(GnWaitingRange test, const GnWaiting *taken);

/* Chooses among a test's failures, and makes that its golden of frames. */
void gn_waiting_accept(GnWaitingRange test, const GnSuiteOptions *options, const GnAccept *accept,
                       uint64_t scenario_print, GnAttempt *attempt);

/* Frees a list, and leaves it empty. */
void gn_waiting_free(GnWaitingList *list);

#endif
