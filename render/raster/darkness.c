/* Darkness: paint everywhere but in some ellipses. In each row the lights mark their pixels in a
 * set of bits, and what is left becomes spans. So they need no sorting, and may be any number. */
#include "render/raster/raster.h"

/* The columns that are done together. */
#define STRIP_WORDS 16
#define STRIP (64 * STRIP_WORDS)

/* The pixels of the world's row `y` that a light covers: from `left` to before `right`. */
static bool cross(const GnLight *light, int64_t y, int64_t *left, int64_t *right)
{
    const GnFixed most = gn_fixed_from_int(GN_LIGHT_RADIUS_LIMIT), fraction = GN_FIXED_ONE - 1;
    GnFixed radius_x = gn_clamp64(light->radius_x, 0, most);
    GnFixed radius_y = gn_clamp64(light->radius_y, 0, most);
    int64_t rows =
        gn_clamp64(y - (light->y >> 32), -2 * GN_LIGHT_RADIUS_LIMIT, 2 * GN_LIGHT_RADIUS_LIMIT);
    GnFixed rise = gn_fixed_abs(rows * GN_FIXED_ONE + GN_FIXED_ONE / 2 - (light->y & fraction));
    if (rise >= radius_y) return false;
    GnFixed height = gn_fixed_div(rise, radius_y);
    GnFixed half =
        gn_fixed_mul(radius_x, gn_fixed_sqrt(GN_FIXED_ONE - gn_fixed_mul(height, height)));
    GnFixed middle = (light->x & fraction) + GN_FIXED_ONE / 2;
    *left = (light->x >> 32) + ((middle - half) >> 32);
    *right = (light->x >> 32) + ((middle + half) >> 32);
    return true;
}

static void mark(uint64_t *lit, int32_t from, int32_t to)
{
    for (; from < to; from = (from | 63) + 1)
        lit[from / 64] |= UINT64_MAX >> (64 - gn_min(to - from, 64)) << from % 64;
}

/* The first column from `from` on that is lit, or that is dark; `end` if none comes before it. */
static int32_t next_column(const uint64_t *lit, bool wanted, int32_t from, int32_t end)
{
    for (; from < end; from = (from | 63) + 1) {
        uint64_t bits = (wanted ? lit[from / 64] : ~lit[from / 64]) >> from % 64;
        if (bits != 0) return gn_min(from + __builtin_ctzll(bits), end);
    }
    return end;
}

static void darken_row(GnSpans *spans, const GnLight *lights, int32_t count, GnSpan row)
{
    uint64_t lit[STRIP_WORDS] = {0};
    int64_t x = (int64_t)row.x + spans->raster->camera_x,
            y = (int64_t)row.y + spans->raster->camera_y;
    for (int32_t i = 0; i < count; i++) {
        int64_t left, right, reach = (lights[i].radius_x >> 32) + 2, middle = lights[i].x >> 32;
        if (middle + reach < x || middle - reach > x + row.length) continue;
        if (cross(&lights[i], y, &left, &right))
            mark(lit, gn_clamp(left - x, 0, row.length), gn_clamp(right - x, 0, row.length));
    }
    for (int32_t end = 0; end < row.length;) {
        int32_t start = next_column(lit, false, end, row.length);
        end = next_column(lit, true, start, row.length);
        gn_spans_add(spans, row.x + start, row.x + end, row.y);
    }
}

void gn_raster_darkness(const GnRaster *raster, const GnLight *lights, int32_t count, GnPaint paint)
{
    GnArea all = gn_area_of(raster->clip);
    all.x += raster->camera_x;
    all.y += raster->camera_y;
    GnSpan room[GN_SPAN_BATCH];
    GnSpans spans = gn_spans_begin(raster, all, paint, room);
    const GnRect r = spans.bounds;
    for (int32_t y = r.y; y < r.y + r.h; y++) {
        for (int64_t x = r.x; x < r.x + r.w; x += STRIP)
            darken_row(&spans, lights, count,
                       (GnSpan){(int32_t)x, y, gn_clamp(r.x + r.w - x, 0, STRIP)});
    }
    gn_spans_flush(&spans);
}
