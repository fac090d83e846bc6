/* Kernels in NEON, which every 64-bit Arm has: four pixels to a store. A row's last vector overlaps
 * the one before it. What is narrower than a vector goes to the general set. */
#include "render/kernels/kernels.h"

#if defined(__aarch64__) && !defined(GN_NO_SIMD)

#include <arm_neon.h>

#include "render/kernels/walks.h"

enum { LANES = 4 };

/* A colour and an alpha, ready for blending. */
typedef struct Ink {
    uint32x4_t over; /* The colour, scaled by the alpha. */
    uint8x16_t keep; /* 255 less the alpha for each channel; 0 for the top byte. */
} Ink;

static inline Ink make_ink(GnColor color, uint32_t alpha)
{
    return (Ink){vdupq_n_u32(gn_color_scale(color, alpha)),
                 vreinterpretq_u8_u32(vdupq_n_u32((255 - alpha) * 0x010101u))};
}

/* Two rounding shifts give n / 255 to the nearest, for any product of two bytes. */
static inline uint8x8_t divide_by_255(uint16x8_t n)
{
    return vraddhn_u16(n, vrshrq_n_u16(n, 8));
}

static inline uint32x4_t mix(uint32x4_t under, Ink ink)
{
    uint8x16_t channels = vreinterpretq_u8_u32(under);
    uint8x8_t low = divide_by_255(vmull_u8(vget_low_u8(channels), vget_low_u8(ink.keep)));
    uint8x8_t high = divide_by_255(vmull_high_u8(channels, ink.keep));
    return vaddq_u32(vreinterpretq_u32_u8(vcombine_u8(low, high)), ink.over);
}

static inline void fill_row(GnColor *to, int32_t w, uint32x4_t pixels)
{
    for (int32_t x = 0; x < w - LANES; x += LANES) vst1q_u32(to + x, pixels);
    vst1q_u32(to + w - LANES, pixels);
}

static inline void blend_row(GnColor *to, int32_t w, Ink ink)
{
    if (w < LANES) {
        for (int32_t x = 0; x < w; x++) to[x] = vgetq_lane_u32(mix(vdupq_n_u32(to[x]), ink), 0);
        return;
    }
    /* The last vector is read first, so that the pixels it shares are blended only once. */
    uint32x4_t last = mix(vld1q_u32(to + w - LANES), ink);
    for (int32_t x = 0; x < w - LANES; x += LANES) vst1q_u32(to + x, mix(vld1q_u32(to + x), ink));
    vst1q_u32(to + w - LANES, last);
}

static inline void copy_row(GnColor *to, const GnColor *from, size_t w)
{
    if (w < LANES) {
        for (size_t x = 0; x < w; x++) to[x] = from[x];
        return;
    }
    for (size_t x = 0; x < w - LANES; x += LANES) vst1q_u32(to + x, vld1q_u32(from + x));
    vst1q_u32(to + w - LANES, vld1q_u32(from + w - LANES));
}

static void fill(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color)
{
    if (w < LANES) {
        gn_kernels_general()->fill(to, stride, w, h, color);
        return;
    }
    for (; h > 0; h--, to += stride) fill_row(to, w, vdupq_n_u32(color));
}

static void blend(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color, uint32_t alpha)
{
    Ink ink = make_ink(color, alpha);
    for (; h > 0; h--, to += stride) blend_row(to, w, ink);
}

static void spans(GnColor *to, size_t stride, const GnSpan *span, int32_t h, GnColor color,
                  uint32_t alpha)
{
    Ink ink = make_ink(color, alpha);
    for (; h > 0; h--, to += stride, span++) {
        if (alpha == 255 && span->length >= LANES)
            fill_row(to + span->x, span->length, ink.over);
        else
            blend_row(to + span->x, span->length, ink);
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
    static const GnKernels kernels = {"neon", fill, blend, spans, stamp, tiles};
    return &kernels;
}

#else

const GnKernels *gn_kernels_neon(void)
{
    return NULL;
}

#endif
