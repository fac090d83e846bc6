/* All that is known about one comparison of expected and actual frames: the source of the
 * terminal's text, the files that are kept, and the report. It is made in steps, of which gn_check
 * does all for a scenario; `gnista diff` and the capture library bring their own frames. */
#ifndef GN_CAPTURE_CHECK_VERDICT_H
#define GN_CAPTURE_CHECK_VERDICT_H

#include "capture/check/transcript.h"
#include "capture/golden/align.h"
#include "capture/image/compare.h"

/* This file marks a folder as holding a failure's evidence, to be cleared by the next check. */
#define GN_VERDICT_FILE "verdict.txt"

/* An expected and an actual frame, by index, that stand in one place and differ. */
typedef struct GnPair {
    size_t expected, actual;
    bool compared; /* The picture set had both pictures, so `difference` is set. */
    GnDifference difference;
} GnPair;

/* Start as {.name = ...}, on the stack. */
typedef struct GnVerdict {
    const char *name;     /* "swarm/start" */
    const char *scenario; /* Its path, or NULL. */
    GnStatus status;
    double seconds;
    GnTolerance tolerance;

    GnManifest expected;   /* Empty if the golden is missing. */
    GnTranscript run;      /* The actual frames, with the events that fired and the log. */
    GnPictureSet pictures; /* The pictures of either that are to be had. */
    bool unrepeatable;     /* A second run gave other frames, and no tolerance allows for that. */

    GnFindings findings;
    size_t tolerated_count; /* Frames that differ, but were let pass by the tolerance. */
    GN_LIST(GnPair) pairs;  /* The changed frames that are most worth a look, in order. */

    /* What to tell the user, in whole lines, of which the first sums up a failure. A pass has any
     * only if there is a warning, or the tolerance was needed. */
    GnBuffer text;
} GnVerdict;

/* Raises the status to at least `status`, and adds a line to the text. */
void gn_verdict_fail(GnVerdict *verdict, GnStatus status, const char *message);

/* Aligns the two manifests: sets the findings, the pairs and the status, and describes the
 * findings. Where the run was cut short, the frames that it never reached are no finding. */
void gn_verdict_judge(GnVerdict *verdict);

/* Compares the pairs whose pictures the picture set has, and describes the first. Returns it, or
 * NULL. */
const GnPair *gn_verdict_compare(GnVerdict *verdict);

/* Writes the pictures of the pairs into a folder, and says so in the text. With `as_golden` the
 * actual frames go there too, in a golden's form, for `accept --from`. */
void gn_verdict_keep_frames(GnVerdict *verdict, const char *folder, bool as_golden, bool keep_all);

/* Writes the text and the log into that folder. */
void gn_verdict_keep_text(GnVerdict *verdict, const char *folder);

/* Removes what an earlier verdict kept in a folder, if any did. */
void gn_verdict_clear(const char *folder);

/* Frees what a verdict holds. */
void gn_verdict_free(GnVerdict *verdict);

#endif
