/* Half-open rectangles: one covers x..x+w-1 and y..y+h-1, and nothing if w or h is not positive.
 * Edges are worked out in 64 bits, so any int32 values are safe. */
#ifndef GNISTA_RECT_H
#define GNISTA_RECT_H

#include "base.h"

GN_BEGIN_C

typedef struct GnRect {
    int32_t x, y, w, h;
} GnRect;

/* Whether the rectangle covers no pixel. */
static inline bool gn_rect_empty(GnRect r)
{
    return r.w <= 0 || r.h <= 0;
}

/* Whether the rectangle covers the pixel. */
static inline bool gn_rect_contains(GnRect r, int64_t x, int64_t y)
{
    return x >= r.x && x < (int64_t)r.x + r.w && y >= r.y && y < (int64_t)r.y + r.h;
}

/* The part of `clip` between the given edges, or all zeros if there is none. */
static inline GnRect gn_rect_clip(GnRect clip, int64_t left, int64_t top, int64_t right,
                                  int64_t bottom)
{
    if (left < clip.x) left = clip.x;
    if (top < clip.y) top = clip.y;
    if (right > (int64_t)clip.x + clip.w) right = (int64_t)clip.x + clip.w;
    if (bottom > (int64_t)clip.y + clip.h) bottom = (int64_t)clip.y + clip.h;
    if (right <= left || bottom <= top) return (GnRect){0, 0, 0, 0};
    return (GnRect){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

/* What both cover, or all zeros if that is nothing. */
static inline GnRect gn_rect_intersect(GnRect a, GnRect b)
{
    return gn_rect_clip(b, a.x, a.y, (int64_t)a.x + a.w, (int64_t)a.y + a.h);
}

/* The smallest rectangle around both, its size capped at INT32_MAX. An empty one adds nothing. */
static inline GnRect gn_rect_union(GnRect a, GnRect b)
{
    if (gn_rect_empty(a)) return b;
    if (gn_rect_empty(b)) return a;
    int64_t x = gn_min(a.x, b.x), y = gn_min(a.y, b.y);
    int32_t w =
        gn_max(gn_clamp(a.x - x + a.w, 0, INT32_MAX), gn_clamp(b.x - x + b.w, 0, INT32_MAX));
    int32_t h =
        gn_max(gn_clamp(a.y - y + a.h, 0, INT32_MAX), gn_clamp(b.y - y + b.h, 0, INT32_MAX));
    return (GnRect){(int32_t)x, (int32_t)y, w, h};
}

GN_END_C

#endif
