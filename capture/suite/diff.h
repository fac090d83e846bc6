/* Comparing what is already on the disk: two pictures, two sequences of frames, or two trees of
 * goldens. */
#ifndef GN_CAPTURE_SUITE_DIFF_H
#define GN_CAPTURE_SUITE_DIFF_H

#include "capture/suite/output.h"

typedef struct GnDiff {
    const char *paths[2]; /* The expected, and the actual. */
    const char *out;
    GnTolerance tolerance;
    const GnReporter *reporter;
    /* Takes the result of each sequence, in order. */
    void *user;
    void (*result)(void *user, const GnResult *result);
} GnDiff;

/* Whether both paths are single pictures. */
bool gn_diff_is_of_pictures(const GnDiff *diff);

/* Compares two pictures, and adds what it finds to `text`. If they differ it writes expected.png,
 * actual.png and diff.png into the output folder. BAD_INPUT sets the error. */
GnStatus gn_diff_pictures(const GnDiff *diff, GnBuffer *text, GnError *err);

/* Compares two sequences or trees, and replaces the report's part for diffs. If they are the same,
 * it starts no report where there is none. False if it could not start, or not write the report. */
bool gn_diff_sequences(const GnDiff *diff, GnStatus *status, GnError *err);

#endif
