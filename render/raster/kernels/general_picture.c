/* The `picture` kernel in general registers. Art is mostly opaque or clear in stretches, so pixels
 * are judged two at a time. A plain picture is read where it lies; of any other,
 * each row is first gathered and recoloured, for as many rows of the target as show it. */
#include "render/raster/kernels/general.h"

#define TOP 0xFF000000u

/* The result is in the alpha format. */
static uint32_t recolor(const GnEffect *effect, GnPixelFormat format, uint32_t pixel)
{
    uint32_t alpha = format == GN_PIXELS_KEYED ? (pixel != 0) * 255u : 255 - (pixel >> 24);
    GnColor color = pixel & ~TOP;
    for (const GnSwap *swap = effect->swaps; swap < effect->swaps + effect->swap_count; swap++) {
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
        if (from[x] < TOP) to[x] = gn_color_blend(to[x], from[x], 255 - (from[x] >> 24));
    }
}

/* Lays two pixels down. If one of them is half clear, it leaves the rest to lay_soft, and is false.
 * A hole is all but always TOP itself. */
GN_ALWAYS_INLINE bool lay_pair(GnColor *to, const uint32_t *from)
{
    uint64_t pair = gn_load64(from);
    if (pair == gn_twice(TOP)) return true;
    if (__builtin_expect((pair & gn_twice(TOP)) == 0, 1)) {
        gn_store64(to, pair);
        return true;
    }
#pragma GCC unroll 2
    for (int32_t i = 0; i < 2; i++) {
        if (from[i] <= ~TOP)
            to[i] = from[i];
        else if (__builtin_expect(from[i] < TOP, 0))
            return false;
    }
    return true;
}

GN_ALWAYS_INLINE bool lay_eight(GnColor *to, const uint32_t *from)
{
    return lay_pair(to, from) && lay_pair(to + 2, from + 2) && lay_pair(to + 4, from + 4) &&
           lay_pair(to + 6, from + 6);
}

/* Laying an opaque pixel twice does no harm, so lay_soft can take over from the start of a step. */
static __attribute__((noinline)) void lay_alpha_rows(GnColor *to, size_t stride,
                                                     const uint32_t *from, ptrdiff_t pitch,
                                                     ptrdiff_t w, ptrdiff_t h)
{
    for (ptrdiff_t y = 0; y < h; y++) {
        GnColor *target = to + y * stride;
        const uint32_t *source = from + y * pitch;
        ptrdiff_t left = w;
        for (; left >= 16 && lay_eight(target, source) && lay_eight(target + 8, source + 8);
             left -= 16)
            target += 16, source += 16;
        if (left == 0) continue;
        for (; left >= 2 && lay_pair(target, source); left -= 2) target += 2, source += 2;
        if (left > 0) lay_soft(target, source, left);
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
            if (from != staged) stage_row(row, blit, staged = from);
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
