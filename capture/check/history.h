/* Pixel history: the draws that made one pixel of one frame. */
#ifndef GN_CAPTURE_CHECK_HISTORY_H
#define GN_CAPTURE_CHECK_HISTORY_H

#include "capture/run/run.h"

/* A draw that changed a pixel, from a known line. */
typedef struct GnPixelChange {
    char *file;
    int32_t line;
    uint32_t after;
} GnPixelChange;

typedef GN_LIST(GnPixelChange) GnPixelChanges;

typedef struct GnPixelQuestion {
    const GnFrame *frame; /* Only its number and part count. */
    int32_t x, y;
    size_t line_limit;       /* Of more draws than this, the last are listed. */
    GnPixelChanges *changes; /* Optional: it gets the history as data too. */
} GnPixelQuestion;

/* Replays a scenario as far as the frame, and adds a line for each draw that covered the pixel on
 * the way to it; if there was none, for those of the last frame that had any. BAD_INPUT if the run
 * has no such frame or pixel, and the run's own status if it fails before that frame. */
GnStatus gn_pixel_history(const GnRunSpec *spec, const GnPixelQuestion *question, GnBuffer *out,
                          GnError *err);

/* Frees the changes, and leaves the list empty. */
void gn_pixel_changes_free(GnPixelChanges *changes);

#endif
