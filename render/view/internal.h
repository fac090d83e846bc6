/* What makes a view a front of the raster layer. */
#ifndef GN_RENDER_VIEW_INTERNAL_H
#define GN_RENDER_VIEW_INTERNAL_H

#include "gnista/sprite.h"
#include "render/raster/history.h"
#include "render/raster/raster.h"

/* Where the view's draws go. */
static inline GnRaster gn_view_raster(const GnView *view)
{
    return (GnRaster){view->pixels,   (size_t)view->width, view->clip,
                      view->camera_x, view->camera_y,      view->kernels};
}

/* A colour and an alpha as the view's calls take them. */
static inline GnPaint gn_view_paint(GnColor color, int32_t alpha)
{
    return (GnPaint){color & 0xFFFFFF, (uint32_t)gn_clamp(alpha, 0, 255)};
}

/* Draws a frame that exists, as it is. Pixel history does not hear of it. */
GN_ALWAYS_INLINE void gn_sprite_stamp(const GnRaster *raster, const GnSprite *sprite, int32_t frame,
                                      int64_t x, int64_t y)
{
    GnRect r = gn_raster_visible(raster, x, y, sprite->width, sprite->height);
    if (gn_rect_empty(r)) return;
    GnRect part = {(int32_t)(r.x - (x - raster->camera_x)), (int32_t)(r.y - (y - raster->camera_y)),
                   r.w, r.h};
    size_t top = (size_t)frame * (size_t)sprite->height;
    const uint32_t *first_run = sprite->first_run + top + part.y;
    GnStamp stamp = {sprite->pixels + top * sprite->width, sprite->width, part,
                     sprite->runs + first_run[0], sprite->runs + first_run[part.h]};
    raster->kernels->stamp(gn_raster_pixel(raster, r.x, r.y), raster->stride, &stamp);
}

/* Says where in the window the buffer's corner will be shown, and watches what the harness asks. */
#ifdef GN_NO_HARNESS
#define gn_view_watch(view, x, y) ((void)0)
#else
void gn_view_watch(GnView *view, int32_t x, int32_t y);
#endif

/* GN_HISTORY_END for a view, where a source line holds for one draw. */
#define GN_VIEW_HISTORY_END(view, ...)                                                      \
    (GN_WATCHING(&(view)->watch)                                                            \
         ? (gn_history_end(&(view)->watch, __VA_ARGS__), (void)gn_view_from(view, NULL, 0)) \
         : (void)0)

#endif
