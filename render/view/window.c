/* The view that stands for the window: its buffer, its size, and showing it. */
#include "render/view/window.h"

#include "gnista/system.h"
#include "render/view/internal.h"

/* Rows that start on a cache line keep vector stores from straddling two. */
#define CACHE_LINE_BYTES 64

static size_t largest_area(void)
{
    GnRect largest = gn_system_window_max();
    return (size_t)largest.w * (size_t)largest.h;
}

size_t gn_view_bytes(void)
{
    return gn_view_bytes_for(largest_area());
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

bool gn_view_begin(GnView *view)
{
    GnRect window = gn_system_window();
    /* present would read past the buffer if a window ever outgrew what win_max promised. */
    if ((size_t)window.w * (size_t)window.h > view->capacity) window = (GnRect){0, 0, 0, 0};
    bool resized = window.w != view->width || window.h != view->height;
    view->width = window.w;
    view->height = window.h;
    view->clip = window;
    gn_view_watch(view, 0, 0);
    return resized;
}

void gn_view_present(const GnView *view)
{
    if (view->width > 0 && view->height > 0) gn_system_present(view->pixels);
}
