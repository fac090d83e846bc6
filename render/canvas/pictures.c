/* A canvas's sprites. */
#include "render/canvas/internal.h"

/* Out of line, so that a plain sprite need not keep its arguments for the history. */
static __attribute__((noinline)) void draw_with_pen(GnCanvas *canvas, GnPicture picture,
                                                    GnRect from, int32_t x, int32_t y,
                                                    uint32_t flips)
{
    GnEffect effect;
    gn_history_begin_picture(&canvas->watch, picture);
    gn_raster_sprite(gn_canvas_raster(canvas),
                     gn_pen_source(&canvas->pen, picture, from, flips, GN_NO_SHADE, &effect), x, y);
    GN_HISTORY_END(&canvas->watch, "spr", "from=%dx%d+%d+%d x=%d y=%d", from.w, from.h, from.x,
                   from.y, x, y);
}

void gn_canvas_spr(GnCanvas *canvas, GnPicture picture, GnRect from, int32_t x, int32_t y,
                   uint32_t flips)
{
#ifndef __OPTIMIZE_SIZE__
    if (!GN_WATCHING(&canvas->watch) && !gn_pen_has_effect(&canvas->pen, GN_NO_SHADE)) {
        gn_raster_sprite(gn_canvas_raster(canvas),
                         (GnSource){picture, from, GN_PIXELS_ALPHA, flips, NULL}, x, y);
        return;
    }
#endif
    draw_with_pen(canvas, picture, from, x, y, flips);
}

void gn_canvas_sspr(GnCanvas *canvas, GnPicture picture, GnRect from, GnRect to, uint32_t flips)
{
    GnRaster raster = gn_canvas_raster(canvas);
    GnEffect effect;
    GnSource source = gn_pen_source(&canvas->pen, picture, from, flips, GN_NO_SHADE, &effect);
    gn_history_begin_picture(&canvas->watch, picture);
    gn_raster_picture(&raster, &source, gn_area_of(to));
    GN_HISTORY_END(&canvas->watch, "sspr", "from=%dx%d+%d+%d x=%d y=%d w=%d h=%d", from.w, from.h,
                   from.x, from.y, to.x, to.y, to.w, to.h);
}

void gn_canvas_rspr(GnCanvas *canvas, GnPicture picture, GnRect from, int32_t x, int32_t y,
                    GnTransform transform)
{
    GnRaster raster = gn_canvas_raster(canvas);
    GnEffect effect;
    GnSource source = gn_pen_source(&canvas->pen, picture, from, 0, GN_NO_SHADE, &effect);
    gn_history_begin_picture(&canvas->watch, picture);
    gn_raster_rotated(&raster, &source, x, y, transform);
    char room[GN_TRANSFORM_TEXT_CAPACITY];
    GN_HISTORY_END(&canvas->watch, "rspr", "from=%dx%d+%d+%d x=%d y=%d %s", from.w, from.h, from.x,
                   from.y, x, y, gn_history_transform(transform, room));
}
