/* Checking a long run in memory that does not grow.
 *
 * Each frame is matched against the manifest's next line as it comes, and then forgotten. That can
 * only show a pass. At the first line that differs, if only in its spacing, the scenario is run
 * again in the ordinary way, which has every frame and can say what changed. The first run is
 * remembered, so that the second cannot turn a failure into a pass. */
#ifndef GN_CAPTURE_CHECK_LONG_RUN_H
#define GN_CAPTURE_CHECK_LONG_RUN_H

#include "capture/check/verdict.h"

/* How the first run went. */
typedef struct GnLongRun {
    bool was_tried; /* False if the golden is short, and there was no such run. */
    GnStatus status;
    GnError why;
    size_t matched_count;
    bool has_departed; /* It was stopped at `departure`, a frame that did not match. */
    GnFrame departure;
    bool attachments_differ; /* All its frames matched, but its sound or its saves did not. */
} GnLongRun;

/* Whether the golden is long and the scenario passes. If not, the verdict is left as it was. */
bool gn_long_run_pass(const GnRunSpec *spec, const char *golden, GnVerdict *verdict,
                      GnLongRun *out);

/* Fails a verdict that has passed, if its run did not do what the first one did. */
void gn_long_run_confirm(const GnLongRun *first, GnVerdict *verdict);

#endif
