/* Animated PNG: a PNG of the first step, and each later one blended over it. */
#include "capture/image/png_chunk.h"
#include "tools/clip/format.h"

#define TICKS_PER_SECOND 100

enum { DISPOSE_NONE = 0, BLEND_OVER = 1, PLAY_FOR_EVER = 0 };

static void add_header(GnBuffer *out, int32_t width, int32_t height, uint32_t step_count)
{
    gn_png_add_header(out, width, height, 8, GN_PNG_RGBA);
    size_t chunk = gn_png_chunk_begin(out, "acTL");
    gn_png_add_number(out, step_count, 4);
    gn_png_add_number(out, PLAY_FOR_EVER, 4);
    gn_png_chunk_end(out, chunk);
}

/* Control and data chunks share one numbering, which the first step's IDAT stays out of. */
static void add_step(GnBuffer *out, const GnClipStep *step)
{
    bool first = step->index == 0;
    size_t chunk = gn_png_chunk_begin(out, "fcTL");
    gn_png_add_number(out, first ? 0 : 2 * step->index - 1, 4);
    gn_png_add_number(out, (uint32_t)step->changes.width, 4);
    gn_png_add_number(out, (uint32_t)step->changes.height, 4);
    gn_png_add_number(out, (uint32_t)step->x, 4);
    gn_png_add_number(out, (uint32_t)step->y, 4);
    gn_png_add_number(out, step->ticks, 2);
    gn_png_add_number(out, TICKS_PER_SECOND, 2);
    gn_png_add_number(out, DISPOSE_NONE, 1);
    gn_png_add_number(out, BLEND_OVER, 1);
    gn_png_chunk_end(out, chunk);

    chunk = gn_png_chunk_begin(out, first ? "IDAT" : "fdAT");
    if (!first) gn_png_add_number(out, 2 * step->index, 4);
    gn_png_add_samples(out, step->changes, GN_PNG_RGBA);
    gn_png_chunk_end(out, chunk);
}

static void add_trailer(GnBuffer *out)
{
    gn_png_chunk_end(out, gn_png_chunk_begin(out, "IEND"));
}

const GnClipFormat gn_clip_apng = {add_header, add_step, add_trailer};
