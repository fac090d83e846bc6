/* All that is known about one comparison of expected and actual frames: the source of the
 * terminal's text, the files that are kept, and the report. It is made in steps, of which gn_check
 * does all for a scenario; `gnista diff` and the capture library bring their own frames. */
#ifndef GN_CAPTURE_CHECK_VERDICT_H
#define GN_CAPTURE_CHECK_VERDICT_H

#include "capture/check/transcript.h"
#include "capture/golden/align.h"
#include "capture/golden/evidence.h"
#include "capture/image/compare.h"
#include "capture/sound/excerpt.h"

/* Why a test does not count as it ran. */
typedef enum GnExcuse { GN_EXCUSE_NONE, GN_EXCUSE_KNOWN_FAILURE, GN_EXCUSE_SKIPPED } GnExcuse;

/* What a failure's evidence was made from, as fingerprints. `accept` takes it only while the first
 * two are still the same. */
typedef struct GnBasis {
    uint64_t scenario; /* 0 if there is none. */
    uint64_t golden;   /* 0 if it was missing. */
    uint64_t actual;   /* The golden that the evidence would make; 0 if it cannot make one. */
} GnBasis;

/* An expected and an actual frame, by index, that stand in one place and differ. */
typedef struct GnPair {
    size_t expected, actual;
    bool compared; /* The picture set had both pictures, so `difference` is set. */
    GnDifference difference;
} GnPair;

/* Start as {.name = ...}, on the stack. */
typedef struct GnVerdict {
    const char *name;      /* "swarm/start" */
    const char *scenario;  /* Its path, or NULL. */
    const char *variant;   /* The one that it was checked with, or NULL. */
    const char *golden;    /* The --golden that it was checked with, or NULL. */
    const char *accept_as; /* What selects it alone for `accept`, or NULL if nothing does. */
    const char *options;   /* Those that replay it, as a shell reads them; or NULL. */
    const char *still;     /* A still's path among its fellows, "text/bold.png"; or NULL. */
    GnStatus status;
    GnExcuse excuse; /* With one, the status is OK. */
    int32_t line;    /* The scenario's line that kept it from being run, or 0. */
    double seconds;
    GnTolerance tolerance;

    GnManifest expected;        /* Empty if the golden is missing. */
    GnStrings expected_sources; /* As a transcript's `sources`. */
    GnAttachments expected_attachments;
    GnTranscript run;      /* The actual frames, with the events that fired and the log. */
    GnPictureSet pictures; /* The pictures of either that are to be had. */
    bool unrepeatable;     /* A second run failed, or did not agree with this one. */
    bool has_evidence;     /* Files have been kept. */
    GnBasis basis;

    GnFindings findings;
    size_t tolerated_count; /* Frames that differ, but were let pass by the tolerance. */
    GnNeeds needs;          /* The most that any of those needed. */
    GN_LIST(GnPair) pairs;  /* The changed frames that are most worth a look, in order. */

    char *source_file; /* With source_line, what drew the first difference; or NULL. */
    int32_t source_line;

    GnSoundExcerpt *sound; /* NULL unless the sound has changed. */

    /* What to tell the user, in whole lines, of which the first sums up a failure. A pass has any
     * only if there is a warning, or the tolerance was needed. */
    GnBuffer text;
} GnVerdict;

/* Raises the status to at least `status`, and adds a line to the text. */
void gn_verdict_fail(GnVerdict *verdict, GnStatus status, const char *message);

/* How many frames the run had, and how many the golden has. A long pass lists only an outline. */
size_t gn_verdict_frame_count(const GnVerdict *verdict);
size_t gn_verdict_expected_count(const GnVerdict *verdict);

/* Adds one of its findings as a phrase, with the files that it is about, and no line end. */
void gn_verdict_format_finding(const GnVerdict *verdict, const GnFinding *finding, GnBuffer *out);

/* Aligns the two manifests, and compares the attachments: sets the findings, the pairs and the
 * status, and describes the findings. Where the run was cut short, the frames that it never reached
 * are no finding. */
void gn_verdict_judge(GnVerdict *verdict);

/* Judges another pair of runs, with this verdict's tolerance and pictures. If they do not agree, it
 * adds whole lines on how, and sets *first to the first finding, or to all zeros if their frames
 * agree. `text` and `first` may be NULL. */
bool gn_verdict_agree(const GnVerdict *verdict, const GnManifest *expected,
                      const GnAttachments *attachments, const GnTranscript *run, GnBuffer *text,
                      GnFinding *first);

/* Applies `skip` or `known-failure` to a finished verdict, if the terms have either. A test that is
 * skipped need not have been run. */
void gn_verdict_excuse(GnVerdict *verdict, const GnTerms *terms);

/* Compares the pairs whose pictures the picture set has, and describes the first. Returns it, or
 * NULL. */
const GnPair *gn_verdict_compare(GnVerdict *verdict);

/* Writes the pictures of the pairs into a folder, and says so in the text. With `as_golden` the
 * actual frames go there too, in a golden's form, for `accept --from`, and the basis says whether
 * they can be accepted. */
void gn_verdict_keep_frames(GnVerdict *verdict, const char *folder, bool as_golden, bool keep_all);

/* Writes one more file into that folder. False, with the reason in the text, if it is not kept. */
bool gn_verdict_keep_file(GnVerdict *verdict, const char *folder, const char *name,
                          GnBytes contents);

/* Writes the text and the log into that folder. */
void gn_verdict_keep_text(GnVerdict *verdict, const char *folder);

/* Frees what a verdict holds. */
void gn_verdict_free(GnVerdict *verdict);

#endif
