/* From the canvas to the window, which is drawn on as any other raster. */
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

static int32_t nearest_sample(int64_t index, int32_t from, int32_t to)
{
    return to > 0 ? gn_raster_sample(gn_clamp(index, 0, to - 1), from, to) : 0;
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
    canvas->watch.pixel = NULL;
#ifndef GN_NO_HARNESS
    const GnHarness *harness = gn_harness();
    int32_t x, y;
    if (harness->note_draw && gn_canvas_locate(canvas, harness->watch_x, harness->watch_y, &x, &y))
        canvas->watch.pixel = canvas->pixels + y * canvas->width + x;
#endif
}

static void note_border(const GnCanvas *canvas, const uint32_t *window, size_t stride)
{
#ifdef GN_NO_HARNESS
    (void)canvas, (void)window, (void)stride;
#else
    const GnHarness *harness = gn_harness();
    GnRect whole = {0, 0, canvas->window_width, canvas->window_height};
    if (!harness->note_draw || canvas->watch.pixel ||
        !gn_rect_contains(whole, harness->watch_x, harness->watch_y))
        return;
    uint32_t before = window[harness->watch_y * stride + harness->watch_x] & 0xFFFFFF;
    harness->note_draw(harness->user, &(GnDrawNote){"border", "color=#000000", NULL, 0, before, 0});
#endif
}

void gn_canvas_show(const GnCanvas *canvas, uint32_t *window, size_t stride)
{
    note_border(canvas, window, stride);
    const GnRect place = canvas->placement,
                 all = {0, 0, canvas->window_width, canvas->window_height};
    const GnRaster raster = {window, stride, all, 0, 0, canvas->kernels};
    const GnPaint black = {0, 255};
    gn_raster_fill(&raster, 0, 0, all.w, place.y, black);
    gn_raster_fill(&raster, 0, place.y, place.x, place.h, black);
    gn_raster_fill(&raster, place.x + place.w, place.y, all.w, place.h, black);
    gn_raster_fill(&raster, 0, place.y + place.h, all.w, all.h, black);
    GnSource source = {.picture = {canvas->pixels, canvas->width, canvas->height},
                       .part = {0, 0, canvas->width, canvas->height},
                       .format = GN_PIXELS_OPAQUE};
    gn_raster_picture(&raster, &source, gn_area_of(place));
}
