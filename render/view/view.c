/* A view's clip and camera. These make no system call, so host tools can draw off screen too. */
#include "gnista/view.h"

#include "gnista/harness.h"
#include "render/view/internal.h"

GnView gn_view_over(GnColor *pixels, int32_t width, int32_t height)
{
    return (GnView){.pixels = pixels,
                    .width = width,
                    .height = height,
                    .clip = {0, 0, width, height},
                    .capacity = (size_t)width * (size_t)height,
                    .kernels = gn_kernels_best()};
}

void gn_view_clip(GnView *view, GnRect area)
{
    view->clip = gn_rect_intersect(area, (GnRect){0, 0, view->width, view->height});
}

static int32_t follow(int64_t target, int64_t start, int64_t length, int64_t visible)
{
    int64_t camera = length < visible
                         ? start - (visible - length) / 2
                         : gn_clamp64(target - visible / 2, start, start + length - visible);
    return gn_clamp(camera, INT32_MIN, INT32_MAX);
}

void gn_view_follow(GnView *view, int32_t x, int32_t y, GnRect world)
{
    view->camera_x = follow(x, world.x, world.w, view->width);
    view->camera_y = follow(y, world.y, world.h, view->height);
}

#ifndef GN_NO_HARNESS
void gn_view_watch(GnView *view, int32_t x, int32_t y)
{
    const GnHarness *harness = gn_harness();
    int64_t column = (int64_t)harness->watch_x - x, row = (int64_t)harness->watch_y - y;
    bool watched = harness->note_draw &&
                   gn_rect_contains((GnRect){0, 0, view->width, view->height}, column, row);
    view->watch.pixel = watched ? gn_view_pixel(view, (int32_t)column, (int32_t)row) : NULL;
}
#endif
