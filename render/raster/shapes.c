/* Boxes, lines and circles. The last two give the pixels of Bresenham's stepping, but can start at
 * any step, so their cost is bounded by the clip however large they are. */
#include "render/raster/raster.h"

/* Below this radius, walking a circle's whole edge is quicker than a search for each row. */
#define WALKED_RADIUS_LIMIT 128

/* A pixel is in a disc if dx^2 + dy^2, less some slack, is below radius^2. For Bresenham's, the
 * slack is the longer offset, which moves the point half a pixel toward the centre. For the round
 * one it is radius + 1. */
typedef struct Disc {
    int64_t radius, least_slack;
} Disc;

void gn_raster_fill(const GnRaster *raster, int64_t x, int64_t y, int64_t w, int64_t h,
                    GnPaint paint)
{
    gn_raster_paint(raster, gn_raster_visible(raster, x, y, w, h), paint);
}

void gn_raster_outline(const GnRaster *raster, GnArea box, int64_t thickness, GnPaint paint)
{
    int64_t inner_h = box.h - 2 * thickness;
    if (box.w <= 2 * thickness || inner_h <= 0) {
        gn_raster_fill(raster, box.x, box.y, box.w, box.h, paint);
        return;
    }
    for (int64_t far = 0; far < 2; far++) {
        gn_raster_fill(raster, box.x, box.y + far * (box.h - thickness), box.w, thickness, paint);
        gn_raster_fill(raster, box.x + far * (box.w - thickness), box.y + thickness, thickness,
                       inner_h, paint);
    }
}

/* A slanted line in the buffer. `u` is its longer axis, along which it goes forward by `run`. */
static void step_line(GnSpans *spans, bool steep, int64_t u, int64_t v, uint64_t run, int64_t rise)
{
    GnRect bounds = spans->bounds;
    int32_t first = steep ? bounds.y : bounds.x, end = first + (steep ? bounds.h : bounds.w);
    int64_t direction = rise < 0 ? -1 : 1;
    uint64_t slope = (uint64_t)(rise * direction), exact = (uint64_t)(first - u) * slope + run / 2;
    v += (int64_t)(exact / run) * direction;
    exact %= run;
    for (int32_t along = first; along < end; along++) {
        int64_t x = steep ? v : along, y = steep ? along : v;
        if (y >= bounds.y && y < bounds.y + bounds.h) gn_spans_add(spans, x, x + 1, (int32_t)y);
        exact += slope;
        if (exact >= run) exact -= run, v += direction;
    }
}

void gn_raster_line(const GnRaster *raster, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                    GnPaint paint)
{
    GnArea box = gn_area_between(x0, y0, x1, y1);
    GnSpan room[GN_SPAN_BATCH];
    GnSpans spans = gn_spans_begin(raster, box, paint, room);
    if (gn_rect_empty(spans.bounds)) return;
    if (box.w == 1 || box.h == 1) {
        gn_raster_paint(raster, spans.bounds, paint);
        return;
    }
    bool steep = box.h > box.w, backward = steep ? y1 < y0 : x1 < x0;
    int64_t x = backward ? x1 : x0, dx = (backward ? x0 : x1) - x;
    int64_t y = backward ? y1 : y0, dy = (backward ? y0 : y1) - y;
    x -= raster->camera_x;
    y -= raster->camera_y;
    step_line(&spans, steep, steep ? y : x, steep ? x : y, steep ? dy : dx, steep ? dx : dy);
    gn_spans_flush(&spans);
}

/* `excess` is dx^2 + dy^2 - radius^2. */
static inline bool is_inside(Disc disc, int64_t excess, int64_t dx, int64_t dy)
{
    return excess < disc.least_slack || excess < dx || excess < dy;
}

/* How far a disc reaches to each side, `dy` rows from its centre; 0 in a row past its edge. */
static __attribute__((noinline)) int64_t search_reach(Disc disc, int64_t dy)
{
    int64_t low = 0, high = disc.radius;
    while (low < high) {
        int64_t middle = (low + high + 1) / 2;
        if (is_inside(disc, middle * middle + dy * dy - disc.radius * disc.radius, middle, dy))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* The same for each of its rows. */
static void walk_edge(Disc disc, uint8_t *reach)
{
    for (int64_t dx = disc.radius, dy = 0, excess = 0; dy <= disc.radius; excess += 2 * dy++ + 1) {
        while (!is_inside(disc, excess, dx, dy) && dx > 0) excess -= 2 * dx-- - 1;
        reach[dy] = (uint8_t)dx;
    }
}

/* `walked` is what walk_edge gave, or NULL. */
static inline int64_t reach_at(Disc disc, const uint8_t *walked, int64_t dy)
{
    return walked ? walked[dy] : search_reach(disc, dy);
}

void gn_raster_circle(const GnRaster *raster, int32_t x, int32_t y, int32_t radius,
                      GnCircleKind kind, GnPaint paint)
{
    int64_t r = radius, cx = (int64_t)x - raster->camera_x, cy = (int64_t)y - raster->camera_y;
    GnSpan room[GN_SPAN_BATCH];
    GnSpans spans =
        gn_spans_begin(raster, (GnArea){x - r, y - r, 2 * r + 1, 2 * r + 1}, paint, room);
    if (gn_rect_empty(spans.bounds)) return;
    Disc disc = {r, kind == GN_CIRCLE_ROUND_DISC ? r + 1 : 0};
    uint8_t reaches[WALKED_RADIUS_LIMIT];
    const uint8_t *walked = r < WALKED_RADIUS_LIMIT ? reaches : NULL;
    if (walked) walk_edge(disc, reaches);

    for (int32_t row = spans.bounds.y; row < spans.bounds.y + spans.bounds.h; row++) {
        int64_t dy = __builtin_llabs(row - cy), outer = reach_at(disc, walked, dy),
                left = cx - outer;
        if (__builtin_expect(kind == GN_CIRCLE_RING, 0) && dy < r) {
            /* A ring keeps what the next row outward lacks, and at least its two ends. */
            int64_t inner = gn_clamp64(reach_at(disc, walked, dy + 1) + 1, 0, outer);
            if (inner > 0) gn_spans_add(&spans, left, cx - inner + 1, row);
            left = cx + inner;
        }
        gn_spans_add(&spans, left, cx + outer + 1, row);
    }
    gn_spans_flush(&spans);
}
