/* What the canvas's primitives share. Coordinates here are the canvas's own, past the camera. */
#ifndef GN_RENDER_CANVAS_INTERNAL_H
#define GN_RENDER_CANVAS_INTERNAL_H

#include "gnista/canvas.h"
#include "render/kernels/kernels.h"

/* Which of `from` pixels lies under the centre of pixel `index` of `to`. */
static inline int64_t gn_canvas_sample(int64_t index, int32_t from, int32_t to)
{
    return from == to ? index : (2 * index + 1) * from / (2 * (int64_t)to);
}

/* The pixels that may be drawn. */
static inline GnRect gn_canvas_window(const GnCanvas *canvas)
{
    return gn_rect_intersect(canvas->pen.clip, (GnRect){0, 0, canvas->width, canvas->height});
}

/* The pen's swap for a colour, or NULL. */
const GnSwap *gn_pen_find(const GnPen *pen, uint32_t color);

/* Paints between these edges, the right and the bottom one excluded, with the pen. */
void gn_canvas_fill(GnCanvas *canvas, int64_t left, int64_t top, int64_t right, int64_t bottom,
                    uint32_t color);

typedef struct GnCanvasStamp {
    GnPicture picture;
    GnRect from;
    int64_t x, y;
    int32_t width, height;
    uint32_t flips, shade;
} GnCanvasStamp;

/* Draws a picture with the pen. */
void gn_canvas_stamp(GnCanvas *canvas, const GnCanvasStamp *stamp);

#ifdef GN_NO_HARNESS

#define gn_canvas_touch(canvas, area) ((void)0)
#define gn_canvas_note(canvas, ...) ((void)0)

#else

/* Says that an area is about to be painted. */
static inline void gn_canvas_touch(GnCanvas *canvas, GnRect area)
{
    if (canvas->touched || !gn_rect_contains(area, canvas->watch_x, canvas->watch_y)) return;
    canvas->touched = true;
    canvas->before = canvas->pixels[canvas->watch_y * canvas->width + canvas->watch_x];
}

/* Ends a primitive: tells the harness of it if it touched the watched pixel. */
void gn_canvas_note(GnCanvas *canvas, const char *primitive, const char *format, ...)
    GN_PRINTF(3, 4);

#endif
#endif
