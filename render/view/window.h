/* The memory of the view that stands for the window. */
#ifndef GN_RENDER_VIEW_WINDOW_H
#define GN_RENDER_VIEW_WINDOW_H

#include "gnista/view.h"

/* Alignment, and the arena's own records in a debug build. */
#define GN_VIEW_OVERHEAD_BYTES 256

/* What gn_view_bytes gives on a screen of that many pixels. */
static inline size_t gn_view_bytes_for(size_t screen_area)
{
    return sizeof(GnView) + screen_area * sizeof(GnColor) + GN_VIEW_OVERHEAD_BYTES;
}

#endif
