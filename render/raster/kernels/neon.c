/* Kernels in NEON, which every 64-bit Arm has: four pixels to a store. A row's last vector overlaps
 * the one before it. What is narrower than a vector goes to the general set. */
#include "render/raster/kernels/kernels.h"

#if defined(__aarch64__) && !defined(GN_NO_SIMD)

#include <arm_neon.h>

#include "render/raster/kernels/walks.h"

#define KERNEL static
#define INLINE GN_ALWAYS_INLINE

enum { LANES = 4 };

typedef uint32_t Vector __attribute__((vector_size(16)));
/* An amount from 0 to 255, in the three channels of every pixel. */
typedef Vector Fraction;

/* A colour and an alpha, ready for blending. */
typedef struct Ink {
    Vector over;   /* The colour, scaled by the alpha. */
    Fraction keep; /* What the alpha leaves. */
} Ink;

INLINE Vector load(const GnColor *from)
{
    return (Vector)vld1q_u32(from);
}

INLINE Vector load_reversed(const GnColor *from)
{
    uint32x4_t pairs = vrev64q_u32(vld1q_u32(from));
    return (Vector)vextq_u32(pairs, pairs, 2);
}

INLINE void store(GnColor *to, Vector pixels)
{
    vst1q_u32(to, (uint32x4_t)pixels);
}

INLINE void store_unaligned(GnColor *to, Vector pixels)
{
    store(to, pixels);
}

/* Lane i of the result is lane lanes[i] of the pixels. */
INLINE Vector permute(Vector pixels, Vector lanes)
{
    return (Vector)vqtbl1q_u8((uint8x16_t)pixels, (uint8x16_t)(lanes * 0x04040404 + 0x03020100));
}

/* `yes` in the lanes of the mask that are all ones, and `no` in those that are zero. */
INLINE Vector choose(Vector mask, Vector yes, Vector no)
{
    return (Vector)vbslq_u32((uint32x4_t)mask, (uint32x4_t)yes, (uint32x4_t)no);
}

/* Whether any lane has any of these bits. */
INLINE bool any(Vector lanes, uint32_t bits)
{
    return vmaxvq_u32((uint32x4_t)(lanes & bits)) != 0;
}

/* Two rounding shifts give n / 255 to the nearest, for any product of two bytes. */
INLINE uint8x8_t divide_by_255(uint16x8_t n)
{
    return vraddhn_u16(n, vrshrq_n_u16(n, 8));
}

/* Each byte times its own amount / 255, to the nearest. */
INLINE Vector scale(Vector bytes, Vector amounts)
{
    uint8x16_t a = (uint8x16_t)bytes, b = (uint8x16_t)amounts;
    return (Vector)vcombine_u8(divide_by_255(vmull_u8(vget_low_u8(a), vget_low_u8(b))),
                               divide_by_255(vmull_high_u8(a, b)));
}

/* Lays pixels in the alpha format over others. */
INLINE Vector blend_each(Vector under, Vector over)
{
    Vector alpha = (~over >> 24) * 0x010101;
    return choose((Vector)(alpha == 0), under, scale(over, alpha) + scale(under, alpha ^ 0xFFFFFF));
}

INLINE Fraction fraction_of(uint32_t amount)
{
    return (Vector)vdupq_n_u32(amount * 0x010101);
}

/* gn_color_scale, for each pixel. */
INLINE Vector scale_by(Vector pixels, Fraction amount)
{
    return scale(pixels, amount);
}

#include "render/raster/kernels/vector_picture.h"

INLINE Ink make_ink(GnColor color, uint32_t alpha)
{
    return (Ink){splat(gn_color_scale(color, alpha)), fraction_of(255 - alpha)};
}

INLINE Vector mix(Vector under, Ink ink)
{
    return scale_by(under, ink.keep) + ink.over;
}

static inline void fill_row(GnColor *to, int32_t w, Vector pixels)
{
    for (int32_t x = 0; x < w - LANES; x += LANES) store(to + x, pixels);
    store(to + w - LANES, pixels);
}

static inline void blend_row(GnColor *to, int32_t w, Ink ink)
{
    if (w < LANES) {
        for (int32_t x = 0; x < w; x++) to[x] = mix(splat(to[x]), ink)[0];
        return;
    }
    /* The last vector is read first, so that the pixels it shares are blended only once. */
    Vector last = mix(load(to + w - LANES), ink);
    for (int32_t x = 0; x < w - LANES; x += LANES) store(to + x, mix(load(to + x), ink));
    store(to + w - LANES, last);
}

static inline void copy_row(GnColor *to, const GnColor *from, size_t w)
{
    if (w < LANES) {
        for (size_t x = 0; x < w; x++) to[x] = from[x];
        return;
    }
    for (size_t x = 0; x < w - LANES; x += LANES) store(to + x, load(from + x));
    store(to + w - LANES, load(from + w - LANES));
}

static void fill(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color)
{
    if (w < LANES) {
        gn_kernels_general()->fill(to, stride, w, h, color);
        return;
    }
    for (; h > 0; h--, to += stride) fill_row(to, w, splat(color));
}

static void blend(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color, uint32_t alpha)
{
    Ink ink = make_ink(color, alpha);
    for (; h > 0; h--, to += stride) blend_row(to, w, ink);
}

static void spans(GnColor *to, size_t stride, const GnSpan *span, int32_t count, GnColor color,
                  uint32_t alpha)
{
    Ink ink = make_ink(color, alpha);
    for (; count > 0; count--, span++) {
        GnColor *start = to + span->y * stride + span->x;
        if (alpha == 255 && span->length >= LANES)
            fill_row(start, span->length, ink.over);
        else
            blend_row(start, span->length, ink);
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

const GnKernels *gn_kernels_neon(void)
{
    static const GnKernels kernels = {"neon", fill, blend, spans, picture, stamp, tiles};
    return &kernels;
}

#else

const GnKernels *gn_kernels_neon(void)
{
    return NULL;
}

#endif
