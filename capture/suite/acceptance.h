/* What `accept` did about one test. */
#ifndef GN_CAPTURE_SUITE_ACCEPTANCE_H
#define GN_CAPTURE_SUITE_ACCEPTANCE_H

#include "capture/scenario/terms.h"
#include "gnista/buffer.h"
#include "support/heap.h"
#include "support/status.h"

typedef enum GnDeed {
    GN_DEED_UNCHANGED,
    GN_DEED_WROTE,
    GN_DEED_REFUSED, /* The only one whose status is not OK. */
    GN_DEED_LEFT,    /* It was passed over, for the reason in the text. */
    GN_DEED_PRUNED,
    GN_DEED_COUNT
} GnDeed;

/* It owns nothing, and no string is NULL. */
typedef struct GnAcceptance {
    GnDeed deed;
    GnStatus status;
    const char *name, *golden, *text;
} GnAcceptance;

/* One test on its way there. Start as {name, golden}. */
typedef struct GnAttempt {
    const char *name, *golden;
    GnStatus status;
    bool is_left;
    GnStrings changed; /* The files that were written or removed. */
    GnBuffer text;     /* Whole lines. */
} GnAttempt;

/* Refuses an attempt, and adds a line on why. */
void gn_attempt_refuse(GnAttempt *attempt, GnStatus status, const char *format, ...)
    GN_PRINTF(3, 4);

/* Leaves the test alone, and says why, if its terms skip it or expect it to fail. */
void gn_attempt_excuse(GnAttempt *attempt, const GnTerms *terms);

/* Adds the attempt's acceptance to `out`, as bytes that can cross from a worker, and frees it. */
void gn_attempt_finish(GnAttempt *attempt, GnBuffer *out);

/* Takes the first acceptance off such bytes, into which it points. False if there is none left. */
bool gn_acceptance_take(GnBytes *bytes, GnAcceptance *out);

#endif
