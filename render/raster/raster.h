/* The raster layer, on which View and Canvas both draw. It clips, turns each shape into rectangles,
 * spans or blits, and hands those to a set of kernels. The fronts only say what their own
 * conventions mean, and name the draw for pixel history.
 *
 * Coordinates are the world's, in 64 bits, so that any int32 from a game is safe. */
#ifndef GN_RENDER_RASTER_RASTER_H
#define GN_RENDER_RASTER_RASTER_H

#include "render/raster/kernels/kernels.h"
#include "render/raster/kernels/prefetch.h"

#define GN_SPAN_BATCH 64
#define GN_TILE_BATCH 64

/* Where draws go. A front makes one for each draw. */
typedef struct GnRaster {
    GnColor *pixels;
    size_t stride;
    GnRect clip; /* In the buffer, and within it. */
    int32_t camera_x, camera_y;
    const GnKernels *kernels;
} GnRaster;

typedef struct GnPaint {
    GnColor color;  /* With a top byte of 0. */
    uint32_t alpha; /* 0 to 255. */
} GnPaint;

/* A box in the world. */
typedef struct GnArea {
    int64_t x, y, w, h;
} GnArea;

/* A rectangle as a box. */
static inline GnArea gn_area_of(GnRect r)
{
    return (GnArea){r.x, r.y, r.w, r.h};
}

/* The box that has these two pixels in opposite corners. */
static inline GnArea gn_area_between(int32_t x0, int32_t y0, int32_t x1, int32_t y1)
{
    int64_t x = gn_min(x0, x1), y = gn_min(y0, y1);
    return (GnArea){x, y, gn_max(x0, x1) - x + 1, gn_max(y0, y1) - y + 1};
}

/* The part of a box that can be drawn, in the buffer's coordinates. */
static inline GnRect gn_raster_visible(const GnRaster *raster, int64_t x, int64_t y, int64_t w,
                                       int64_t h)
{
    x -= raster->camera_x;
    y -= raster->camera_y;
    return gn_rect_clip(raster->clip, x, y, x + w, y + h);
}

/* The address of a pixel of the buffer. */
static inline GnColor *gn_raster_pixel(const GnRaster *raster, int64_t x, int64_t y)
{
    return raster->pixels + (size_t)y * raster->stride + (size_t)x;
}

/* Paints what gn_raster_visible gave. */
static inline void gn_raster_paint(const GnRaster *raster, GnRect visible, GnPaint paint)
{
    if (gn_rect_empty(visible) || paint.alpha == 0) return;
    GnColor *to = gn_raster_pixel(raster, visible.x, visible.y);
    if (paint.alpha == 255)
        raster->kernels->fill(to, raster->stride, visible.w, visible.h, paint.color);
    else
        raster->kernels->blend(to, raster->stride, visible.w, visible.h, paint.color, paint.alpha);
}

/* Spans of one paint, on their way to a kernel. No two overlap. */
typedef struct GnSpans {
    const GnRaster *raster;
    GnPaint paint;
    GnRect bounds; /* In the buffer: the part of the shape's box that needs spans. */
    GnSpan *first, *next;
} GnSpans;

/* Begins a shape that lies within a box. */
static inline GnSpans gn_spans_begin(const GnRaster *raster, GnArea box, GnPaint paint,
                                     GnSpan room[GN_SPAN_BATCH])
{
    GnRect bounds = gn_raster_visible(raster, box.x, box.y, paint.alpha > 0 ? box.w : 0, box.h);
    return (GnSpans){raster, paint, bounds, room, room};
}

/* Paints the spans that wait. Every shape ends with this. */
static inline void gn_spans_flush(GnSpans *spans)
{
    const GnRaster *raster = spans->raster;
    raster->kernels->spans(raster->pixels, raster->stride, spans->first,
                           (int32_t)(spans->next - spans->first), spans->paint.color,
                           spans->paint.alpha);
    spans->next = spans->first;
}

/* Adds the columns from `left` to before `right` of one of those rows, all in the buffer. */
static inline void gn_spans_add(GnSpans *spans, int64_t left, int64_t right, int32_t y)
{
    if (left < spans->bounds.x) left = spans->bounds.x;
    if (right > spans->bounds.x + spans->bounds.w) right = spans->bounds.x + spans->bounds.w;
    if (left >= right) return;
    *spans->next++ = (GnSpan){(int32_t)left, y, (int32_t)(right - left)};
    if (spans->next == spans->first + GN_SPAN_BATCH) gn_spans_flush(spans);
}

/* shapes.c */

/* Paints a box. */
void gn_raster_fill(const GnRaster *raster, int64_t x, int64_t y, int64_t w, int64_t h,
                    GnPaint paint);

/* Paints a box's edge, which is `thickness` wide. */
void gn_raster_outline(const GnRaster *raster, GnArea box, int64_t thickness, GnPaint paint);

/* Paints the line of gn_canvas_line. */
void gn_raster_line(const GnRaster *raster, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                    GnPaint paint);

typedef enum GnCircleKind {
    GN_CIRCLE_ROUND_DISC, /* gn_view_circle's. */
    GN_CIRCLE_DISC,       /* Bresenham's circle and all within it. */
    GN_CIRCLE_RING        /* Bresenham's circle alone. */
} GnCircleKind;

/* Paints a circle that is 2 * radius + 1 across. */
void gn_raster_circle(const GnRaster *raster, int32_t x, int32_t y, int32_t radius,
                      GnCircleKind kind, GnPaint paint);

/* picture.c */

/* Part of a picture, and how it is to look. What `part` holds outside the picture is clear. */
typedef struct GnSource {
    GnPicture picture;
    GnRect part;
    GnTransparency format;
    uint32_t flips;         /* GN_CELL_FLIP_ bits. */
    const GnEffect *effect; /* NULL for none. */
} GnSource;

/* Which of `from` pixels lies under the centre of pixel `index` of `to`. */
static inline int32_t gn_raster_sample(int64_t index, int32_t from, int64_t to)
{
    return (int32_t)((2 * (uint64_t)index + 1) * (uint32_t)from / (2 * (uint64_t)to));
}

/* Stretches a source over a box. A side of the box, times that of the part, is below 2^63. */
void gn_raster_picture(const GnRaster *raster, const GnSource *source, GnArea to);

/* gn_raster_picture for a box of the part's own size, turned with it. Most sprites and tiles come
 * this way, and take hardly longer to draw than to pass on. So the usual case goes straight to the
 * kernel from within the caller. */
GN_ALWAYS_INLINE void gn_raster_sprite(GnRaster raster, GnSource source, int64_t x, int64_t y)
{
    GnRect part = source.part;
    bool turned = (source.flips & GN_CELL_FLIP_DIAGONAL) != 0;
    if (turned || (part.x | part.y) < 0 || part.w > GN_BLIT_WIDTH_LIMIT ||
        (int64_t)part.x + part.w > source.picture.width ||
        (int64_t)part.y + part.h > source.picture.height) {
        const GnRaster raster_copy = raster; /* Only here need they be in memory. */
        const GnSource source_copy = source;
        gn_raster_picture(&raster_copy, &source_copy,
                          (GnArea){x, y, turned ? part.h : part.w, turned ? part.w : part.h});
        return;
    }
    GnRect r = gn_raster_visible(&raster, x, y, part.w, part.h);
    if (gn_rect_empty(r)) return;
    int64_t u = r.x - (x - raster.camera_x), v = r.y - (y - raster.camera_y);
    ptrdiff_t pitch = source.picture.width, across = 1, down = pitch;
    if (source.flips & GN_CELL_FLIP_X) u = part.w - 1 - u, across = -across;
    if (source.flips & GN_CELL_FLIP_Y) v = part.h - 1 - v, down = -down;
    GnBlit blit = {source.picture.pixels + (part.y + v) * pitch + part.x + u,
                   {NULL, across},
                   {NULL, down},
                   r.w,
                   r.h,
                   source.format,
                   source.effect};
    raster.kernels->picture(gn_raster_pixel(&raster, r.x, r.y), raster.stride, &blit);
}

/* Copies opaque tiles, each of packed rows, side by side. `first` is the box of the first, and
 * there are at most GN_TILE_BATCH. */
void gn_raster_tiles(const GnRaster *raster, const GnColor *const *tiles, int32_t count,
                     GnArea first);

/* glyph.c */

typedef struct GnGlyph {
    const uint8_t *bits; /* As in a GnGlyphRecord. NULL for an empty box. */
    int32_t width, height;
} GnGlyph;

/* Paints a glyph's set bits, each as a square of `scale`. */
void gn_raster_glyph(const GnRaster *raster, GnGlyph glyph, int64_t x, int64_t y, int64_t scale,
                     GnPaint paint);

/* text.c */

/* Paints the text of gn_canvas_text. The style's own colour is not used. */
void gn_raster_text(const GnRaster *raster, const char *text, int32_t x, int32_t y,
                    const GnTextStyle *style, GnPaint paint);

/* rotated.c */

/* Draws a keyed or an alpha source as gn_canvas_rspr does. Its flips turn the scales round. */
void gn_raster_rotated(const GnRaster *raster, const GnSource *source, int32_t x, int32_t y,
                       GnTransform transform);

/* triangle.c */

/* Paints a triangle. */
void gn_raster_triangle(const GnRaster *raster, GnTriangle triangle, GnPaint paint);

/* darkness.c */

/* Paints all of the clip that is in none of the lights. */
void gn_raster_darkness(const GnRaster *raster, const GnLight *lights, int32_t count,
                        GnPaint paint);

#endif
