/* A transcript is one run, written down. Hashing is cheap and pictures are not, so a transcript
 * brings only those pictures that it can see will be needed; any others come from running again. */
#ifndef GN_CAPTURE_CHECK_TRANSCRIPT_H
#define GN_CAPTURE_CHECK_TRANSCRIPT_H

#include "capture/golden/attachment.h"
#include "capture/golden/manifest_stream.h"
#include "capture/golden/picture_set.h"
#include "capture/run/run.h"

/* Of a longer log, a transcript keeps the end. */
#define GN_TRANSCRIPT_LOG_LIMIT ((size_t)1 << 20)

typedef struct GnFired {
    const GnEvent *event; /* The scenario's own. */
    int64_t frame, tick;  /* It fired on the way to this frame, at this reading of the clock. */
} GnFired;

/* A picture that nothing has asked for yet. */
typedef struct GnSpare {
    size_t index; /* In the manifest. */
    GnImage picture;
} GnSpare;

typedef struct GnTranscript {
    GnRunResult result;
    GnManifest frames;
    GnStrings sources; /* Where frames come from files: each one's name. */
    GN_LIST(GnFired) events;
    GnBuffer log;
    GnAttachments attachments;
    /* The first unexpected pictures, within a budget, in case a second run does not give them. */
    GN_LIST(GnSpare) spares;
    size_t frame_count; /* More than `frames` has, if that is only an outline. */
} GnTranscript;

/* The hashes of the pictures that a second run should bring. */
typedef GN_LIST(uint64_t) GnWantedPictures;

/* Runs a scenario. Once its frames leave the `expected` ones, the picture set gains the first few
 * that differ, and those that a golden is likely to keep. It also gains any that are `wanted`,
 * which may be NULL. */
GnTranscript gn_transcribe(const GnRunSpec *spec, const GnManifest *expected, bool is_tolerant,
                           GnWantedPictures *wanted, GnPictureSet *pictures);

/* Runs a scenario for as long as its frames match the stream, in memory that does not grow. The
 * transcript's frames are an outline: the first, the last, those with marks, and an even spread. If
 * one does not match, the run is stopped and *departure is set to it. */
GnTranscript gn_transcribe_matching(const GnRunSpec *spec, GnManifestStream *expected,
                                    GnFrame *departure);

/* Runs a scenario, and adds each wanted picture that turns up to the picture set. Unless the run
 * gave `frames` once more, it returns false, and *departure is the first index at which it did not.
 */
bool gn_run_for_pictures(const GnRunSpec *spec, const GnManifest *frames, GnWantedPictures *wanted,
                         GnPictureSet *pictures, size_t *departure);

/* Adds a frame to the wanted pictures, unless the picture set has its picture. */
void gn_want_picture(GnWantedPictures *wanted, const GnFrame *frame, const GnPictureSet *pictures);

/* Wants every picture that the golden of these frames has. */
void gn_want_golden_pictures(GnWantedPictures *wanted, const GnManifest *frames, bool keep_all,
                             const GnPictureSet *pictures);

/* Adds why a run failed, with the end of its log. */
void gn_transcript_format_failure(const GnTranscript *run, GnBuffer *text);

/* Adds the harness's warnings, one a line. */
void gn_transcript_format_warnings(const GnTranscript *run, GnBuffer *text);

/* Frees what a transcript holds. */
void gn_transcript_free(GnTranscript *run);

#endif
