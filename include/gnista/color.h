/* Colours, and the arithmetic that defines blending for every kernel. */
#ifndef GNISTA_COLOR_H
#define GNISTA_COLOR_H

#include "base.h"

GN_BEGIN_C

/* 0xRRGGBB. The top byte is never shown; in a sprite it tells black from a hole. */
typedef uint32_t GnColor;

/* Black for where 0 means "none": a sprite's pixel, a blit's, or a tint. */
#define GN_BLACK 0xFF000000u

/* Each channel times amount / 255, to the nearest. `amount` is 0 to 255. The top byte is 0. */
static inline GnColor gn_color_scale(GnColor color, uint32_t amount)
{
    /* The three channels lie 16 bits apart, so one multiply serves them all. */
    const uint64_t lanes = UINT64_C(0xFF00FF00FF);
    uint64_t wide = (uint64_t)(color & 0xFF00) << 24 | (color & 0xFF00FF);
    wide = wide * amount + UINT64_C(0x8000800080);
    wide = (wide + (wide >> 8 & lanes)) >> 8 & lanes;
    return (GnColor)(wide | wide >> 24);
}

/* `over` laid on `under` with an opacity of 0 to 255. A colour blended with itself is unchanged. */
static inline GnColor gn_color_blend(GnColor under, GnColor over, uint32_t alpha)
{
    return gn_color_scale(over, alpha) + gn_color_scale(under, 255 - alpha);
}

/* The product of two colours, channel by channel, to the nearest. White changes nothing. */
static inline GnColor gn_color_multiply(GnColor a, GnColor b)
{
    GnColor product = 0;
    for (int shift = 0; shift < 24; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

GN_END_C

#endif
