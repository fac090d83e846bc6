/* The canvas itself, and its pen. */
#include "render/canvas/internal.h"

/* The pixels start on a cache line, so that fewer vectors straddle two. */
#define LINE_BYTES (GN_LINE_PIXELS * sizeof(GnColor))

/* The number of the pen's swap for a colour, or its count of swaps if it has none. */
static uint32_t find_swap(const GnPen *pen, uint32_t color)
{
    uint32_t i = 0;
    while (i < pen->swap_count && pen->swaps[i].from != (color & 0xFFFFFF)) i++;
    return i;
}

/* The swap for a colour, added if there is none. NULL if there is no room. */
static GnSwap *swap_for(GnPen *pen, uint32_t color)
{
    uint32_t found = find_swap(pen, color);
    if (found < pen->swap_count) return &pen->swaps[found];
    if (pen->swap_count == GN_PEN_SWAP_LIMIT) return NULL;
    pen->swaps[pen->swap_count] = (GnSwap){color & 0xFFFFFF, color & 0xFFFFFF, 0};
    return &pen->swaps[pen->swap_count++];
}

/* A swap that does nothing gives its place back. */
static bool settle(GnPen *pen, GnSwap *swap)
{
    if (swap->from == swap->to && !swap->hidden) *swap = pen->swaps[--pen->swap_count];
    return true;
}

GnPaint gn_pen_paint(const GnPen *pen, uint32_t color)
{
    uint32_t found = find_swap(pen, color);
    return (GnPaint){found < pen->swap_count ? pen->swaps[found].to : color & 0xFFFFFF,
                     pen->opacity};
}

void gn_pen_reset(GnPen *pen)
{
    *pen = (GnPen){.clip = GN_NO_CLIP, .opacity = 255};
}

size_t gn_pen_size(const GnPen *pen)
{
    return offsetof(GnPen, swaps) + pen->swap_count * sizeof(GnSwap);
}

bool gn_pen_swap(GnPen *pen, uint32_t from, uint32_t to)
{
    GnSwap *swap = swap_for(pen, from);
    if (swap) swap->to = to & 0xFFFFFF;
    return swap && settle(pen, swap);
}

bool gn_pen_hide(GnPen *pen, uint32_t color, bool hidden)
{
    GnSwap *swap = swap_for(pen, color);
    if (swap) swap->hidden = hidden;
    return swap && settle(pen, swap);
}

size_t gn_canvas_size(int32_t width, int32_t height)
{
    return gn_align_up(sizeof(GnCanvas) + LINE_BYTES +
                           (size_t)width * (size_t)height * sizeof(uint32_t),
                       GN_ARENA_ALIGNMENT);
}

GnCanvas *gn_canvas_make(GnArena *arena, int32_t width, int32_t height)
{
    if (gn_min(width, height) < 1 || gn_max(width, height) > GN_GAME_SIDE_LIMIT) return NULL;
    GnCanvas *canvas = gn_arena_alloc_at(arena, 1, gn_canvas_size(width, height), NULL);
    if (!canvas) return NULL;
    canvas->width = width;
    canvas->height = height;
    canvas->pixels = (uint32_t *)gn_align_up((uintptr_t)(canvas + 1), LINE_BYTES);
    canvas->kernels = gn_kernels_best();
    gn_pen_reset(&canvas->pen);
    gn_canvas_place(canvas, 0, 0);
    return canvas;
}

void gn_canvas_cls(GnCanvas *canvas, uint32_t color)
{
    gn_history_begin(&canvas->watch);
    canvas->kernels->fill(canvas->pixels, canvas->width, canvas->width, canvas->height,
                          color & 0xFFFFFF);
    GN_HISTORY_END(&canvas->watch, "cls", "color=#%06x", color);
}
