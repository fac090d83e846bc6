/* Accepting a scenario's stills, each by itself. */
#ifndef GN_CAPTURE_SUITE_ACCEPT_STILLS_H
#define GN_CAPTURE_SUITE_ACCEPT_STILLS_H

#include "capture/suite/waiting.h"

typedef struct GnStillsAccept {
    const GnSuiteOptions *options;
    const GnSuiteMember *member;
    bool exact;
    GnAttempt *whole; /* Gets what concerns the scenario itself: a failed run, and warnings. */
    GnBuffer *out;    /* Gets an acceptance for each still that was asked for. */
} GnStillsAccept;

/* Runs the command, and accepts the stills that fail. */
void gn_accept_stills(const GnStillsAccept *accept, const GnRunSpec *spec);

/* Accepts those that failed in a check. */
void gn_accept_waiting_stills(const GnStillsAccept *accept, const GnScenario *scenario,
                              GnWaitingRange waiting);

#endif
