/* One scenario against its golden. */
#ifndef GN_CAPTURE_CHECK_CHECK_H
#define GN_CAPTURE_CHECK_CHECK_H

#include "capture/check/past.h"

typedef struct GnCheck {
    const GnRunSpec *spec;
    const char *golden; /* The golden's folder. */
    const char *out;    /* Where a failure's evidence goes. */
    /* Optional, and asked at most once, after the verdict has failed. It may add to its text. */
    GnPast (*find_past)(void *user, GnVerdict *verdict);
    void *user;
} GnCheck;

/* Replays the scenario, and fills in a verdict that has its name and tolerance. A pass is one run;
 * a failure takes a few more, to explain itself. */
void gn_check(const GnCheck *check, GnVerdict *verdict);

/* The first of those runs and its judgement, with no explanation and no files. */
void gn_check_once(const GnRunSpec *spec, const char *golden, GnVerdict *verdict);

/* A hash of what a scenario says, with what it includes. Comments and spacing do not count. */
uint64_t gn_scenario_fingerprint(const GnScenario *scenario);

#endif
