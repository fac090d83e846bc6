/* Each shape is clipped once, in 64 bits, and what is left goes to a kernel. */
#include "gnista/shapes.h"

#include "gnista/root.h"
#include "render/history.h"
#include "render/kernels/kernels.h"

#define RGB 0xFFFFFFu
/* The rows of a circle that go to the kernel in one call. */
#define SPAN_BATCH 64
/* Below this radius, walking a circle's edge is quicker than a square root for each row. */
#define WALKED_RADIUS_LIMIT 128

/* `r` is clipped already. */
static inline void paint(GnView *view, GnRect r, GnColor color)
{
    if (gn_rect_empty(r)) return;
    view->kernels->fill(gn_view_pixel(view, r.x, r.y), view->width, r.w, r.h, color & RGB);
}

void gn_view_clear(GnView *view, GnColor color)
{
    gn_history_begin(view);
    paint(view, view->clip, color);
    GN_HISTORY_END(view, "clear", "color=#%06x", color & RGB);
}

void gn_view_span(GnView *view, int32_t x, int32_t y, int32_t length, GnColor color)
{
    gn_history_begin(view);
    paint(view, gn_view_visible(view, x, y, length, 1), color);
    GN_HISTORY_END(view, "span", "x=%d y=%d length=%d color=#%06x", x, y, length, color & RGB);
}

/* Out of line: saving registers for the history would take as many stores as a small fill. */
static __attribute__((noinline)) void fill_watched(GnView *view, GnRect area, GnColor color)
{
    gn_history_begin(view);
    paint(view, gn_view_visible(view, area.x, area.y, area.w, area.h), color);
    GN_HISTORY_END(view, "fill", "x=%d y=%d w=%d h=%d color=#%06x", area.x, area.y, area.w, area.h,
                   color & RGB);
}

void gn_view_fill(GnView *view, GnRect area, GnColor color)
{
    if (GN_WATCHING(view))
        fill_watched(view, area, color);
    else
        paint(view, gn_view_visible(view, area.x, area.y, area.w, area.h), color);
}

void gn_view_blend(GnView *view, GnRect area, GnColor color, int32_t alpha)
{
    gn_history_begin(view);
    GnRect r = gn_view_visible(view, area.x, area.y, area.w, area.h);
    if (alpha >= 255)
        paint(view, r, color);
    else if (alpha > 0 && !gn_rect_empty(r))
        view->kernels->blend(gn_view_pixel(view, r.x, r.y), view->width, r.w, r.h, color, alpha);
    GN_HISTORY_END(view, "blend", "x=%d y=%d w=%d h=%d color=#%06x alpha=%d", area.x, area.y,
                   area.w, area.h, color & RGB, alpha);
}

/* Sets reach[dy] to the largest dx of that row, for a radius below WALKED_RADIUS_LIMIT. */
static void walk_edge(int32_t radius, uint8_t *reach)
{
    int32_t dx = radius, room = radius; /* radius^2 + radius - dx^2 - dy^2 */
    for (int32_t dy = 0; dy <= radius; room -= 2 * dy + 1, dy++) {
        for (; room < 0; dx--) room += 2 * dx - 1;
        reach[dy] = (uint8_t)dx;
    }
}

static void disc(GnView *view, int64_t x, int64_t y, int64_t radius, GnColor color, int32_t alpha)
{
    GnRect r = gn_view_visible(view, x - radius, y - radius, 2 * radius + 1, 2 * radius + 1);
    if (gn_rect_empty(r) || alpha <= 0) return;
    x -= view->camera_x;
    y -= view->camera_y;
    uint8_t reach[WALKED_RADIUS_LIMIT];
    bool walked = radius < WALKED_RADIUS_LIMIT;
    if (walked) walk_edge((int32_t)radius, reach);

    GnSpan spans[SPAN_BATCH];
    for (int32_t top = r.y; top < r.y + r.h; top += SPAN_BATCH) {
        int32_t rows = gn_min(SPAN_BATCH, r.y + r.h - top);
        for (int32_t row = 0; row < rows; row++) {
            int64_t dy = __builtin_llabs(top + row - y);
            int64_t dx = walked ? reach[dy] : gn_square_root(radius * radius + radius - dy * dy);
            int32_t left = gn_clamp(x - dx, r.x, r.x + r.w);
            spans[row] = (GnSpan){left, gn_clamp(x + dx + 1, r.x, r.x + r.w) - left};
        }
        view->kernels->spans(gn_view_pixel(view, 0, top), view->width, spans, rows, color,
                             gn_min(alpha, 255));
    }
}

void gn_view_circle(GnView *view, int32_t x, int32_t y, int32_t radius, GnColor color)
{
    gn_history_begin(view);
    disc(view, x, y, radius, color, 255);
    GN_HISTORY_END(view, "circle", "x=%d y=%d radius=%d color=#%06x", x, y, radius, color & RGB);
}

void gn_view_blend_circle(GnView *view, int32_t x, int32_t y, int32_t radius, GnColor color,
                          int32_t alpha)
{
    gn_history_begin(view);
    disc(view, x, y, radius, color, alpha);
    GN_HISTORY_END(view, "blend_circle", "x=%d y=%d radius=%d color=#%06x alpha=%d", x, y, radius,
                   color & RGB, alpha);
}

void gn_view_meter(GnView *view, GnRect area, int32_t value, int32_t maximum, GnColor full,
                   GnColor empty)
{
    int64_t filled = 0;
    if (value > 0 && maximum > 0 && area.w > 0)
        filled = gn_clamp64((int64_t)area.w * value / maximum, 1, area.w);
    gn_history_begin(view);
    paint(view, gn_view_visible(view, area.x, area.y, filled, area.h), full);
    paint(view, gn_view_visible(view, area.x + filled, area.y, area.w - filled, area.h), empty);
    GN_HISTORY_END(view, "meter", "x=%d y=%d w=%d h=%d value=%d maximum=%d", area.x, area.y, area.w,
                   area.h, value, maximum);
}
