/* Tells a change in the simulation from a change in the drawing, by the state that a game declares
 * to the harness. */
#ifndef GN_CAPTURE_CHECK_STATE_H
#define GN_CAPTURE_CHECK_STATE_H

#include "capture/run/run.h"

/* Replays both builds, and adds a line that says where their declared state parts, or that it
 * agrees to the end. It adds nothing if neither declares any. */
void gn_state_compare(const GnRunSpec *baseline, const GnRunSpec *current, GnBuffer *out);

#endif
