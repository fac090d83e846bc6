/* Comparing what is already on the disk: two pictures, two sequences of frames, two trees of
 * goldens, or two folders of named pictures. */
#ifndef GN_CAPTURE_SUITE_DIFF_H
#define GN_CAPTURE_SUITE_DIFF_H

#include "capture/suite/output.h"

/* The name of a diff's unit in the record, and of the folder for its evidence. */
#define GN_DIFF_UNIT "diff"

typedef struct GnDiff {
    const char *paths[2]; /* The expected, and the actual. */
    const char *out;
    GnTolerance tolerance;
    size_t job_count;
    const GnReporter *reporter;
    /* Takes the result of each sequence or named picture, in order. */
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

/* Pairs two folders' pictures by their paths, judges each as a still, and replaces the report's
 * part for diffs. False if it could not start or finish. An interrupt ends the process. */
bool gn_diff_by_name(const GnDiff *diff, GnTally *tally, GnError *err);

#endif
