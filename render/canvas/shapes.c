/* Lines, rectangles and circles. Each gives the pixels of Bresenham's stepping, but can start at
 * any step, so its cost is bounded by the clip however large it is. */
#include "render/canvas/internal.h"

/* The line between two points, where `u` is the longer axis and u0 <= u1. */
static void step_line(GnCanvas *canvas, const int64_t u[2], const int64_t v[2], bool steep,
                      uint32_t color)
{
    GnRect window = gn_canvas_window(canvas);
    int64_t low = steep ? window.y : window.x, high = low + (steep ? window.h : window.w) - 1;
    uint64_t run = (uint64_t)(u[1] - u[0]);
    uint64_t rise = (uint64_t)(v[1] < v[0] ? v[0] - v[1] : v[1] - v[0]);
    for (int64_t along = u[0] < low ? low : u[0]; along <= u[1] && along <= high; along++) {
        uint64_t exact = (uint64_t)(along - u[0]) * rise;
        int64_t moved = run ? (int64_t)(exact / run + (2 * (exact % run) >= run)) : 0;
        int64_t across = v[1] < v[0] ? v[0] - moved : v[0] + moved;
        int64_t x = steep ? across : along, y = steep ? along : across;
        gn_canvas_fill(canvas, x, y, x + 1, y + 1, color);
    }
}

static void draw_rect(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                      uint32_t color, bool filled)
{
    int64_t left = (int64_t)gn_min(x0, x1) - canvas->pen.camera_x;
    int64_t top = (int64_t)gn_min(y0, y1) - canvas->pen.camera_y;
    int64_t right = (int64_t)gn_max(x0, x1) - canvas->pen.camera_x + 1;
    int64_t bottom = (int64_t)gn_max(y0, y1) - canvas->pen.camera_y + 1;
    if (filled || right - left <= 2 || bottom - top <= 2) {
        gn_canvas_fill(canvas, left, top, right, bottom, color);
    } else {
        gn_canvas_fill(canvas, left, top, right, top + 1, color);
        gn_canvas_fill(canvas, left, bottom - 1, right, bottom, color);
        gn_canvas_fill(canvas, left, top + 1, left + 1, bottom - 1, color);
        gn_canvas_fill(canvas, right - 1, top + 1, right, bottom - 1, color);
    }
    gn_canvas_note(canvas, filled ? "rectfill" : "rect", "x0=%d y0=%d x1=%d y1=%d color=#%06x", x0,
                   y0, x1, y1, color);
}

/* How far a disc reaches to each side, `down` rows from its centre; -1 past its edge. A pixel is in
 * if the point half a pixel nearer to the centre, along its longer offset, is within the radius. */
static int64_t reach(int64_t radius, int64_t down)
{
    if (down > radius) return -1;
    int64_t low = 0, high = radius;
    while (low < high) {
        int64_t across = (low + high + 1) / 2, longer = across > down ? across : down;
        if (across * across - longer < radius * radius - down * down)
            low = across;
        else
            high = across - 1;
    }
    return low;
}

static void draw_circle(GnCanvas *canvas, int32_t x, int32_t y, int32_t radius, uint32_t color,
                        bool filled)
{
    int64_t cx = (int64_t)x - canvas->pen.camera_x, cy = (int64_t)y - canvas->pen.camera_y;
    GnRect area = gn_rect_clip(gn_canvas_window(canvas), cx - radius, cy - radius, cx + radius + 1,
                               cy + radius + 1);
    for (int64_t row = area.y; row < area.y + area.h; row++) {
        int64_t down = row < cy ? cy - row : row - cy, outer = reach(radius, down);
        int64_t inner = filled ? 0 : gn_clamp64(reach(radius, down + 1) + 1, 0, outer);
        gn_canvas_fill(canvas, cx - outer, row, cx - gn_clamp64(inner - 1, 0, outer), row + 1,
                       color);
        gn_canvas_fill(canvas, cx + inner, row, cx + outer + 1, row + 1, color);
    }
    gn_canvas_note(canvas, filled ? "circfill" : "circ", "x=%d y=%d radius=%d color=#%06x", x, y,
                   radius, color);
}

void gn_canvas_pset(GnCanvas *canvas, int32_t x, int32_t y, uint32_t color)
{
    int64_t left = (int64_t)x - canvas->pen.camera_x, top = (int64_t)y - canvas->pen.camera_y;
    gn_canvas_fill(canvas, left, top, left + 1, top + 1, color);
    gn_canvas_note(canvas, "pset", "x=%d y=%d color=#%06x", x, y, color);
}

void gn_canvas_line(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                    uint32_t color)
{
    bool steep =
        (int64_t)gn_max(y0, y1) - gn_min(y0, y1) > (int64_t)gn_max(x0, x1) - gn_min(x0, x1);
    int first = steep ? y1 < y0 : x1 < x0;
    int64_t x[2], y[2];
    x[first] = (int64_t)x0 - canvas->pen.camera_x, x[1 - first] = x[first] - x0 + x1;
    y[first] = (int64_t)y0 - canvas->pen.camera_y, y[1 - first] = y[first] - y0 + y1;
    step_line(canvas, steep ? y : x, steep ? x : y, steep, color);
    gn_canvas_note(canvas, "line", "x0=%d y0=%d x1=%d y1=%d color=#%06x", x0, y0, x1, y1, color);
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
