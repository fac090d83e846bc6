/* Kernels in 64-bit general registers: two pixels to a store. Where the result does not depend on
 * what was there, a row ends with stores that overlap the ones before, in place of a tail loop. */
#include "render/kernels/kernels.h"

#include "core/bytes.h"
#include "render/kernels/prefetch.h"

#define INLINE static inline __attribute__((always_inline))

INLINE uint64_t twice(GnColor color)
{
    return (uint64_t)color << 32 | color;
}

INLINE void fill8(GnColor *to, uint64_t pair)
{
    gn_store64(to, pair);
    gn_store64(to + 2, pair);
    gn_store64(to + 4, pair);
    gn_store64(to + 6, pair);
}

INLINE void fill_row(GnColor *to, int32_t w, uint64_t pair)
{
    gn_prefetch_row(to, w);
    if (w >= 8) {
        for (int32_t x = 0; x < w - 8; x += 8) fill8(to + x, pair);
        fill8(to + w - 8, pair);
    } else {
        for (int32_t x = 0; x < w - 1; x += 2) gn_store64(to + x, pair);
        if (w > 0) to[w - 1] = (GnColor)pair;
    }
}

INLINE void copy4(GnColor *to, const GnColor *from)
{
    gn_store64(to, gn_load64(from));
    gn_store64(to + 2, gn_load64(from + 2));
}

INLINE void copy8(GnColor *to, const GnColor *from)
{
    copy4(to, from);
    copy4(to + 4, from + 4);
}

INLINE void copy_row(GnColor *to, const GnColor *from, int32_t w)
{
    if (w >= 8) {
        for (int32_t x = 0; x < w - 8; x += 8) copy8(to + x, from + x);
        copy8(to + w - 8, from + w - 8);
    } else if (w >= 4) {
        copy4(to, from);
        copy4(to + w - 4, from + w - 4);
    } else if (w > 0) {
        to[0] = from[0];
        to[w / 2] = from[w / 2];
        to[w - 1] = from[w - 1];
    }
}

/* Each of the four bytes 16 bits apart, times amount / 255. */
INLINE uint64_t scale_lanes(uint64_t bytes, uint32_t amount)
{
    const uint64_t lanes = UINT64_C(0x00FF00FF00FF00FF);
    uint64_t wide = bytes * amount + UINT64_C(0x0080008000800080);
    return (wide + (wide >> 8 & lanes)) >> 8 & lanes;
}

/* `over` is scaled by its alpha already, and `keep` is 255 less that alpha. */
INLINE void blend_row(GnColor *to, int32_t w, GnColor over, uint32_t keep)
{
    for (; w >= 2; w -= 2, to += 2) {
        uint64_t pair = gn_load64(to);
        uint64_t red_blue = scale_lanes(pair & twice(0xFF00FF), keep);
        uint64_t green = scale_lanes(pair >> 8 & twice(0xFF), keep);
        gn_store64(to, (red_blue | green << 8) + twice(over));
    }
    if (w > 0) *to = gn_color_scale(*to, keep) + over;
}

static void fill(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color)
{
    for (; h > 0; h--, to += stride) fill_row(to, w, twice(color));
}

static void blend(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color, uint32_t alpha)
{
    GnColor over = gn_color_scale(color, alpha);
    for (; h > 0; h--, to += stride) blend_row(to, w, over, 255 - alpha);
}

static void spans(GnColor *to, size_t stride, const GnSpan *span, int32_t h, GnColor color,
                  uint32_t alpha)
{
    GnColor over = gn_color_scale(color, alpha);
    for (; h > 0; h--, to += stride, span++) {
        if (alpha == 255)
            fill_row(to + span->x, span->length, twice(over));
        else
            blend_row(to + span->x, span->length, over, 255 - alpha);
    }
}

static void stamp(GnColor *to, size_t stride, const GnStamp *from)
{
    const GnStamp s = *from;
    for (const GnRun *run = s.runs; run < s.runs_end; run++) {
        int32_t left = gn_max(run->x, s.part.x);
        int32_t right = gn_min(run->x + run->length, s.part.x + s.part.w);
        if (left >= right) continue;
        GnColor *start = to + (size_t)(run->y - s.part.y) * stride + (left - s.part.x);
        gn_prefetch_row(start, right - left);
        copy_row(start, s.pixels + (size_t)run->y * s.width + left, right - left);
    }
}

static void tiles(GnColor *to, size_t stride, const GnColor *const *tile, int32_t count, int32_t w,
                  int32_t h)
{
    for (size_t y = 0; y < (size_t)h; y++, to += stride) {
        for (size_t i = 0; i < (size_t)count; i++) {
            gn_prefetch_ahead(to + i * w);
            copy_row(to + i * w, tile[i] + y * w, w);
        }
    }
}

const GnKernels *gn_kernels_general(void)
{
    static const GnKernels kernels = {"general", fill, blend, spans, stamp, tiles};
    return &kernels;
}
