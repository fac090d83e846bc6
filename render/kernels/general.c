/* Kernels in 64-bit general registers: two pixels to a store. Where the result does not depend on
 * what was there, a row ends with stores that overlap the ones before, in place of a tail loop. */
#include "render/kernels/kernels.h"

#include "gnista/bytes.h"
#include "render/kernels/walks.h"

/* A string store is slow to start, but then writes whole cache lines. It fills unbroken stretches
 * of at least this many pixels. */
#define STRING_FILL_PIXELS 1024

GN_ALWAYS_INLINE uint64_t twice(GnColor color)
{
    return (uint64_t)color << 32 | color;
}

GN_ALWAYS_INLINE void fill8(GnColor *to, uint64_t pair)
{
    gn_store64(to, pair);
    gn_store64(to + 2, pair);
    gn_store64(to + 4, pair);
    gn_store64(to + 6, pair);
}

GN_ALWAYS_INLINE void fill_row(GnColor *to, int32_t w, uint64_t pair)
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

GN_ALWAYS_INLINE void copy4(GnColor *to, const GnColor *from)
{
    gn_store64(to, gn_load64(from));
    gn_store64(to + 2, gn_load64(from + 2));
}

GN_ALWAYS_INLINE void copy8(GnColor *to, const GnColor *from)
{
    copy4(to, from);
    copy4(to + 4, from + 4);
}

static inline void copy_row(GnColor *to, const GnColor *from, size_t w)
{
    if (w >= 8) {
        for (size_t x = 0; x < w - 8; x += 8) copy8(to + x, from + x);
        copy8(to + w - 8, from + w - 8);
    } else if (w >= 4) {
        copy4(to, from);
        copy4(to + w - 4, from + w - 4);
    } else {
        to[0] = from[0];
        to[w / 2] = from[w / 2];
        to[w - 1] = from[w - 1];
    }
}

/* Each of the four bytes 16 bits apart, times amount / 255. */
GN_ALWAYS_INLINE uint64_t scale_lanes(uint64_t bytes, uint32_t amount)
{
    const uint64_t lanes = UINT64_C(0x00FF00FF00FF00FF);
    uint64_t wide = bytes * amount + UINT64_C(0x0080008000800080);
    return (wide + (wide >> 8 & lanes)) >> 8 & lanes;
}

/* `over` is scaled by its alpha already, and `keep` is 255 less that alpha. */
GN_ALWAYS_INLINE void blend_row(GnColor *to, int32_t w, GnColor over, uint32_t keep)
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
#ifdef __x86_64__
    size_t count = (size_t)w * (size_t)h;
    if ((size_t)w == stride && count >= STRING_FILL_PIXELS) {
        size_t pairs = count / 2;
        to[count - 1] = color;
        __asm__ volatile("rep stosq" : "+D"(to), "+c"(pairs) : "a"(twice(color)) : "memory");
        return;
    }
#endif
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
    gn_walk_stamp(to, stride, *from, copy_row);
}

static void tiles(GnColor *to, size_t stride, const GnColor *const *from, int32_t count, int32_t w,
                  int32_t h)
{
    gn_walk_tiles(to, stride, from, count, w, h, copy_row);
}

const GnKernels *gn_kernels_general(void)
{
    static const GnKernels kernels = {"general", fill, blend, spans, stamp, tiles};
    return &kernels;
}
