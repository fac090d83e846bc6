/* One named picture against another. Its verdict is that of a run of one frame. */
#ifndef GN_CAPTURE_CHECK_STILL_H
#define GN_CAPTURE_CHECK_STILL_H

#include "capture/check/verdict.h"

/* What a failing still leaves in its folder. The first two are the files as they were. */
#define GN_STILL_EXPECTED_FILE "expected.png"
#define GN_STILL_ACTUAL_FILE "actual.png"
#define GN_STILL_DIFF_FILE "diff.png"

/* In a GnBasis, the golden that a still makes by no longer being written. */
#define GN_STILL_GONE_PRINT 1

typedef struct GnStillFile {
    char *path;       /* On the heap; NULL if there is no such file. */
    const char *name; /* What an error calls it, if not its path. */
    GnBuffer bytes;
    GnImage image; /* Empty unless it had to be decoded. */
    bool is_bad;   /* It cannot be read as a PNG. */
} GnStillFile;

/* Start as {.expected.path, .actual.path}, of which one may be NULL. */
typedef struct GnStillPair {
    GnStillFile expected, actual;
    GnBuffer caveats; /* Warnings, as lines, about what was not compared. */
} GnStillPair;

/* Reads and compares the two, and fills in a verdict that has its tolerance and its `still`. Files
 * with the same bytes are not decoded, and the verdict then has no picture. */
void gn_still_judge(GnStillPair *pair, GnVerdict *verdict);

/* Whether the picture of a second run, at `path` or else missing, agrees with the pair's actual one
 * within the verdict's tolerance. If not, the verdict says so, and both are kept in `folder`. */
bool gn_still_repeats(const GnStillPair *pair, const char *path, const char *folder,
                      GnVerdict *verdict);

/* Keeps a failure's pictures in a folder. Returns whether all of them are there. */
bool gn_still_keep(GnStillPair *pair, const char *folder, GnVerdict *verdict);

/* A fingerprint of the file that was read, for a GnBasis. */
uint64_t gn_still_print(const GnStillFile *file);

/* Frees what a pair holds. */
void gn_still_pair_free(GnStillPair *pair);

#endif
