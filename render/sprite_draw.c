/* Drawing sprites. A plain one goes to a kernel. One with a style is taken run by run, so its holes
 * cost nothing; unless it is faded, a run is sampled once, and copied to its other rows. */
#include "gnista/sprite.h"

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

/* Draws `count` pixels of one row of a run, from `skip` pixels into its scaled length. */
static void sample(GnColor *to, int32_t count, const GnColor *run, int32_t length, int64_t skip,
                   const GnSpriteStyle *style)
{
    int32_t scale = style->scale, fade = style->fade, step = style->flip_x ? -1 : 1;
    int32_t at = skip > 0 ? (int32_t)(skip / scale) : 0;
    int32_t repeat = (int32_t)((at + INT64_C(1)) * scale - skip);
    if (style->flip_x) at = length - 1 - at;
    if (scale == 1 && style->tint == 0 && fade <= 0) {
        for (int32_t x = 0; x < count; x++, at += step) to[x] = run[at];
        return;
    }
    for (int32_t x = 0; x < count; at += step, repeat = scale) {
        GnColor color = style->tint != 0 ? gn_color_multiply(run[at], style->tint) : run[at];
        int32_t end = x + gn_min(repeat, count - x);
        if (fade <= 0) {
            for (; x < end; x++) to[x] = color;
        } else {
            for (; x < end; x++) to[x] = gn_color_blend(to[x], color, 255 - fade);
        }
    }
}

/* Draws a run whose corner is at a point of the world. */
static void draw_run(GnView *view, const GnColor *run, int32_t length, int64_t x, int64_t y,
                     const GnSpriteStyle *style)
{
    GnRect r = gn_view_visible(view, x, y, (int64_t)length * style->scale, style->scale);
    const GnColor *first = gn_view_pixel(view, r.x, r.y);
    for (int32_t row = 0; row < r.h; row++) {
        GnColor *to = gn_view_pixel(view, r.x, r.y + row);
        if (row == 0 || style->fade > 0)
            sample(to, r.w, run, length, r.x - (x - view->camera_x), style);
        else
            view->kernels->tiles(to, view->width, &first, 1, r.w, 1);
    }
}

static void draw_styled(GnView *view, const GnSprite *sprite, int32_t frame, int64_t x, int64_t y,
                        const GnSpriteStyle *style)
{
    int64_t width = sprite->width, height = sprite->height, scale = style->scale;
    GnRect r = gn_view_visible(view, x, y, width * scale, height * scale);
    if (gn_rect_empty(r)) return;
    /* The rows that show, counted as they are drawn and then as they are stored. */
    int64_t hidden = r.y - (y - view->camera_y);
    int64_t top = hidden / scale, rows = (hidden + r.h - 1) / scale + 1 - top;
    if (style->flip_y) top = height - top - rows;

    const GnColor *pixels = sprite->pixels + frame * height * width;
    const uint32_t *first_run = sprite->first_run + frame * height + top;
    for (const GnRun *run = sprite->runs + first_run[0]; run < sprite->runs + first_run[rows];
         run++) {
        int64_t column = style->flip_x ? width - run->x - run->length : run->x;
        int64_t row = style->flip_y ? height - 1 - run->y : run->y;
        draw_run(view, pixels + run->y * width + run->x, run->length, x + column * scale,
                 y + row * scale, style);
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
        draw_styled(view, sprite, frame, x, y, &style);
    GN_HISTORY_END(view, "sprite", "x=%d y=%d w=%d h=%d frame=%d%s%s scale=%d tint=#%06x fade=%d",
                   x, y, sprite->width, sprite->height, frame, style.flip_x ? " flip_x" : "",
                   style.flip_y ? " flip_y" : "", style.scale,
                   style.tint != 0 ? style.tint & 0xFFFFFF : 0xFFFFFF, style.fade);
}
