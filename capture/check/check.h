/* One scenario against its golden: checking it, and accepting it. */
#ifndef GN_CAPTURE_CHECK_CHECK_H
#define GN_CAPTURE_CHECK_CHECK_H

#include "capture/check/verdict.h"

typedef struct GnCheck {
    const GnRunSpec *spec;
    const GnRunSpec *baseline; /* An older build, for pictures that the golden lacks; or NULL. */
    const char *golden;        /* The golden's folder. */
    const char *out;           /* Where a failure's evidence goes. */
} GnCheck;

/* Replays the scenario, and fills in a verdict that has its name and tolerance. A pass is one run;
 * a failure takes a few more, to explain itself. */
void gn_check(const GnCheck *check, GnVerdict *verdict);

/* Replays the scenario and makes that its golden, adding the files that changed to `changed`. A run
 * that fails, has no frames, or is not the same twice is refused, with the reason in `text`. */
GnStatus gn_accept(const GnRunSpec *spec, const char *golden, GnStrings *changed, GnBuffer *text);

/* Like gn_accept, from the frames that a failed check kept in `evidence`. */
GnStatus gn_accept_evidence(const char *evidence, bool keep_all, const char *golden,
                            GnStrings *changed, GnBuffer *text);

/* Adds why a run failed, with the end of its log. */
void gn_transcript_format_failure(const GnTranscript *run, GnBuffer *text);

#endif
