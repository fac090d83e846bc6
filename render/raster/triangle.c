/* Filled triangles. Each row is one span between two edges. Those are exact at any size, so two
 * triangles that share an edge agree on it. */
#include "render/raster/edge.h"
#include "render/raster/raster.h"

typedef struct Corner {
    int64_t x, y;
} Corner;

/* The edge from `a` down to `b`, at one of the rows between them. Its x is the first pixel whose
 * centre is on it or right of it. */
static GnEdge edge_at(Corner a, Corner b, int64_t row)
{
    /* The way to the row is taken apart, as its product would not fit. */
    int64_t dx = b.x - a.x, dy = b.y - a.y, step = gn_divide_down(dx, dy);
    uint64_t gained = (uint64_t)(dx - step * dy) * (uint64_t)(row - a.y);
    /* Half a row farther down, half a pixel to the left, and rounded up. */
    GnEdge edge = gn_edge_make(2 * (int64_t)(gained % (uint64_t)dy) + dx + dy - 1, 2 * dx, 2 * dy);
    edge.x += a.x + step * (row - a.y) + (int64_t)(gained / (uint64_t)dy);
    return edge;
}

static void order(Corner *upper, Corner *lower)
{
    Corner first = *upper;
    if (first.y > lower->y) *upper = *lower, *lower = first;
}

void gn_raster_triangle(const GnRaster *raster, GnTriangle t, GnPaint paint)
{
    GnArea box =
        gn_area_between(gn_min(t.x0, gn_min(t.x1, t.x2)), gn_min(t.y0, gn_min(t.y1, t.y2)),
                        gn_max(t.x0, gn_max(t.x1, t.x2)), gn_max(t.y0, gn_max(t.y1, t.y2)));
    GnSpan room[GN_SPAN_BATCH];
    GnSpans spans = gn_spans_begin(raster, box, paint, room);
    const GnRect rows = spans.bounds;
    int64_t left = raster->camera_x, top = raster->camera_y;
    Corner corners[] = {
        {t.x0 - left, t.y0 - top}, {t.x1 - left, t.y1 - top}, {t.x2 - left, t.y2 - top}};
    order(&corners[0], &corners[1]);
    order(&corners[1], &corners[2]);
    order(&corners[0], &corners[1]);

    /* The rows above the middle corner, and then those below it. */
    for (int32_t half = 0; half < 2; half++) {
        int32_t row = gn_clamp(corners[half].y, rows.y, rows.y + rows.h);
        int32_t end = gn_clamp(corners[half + 1].y, rows.y, rows.y + rows.h);
        if (row == end) continue;
        GnEdge a = edge_at(corners[0], corners[2], row);
        GnEdge b = edge_at(corners[half], corners[half + 1], row);
        for (; row < end; row++, gn_edge_step(&a), gn_edge_step(&b))
            gn_spans_add(&spans, a.x < b.x ? a.x : b.x, a.x < b.x ? b.x : a.x, row);
    }
    gn_spans_flush(&spans);
}
