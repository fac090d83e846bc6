/* The `picture` kernel of both vector sets. It keeps no index of a picture's holes: it loads what
 * is under some pixels, selects, and stores. Only where a pixel is half clear does it pay for
 * blending.
 *
 * It works on pairs of vectors, so a row of a small sprite is one step. A row's last pair overlaps
 * the one before it, and if the row is short, the pair's two vectors overlap each other.
 *
 * The including file defines LANES, KERNEL, INLINE, the types Vector and Fraction, and load, store,
 * load_reversed, store_unaligned, blend_each, permute, choose, any, scale, fraction_of
 * and scale_by. */
#ifndef GN_RENDER_RASTER_KERNELS_VECTOR_PICTURE_H
#define GN_RENDER_RASTER_KERNELS_VECTOR_PICTURE_H

#include "render/raster/kernels/kernels.h"

#define RGB 0x00FFFFFFu
#define TOP 0xFF000000u
#define PAIR (2 * LANES)
#define VECTOR_LIMIT (GN_BLIT_WIDTH_LIMIT / LANES)

typedef int32_t SignedVector __attribute__((vector_size(sizeof(Vector))));

typedef struct Pair {
    Vector a, b;
} Pair;

/* How a vector's pixels are got from the picture. */
typedef enum Reading {
    FORWARD,
    BACKWARD,
    PERMUTED, /* They lie within LANES of each other, as in a stretch, so one load has them all. */
    GATHERED
} Reading;

/* For the last two: where the pixels of each vector of a row lie. */
typedef struct Plan {
    Vector lanes[VECTOR_LIMIT];
    int32_t starts[VECTOR_LIMIT];
} Plan;

/* What all rows of a blit have in common. */
typedef struct Row {
    int32_t w;
    ptrdiff_t leading; /* Its pairs, less the last. */
    ptrdiff_t step;
    const Plan *plan;
} Row;

/* What a loop is compiled for. Every field is a constant where it is used. */
typedef struct Variant {
    Reading reading;
    GnTransparency format;
    bool recolored, faded;
} Variant;

/* An effect, ready for use. */
typedef struct Look {
    Fraction alpha, opacity;
    Fraction over, under; /* The shares in a blend with an opaque pixel. */
    bool keyed;           /* Of the pixels before they are recoloured. */
    const GnEffect *effect;
    const uint32_t *swapped; /* What each swap gives; TOP if it hides. */
} Look;

INLINE Vector splat(uint32_t value)
{
    return (Vector){0} + value;
}

INLINE Vector lane_numbers(void)
{
    static const uint32_t numbers[] = {0, 1, 2, 3, 4, 5, 6, 7};
    return load(numbers);
}

/* The pairs in a row, less the last. */
INLINE int32_t leading_pairs(int32_t w)
{
    return (w - 1) / PAIR;
}

/* The first column of a row's vector number `i`. */
INLINE int32_t column_of(int32_t i, int32_t w)
{
    return i < 2 * leading_pairs(w) ? i * LANES : i % 2 == 0 ? gn_max(w - PAIR, 0) : w - LANES;
}

INLINE Vector picks_at(GnBlitAxis across, int32_t x)
{
    return across.picks ? load((const uint32_t *)across.picks + x) : lane_numbers() + (uint32_t)x;
}

/* Plans for PERMUTED if it can. Those loads stay between the blit's outermost columns. */
INLINE Reading make_plan(Plan *plan, GnBlitAxis across, int32_t w)
{
    int32_t count = 2 * leading_pairs(w) + 2;
    if (across.step == 1 && across.picks) {
        int32_t first = across.picks[0], last = across.picks[w - 1];
        int32_t latest_start = gn_max(first, last) - (LANES - 1);
        Vector all = {0};
        for (int32_t i = 0; i < count; i++) {
            int32_t x = column_of(i, w), lowest = across.picks[first < last ? x : x + LANES - 1];
            plan->starts[i] = gn_min(lowest, latest_start);
            all |= plan->lanes[i] = picks_at(across, x) - (uint32_t)plan->starts[i];
        }
        if (latest_start >= gn_min(first, last) && !any(all, -(uint32_t)LANES)) return PERMUTED;
    }
    for (int32_t i = 0; i < count; i++) plan->lanes[i] = picks_at(across, column_of(i, w));
    return GATHERED;
}

/* The row's vector number `i`, whose first column is `x`. */
INLINE Vector fetch(const uint32_t *from, Row row, Reading reading, ptrdiff_t i, ptrdiff_t x)
{
    if (reading == FORWARD) return load(from + x);
    if (reading == BACKWARD) return load_reversed(from - x - (LANES - 1));
    if (reading == PERMUTED) return permute(load(from + row.plan->starts[i]), row.plan->lanes[i]);
    Vector pixels = {0};
#pragma GCC unroll 8
    for (int32_t lane = 0; lane < LANES; lane++)
        pixels[lane] = from[(ptrdiff_t)row.plan->lanes[i][lane] * row.step];
    return pixels;
}

INLINE Vector finish_recoloring(Vector pixels, Vector color, const Look *look)
{
    Vector top = (look->keyed ? (Vector)(pixels == 0) : pixels) & TOP;
    if (!look->effect->tinted) return top | color;
    return top | (color & TOP) | scale(color, splat(look->effect->tint & RGB));
}

/* The result is in the alpha format. */
INLINE Pair recolor(Pair pixels, const Look *look)
{
    Pair own = {pixels.a & RGB, pixels.b & RGB}, color = own;
    for (size_t i = look->effect->swap_count; i-- > 0;) {
        Vector from = splat(look->effect->swaps[i].from), to = splat(look->swapped[i]);
        color.a = choose((Vector)(own.a == from), to, color.a);
        color.b = choose((Vector)(own.b == from), to, color.b);
    }
    return (Pair){finish_recoloring(pixels.a, color.a, look),
                  finish_recoloring(pixels.b, color.b, look)};
}

/* Right for any pixel in the alpha format. */
INLINE Vector lay_soft(Vector under, Vector pixels, Variant variant, const Look *look)
{
    if (variant.faded)
        pixels = (pixels & RGB) | ~scale_by(scale_by(~pixels >> 24, look->alpha), look->opacity)
                                      << 24;
    return blend_each(under, pixels);
}

/* Right for pixels that are each opaque or a hole. */
INLINE Vector lay_hard(Vector under, Vector pixels, Vector holes, Variant variant, const Look *look)
{
    if (variant.faded) pixels = scale_by(pixels, look->over) + scale_by(under, look->under);
    return choose(holes, under, pixels);
}

INLINE Vector holes_of(Vector pixels, GnTransparency format)
{
    return format == GN_PIXELS_KEYED ? (Vector)(pixels == 0) : (Vector)((SignedVector)pixels >> 31);
}

/* What the pixels leave over the two vectors at `a` and `b`. */
INLINE Pair lay(const GnColor *a, const GnColor *b, Pair pixels, Variant variant, const Look *look)
{
    if (variant.format == GN_PIXELS_OPAQUE) return pixels;
    if (variant.recolored) pixels = recolor(pixels, look);
    Pair holes = {holes_of(pixels.a, variant.format), holes_of(pixels.b, variant.format)};
    if (variant.format == GN_PIXELS_ALPHA &&
        __builtin_expect(any((pixels.a ^ holes.a) | (pixels.b ^ holes.b), TOP), 0))
        return (Pair){lay_soft(load(a), pixels.a, variant, look),
                      lay_soft(load(b), pixels.b, variant, look)};
    return (Pair){lay_hard(load(a), pixels.a, holes.a, variant, look),
                  lay_hard(load(b), pixels.b, holes.b, variant, look)};
}

/* Lays one row of the picture over one row of the target, or if `twice`, also over that at `below`.
 */
INLINE void lay_row(GnColor *to, GnColor *below, bool twice, const uint32_t *from, Row row,
                    Variant variant, const Look *look)
{
    const ptrdiff_t a = gn_max(row.w - PAIR, 0), b = row.w - LANES;
    /* The last pair is read first, so that the pixels it shares are blended only once. */
    Pair pixels = {fetch(from, row, variant.reading, 2 * row.leading, a),
                   fetch(from, row, variant.reading, 2 * row.leading + 1, b)};
    Pair last = lay(to + a, to + b, pixels, variant, look);
    Pair last_below = twice ? lay(below + a, below + b, pixels, variant, look) : last;
    for (ptrdiff_t i = 0, x = 0; i < 2 * row.leading; i += 2, x += PAIR) {
        pixels = (Pair){fetch(from, row, variant.reading, i, x),
                        fetch(from, row, variant.reading, i + 1, x + LANES)};
        Pair pair = lay(to + x, to + x + LANES, pixels, variant, look);
        Pair pair_below = twice ? lay(below + x, below + x + LANES, pixels, variant, look) : pair;
        store(to + x, pair.a), store(to + x + LANES, pair.b);
        if (twice) store(below + x, pair_below.a), store(below + x + LANES, pair_below.b);
    }
    store_unaligned(to + a, last.a), store_unaligned(to + b, last.b);
    if (twice) store_unaligned(below + a, last_below.a), store_unaligned(below + b, last_below.b);
}

INLINE void lay_rows(GnColor *to, size_t stride, const GnBlit *blit, const Plan *plan,
                     Variant variant, const Look *look, ptrdiff_t leading)
{
    const Row row = {blit->w, leading, blit->across.step, plan};
    const ptrdiff_t pitch = blit->down.step, h = blit->h;
    const uint32_t *const origin = blit->origin;
    const int32_t *const picks = variant.reading >= PERMUTED ? blit->down.picks : NULL;
    for (ptrdiff_t y = 0; y < h; y++, to += stride) {
        const uint32_t *from = origin + (picks ? picks[y] : y) * pitch;
        if (variant.reading == PERMUTED && !variant.recolored && !variant.faded && picks &&
            y + 1 < h && picks[y + 1] == picks[y]) {
            lay_row(to, to + stride, true, from, row, variant, look);
            y++, to += stride;
        } else {
            lay_row(to, NULL, false, from, row, variant, look);
        }
    }
}

INLINE void lay_variant(GnColor *to, size_t stride, const GnBlit *blit, const Plan *plan,
                        Variant variant, const Look *look)
{
    /* The commonest widths get a loop that has no inner one. */
    const ptrdiff_t leading = leading_pairs(blit->w), usual = variant.reading == PERMUTED ? 1 : 0;
    if (leading == usual && variant.reading != GATHERED)
        lay_rows(to, stride, blit, plan, variant, look, usual);
    else
        lay_rows(to, stride, blit, plan, variant, look, leading);
}

/* In these two, each call, with its constants, becomes a loop of its own. */
INLINE void lay_plain(GnColor *to, size_t stride, const GnBlit *blit, const Plan *plan,
                      Reading reading)
{
    if (blit->format == GN_PIXELS_ALPHA)
        lay_variant(to, stride, blit, plan, (Variant){reading, GN_PIXELS_ALPHA, false, false},
                    NULL);
    else if (blit->format == GN_PIXELS_KEYED)
        lay_variant(to, stride, blit, plan, (Variant){reading, GN_PIXELS_KEYED, false, false},
                    NULL);
    else
        lay_variant(to, stride, blit, plan, (Variant){reading, GN_PIXELS_OPAQUE, false, false},
                    NULL);
}

INLINE void lay_with_effect(GnColor *to, size_t stride, const GnBlit *blit, const Plan *plan,
                            Reading reading)
{
    const GnEffect effect = {blit->effect->swaps, blit->effect->swap_count, blit->effect->tinted,
                             blit->effect->tint,  blit->effect->alpha,      blit->effect->opacity};
    uint32_t swapped[GN_PEN_SWAP_LIMIT], alpha = gn_effect_alpha(&effect, 255);
    if (alpha == 0) return;
    for (uint32_t i = 0; i < effect.swap_count; i++)
        swapped[i] = effect.swaps[i].hidden ? TOP : effect.swaps[i].to;
    Look look = {.keyed = blit->format == GN_PIXELS_KEYED, .effect = &effect, .swapped = swapped};
    if (alpha == 255) {
        lay_variant(to, stride, blit, plan, (Variant){reading, GN_PIXELS_ALPHA, true, false},
                    &look);
        return;
    }
    look.alpha = fraction_of(effect.alpha);
    look.opacity = fraction_of(effect.opacity);
    look.over = fraction_of(alpha);
    look.under = fraction_of(255 - alpha);
    if (effect.swap_count > 0 || effect.tinted)
        lay_variant(to, stride, blit, plan, (Variant){reading, GN_PIXELS_ALPHA, true, true}, &look);
    else if (look.keyed)
        lay_variant(to, stride, blit, plan, (Variant){reading, GN_PIXELS_KEYED, false, true},
                    &look);
    else
        lay_variant(to, stride, blit, plan, (Variant){reading, GN_PIXELS_ALPHA, false, true},
                    &look);
}

/* These two are out of line, so that a plain picture needs no room for a look or a plan. */
KERNEL __attribute__((noinline)) void picture_with_effect(GnColor *to, size_t stride,
                                                          const GnBlit *blit)
{
    if (blit->across.step == 1)
        lay_with_effect(to, stride, blit, NULL, FORWARD);
    else
        lay_with_effect(to, stride, blit, NULL, BACKWARD);
}

KERNEL __attribute__((noinline)) void picture_with_plan(GnColor *to, size_t stride,
                                                        const GnBlit *blit)
{
    Plan plan;
    bool permuted = make_plan(&plan, blit->across, blit->w) == PERMUTED;
    if (permuted && !blit->effect)
        lay_plain(to, stride, blit, &plan, PERMUTED);
    else if (permuted)
        lay_with_effect(to, stride, blit, &plan, PERMUTED);
    else if (!blit->effect)
        lay_plain(to, stride, blit, &plan, GATHERED);
    else
        lay_with_effect(to, stride, blit, &plan, GATHERED);
}

KERNEL void picture(GnColor *to, size_t stride, const GnBlit *blit)
{
    ptrdiff_t step = blit->across.step;
    if (blit->w < LANES)
        gn_general_picture(to, stride, blit);
    else if (blit->across.picks || blit->down.picks || (step != 1 && step != -1))
        picture_with_plan(to, stride, blit);
    else if (blit->effect)
        picture_with_effect(to, stride, blit);
    else if (step == 1)
        lay_plain(to, stride, blit, NULL, FORWARD);
    else
        lay_plain(to, stride, blit, NULL, BACKWARD);
}

#endif
