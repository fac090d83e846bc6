/* Checking a scenario whose pictures are tests of their own. */
#ifndef GN_CAPTURE_SUITE_CHECK_STILLS_H
#define GN_CAPTURE_SUITE_CHECK_STILLS_H

#include "capture/suite/members.h"

typedef struct GnStillsCheck {
    const GnSuiteOptions *options;
    const GnSuiteMember *member;
    const GnRunSpec *spec;
    /* In a worker: finishes a still's verdict, and adds its result to `unit`. */
    const void *user;
    void (*emit)(const void *user, GnVerdict *verdict, GnBuffer *unit);
} GnStillsCheck;

/* Adds each still's result to the unit. `whole` gets what concerns the scenario itself, and needs
 * no result if its text stays empty. Its `known-failure` has been applied: that one is about the
 * stills together, and so excuses those that fail, and fails only if all pass. */
void gn_check_stills(const GnStillsCheck *check, GnVerdict *whole, GnBuffer *unit);

#endif
