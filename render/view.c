/* The view's buffer, its size and its camera. */
#include "render/view.h"

#include "core/system.h"
#include "render/history.h"

/* Rows that start on a cache line keep vector stores from straddling two. */
#define CACHE_LINE_BYTES 64
/* Alignment, and the arena's own records in a debug build. */
#define OVERHEAD_BYTES 256

static size_t largest_area(void)
{
    GnRect largest = gn_system_window_max();
    return (size_t)largest.w * (size_t)largest.h;
}

size_t gn_view_bytes(void)
{
    return sizeof(GnView) + largest_area() * sizeof(GnColor) + OVERHEAD_BYTES;
}

GnView *gn_view_make(GnArena *arena)
{
    size_t area = largest_area();
    /* A nested arena is not cleared, so the pages that a small window never uses stay untouched. */
    GnArena *block =
        gn_arena_nest(arena, sizeof(GnView) + CACHE_LINE_BYTES + area * sizeof(GnColor));
    if (!block) return NULL;
    GnView *view = (GnView *)block->base;
    *view = gn_view_over((GnColor *)gn_align_up((uintptr_t)(view + 1), CACHE_LINE_BYTES), 0, 0);
    view->capacity = area;
    return view;
}

GnView gn_view_over(GnColor *pixels, int32_t width, int32_t height)
{
    return (GnView){.pixels = pixels,
                    .width = width,
                    .height = height,
                    .clip = {0, 0, width, height},
                    .capacity = (size_t)width * (size_t)height,
                    .kernels = gn_kernels_best()};
}

bool gn_view_begin(GnView *view)
{
    GnRect window = gn_system_window();
    /* present would read past the buffer if a window ever outgrew what win_max promised. */
    if ((size_t)window.w * (size_t)window.h > view->capacity) window = (GnRect){0, 0, 0, 0};
    bool resized = window.w != view->width || window.h != view->height;
    view->width = window.w;
    view->height = window.h;
    view->clip = window;
    gn_history_place(view, 0, 0);
    return resized;
}

void gn_view_present(const GnView *view)
{
    if (view->width > 0 && view->height > 0) gn_system_present(view->pixels);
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
