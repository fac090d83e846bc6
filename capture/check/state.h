/* Tells a change in the simulation from a change in the drawing, by the state that a game declares
 * to the harness. */
#ifndef GN_CAPTURE_CHECK_STATE_H
#define GN_CAPTURE_CHECK_STATE_H

#include "capture/run/run.h"

/* Replays both builds as far as `frame`, and adds a line that says whether their declared state
 * parted by then, and where. It adds nothing if neither declares any. */
void gn_state_compare(const GnRunSpec *baseline, const GnRunSpec *current, int64_t frame,
                      GnBuffer *out);

#endif
