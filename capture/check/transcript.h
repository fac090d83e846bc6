/* A transcript is one run, written down. Hashing is cheap and pictures are not, so a transcript
 * brings only those pictures that it can see will be needed; any others come from running again. */
#ifndef GN_CAPTURE_CHECK_TRANSCRIPT_H
#define GN_CAPTURE_CHECK_TRANSCRIPT_H

#include "capture/golden/picture_set.h"
#include "capture/run/run.h"

/* Of a longer log, a transcript keeps the end. */
#define GN_TRANSCRIPT_LOG_LIMIT ((size_t)1 << 20)

typedef struct GnFired {
    const GnEvent *event; /* The scenario's own. */
    int64_t frame, tick;  /* It fired on the way to this frame, at this reading of the clock. */
} GnFired;

typedef struct GnTranscript {
    GnRunResult result;
    GnManifest frames;
    GN_LIST(GnFired) events;
    GnBuffer log;
} GnTranscript;

/* The hashes of the pictures that a second run should bring. */
typedef GN_LIST(uint64_t) GnWantedPictures;

/* Runs a scenario. Once its frames leave the `expected` ones, the picture set gains the first few
 * that differ, and those that a golden is likely to keep. */
GnTranscript gn_transcribe(const GnRunSpec *spec, const GnManifest *expected,
                           GnPictureSet *pictures);

/* Runs it again, and adds each wanted picture that turns up to the picture set. Unless the run gave
 * `frames` once more, it returns false, and *departure is the first index at which it did not. */
bool gn_run_for_pictures(const GnRunSpec *spec, const GnManifest *frames, GnWantedPictures *wanted,
                         GnPictureSet *pictures, size_t *departure);

/* Adds a frame to the wanted pictures, unless the picture set has its picture. */
void gn_want_picture(GnWantedPictures *wanted, const GnFrame *frame, const GnPictureSet *pictures);

/* Wants every picture that the golden of these frames has. */
void gn_want_golden_pictures(GnWantedPictures *wanted, const GnManifest *frames, bool keep_all,
                             const GnPictureSet *pictures);

/* Adds the harness's warnings, one a line. */
void gn_transcript_format_warnings(const GnTranscript *run, GnBuffer *text);

/* Frees what a transcript holds. */
void gn_transcript_free(GnTranscript *run);

#endif
