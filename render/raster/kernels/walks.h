/* The loops over a stamp's runs and over a row of tiles, which are the same in every set. Each is
 * inlined into a kernel, around that set's way to copy a row. */
#ifndef GN_RENDER_RASTER_KERNELS_WALKS_H
#define GN_RENDER_RASTER_KERNELS_WALKS_H

#include "render/raster/kernels/kernels.h"
#include "render/raster/kernels/prefetch.h"

/* Copies `w` pixels, at least one. */
typedef void GnCopyRow(GnColor *to, const GnColor *from, size_t w);

/* The `stamp` kernel. */
GN_ALWAYS_INLINE void gn_walk_stamp(GnColor *to, size_t stride, GnStamp s, GnCopyRow *copy_row)
{
    /* Most sprites are not cut at the sides, and then their runs need no clipping. */
    if (s.part.w == s.width) {
        for (const GnRun *run = s.runs; run < s.runs_end; run++) {
            GnColor *start = to + (size_t)(run->y - s.part.y) * stride + run->x;
            gn_prefetch_row(start, run->length);
            copy_row(start, s.pixels + (size_t)run->y * s.width + run->x, run->length);
        }
        return;
    }
    for (const GnRun *run = s.runs; run < s.runs_end; run++) {
        int32_t left = gn_max(run->x, s.part.x);
        int32_t right = gn_min(run->x + run->length, s.part.x + s.part.w);
        if (left >= right) continue;
        GnColor *start = to + (size_t)(run->y - s.part.y) * stride + (left - s.part.x);
        gn_prefetch_row(start, right - left);
        copy_row(start, s.pixels + (size_t)run->y * s.width + left, right - left);
    }
}

/* The `tiles` kernel. */
GN_ALWAYS_INLINE void gn_walk_tiles(GnColor *to, size_t stride, const GnColor *const *tiles,
                                    size_t count, size_t w, size_t h, GnCopyRow *copy_row)
{
    for (size_t y = 0; y < h; y++, to += stride) {
        for (size_t i = 0; i < count; i++) {
            gn_prefetch_ahead(to + i * w);
            copy_row(to + i * w, tiles[i] + y * w, w);
        }
    }
}

#endif
