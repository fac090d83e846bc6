/* The plain sprite draw that primitives are built from. Pixel history does not hear of it. */
#ifndef GN_RENDER_STAMP_H
#define GN_RENDER_STAMP_H

#include "gnista/sprite.h"
#include "render/kernels/kernels.h"

/* Copies the visible, opaque pixels of a frame that exists, with its corner at a world point. */
static inline void gn_sprite_stamp(GnView *view, const GnSprite *sprite, int32_t frame, int64_t x,
                                   int64_t y)
{
    GnRect r = gn_view_visible(view, x, y, sprite->width, sprite->height);
    if (gn_rect_empty(r)) return;
    GnRect part = {(int32_t)(r.x - (x - view->camera_x)), (int32_t)(r.y - (y - view->camera_y)),
                   r.w, r.h};
    size_t top = (size_t)frame * (size_t)sprite->height;
    const uint32_t *first_run = sprite->first_run + top + part.y;
    GnStamp stamp = {sprite->pixels + top * sprite->width, sprite->width, part,
                     sprite->runs + first_run[0], sprite->runs + first_run[part.h]};
    view->kernels->stamp(gn_view_pixel(view, r.x, r.y), view->width, &stamp);
}

#endif
