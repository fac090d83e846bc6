/* The canvas itself, its pen, and the one routine through which all shapes and text are painted. */
#include "gnista/format.h"
#include "gnista/harness.h"
#include "render/canvas/internal.h"

/* The swap for a colour, added if there is none. NULL if there is no room. */
static GnSwap *swap_for(GnPen *pen, uint32_t color)
{
    const GnSwap *found = gn_pen_find(pen, color);
    if (found) return &pen->swaps[found - pen->swaps];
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

const GnSwap *gn_pen_find(const GnPen *pen, uint32_t color)
{
    for (uint32_t i = 0; i < pen->swap_count; i++) {
        if (pen->swaps[i].from == (color & 0xFFFFFF)) return &pen->swaps[i];
    }
    return NULL;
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
    return gn_align_up(sizeof(GnCanvas) + (size_t)width * (size_t)height * sizeof(uint32_t),
                       GN_ARENA_ALIGNMENT);
}

GnCanvas *gn_canvas_make(GnArena *arena, int32_t width, int32_t height)
{
    if (gn_min(width, height) < 1 || gn_max(width, height) > GN_GAME_SIDE_LIMIT) return NULL;
    GnCanvas *canvas = gn_arena_alloc_at(arena, 1, gn_canvas_size(width, height), NULL);
    if (!canvas) return NULL;
    canvas->width = width;
    canvas->height = height;
    canvas->pixels = (uint32_t *)(canvas + 1);
    canvas->kernels = gn_kernels_best();
    gn_pen_reset(&canvas->pen);
    gn_canvas_place(canvas, 0, 0);
    return canvas;
}

void gn_canvas_cls(GnCanvas *canvas, uint32_t color)
{
    gn_canvas_touch(canvas, ((GnRect){0, 0, canvas->width, canvas->height}));
    canvas->kernels->fill(canvas->pixels, canvas->width, canvas->width, canvas->height,
                          color & 0xFFFFFF);
    gn_canvas_note(canvas, "cls", "color=#%06x", color);
}

void gn_canvas_fill(GnCanvas *canvas, int64_t left, int64_t top, int64_t right, int64_t bottom,
                    uint32_t color)
{
    GnRect area = gn_rect_clip(gn_canvas_window(canvas), left, top, right, bottom);
    uint32_t opacity = canvas->pen.opacity;
    if (gn_rect_empty(area) || opacity == 0) return;
    const GnSwap *swap = gn_pen_find(&canvas->pen, color);
    uint32_t ink = swap ? swap->to : color & 0xFFFFFF;
    uint32_t *corner = canvas->pixels + (size_t)area.y * canvas->width + area.x;
    gn_canvas_touch(canvas, area);
    if (opacity == 255)
        canvas->kernels->fill(corner, canvas->width, area.w, area.h, ink);
    else
        canvas->kernels->blend(corner, canvas->width, area.w, area.h, ink, opacity);
}

#ifndef GN_NO_HARNESS

void gn_canvas_note(GnCanvas *canvas, const char *primitive, const char *format, ...)
{
    if (!canvas->touched) return;
    canvas->touched = false;
    char arguments[160];
    va_list list;
    va_start(list, format);
    gn_format_list(arguments, sizeof arguments, format, list);
    va_end(list);
    uint32_t after = canvas->pixels[canvas->watch_y * canvas->width + canvas->watch_x];
    GnDrawNote note = {primitive, arguments, canvas->file, canvas->line, canvas->before, after};
    gn_harness()->note_draw(gn_harness()->user, &note);
}

#endif
