/* Kernels in 64-bit general registers: two pixels to a store. Where the result does not depend on
 * what was there, a row ends with stores that overlap the ones before, in place of a tail loop. */
#include "render/raster/kernels/general.h"

#include "render/raster/kernels/walks.h"

/* A string store is slow to start, but then writes whole cache lines. It fills unbroken stretches
 * of at least this many pixels. */
#define STRING_FILL_PIXELS 1024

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
        uint64_t red_blue = scale_lanes(pair & gn_twice(0xFF00FF), keep);
        uint64_t green = scale_lanes(pair >> 8 & gn_twice(0xFF), keep);
        gn_store64(to, (red_blue | green << 8) + gn_twice(over));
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
        __asm__ volatile("rep stosq" : "+D"(to), "+c"(pairs) : "a"(gn_twice(color)) : "memory");
        return;
    }
#endif
    for (; h > 0; h--, to += stride) fill_row(to, w, gn_twice(color));
}

static void blend(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color, uint32_t alpha)
{
    GnColor over = gn_color_scale(color, alpha);
    for (; h > 0; h--, to += stride) blend_row(to, w, over, 255 - alpha);
}

static void spans(GnColor *to, size_t stride, const GnSpan *span, int32_t count, GnColor color,
                  uint32_t alpha)
{
    GnColor over = gn_color_scale(color, alpha);
    for (; count > 0; count--, span++) {
        GnColor *start = to + span->y * stride + span->x;
        if (alpha == 255)
            fill_row(start, span->length, gn_twice(over));
        else
            blend_row(start, span->length, over, 255 - alpha);
    }
}

static void stamp(GnColor *to, size_t stride, const GnStamp *from)
{
#ifdef GN_SMALL_PLAYER /* It has no views, and no room to spare. */
    (void)to, (void)stride, (void)from;
#else
    gn_walk_stamp(to, stride, *from, gn_general_copy_row);
#endif
}

static void tiles(GnColor *to, size_t stride, const GnColor *const *from, int32_t count, int32_t w,
                  int32_t h)
{
    gn_walk_tiles(to, stride, from, count, w, h, gn_general_copy_row);
}

const GnKernels *gn_kernels_general(void)
{
    static const GnKernels kernels = {"general",          fill,  blend, spans,
                                      gn_general_picture, stamp, tiles};
    return &kernels;
}
