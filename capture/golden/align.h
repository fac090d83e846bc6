/* Lines two sequences of frames up, as a text diff does lines, so that one extra, dropped or late
 * frame is one finding. */
#ifndef GN_CAPTURE_GOLDEN_ALIGN_H
#define GN_CAPTURE_GOLDEN_ALIGN_H

#include "capture/golden/manifest.h"

/* With more changed, extra and dropped frames than this, frames are compared by position. */
#define GN_ALIGN_EDIT_LIMIT 2048

typedef enum GnFindingKind {
    GN_FINDING_CHANGED, /* Other pictures stand in the place of the expected ones. */
    GN_FINDING_EXTRA,
    GN_FINDING_DROPPED,
    GN_FINDING_TIMING, /* The same pictures, at other ticks. */
    GN_FINDING_LABEL   /* The same picture and tick, under another mark or number. */
} GnFindingKind;

/* A stretch of each manifest, by index; one of the two may be empty. */
typedef struct GnFinding {
    GnFindingKind kind;
    size_t expected, expected_count;
    size_t actual, actual_count;
    int64_t delay_ticks; /* For timing: how late its first frame is; negative if early. */
} GnFinding;

typedef GN_LIST(GnFinding) GnFindings;

/* The findings, in order. There are none exactly when the manifests are equal. */
GnFindings gn_align(const GnManifest *expected, const GnManifest *actual);

/* Adds a finding as a phrase, with no line end: "frames 12-19 differ". */
void gn_finding_format(const GnFinding *finding, const GnManifest *expected,
                       const GnManifest *actual, GnBuffer *out);

#endif
