/* A small shape lies in as many cache lines as it has rows, and a frame is larger than the nearer
 * caches. Stores wait for their lines one after another; lines that are asked for arrive together.
 * Asking for all rows first is slower than this: at a pitch of 4,096 bytes they evict each other.
 */
#ifndef GN_RENDER_RASTER_KERNELS_PREFETCH_H
#define GN_RENDER_RASTER_KERNELS_PREFETCH_H

#include "gnista/color.h"

/* The pixels in a cache line. */
#define GN_LINE_PIXELS 16

/* Begins a helper that must melt into its kernel at any level of optimisation. */
#define GN_ALWAYS_INLINE static inline __attribute__((always_inline))

/* Asks for a row's first two lines and its last: all of them up to 33 pixels. Past that, the
 * processor sees the pattern itself. It is only a hint, and works with SSE off. */
GN_ALWAYS_INLINE void gn_prefetch_row(const GnColor *row, size_t w)
{
    __builtin_prefetch(row);
    if (w > GN_LINE_PIXELS) __builtin_prefetch(row + GN_LINE_PIXELS);
    __builtin_prefetch((const char *)(row + w) - 1);
}

/* Asks for a line that a sweep through memory will soon reach. It may lie past the buffer. */
GN_ALWAYS_INLINE void gn_prefetch_ahead(const GnColor *at)
{
    __builtin_prefetch((const void *)((uintptr_t)at + 1024));
}

#endif
