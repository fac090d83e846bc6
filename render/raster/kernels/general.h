/* What the kernels in general registers share. */
#ifndef GN_RENDER_RASTER_KERNELS_GENERAL_H
#define GN_RENDER_RASTER_KERNELS_GENERAL_H

#include "gnista/bytes.h"
#include "render/raster/kernels/kernels.h"
#include "render/raster/kernels/prefetch.h"

/* A pixel in both halves of a register. */
GN_ALWAYS_INLINE uint64_t gn_twice(GnColor color)
{
    return (uint64_t)color << 32 | color;
}

GN_ALWAYS_INLINE void gn_general_copy4(GnColor *to, const GnColor *from)
{
    gn_store64(to, gn_load64(from));
    gn_store64(to + 2, gn_load64(from + 2));
}

/* Copies `w` pixels, at least one. */
static inline void gn_general_copy_row(GnColor *to, const GnColor *from, size_t w)
{
    if (w >= 8) {
        for (size_t x = 0; x < w - 8; x += 8) {
            gn_general_copy4(to + x, from + x);
            gn_general_copy4(to + x + 4, from + x + 4);
        }
        gn_general_copy4(to + w - 8, from + w - 8);
        gn_general_copy4(to + w - 4, from + w - 4);
    } else if (w >= 4) {
        gn_general_copy4(to, from);
        gn_general_copy4(to + w - 4, from + w - 4);
    } else {
        to[0] = from[0];
        to[w / 2] = from[w / 2];
        to[w - 1] = from[w - 1];
    }
}

#endif
