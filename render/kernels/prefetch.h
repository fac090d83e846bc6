/* A small shape lies in as many cache lines as it has rows, and a frame is larger than the nearer
 * caches. Stores wait for their lines one after another; lines that are asked for arrive together.
 * Asking for all rows first is slower than this: at a pitch of 4,096 bytes they evict each other.
 */
#ifndef GN_RENDER_KERNELS_PREFETCH_H
#define GN_RENDER_KERNELS_PREFETCH_H

#include "render/color.h"

/* Asks for a row's ends and middle: all its lines up to 32 pixels, and past that the processor sees
 * the pattern itself. It is only a hint, and works with SSE off. */
static inline __attribute__((always_inline)) void gn_prefetch_row(const GnColor *row, size_t w)
{
    __builtin_prefetch(row);
    __builtin_prefetch(row + w / 2);
    __builtin_prefetch((const char *)(row + w) - 1);
}

/* Asks for a line that a sweep through memory will soon reach. It may lie past the buffer. */
static inline __attribute__((always_inline)) void gn_prefetch_ahead(const GnColor *at)
{
    __builtin_prefetch((const void *)((uintptr_t)at + 1024));
}

#endif
