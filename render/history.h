/* Pixel history, for `gnista why`. A primitive puts its drawing between gn_history_begin and
 * GN_HISTORY_END, and the harness hears of it if it wrote the watched pixel, even with the colour
 * that was there. While nothing is watched each costs one test; in a moonshot build, nothing. */
#ifndef GN_RENDER_HISTORY_H
#define GN_RENDER_HISTORY_H

#include "gnista/view.h"

#ifdef GN_NO_HARNESS
#define GN_WATCHING(view) false
#else
/* Whether a pixel of this view is watched. */
#define GN_WATCHING(view) __builtin_expect((view)->watch.pixel != NULL, 0)
#endif

/* Drawing ignores a pixel's top byte and overwrites it, so a tag there shows whether it came by. */
#define GN_HISTORY_TAG 0x5A000000u

/* Watches one pixel of the buffer, or none if it lies outside. */
static inline void gn_history_watch(GnView *view, int64_t x, int64_t y)
{
    bool inside = gn_rect_contains((GnRect){0, 0, view->width, view->height}, x, y);
    view->watch.pixel = inside ? gn_view_pixel(view, (int32_t)x, (int32_t)y) : NULL;
}

/* Says where in the window the buffer's corner will be shown, and watches what the harness asks. */
#ifdef GN_NO_HARNESS
#define gn_history_place(view, x, y) ((void)0)
#else
void gn_history_place(GnView *view, int32_t x, int32_t y);
#endif

/* Comes before a primitive's drawing. Primitives do not nest. */
static inline void gn_history_begin(GnView *view)
{
    if (GN_WATCHING(view)) {
        view->watch.before = *view->watch.pixel;
        *view->watch.pixel = GN_HISTORY_TAG | (view->watch.before & 0xFFFFFF);
    }
}

/* The working part of GN_HISTORY_END. */
void gn_history_end(GnView *view, const char *primitive, const char *format, ...) GN_PRINTF(3, 4);

/* Comes after it, with the primitive's name, and its arguments as for gn_format. */
#define GN_HISTORY_END(view, ...) (GN_WATCHING(view) ? gn_history_end(view, __VA_ARGS__) : (void)0)

#endif
