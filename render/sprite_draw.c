/* Drawing sprites. A plain one goes to a kernel; one with a style is sampled pixel by pixel. */
#include "render/sprite.h"

#include "render/history.h"
#include "render/stamp.h"

static inline int32_t wrap(const GnSprite *sprite, int32_t frame)
{
    return frame >= 0 && frame < sprite->frame_count ? frame : gn_sprite_frame_at(sprite, frame, 1);
}

void gn_view_sprite(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x, int32_t y)
{
    frame = wrap(sprite, frame);
    gn_history_begin(view);
    gn_sprite_stamp(view, sprite, frame, x, y);
    GN_HISTORY_END(view, "sprite", "x=%d y=%d w=%d h=%d frame=%d", x, y, sprite->width,
                   sprite->height, frame);
}

/* Draws `count` pixels of a row, from `skip` pixels into its scaled width. */
static void sample_row(GnColor *to, int32_t count, const GnColor *row, int32_t width, int64_t skip,
                       GnSpriteStyle style)
{
    int32_t column = (int32_t)(skip / style.scale);
    int32_t repeat = style.scale - (int32_t)(skip % style.scale);
    for (int32_t x = 0; x < count; column++, repeat = style.scale) {
        GnColor color = row[style.flip_x ? width - 1 - column : column];
        int32_t end = x + gn_min(repeat, count - x);
        if (color == 0) x = end;
        if (style.tint != 0) color = gn_color_multiply(color, style.tint);
        for (; x < end; x++)
            to[x] = style.fade > 0 ? gn_color_blend(to[x], color, 255 - style.fade) : color;
    }
}

static void sample(GnView *view, const GnSprite *sprite, int32_t frame, int64_t x, int64_t y,
                   GnSpriteStyle style)
{
    int64_t width = sprite->width, height = sprite->height;
    GnRect r = gn_view_visible(view, x, y, width * style.scale, height * style.scale);
    x -= view->camera_x;
    y -= view->camera_y;
    for (int32_t line = r.y; line < r.y + r.h; line++) {
        int64_t row = (line - y) / style.scale;
        if (style.flip_y) row = height - 1 - row;
        sample_row(gn_view_pixel(view, r.x, line), r.w,
                   sprite->pixels + (frame * height + row) * width, sprite->width, r.x - x, style);
    }
}

void gn_view_sprite_styled(GnView *view, const GnSprite *sprite, int32_t frame, int32_t x,
                           int32_t y, GnSpriteStyle style)
{
    frame = wrap(sprite, frame);
    style.scale = gn_max(style.scale, 1);
    gn_history_begin(view);
    if (!style.flip_x && !style.flip_y && style.scale == 1 && style.tint == 0 && style.fade <= 0)
        gn_sprite_stamp(view, sprite, frame, x, y);
    else if (style.fade < 255)
        sample(view, sprite, frame, x, y, style);
    GN_HISTORY_END(view, "sprite", "x=%d y=%d w=%d h=%d frame=%d%s%s scale=%d tint=#%06x fade=%d",
                   x, y, sprite->width, sprite->height, frame, style.flip_x ? " flip_x" : "",
                   style.flip_y ? " flip_y" : "", style.scale,
                   style.tint != 0 ? style.tint & 0xFFFFFF : 0xFFFFFF, style.fade);
}
