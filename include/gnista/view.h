/* A view is a frame buffer with a camera. A frame is composed in it, in world coordinates, and
 * handed to the window in one call, so that no one can see it half drawn. The buffer is taken once,
 * for the largest window; a resize only changes `width` and `height`.
 *
 * Every draw is clipped, for any int32 arguments, and equals a crop of the unclipped draw. */
#ifndef GNISTA_VIEW_H
#define GNISTA_VIEW_H

#include "arena.h"
#include "draw.h"
#include "rect.h"

GN_BEGIN_C

typedef struct GnView {
    GnColor *pixels; /* Packed rows of `width`. */
    int32_t width, height;
    int32_t camera_x, camera_y; /* The world position of the top left pixel. Set them freely. */
    GnRect clip;                /* In the buffer, and within it: set it with gn_view_clip. */
    size_t capacity;            /* The pixels that there is room for. */
    const struct GnKernels *kernels;
    GnWatch watch;
} GnView;

/* The room that gn_view_make needs in an arena, on this machine. */
size_t gn_view_bytes(void);

/* A view for the window, with no size until gn_view_begin. NULL if it does not fit. */
GnView *gn_view_make(GnArena *arena);

/* A view of the caller's own pixels, for drawing off screen. */
GnView gn_view_over(GnColor *pixels, int32_t width, int32_t height);

/* Begins a frame: takes the window's present size, and clips to all of it. Returns whether the size
 * changed, in which case what the buffer holds is no longer a picture. */
bool gn_view_begin(GnView *view);

/* Shows the frame. */
void gn_view_present(const GnView *view);

/* Confines drawing to an area of the buffer. The camera does not move it. */
void gn_view_clip(GnView *view, GnRect area);

/* Centres the camera on a point, as far as it can without showing anything outside `world`. On an
 * axis where the world is smaller than the view, the world is centred. */
void gn_view_follow(GnView *view, int32_t x, int32_t y, GnRect world);

/* Names the source of the next draw, and returns `view`. gnista.h does this for a game's calls. */
static inline GnView *gn_view_from(GnView *view, const char *file, int32_t line)
{
    if (view->watch.pixel) {
        view->watch.file = file;
        view->watch.line = line;
    }
    return view;
}

/* The address of a pixel of the buffer. */
static inline GnColor *gn_view_pixel(const GnView *view, int32_t x, int32_t y)
{
    return view->pixels + (size_t)y * (size_t)view->width + (size_t)x;
}

/* The part of a box in the world that can be drawn, in the buffer's coordinates. */
static inline GnRect gn_view_visible(const GnView *view, int64_t x, int64_t y, int64_t w, int64_t h)
{
    x -= view->camera_x;
    y -= view->camera_y;
    return gn_rect_clip(view->clip, x, y, x + w, y + h);
}

GN_END_C

#endif
