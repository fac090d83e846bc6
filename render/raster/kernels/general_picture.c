/* The `picture` kernel in general registers. Art is mostly opaque or clear in stretches, so pixels
 * are judged two at a time. A plain picture is read where it lies; of any other,
 * each row is first gathered and recoloured, for as many rows of the target as show it. */
#include "render/raster/kernels/general.h"

#define TOP 0xFF000000u

/* The result is in the alpha format. */
static uint32_t recolor(const GnEffect *effect, GnTransparency format, uint32_t pixel)
{
    uint32_t alpha = format == GN_PIXELS_KEYED ? (pixel != 0) * 255u : 255 - (pixel >> 24);
    GnColor color = pixel & ~TOP;
    for (uint32_t i = 0; i < effect->swap_count; i++) {
        const GnSwap *swap = &effect->swaps[i];
        if (swap->from != color) continue;
        if (swap->hidden) return TOP;
        color = swap->to;
        break;
    }
    if (effect->tinted) color = gn_color_multiply(color, effect->tint);
    return (255 - gn_effect_alpha(effect, alpha)) << 24 | color;
}

static void stage_row(uint32_t *row, const GnBlit *blit, const uint32_t *from)
{
    const GnBlitAxis across = blit->across;
    const int32_t w = blit->w;
    GN_ASSERT(w > 0);
    if (across.picks) {
        for (int32_t x = 0; x < w; x++) row[x] = from[across.picks[x] * across.step];
    } else {
        for (int32_t x = 0; x < w; x++) row[x] = from[x * across.step];
    }
    if (!blit->effect) return;
    /* Neighbours are often alike. */
    for (uint32_t x = 0, last = ~row[0], result = 0; x < (uint32_t)w; x++) {
        if (row[x] != last) result = recolor(blit->effect, blit->format, last = row[x]);
        row[x] = result;
    }
}

/* Right for any pixels in the alpha format. */
static __attribute__((noinline)) void lay_soft(GnColor *to, const uint32_t *from, ptrdiff_t w)
{
    for (ptrdiff_t x = 0; x < w; x++) {
        if (from[x] <= ~TOP)
            to[x] = from[x];
        else if (from[x] < TOP)
            to[x] = gn_color_blend(to[x], from[x], 255 - (from[x] >> 24));
    }
}

/* Lays two pixels down if they are of the usual sorts: opaque, or TOP, as holes are in a pak. */
GN_ALWAYS_INLINE bool lay_pair(GnColor *to, const uint32_t *from)
{
    uint64_t pair = gn_load64(from);
    if (__builtin_expect((pair & gn_twice(TOP)) == 0, 1)) {
        gn_store64(to, pair);
        return true;
    }
    if (pair == gn_twice(TOP)) return true;
    /* A hole on the right, or on the left. */
    ptrdiff_t shown = from[0] >> 31;
    if (__builtin_expect(from[shown] > ~TOP || from[1 - shown] < TOP, 0)) return false;
    to[shown] = from[shown];
    return true;
}

GN_ALWAYS_INLINE bool lay_eight(GnColor *to, const uint32_t *from)
{
    return lay_pair(to, from) && lay_pair(to + 2, from + 2) && lay_pair(to + 4, from + 4) &&
           lay_pair(to + 6, from + 6);
}

static void lay_rest(GnColor *to, const uint32_t *from, ptrdiff_t w)
{
    for (; w >= 2 && lay_pair(to, from); w -= 2) to += 2, from += 2;
    if (w > 0) lay_soft(to, from, w);
}

/* Laying an opaque pixel twice does no harm, so a step that fails can be done over. The loop is
 * dense with branches, and up to a third slower where it falls badly on cache lines. */
static __attribute__((noinline, aligned(64))) void lay_alpha_rows(GnColor *to, size_t stride,
                                                                  const uint32_t *from,
                                                                  ptrdiff_t pitch, ptrdiff_t w,
                                                                  ptrdiff_t h)
{
    const ptrdiff_t rest = w % 16, wide = w - rest;
    for (;; to += stride, from += pitch) {
        GnColor *target = to;
        const uint32_t *source = from, *end = from + wide;
        while (source != end &&
               __builtin_expect(lay_eight(target, source) && lay_eight(target + 8, source + 8), 1))
            target += 16, source += 16;
        if (__builtin_expect(source != end + rest, 0))
            lay_rest(target, source, end + rest - source);
        if (--h == 0) return;
    }
}

/* Out of line, so that a plain picture needs no room for a row. */
static __attribute__((noinline)) void lay_any(GnColor *to, size_t stride, const GnBlit *blit,
                                              bool plain)
{
    uint32_t row[GN_BLIT_WIDTH_LIMIT];
    const uint32_t *staged = NULL;
    for (int32_t y = 0, w = blit->w; y < blit->h; y++, to += stride) {
        const uint32_t *from =
            blit->origin + (blit->down.picks ? blit->down.picks[y] : y) * blit->down.step;
        if (!plain) {
            if (y == 0 || from != staged) stage_row(row, blit, staged = from);
            from = row;
        }
        if (blit->effect || blit->format == GN_PIXELS_ALPHA) {
            lay_alpha_rows(to, 0, from, 0, w, 1);
        } else if (blit->format == GN_PIXELS_KEYED) {
            for (int32_t x = 0; x < w; x++) {
                if (from[x] != 0) to[x] = from[x];
            }
        } else {
            gn_general_copy_row(to, from, w);
        }
    }
}

void gn_general_picture(GnColor *to, size_t stride, const GnBlit *blit)
{
    bool plain = !blit->across.picks && blit->across.step == 1 && !blit->effect;
    if (plain && !blit->down.picks && blit->format == GN_PIXELS_ALPHA)
        lay_alpha_rows(to, stride, blit->origin, blit->down.step, blit->w, blit->h);
    else
        lay_any(to, stride, blit, plain);
}
