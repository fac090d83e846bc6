/* A view's sprites. */
#include "gnista/sprite.h"

#include "render/view/internal.h"

static inline int32_t wrap(const GnSprite *sprite, int32_t frame)
{
    return frame >= 0 && frame < sprite->frame_count ? frame : gn_sprite_frame_at(sprite, frame, 1);
}

static inline GnSource source_of(const GnSprite *sprite, int32_t frame)
{
    int32_t w = sprite->width, h = sprite->height;
    return (GnSource){.picture = {sprite->pixels + (size_t)frame * w * h, w, h},
                      .part = {0, 0, w, h},
                      .format = GN_PIXELS_KEYED};
}

/* `effect` is room for the source's. */
static inline GnSource styled_source(const GnSprite *sprite, int32_t frame, GnSpriteStyle style,
                                     GnEffect *effect)
{
    GnSource source = source_of(sprite, frame);
    source.flips = (style.flip_x ? GN_CELL_FLIP_X : 0) | (style.flip_y ? GN_CELL_FLIP_Y : 0);
    *effect = (GnEffect){.tinted = style.tint != 0,
                         .tint = style.tint,
                         .alpha = 255,
                         .opacity = (uint8_t)(255 - gn_clamp(style.fade, 0, 255))};
    if (effect->tinted || effect->opacity < 255) source.effect = effect;
    return source;
}

void gn_view_sprite(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x, int32_t y)
{
    frame = wrap(sprite, frame);
    GnRaster raster = gn_view_raster(view);
    gn_history_begin(&view->watch);
    gn_sprite_stamp(&raster, sprite, frame, x, y);
    GN_VIEW_HISTORY_END(view, "sprite", "x=%d y=%d w=%d h=%d frame=%d", x, y, sprite->width,
                        sprite->height, frame);
}

GN_ALWAYS_INLINE void draw_styled(const GnView *view, const GnSprite *sprite, int32_t frame,
                                  int32_t x, int32_t y, GnSpriteStyle style)
{
    GnEffect effect;
    if (style.scale > 1) {
        const GnRaster raster = gn_view_raster(view);
        const GnSource source = styled_source(sprite, frame, style, &effect);
        int64_t scale = style.scale;
        gn_raster_picture(&raster, &source,
                          (GnArea){x, y, sprite->width * scale, sprite->height * scale});
    } else if (style.flip_x || style.flip_y || style.tint != 0 || style.fade > 0) {
        gn_raster_sprite(gn_view_raster(view), styled_source(sprite, frame, style, &effect), x, y);
    } else {
        const GnRaster raster = gn_view_raster(view);
        gn_sprite_stamp(&raster, sprite, frame, x, y);
    }
}

/* Out of line, so that the usual draw need not keep its arguments for the history. */
static __attribute__((noinline)) void draw_styled_watched(GnView *view, const GnSprite *sprite,
                                                          int32_t frame, int32_t x, int32_t y,
                                                          GnSpriteStyle style)
{
    gn_history_begin(&view->watch);
    draw_styled(view, sprite, frame, x, y, style);
    GN_VIEW_HISTORY_END(view, "sprite",
                        "x=%d y=%d w=%d h=%d frame=%d%s%s scale=%d tint=#%06x fade=%d", x, y,
                        sprite->width, sprite->height, frame, style.flip_x ? " flip_x" : "",
                        style.flip_y ? " flip_y" : "", gn_max(style.scale, 1),
                        style.tint != 0 ? style.tint & 0xFFFFFF : 0xFFFFFF, style.fade);
}

void gn_view_sprite_styled(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x,
                           int32_t y, GnSpriteStyle style)
{
    if (GN_WATCHING(&view->watch))
        draw_styled_watched(view, sprite, wrap(sprite, frame), x, y, style);
    else
        draw_styled(view, sprite, wrap(sprite, frame), x, y, style);
}

/* A transform's scale times a style's. */
static GnFixed combine(GnFixed scale, int32_t times)
{
    const GnFixed most = GN_FIXED_ONE * GN_SCALE_LIMIT;
    return gn_clamp64(scale != 0 ? scale : GN_FIXED_ONE, -most, most) *
           gn_clamp(times, 1, GN_SCALE_LIMIT * GN_SCALE_LIMIT);
}

void gn_view_sprite_rotated(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x,
                            int32_t y, GnTransform transform, GnSpriteStyle style)
{
    frame = wrap(sprite, frame);
    transform.scale_x = combine(transform.scale_x, style.scale);
    transform.scale_y = combine(transform.scale_y, style.scale);
    GnRaster raster = gn_view_raster(view);
    GnEffect effect;
    GnSource source = styled_source(sprite, frame, style, &effect);
    gn_history_begin(&view->watch);
    gn_raster_rotated(&raster, &source, x, y, transform);
    char room[GN_TRANSFORM_TEXT_CAPACITY];
    GN_VIEW_HISTORY_END(view, "sprite_rotated", "x=%d y=%d w=%d h=%d frame=%d %s fade=%d", x, y,
                        sprite->width, sprite->height, frame, gn_history_transform(transform, room),
                        style.fade);
}
