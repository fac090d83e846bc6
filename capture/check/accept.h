/* Making one golden: the only code that writes one. */
#ifndef GN_CAPTURE_CHECK_ACCEPT_H
#define GN_CAPTURE_CHECK_ACCEPT_H

#include "capture/check/verdict.h"

/* Where a test's golden lies. A variant holds only what differs from the usual golden. */
typedef struct GnGoldenPlace {
    char *usual;   /* "golden_frames/a/b" */
    char *variant; /* "golden_frames.arm/a/b", or NULL. */
} GnGoldenPlace;

/* The place of a test below a root, for gn_golden_place_free. `variant` may be NULL. */
GnGoldenPlace gn_golden_place(const char *root, const char *variant, const char *name);

/* The root of a variant, for free(). */
char *gn_variant_root(const char *root, const char *variant);

/* Why `name` cannot be a variant's, as a phrase; NULL if it can. */
const char *gn_variant_fault(const char *name);

/* The folder that a check reads: the variant if it has this golden, and else the usual one. */
const char *gn_golden_place_source(const GnGoldenPlace *place);

/* The folder that `accept` writes. */
const char *gn_golden_place_target(const GnGoldenPlace *place);

/* Frees the paths. */
void gn_golden_place_free(GnGoldenPlace *place);

typedef struct GnAccept {
    const GnGoldenPlace *place;
    const char *noted_scenario; /* A path for the golden to note, or NULL. */
    GnTolerance tolerance;
    bool exact; /* Also write a golden that passes only within the tolerance. */
    bool keep_all, is_captured;
} GnAccept;

/* Replays the scenario and makes that its golden, adding the files that changed to `changed`. A run
 * that fails, has no frames, or is not the same twice is refused, with the reason in `text`. If two
 * runs differ, their pictures are kept in the folder `out`. */
GnStatus gn_accept(const GnAccept *accept, const GnRunSpec *spec, const char *out,
                   GnStrings *changed, GnBuffer *text);

/* Like gn_accept, from the frames that a failed check kept in `evidence`. They must have the
 * fingerprint `print`, unless that is 0. */
GnStatus gn_accept_evidence(const GnAccept *accept, const char *evidence, uint64_t print,
                            GnStrings *changed, GnBuffer *text);

/* The fingerprint of the golden that a check would read; 0 if it is missing. */
uint64_t gn_golden_place_fingerprint(const GnGoldenPlace *place);

#endif
