/* A canvas's shapes. */
#include "render/canvas/internal.h"

static void draw_rect(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                      uint32_t color, bool filled)
{
    GnRaster raster = gn_canvas_raster(canvas);
    GnPaint paint = gn_pen_paint(&canvas->pen, color);
    GnArea box = gn_area_between(x0, y0, x1, y1);
    gn_history_begin(&canvas->watch);
    if (filled)
        gn_raster_fill(&raster, box.x, box.y, box.w, box.h, paint);
    else
        gn_raster_outline(&raster, box, 1, paint);
    GN_HISTORY_END(&canvas->watch, filled ? "rectfill" : "rect",
                   "x0=%d y0=%d x1=%d y1=%d color=#%06x", x0, y0, x1, y1, color);
}

static void draw_circle(GnCanvas *canvas, int32_t x, int32_t y, int32_t radius, uint32_t color,
                        bool filled)
{
    GnRaster raster = gn_canvas_raster(canvas);
    gn_history_begin(&canvas->watch);
    gn_raster_circle(&raster, x, y, radius, filled ? GN_CIRCLE_DISC : GN_CIRCLE_RING,
                     gn_pen_paint(&canvas->pen, color));
    GN_HISTORY_END(&canvas->watch, filled ? "circfill" : "circ", "x=%d y=%d radius=%d color=#%06x",
                   x, y, radius, color);
}

void gn_canvas_pset(GnCanvas *canvas, int32_t x, int32_t y, uint32_t color)
{
    GnRaster raster = gn_canvas_raster(canvas);
    gn_history_begin(&canvas->watch);
    gn_raster_fill(&raster, x, y, 1, 1, gn_pen_paint(&canvas->pen, color));
    GN_HISTORY_END(&canvas->watch, "pset", "x=%d y=%d color=#%06x", x, y, color);
}

void gn_canvas_line(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                    uint32_t color)
{
    GnRaster raster = gn_canvas_raster(canvas);
    gn_history_begin(&canvas->watch);
    gn_raster_line(&raster, x0, y0, x1, y1, gn_pen_paint(&canvas->pen, color));
    GN_HISTORY_END(&canvas->watch, "line", "x0=%d y0=%d x1=%d y1=%d color=#%06x", x0, y0, x1, y1,
                   color);
}

void gn_canvas_rect(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                    uint32_t color)
{
    draw_rect(canvas, x0, y0, x1, y1, color, false);
}

void gn_canvas_rectfill(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                        uint32_t color)
{
    draw_rect(canvas, x0, y0, x1, y1, color, true);
}

void gn_canvas_circ(GnCanvas *canvas, int32_t x, int32_t y, int32_t radius, uint32_t color)
{
    draw_circle(canvas, x, y, radius, color, false);
}

void gn_canvas_circfill(GnCanvas *canvas, int32_t x, int32_t y, int32_t radius, uint32_t color)
{
    draw_circle(canvas, x, y, radius, color, true);
}

void gn_canvas_trifill(GnCanvas *canvas, GnTriangle triangle, uint32_t color)
{
    GnRaster raster = gn_canvas_raster(canvas);
    gn_history_begin(&canvas->watch);
    gn_raster_triangle(&raster, triangle, gn_pen_paint(&canvas->pen, color));
    GN_HISTORY_END(&canvas->watch, "trifill", "x0=%d y0=%d x1=%d y1=%d x2=%d y2=%d color=#%06x",
                   triangle.x0, triangle.y0, triangle.x1, triangle.y1, triangle.x2, triangle.y2,
                   color);
}

void gn_canvas_darkness(GnCanvas *canvas, const GnLight *lights, int32_t count, uint32_t color)
{
    GnRaster raster = gn_canvas_raster(canvas);
    gn_history_begin(&canvas->watch);
    gn_raster_darkness(&raster, lights, count, gn_pen_paint(&canvas->pen, color));
    GN_HISTORY_END(&canvas->watch, "darkness", "lights=%d color=#%06x", count, color);
}
