/* A view's shapes. */
#include "gnista/shapes.h"

#include "render/view/internal.h"

#define RGB 0xFFFFFFu

/* Inline, since a small box takes about as long to draw as to pass on. */
static inline void paint(const GnView *view, GnArea box, GnColor color, int32_t alpha)
{
    GnRaster raster = gn_view_raster(view);
    gn_raster_paint(&raster, gn_raster_visible(&raster, box.x, box.y, box.w, box.h),
                    gn_view_paint(color, alpha));
}

static void disc(const GnView *view, int32_t x, int32_t y, int32_t radius, GnPaint ink)
{
    GnRaster raster = gn_view_raster(view);
    gn_raster_circle(&raster, x, y, radius, GN_CIRCLE_ROUND_DISC, ink);
}

void gn_view_clear(GnView *view, GnColor color)
{
    GnRaster raster = gn_view_raster(view);
    gn_history_begin(&view->watch);
    gn_raster_paint(&raster, view->clip, gn_view_paint(color, 255));
    GN_VIEW_HISTORY_END(view, "clear", "color=#%06x", color & RGB);
}

void gn_view_span(GnView *view, int32_t x, int32_t y, int32_t length, GnColor color)
{
    gn_history_begin(&view->watch);
    paint(view, (GnArea){x, y, length, 1}, color, 255);
    GN_VIEW_HISTORY_END(view, "span", "x=%d y=%d length=%d color=#%06x", x, y, length, color & RGB);
}

/* Out of line: saving registers for the history would take as many stores as a small fill. */
static __attribute__((noinline)) void fill_watched(GnView *view, GnRect area, GnColor color)
{
    gn_history_begin(&view->watch);
    paint(view, gn_area_of(area), color, 255);
    GN_VIEW_HISTORY_END(view, "fill", "x=%d y=%d w=%d h=%d color=#%06x", area.x, area.y, area.w,
                        area.h, color & RGB);
}

void gn_view_fill(GnView *view, GnRect area, GnColor color)
{
    if (GN_WATCHING(&view->watch))
        fill_watched(view, area, color);
    else
        paint(view, gn_area_of(area), color, 255);
}

void gn_view_blend(GnView *view, GnRect area, GnColor color, int32_t alpha)
{
    gn_history_begin(&view->watch);
    paint(view, gn_area_of(area), color, alpha);
    GN_VIEW_HISTORY_END(view, "blend", "x=%d y=%d w=%d h=%d color=#%06x alpha=%d", area.x, area.y,
                        area.w, area.h, color & RGB, alpha);
}

void gn_view_circle(GnView *view, int32_t x, int32_t y, int32_t radius, GnColor color)
{
    gn_history_begin(&view->watch);
    disc(view, x, y, radius, gn_view_paint(color, 255));
    GN_VIEW_HISTORY_END(view, "circle", "x=%d y=%d radius=%d color=#%06x", x, y, radius,
                        color & RGB);
}

void gn_view_blend_circle(GnView *view, int32_t x, int32_t y, int32_t radius, GnColor color,
                          int32_t alpha)
{
    gn_history_begin(&view->watch);
    disc(view, x, y, radius, gn_view_paint(color, alpha));
    GN_VIEW_HISTORY_END(view, "blend_circle", "x=%d y=%d radius=%d color=#%06x alpha=%d", x, y,
                        radius, color & RGB, alpha);
}

void gn_view_triangle(GnView *view, GnTriangle triangle, GnColor color, int32_t alpha)
{
    GnRaster raster = gn_view_raster(view);
    gn_history_begin(&view->watch);
    gn_raster_triangle(&raster, triangle, gn_view_paint(color, alpha));
    GN_VIEW_HISTORY_END(
        view, "triangle", "x0=%d y0=%d x1=%d y1=%d x2=%d y2=%d color=#%06x alpha=%d", triangle.x0,
        triangle.y0, triangle.x1, triangle.y1, triangle.x2, triangle.y2, color & RGB, alpha);
}

void gn_view_darkness(GnView *view, const GnLight *lights, int32_t count, GnColor color,
                      int32_t alpha)
{
    GnRaster raster = gn_view_raster(view);
    gn_history_begin(&view->watch);
    gn_raster_darkness(&raster, lights, count, gn_view_paint(color, alpha));
    GN_VIEW_HISTORY_END(view, "darkness", "lights=%d color=#%06x alpha=%d", count, color & RGB,
                        alpha);
}

void gn_view_meter(GnView *view, GnRect area, int32_t value, int32_t maximum, GnColor full,
                   GnColor empty)
{
    int64_t filled = 0;
    if (value > 0 && maximum > 0 && area.w > 0)
        filled = gn_clamp64((int64_t)area.w * value / maximum, 1, area.w);
    gn_history_begin(&view->watch);
    paint(view, (GnArea){area.x, area.y, filled, area.h}, full, 255);
    paint(view, (GnArea){area.x + filled, area.y, area.w - filled, area.h}, empty, 255);
    GN_VIEW_HISTORY_END(view, "meter", "x=%d y=%d w=%d h=%d value=%d maximum=%d", area.x, area.y,
                        area.w, area.h, value, maximum);
}
