/* Checking many scenarios side by side, into an output folder. */
#ifndef GN_CAPTURE_SUITE_CHECK_SUITE_H
#define GN_CAPTURE_SUITE_CHECK_SUITE_H

#include "capture/suite/baseline.h"
#include "capture/suite/members.h"
#include "capture/suite/output.h"

typedef struct GnSuiteCheck {
    GnSuiteOptions options;
    GnBaselineOptions baseline;
    bool append; /* Keep the results of the scenarios that are not checked now. */
    bool strict; /* An orphan is a failure. */
    const GnReporter *reporter;

    /* What happens, as it happens. Results come in order. */
    void *user;
    void (*notice)(void *user, const char *text);
    void (*result)(void *user, const GnResult *result);
    void (*progress)(size_t done, size_t total);
} GnSuiteCheck;

typedef struct GnCheckSummary {
    GnTally tally;                        /* Of this check. */
    GnTally report[GN_RECORD_PART_COUNT]; /* Of all that the report holds. */
    GnStrings orphans;
    GnBuffer accept_command; /* Empty if no failure can be accepted. */
    GnBuffer prune_command;
} GnCheckSummary;

/* Runs the check and writes the report. False if it could not start or finish, which the report
 * then shows too. An interrupt ends the process, once the report is written. The summary needs
 * freeing either way. */
bool gn_suite_check(const GnSuiteCheck *check, GnCheckSummary *summary, GnError *err);

/* Frees what a summary holds. */
void gn_check_summary_free(GnCheckSummary *summary);

#endif
