/* The loops that touch pixels. There is one set for each instruction set, and all give the same
 * bits. Callers clip first: sizes are positive, and everything named lies inside its buffer.
 * Strides count pixels. */
#ifndef GN_RENDER_KERNELS_KERNELS_H
#define GN_RENDER_KERNELS_KERNELS_H

#include "gnista/color.h"
#include "gnista/rect.h"

/* Part of a row. It may be empty. */
typedef struct GnSpan {
    int32_t x, length;
} GnSpan;

/* A stretch of opaque pixels in one frame of a sprite. */
typedef struct GnRun {
    uint16_t x, y, length;
} GnRun;

/* The visible part of a sprite's frame. */
typedef struct GnStamp {
    const GnColor *pixels; /* The whole frame. */
    int32_t width;
    GnRect part;
    const GnRun *runs, *runs_end; /* All those of the part's rows. */
} GnStamp;

typedef struct GnKernels {
    const char *name;
    /* Sets a rectangle to a colour. */
    void (*fill)(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color);
    /* Applies gn_color_blend to a rectangle. `alpha` is 1 to 254. */
    void (*blend)(GnColor *to, size_t stride, int32_t w, int32_t h, GnColor color, uint32_t alpha);
    /* Blends one span in each of `h` rows. `alpha` is 1 to 255. */
    void (*spans)(GnColor *to, size_t stride, const GnSpan *spans, int32_t h, GnColor color,
                  uint32_t alpha);
    /* Copies a stamp's opaque pixels. `to` is where the corner of its part goes. */
    void (*stamp)(GnColor *to, size_t stride, const GnStamp *stamp);
    /* Copies `count` pictures side by side, each of `h` packed rows of `w` pixels. */
    void (*tiles)(GnColor *to, size_t stride, const GnColor *const *tiles, int32_t count, int32_t w,
                  int32_t h);
} GnKernels;

/* The set that needs only 64-bit general registers: moonshot's, and the fallback elsewhere. */
const GnKernels *gn_kernels_general(void);

/* The AVX2 set, or NULL where this build or processor lacks it. */
const GnKernels *gn_kernels_avx2(void);

/* The NEON set, or NULL where this build lacks it. */
const GnKernels *gn_kernels_neon(void);

/* The fastest set that the processor has and the harness allows. Never NULL. */
const GnKernels *gn_kernels_best(void);

#endif
