/* The loops that touch pixels. There is one set for each instruction set, and all give the same
 * bits. Callers clip first: sizes are positive, and everything named lies inside its buffer.
 * Strides count pixels. */
#ifndef GN_RENDER_RASTER_KERNELS_KERNELS_H
#define GN_RENDER_RASTER_KERNELS_KERNELS_H

#include "gnista/canvas.h"

/* The widest blit. The raster layer cuts wider pictures up. */
#define GN_BLIT_WIDTH_LIMIT 1024

/* Part of a row. */
typedef struct GnSpan {
    int32_t x, y, length;
} GnSpan;

/* How a picture's pixels say what shows through them. */
typedef enum GnTransparency {
    GN_PIXELS_OPAQUE, /* Nothing does. */
    GN_PIXELS_KEYED,  /* A sprite's: 0 is a hole. */
    GN_PIXELS_ALPHA   /* A GnPicture's: the top byte is 255 less the alpha. */
} GnTransparency;

/* What is done to the pixels of a keyed or an alpha picture, in this order. */
typedef struct GnEffect {
    const GnSwap *swaps;
    uint32_t swap_count;
    bool tinted;
    GnColor tint;           /* As gn_color_multiply takes it. */
    uint8_t alpha, opacity; /* Each scales the alpha, to the nearest. */
} GnEffect;

/* Where the columns, or the rows, of a blit lie in its picture. Number i is `picks[i]` steps from
 * the blit's origin, or i steps if there are no picks. Picks only rise or only fall. */
typedef struct GnBlitAxis {
    const int32_t *picks;
    ptrdiff_t step;
} GnBlitAxis;

/* A rectangle to fill from a picture. Flips, quarter turns and stretches are all in the axes. */
typedef struct GnBlit {
    const uint32_t *origin;
    GnBlitAxis across, down;
    int32_t w, h;
    GnTransparency format;
    const GnEffect *effect; /* NULL for none. */
} GnBlit;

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
    /* Applies it to `count` spans, or none, of the buffer that starts at `to`. `alpha` is up to
     * 255. */
    void (*spans)(GnColor *to, size_t stride, const GnSpan *spans, int32_t count, GnColor color,
                  uint32_t alpha);
    /* Lays a picture over a rectangle. Where its alpha is 0, all 32 bits stay as they are. */
    void (*picture)(GnColor *to, size_t stride, const GnBlit *blit);
    /* Two short cuts past `picture`, for art that is known to be opaque. Neither reads the target,
     * which counts once a frame outgrows the caches. */
    /* Copies a stamp's runs. `to` is where the corner of its part goes. */
    void (*stamp)(GnColor *to, size_t stride, const GnStamp *stamp);
    /* Copies `count` pictures side by side, each of `h` packed rows of `w` pixels. */
    void (*tiles)(GnColor *to, size_t stride, const GnColor *const *tiles, int32_t count, int32_t w,
                  int32_t h);
} GnKernels;

/* The alpha that an effect leaves of a pixel's own. */
static inline uint32_t gn_effect_alpha(const GnEffect *effect, uint32_t alpha)
{
    return ((alpha * effect->alpha + 127) / 255 * effect->opacity + 127) / 255;
}

/* The general set's `picture`, to which the others leave what is narrower than a vector. */
void gn_general_picture(GnColor *to, size_t stride, const GnBlit *blit);

/* The set that needs only 64-bit general registers: moonshot's, and the fallback elsewhere. */
const GnKernels *gn_kernels_general(void);

/* The AVX2 set, or NULL where this build or processor lacks it. */
const GnKernels *gn_kernels_avx2(void);

/* The NEON set, or NULL where this build lacks it. */
const GnKernels *gn_kernels_neon(void);

/* The fastest set that the processor has and the harness allows. Never NULL. */
const GnKernels *gn_kernels_best(void);

#endif
