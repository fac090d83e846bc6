/* Pixel history: the draws that made one pixel of one frame. */
#ifndef GN_CAPTURE_CHECK_HISTORY_H
#define GN_CAPTURE_CHECK_HISTORY_H

#include "capture/run/run.h"

/* Replays a scenario as far as the frame with the number and part of `frame`, and adds a line for
 * each draw that covered the pixel on the way to it; if there was none, for those of the last frame
 * that had any. Of more than `line_limit` draws, the last are listed. BAD_INPUT if the run has no
 * such frame or pixel, and the run's own status if it fails before that frame. */
GnStatus gn_pixel_history(const GnRunSpec *spec, const GnFrame *frame, int32_t x, int32_t y,
                          size_t line_limit, GnBuffer *out, GnError *err);

#endif
