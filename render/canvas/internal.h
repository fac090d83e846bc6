/* What makes a canvas a front of the raster layer. */
#ifndef GN_RENDER_CANVAS_INTERNAL_H
#define GN_RENDER_CANVAS_INTERNAL_H

#include "gnista/canvas.h"
#include "render/raster/history.h"
#include "render/raster/raster.h"

/* Where the canvas's draws go, by its pen. */
static inline GnRaster gn_canvas_raster(const GnCanvas *canvas)
{
    const GnPen *pen = &canvas->pen;
    GnRect clip = {0, 0, canvas->width, canvas->height};
    bool hides_nothing =
        (pen->clip.x | pen->clip.y) == 0 && pen->clip.w >= clip.w && pen->clip.h >= clip.h;
    if (__builtin_expect(!hides_nothing, 0)) clip = gn_rect_intersect(pen->clip, clip);
    return (GnRaster){canvas->pixels, (size_t)canvas->width, clip,
                      pen->camera_x,  pen->camera_y,         canvas->kernels};
}

/* A colour as the pen paints it. */
GnPaint gn_pen_paint(const GnPen *pen, uint32_t color);

/* Whether the pen and a layer's shade change a picture's pixels. */
static inline bool gn_pen_has_effect(const GnPen *pen, uint32_t shade)
{
    return pen->swap_count > 0 || pen->opacity < 255 || shade != GN_NO_SHADE;
}

/* Part of a picture as the pen and a layer's shade leave it. `effect` is room for the source's. */
static inline GnSource gn_pen_source(const GnPen *pen, GnPicture picture, GnRect part,
                                     uint32_t flips, uint32_t shade, GnEffect *effect)
{
    GnSource source = {picture, part, GN_PIXELS_ALPHA, flips, NULL};
    if (!gn_pen_has_effect(pen, shade)) return source;
    *effect = (GnEffect){pen->swaps, pen->swap_count,         (shade & GN_NO_SHADE) != GN_NO_SHADE,
                         shade,      (uint8_t)(~shade >> 24), pen->opacity};
    source.effect = effect;
    return source;
}

#endif
