/* From the canvas to the window. Each row of the canvas is scaled once, and then copied down. */
#include "core/mem.h"
#include "gnista/harness.h"
#include "render/canvas/internal.h"

static GnRect fit(int32_t width, int32_t height, int32_t room_x, int32_t room_y)
{
    if (room_x <= 0 || room_y <= 0) return (GnRect){0, 0, 0, 0};
    int32_t scale = gn_min(room_x / width, room_y / height);
    int32_t w = width * scale, h = height * scale;
    if (scale == 0) {
        w = gn_clamp((int64_t)room_y * width / height, 1, room_x);
        h = gn_clamp((int64_t)room_x * height / width, 1, room_y);
    }
    return (GnRect){(room_x - w) / 2, (room_y - h) / 2, w, h};
}

static void scale_row(uint32_t *to, int32_t to_width, const uint32_t *from, int32_t from_width)
{
    int32_t scale = to_width / from_width;
    if (scale == 0) {
        for (int32_t x = 0; x < to_width; x++)
            to[x] = from[gn_canvas_sample(x, from_width, to_width)];
        return;
    }
    for (int32_t x = 0; x < from_width; x++, to += scale) {
        uint64_t pair = from[x] * 0x100000001u;
        for (int32_t i = 0; i + 1 < scale; i += 2) gn_store64(to + i, pair);
        to[scale - 1] = from[x];
    }
}

static int32_t nearest_sample(int64_t index, int32_t from, int32_t to)
{
    return to > 0 ? (int32_t)gn_canvas_sample(gn_clamp(index, 0, to - 1), from, to) : 0;
}

bool gn_canvas_locate(const GnCanvas *canvas, int32_t window_x, int32_t window_y, int32_t *x,
                      int32_t *y)
{
    GnRect place = canvas->placement;
    *x = nearest_sample((int64_t)window_x - place.x, canvas->width, place.w);
    *y = nearest_sample((int64_t)window_y - place.y, canvas->height, place.h);
    return gn_rect_contains(place, window_x, window_y);
}

void gn_canvas_place(GnCanvas *canvas, int32_t window_width, int32_t window_height)
{
    canvas->placement = fit(canvas->width, canvas->height, window_width, window_height);
    canvas->window_width = gn_max(window_width, 0);
    canvas->window_height = gn_max(window_height, 0);
    canvas->watch_x = canvas->watch_y = -1;
#ifndef GN_NO_HARNESS
    const GnHarness *harness = gn_harness();
    int32_t x, y;
    if (!harness->note_draw ||
        !gn_canvas_locate(canvas, harness->watch_x, harness->watch_y, &x, &y))
        return;
    canvas->watch_x = x;
    canvas->watch_y = y;
#endif
}

static void note_border(const GnCanvas *canvas, const uint32_t *window, size_t stride)
{
#ifdef GN_NO_HARNESS
    (void)canvas, (void)window, (void)stride;
#else
    const GnHarness *harness = gn_harness();
    GnRect whole = {0, 0, canvas->window_width, canvas->window_height};
    if (!harness->note_draw || canvas->watch_x >= 0 ||
        !gn_rect_contains(whole, harness->watch_x, harness->watch_y))
        return;
    uint32_t before = window[harness->watch_y * stride + harness->watch_x] & 0xFFFFFF;
    harness->note_draw(harness->user, &(GnDrawNote){"border", "color=#000000", NULL, 0, before, 0});
#endif
}

void gn_canvas_show(const GnCanvas *canvas, uint32_t *window, size_t stride)
{
    note_border(canvas, window, stride);
    GnRect place = canvas->placement;
    size_t row_size = (size_t)canvas->window_width * sizeof *window;
    int64_t above = -1;
    for (int32_t y = 0; y < canvas->window_height; y++) {
        uint32_t *row = window + y * stride;
        bool inside = y >= place.y && y < place.y + place.h;
        int64_t source = inside ? gn_canvas_sample(y - place.y, canvas->height, place.h) : -1;
        if (inside && source == above) {
            memcpy(row, row - stride, row_size);
            continue;
        }
        memset(row, 0, row_size);
        if (inside)
            scale_row(row + place.x, place.w, canvas->pixels + source * canvas->width,
                      canvas->width);
        above = source;
    }
}
