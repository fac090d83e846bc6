/* Bindings that set how the calling script's later draws come out. */
#include "stage/bindings/bindings.h"

/* The caller's pen, about to be changed. */
static GnPen *pen_of(const GnSunCall *call)
{
    GnBrush *brush = &gn_caller(call)->brush;
    brush->queued = NULL;
    return &brush->pen;
}

static GnSunValue too_many_swaps(GnSunCall *call)
{
    return gn_sun_raise(call, "pal and palt can change at most %d colours at once",
                        GN_PEN_SWAP_LIMIT);
}

GnSunValue gn_bind_color(GnSunCall *call)
{
    return gn_call_color(call, 0, &gn_caller(call)->brush.color);
}

GnSunValue gn_bind_rgb(GnSunCall *call)
{
    int32_t color = 0;
    for (uint32_t i = 0; i < 3; i++) color = color << 8 | gn_clamp(gn_sun_int(call, i), 0, 255);
    return GN_TRUE_COLOR | color;
}

GnSunValue gn_bind_layer(GnSunCall *call)
{
    return gn_caller(call)->brush.layer = gn_call_pixel(call, 0, 0);
}

GnSunValue gn_bind_camera(GnSunCall *call)
{
    GnPen *pen = pen_of(call);
    pen->camera_x = gn_call_pixel(call, 0, 0);
    pen->camera_y = gn_call_pixel(call, 1, 0);
    gn_caller(call)->brush.own_camera = call->count > 0;
    return 0;
}

GnSunValue gn_bind_scroll(GnSunCall *call)
{
    gn_caller_scene(call)->scroll_x = gn_call_pixel(call, 0, 0);
    gn_caller_scene(call)->scroll_y = gn_call_pixel(call, 1, 0);
    return 0;
}

GnSunValue gn_bind_clip(GnSunCall *call)
{
    if (call->count % 4 != 0) return gn_sun_raise(call, "clip takes x, y, w and h, or nothing");
    pen_of(call)->clip = call->count > 0 ? gn_call_box(call, 0) : GN_NO_CLIP;
    return 0;
}

GnSunValue gn_bind_pal(GnSunCall *call)
{
    GnPen *pen = pen_of(call);
    uint32_t from, to;
    if (call->count == 0) return pen->swap_count = 0;
    if (!gn_call_color(call, 0, &from) || !gn_call_color(call, call->count - 1, &to)) return 0;
    return gn_pen_swap(pen, from, to) || too_many_swaps(call);
}

GnSunValue gn_bind_palt(GnSunCall *call)
{
    GnPen *pen = pen_of(call);
    uint32_t color;
    if (call->count == 0) {
        for (int32_t i = pen->swap_count - 1; i >= 0; i--)
            gn_pen_hide(pen, pen->swaps[i].from, false);
        return 0;
    }
    if (!gn_call_color(call, 0, &color)) return 0;
    return gn_pen_hide(pen, color, gn_sun_int_or(call, 1, true)) || too_many_swaps(call);
}

GnSunValue gn_bind_opacity(GnSunCall *call)
{
    GnFixed part = gn_clamp64(gn_sun_float_or(call, 0, GN_FIXED_ONE), 0, GN_FIXED_ONE);
    return pen_of(call)->opacity = (uint8_t)gn_fixed_mul(part, 255);
}

GnSunValue gn_bind_text_align(GnSunCall *call)
{
    int32_t align = gn_sun_int_or(call, 0, GN_ALIGN_LEFT);
    if (align < GN_ALIGN_LEFT || align > GN_ALIGN_RIGHT)
        return gn_sun_raise(call, "%d is no alignment: use ALIGN_LEFT, ALIGN_CENTER or ALIGN_RIGHT",
                            align);
    return gn_caller(call)->brush.text_align = (uint8_t)align;
}

GnSunValue gn_bind_text_scale(GnSunCall *call)
{
    return gn_caller(call)->brush.text_scale = gn_sun_int_or(call, 0, 1);
}

GnSunValue gn_bind_small_font(GnSunCall *call)
{
    return gn_caller(call)->brush.small_font = gn_sun_int_or(call, 0, true);
}

GnSunValue gn_bind_screen_width(GnSunCall *call)
{
    return gn_caller_stage(call)->game->width;
}

GnSunValue gn_bind_screen_height(GnSunCall *call)
{
    return gn_caller_stage(call)->game->height;
}
