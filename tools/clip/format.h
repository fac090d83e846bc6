/* What a clip asks of a file format. */
#ifndef GN_TOOLS_CLIP_FORMAT_H
#define GN_TOOLS_CLIP_FORMAT_H

#include "capture/image/image.h"
#include "gnista/buffer.h"

/* Pixels to lay over what is showing. The first step covers the whole clip. */
typedef struct GnClipStep {
    uint32_t index;
    int32_t x, y;
    GnImage changes; /* Opaque, or GN_PIXEL_CLEAR where nothing changes. */
    uint32_t ticks;  /* How long the result shows. */
} GnClipStep;

/* Each function adds its part of the file to `out`. They may be called in any order. */
typedef struct GnClipFormat {
    void (*add_header)(GnBuffer *out, int32_t width, int32_t height, uint32_t step_count);
    void (*add_step)(GnBuffer *out, const GnClipStep *step);
    void (*add_trailer)(GnBuffer *out);
} GnClipFormat;

/* A step with more than 256 colours, clear among them, gets the nearest that fit. */
extern const GnClipFormat gn_clip_gif;

/* Every colour is exact. */
extern const GnClipFormat gn_clip_apng;

#endif
