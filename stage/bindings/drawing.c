/* Bindings that draw shapes, sprites and darkness. */
#include "stage/bindings/bindings.h"

/* A shape's arguments are `count` coordinates and an optional colour. */
static GnSunValue shape(GnSunCall *call, GnDrawKind kind, uint32_t count)
{
    GnDraw draw = {.kind = kind};
    for (uint32_t i = 0; i < count; i++) draw.numbers[i] = gn_pixel_of(gn_sun_float(call, i));
    return gn_call_color(call, count, &draw.style) && gn_call_draw(call, &draw);
}

static const GnSheetRecord *need_sheet(GnSunCall *call)
{
    const GnSheetRecord *sheet = gn_actor_sheet(gn_caller(call));
    if (!sheet) gn_sun_raise(call, "neither the actor nor the scene names a \"spritesheet\"");
    return sheet;
}

static const GnSliceRecord *need_slice(GnSunCall *call)
{
    const GnSheetRecord *sheet = need_sheet(call);
    if (!sheet) return NULL;
    const GnSliceRecord *slice = gn_find(sheet->slices, gn_sun_key(call, 0));
    if (!slice) gn_call_lacks(call, "the sprite sheet", "slice", 0);
    return slice;
}

/* Where the sprite in the first argument lies; empty if there is none, and the script has failed.
 */
static GnRect need_sprite(GnSunCall *call)
{
    GnRect from = gn_actor_sprite(gn_caller(call), gn_sun_int(call, 0));
    if (need_sheet(call) && gn_rect_empty(from))
        gn_sun_raise(call, "the sprite sheet has no sprite %d", gn_sun_int(call, 0));
    return from;
}

static uint32_t flips_at(const GnSunCall *call, uint32_t first)
{
    return (gn_sun_int_or(call, first, false) ? GN_CELL_FLIP_X : 0) |
           (gn_sun_int_or(call, first + 1, false) ? GN_CELL_FLIP_Y : 0);
}

static bool sprite(GnSunCall *call, GnRect from, GnRect to, uint32_t flips)
{
    GnDraw draw = {
        GN_DRAW_SPRITE, flips, {from.x, from.y, from.w, from.h, to.x, to.y, to.w, to.h}, NULL};
    return gn_call_draw(call, &draw);
}

/* The arguments from `first` on are x, y and the angle, and then any of the scales and the pivot.
 */
static bool rotated(GnSunCall *call, GnRect from, uint32_t first)
{
    GnFixed scale = gn_sun_float_or(call, first + 3, GN_FIXED_ONE);
    GnTransform transform = {
        gn_sun_float(call, first + 2), scale, gn_sun_float_or(call, first + 4, scale),
        gn_sun_float_or(call, first + 5, 0), gn_sun_float_or(call, first + 6, 0)};
    if (transform.scale_x == 0 || transform.scale_y == 0) return true;
    GnDraw draw = {GN_DRAW_ROTATED,
                   0,
                   {from.x, from.y, from.w, from.h, gn_call_pixel(call, first, 0),
                    gn_call_pixel(call, first + 1, 0)},
                   gn_draw_keep(gn_caller_scene(call), &transform, sizeof transform)};
    return gn_call_draw(call, &draw);
}

static int32_t narrow(int64_t value)
{
    return gn_clamp(value, INT32_MIN, INT32_MAX);
}

/* The edges of a nine-patch's three parts, between two included ends. Where the outer parts do not
 * fit they are squeezed. */
static void cut_in_three(int32_t a, int32_t b, int32_t before, int32_t after, int32_t edges[4])
{
    edges[0] = gn_clamp(gn_min(a, b), INT32_MIN / 2, INT32_MAX / 2 - 1);
    edges[3] = gn_clamp(gn_max(a, b), INT32_MIN / 2, INT32_MAX / 2 - 1) + 1;
    edges[1] = gn_min(edges[0] + before, edges[3]);
    edges[2] = gn_max(edges[3] - after, edges[1]);
}

GnSunValue gn_bind_cls(GnSunCall *call)
{
    GnDraw draw = {.kind = GN_DRAW_CLS};
    if (call->count > 0 && !gn_call_color(call, 0, &draw.style)) return 0;
    gn_draws_clear(gn_caller_scene(call));
    gn_caller(call)->brush.queued = NULL;
    return gn_call_draw(call, &draw);
}

GnSunValue gn_bind_pset(GnSunCall *call)
{
    return shape(call, GN_DRAW_PSET, 2);
}

/* This frame's draws are still in the queue, so the canvas holds the last frame. */
GnSunValue gn_bind_pget(GnSunCall *call)
{
    const GnStage *stage = gn_caller_stage(call);
    const GnCanvas *canvas = stage->canvas;
    int32_t x = gn_call_pixel(call, 0, 0), y = gn_call_pixel(call, 1, 0);
    bool inside = gn_rect_contains((GnRect){0, 0, canvas->width, canvas->height}, x, y);
    uint32_t color = inside ? canvas->pixels[y * canvas->width + x] & 0xFFFFFF : 0;
    for (uint32_t i = 0; i < gn_count(stage->game->palette); i++) {
        if (gn_items(stage->game->palette)[i] == color) return i;
    }
    return GN_TRUE_COLOR | color;
}

GnSunValue gn_bind_line(GnSunCall *call)
{
    return shape(call, GN_DRAW_LINE, 4);
}

GnSunValue gn_bind_rect(GnSunCall *call)
{
    return shape(call, GN_DRAW_RECT, 4);
}

GnSunValue gn_bind_rectfill(GnSunCall *call)
{
    return shape(call, GN_DRAW_RECTFILL, 4);
}

GnSunValue gn_bind_circ(GnSunCall *call)
{
    return shape(call, GN_DRAW_CIRC, 3);
}

GnSunValue gn_bind_circfill(GnSunCall *call)
{
    return shape(call, GN_DRAW_CIRCFILL, 3);
}

GnSunValue gn_bind_trifill(GnSunCall *call)
{
    return shape(call, GN_DRAW_TRIFILL, 6);
}

GnSunValue gn_bind_light(GnSunCall *call)
{
    GnFixed radius = gn_sun_float(call, 2);
    GnLight light = {gn_sun_float(call, 0), gn_sun_float(call, 1), radius,
                     gn_sun_float_or(call, 3, radius)};
    GnError err;
    return gn_draw_light(gn_caller(call), light, &err) || gn_sun_raise(call, "%s", err.message);
}

GnSunValue gn_bind_darkness(GnSunCall *call)
{
    GnFixed scale = gn_sun_float_or(call, 1, GN_FIXED_ONE);
    GnDraw draw = {.kind = GN_DRAW_DARKNESS,
                   .detail = gn_draw_keep(gn_caller_scene(call), &scale, sizeof scale)};
    if (call->count > 0 && !gn_call_color(call, 0, &draw.style)) return 0;
    return gn_call_draw(call, &draw);
}

GnSunValue gn_bind_spr(GnSunCall *call)
{
    GnRect from = need_sprite(call);
    if (gn_rect_empty(from)) return 0;
    from.w = narrow(gn_fixed_mul(gn_sun_float_or(call, 3, GN_FIXED_ONE), from.w));
    from.h = narrow(gn_fixed_mul(gn_sun_float_or(call, 4, GN_FIXED_ONE), from.h));
    GnRect to = {gn_call_pixel(call, 1, 0), gn_call_pixel(call, 2, 0), from.w, from.h};
    return sprite(call, from, to, flips_at(call, 5));
}

GnSunValue gn_bind_sspr(GnSunCall *call)
{
    GnRect from = gn_call_box(call, 0);
    GnRect to = {gn_call_pixel(call, 4, 0), gn_call_pixel(call, 5, 0),
                 gn_call_pixel(call, 6, from.w), gn_call_pixel(call, 7, from.h)};
    return need_sheet(call) && sprite(call, from, to, flips_at(call, 8));
}

GnSunValue gn_bind_rspr(GnSunCall *call)
{
    GnRect from = need_sprite(call);
    return !gn_rect_empty(from) && rotated(call, from, 1);
}

GnSunValue gn_bind_rsspr(GnSunCall *call)
{
    return need_sheet(call) && rotated(call, gn_call_box(call, 0), 4);
}

GnSunValue gn_bind_slice(GnSunCall *call)
{
    const GnSliceRecord *slice = need_slice(call);
    if (!slice) return 0;
    GnRect to = {narrow((int64_t)gn_call_pixel(call, 1, 0) - slice->pivot_x),
                 narrow((int64_t)gn_call_pixel(call, 2, 0) - slice->pivot_y), slice->bounds.w,
                 slice->bounds.h};
    return sprite(call, slice->bounds, to, 0);
}

GnSunValue gn_bind_panel(GnSunCall *call)
{
    const GnSliceRecord *slice = need_slice(call);
    if (!slice) return 0;
    GnRect bounds = slice->bounds, centre = slice->centre;
    const int32_t u[] = {0, centre.x, centre.x + centre.w, bounds.w};
    const int32_t v[] = {0, centre.y, centre.y + centre.h, bounds.h};
    int32_t x[4], y[4];
    cut_in_three(gn_call_pixel(call, 1, 0), gn_call_pixel(call, 3, 0), u[1], u[3] - u[2], x);
    cut_in_three(gn_call_pixel(call, 2, 0), gn_call_pixel(call, 4, 0), v[1], v[3] - v[2], y);
    for (int32_t part = 0; part < 9; part++) {
        int32_t i = part % 3, j = part / 3;
        GnRect from = {bounds.x + u[i], bounds.y + v[j], u[i + 1] - u[i], v[j + 1] - v[j]};
        if (!sprite(call, from, (GnRect){x[i], y[j], x[i + 1] - x[i], y[j + 1] - y[j]}, 0)) break;
    }
    return 0;
}

GnSunValue gn_bind_anim(GnSunCall *call)
{
    const GnSheetRecord *sheet = need_sheet(call);
    if (!sheet) return 0;
    const GnAnimationRecord *animation = gn_find(sheet->animations, gn_sun_key(call, 0));
    if (!animation) return gn_call_lacks(call, "the sprite sheet", "tag", 0);
    int64_t ms = call->count > 1 ? gn_fixed_mul(gn_sun_float(call, 1), 1000)
                                 : gn_scene_ms(gn_caller_scene(call));
    return gn_animation_number(animation, ms);
}
