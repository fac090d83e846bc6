/* One scenario against its golden. */
#ifndef GN_CAPTURE_CHECK_CHECK_H
#define GN_CAPTURE_CHECK_CHECK_H

#include "capture/check/verdict.h"

typedef struct GnCheck {
    const GnRunSpec *spec;
    const GnRunSpec *baseline; /* An older build, for pictures that the golden lacks; or NULL. */
    const char *golden;        /* The golden's folder. */
    const char *out;           /* Where a failure's evidence goes. */
} GnCheck;

/* Replays the scenario, and fills in a verdict that has its name and tolerance. A pass is one run;
 * a failure takes a few more, to explain itself. */
void gn_check(const GnCheck *check, GnVerdict *verdict);

/* The first of those runs and its judgement, with no explanation and no files. */
void gn_check_once(const GnRunSpec *spec, const char *golden, GnVerdict *verdict);

/* A hash of what a scenario says, with what it includes. Comments and spacing do not count. */
uint64_t gn_scenario_fingerprint(const GnScenario *scenario);

#endif
