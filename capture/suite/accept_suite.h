/* Accepting many tests: by replaying them, or from what waits in output folders. */
#ifndef GN_CAPTURE_SUITE_ACCEPT_SUITE_H
#define GN_CAPTURE_SUITE_ACCEPT_SUITE_H

#include "capture/suite/acceptance.h"
#include "capture/suite/members.h"

typedef enum GnPruning { GN_PRUNE_NONE, GN_PRUNE_TOO, GN_PRUNE_ONLY } GnPruning;

typedef struct GnSuiteAccept {
    GnSuiteOptions options;  /* Its operands may be names: see selection.h. */
    const char *const *from; /* Output folders. With any, nothing is replayed. */
    size_t from_count;
    GnPruning pruning;
    bool exact;

    /* What happens, as it happens, and in order. */
    void *user;
    void (*notice)(void *user, const char *text);
    void (*accepted)(void *user, const GnAcceptance *acceptance);
    void (*progress)(size_t done, size_t total);
} GnSuiteAccept;

typedef struct GnAcceptSummary {
    size_t counts[GN_DEED_COUNT];
    GnStatus status;
} GnAcceptSummary;

/* Accepts what the operands name; with none, every scenario and every capture that waits. False if
 * it could not start or finish. An interrupt ends the process, with each golden whole. */
bool gn_suite_accept(const GnSuiteAccept *accept, GnAcceptSummary *summary, GnError *err);

#endif
