/* From a picture and a box to blits. Flips, quarter turns and stretches treat the two axes apart,
 * so each is worked out alone: which of the target's pixels along it are drawn, and which of the
 * picture's each of them takes. Without a stretch that is a step; with one, a table of picks. */
#include "render/raster/raster.h"

/* The rows that go to the kernel in one call, when they are stretched. */
#define BAND_ROWS 256

/* One axis of a draw. */
typedef struct Side {
    int64_t start, length; /* Of the target, in the buffer. */
    int32_t first, count;  /* Of the part, in the picture. */
    bool flipped;
    ptrdiff_t step; /* From one of the picture's pixels to the next. */
} Side;

/* How many of the target's pixels, before any flip, take their colour from below `limit`. */
static int64_t pixels_below(const Side *side, int64_t limit)
{
    uint64_t part = (uint64_t)gn_clamp64(limit - side->first, 0, side->count);
    uint64_t count = (uint64_t)side->count;
    return (int64_t)((2 * (uint64_t)side->length * part + count - 1) / (2 * count));
}

/* Narrows the visible pixels of one axis to those that lie over a picture of `size`. */
static void trim(const Side *side, int32_t size, int32_t *start, int32_t *length)
{
    if (side->first >= 0 && (int64_t)side->first + side->count <= size) return;
    int64_t low = pixels_below(side, 0), high = pixels_below(side, size);
    int64_t from = side->start + (side->flipped ? side->length - high : low);
    int32_t end = gn_clamp(from + high - low, *start, *start + *length);
    *start = gn_clamp(from, *start, end);
    *length = end - *start;
}

/* gn_raster_sample for `count` pixels from `index` on. Each pixel moves on by `size / length` of
 * the picture's, so, as in drawing a line, the remainders are added up and the loop needs no
 * division. */
static void fill_picks(const Side *side, int64_t index, int32_t count, int32_t *picks)
{
    uint64_t length = (uint64_t)side->length, size = (uint64_t)side->count;
    uint64_t exact = (2 * (uint64_t)index + 1) * size / 2, whole = size / length,
             part = size % length;
    uint32_t pick = (uint32_t)(exact / length);
    int64_t lacking = (int64_t)(length - exact % length); /* To the next whole. */
    ptrdiff_t at = side->flipped ? count - 1 : 0, direction = side->flipped ? -1 : 1;
    for (ptrdiff_t end = at + count * direction; at != end; at += direction) {
        picks[at] = (int32_t)pick;
        pick += (uint32_t)whole;
        lacking -= (int64_t)part;
        if (lacking <= 0) {
            lacking += (int64_t)length;
            pick++;
        }
    }
}

/* The axis for `count` pixels of the buffer from `start` on. Moves the blit's origin to suit. */
static inline GnBlitAxis make_axis(const Side *side, int32_t start, int32_t count, int32_t *picks,
                                   ptrdiff_t *origin)
{
    int64_t index = start - side->start;
    if (side->flipped) index = side->length - 1 - index;
    if (side->length == side->count) {
        *origin += (side->first + index) * side->step;
        return (GnBlitAxis){NULL, side->flipped ? -side->step : side->step};
    }
    fill_picks(side, side->flipped ? index - (count - 1) : index, count, picks);
    *origin += side->first * side->step;
    return (GnBlitAxis){picks, side->step};
}

void gn_raster_picture(const GnRaster *raster, const GnSource *source, GnArea to)
{
    GnRect r = gn_raster_visible(raster, to.x, to.y, to.w, to.h), part = source->part;
    if (gn_rect_empty(r) || gn_rect_empty(part)) return;

    GnPicture picture = source->picture;
    bool turned = (source->flips & GN_CELL_FLIP_DIAGONAL) != 0;
    Side across = {to.x - raster->camera_x,
                   to.w,
                   turned ? part.y : part.x,
                   turned ? part.h : part.w,
                   (source->flips & GN_CELL_FLIP_X) != 0,
                   turned ? picture.width : 1};
    Side down = {to.y - raster->camera_y,
                 to.h,
                 turned ? part.x : part.y,
                 turned ? part.w : part.h,
                 (source->flips & GN_CELL_FLIP_Y) != 0,
                 turned ? 1 : picture.width};
    trim(&across, turned ? picture.height : picture.width, &r.x, &r.w);
    trim(&down, turned ? picture.width : picture.height, &r.y, &r.h);

    int32_t columns[GN_BLIT_WIDTH_LIMIT], rows[BAND_ROWS];
    GnBlit blit = {.format = source->format, .effect = source->effect};
    for (int32_t x = r.x; x < r.x + r.w; x += blit.w) {
        ptrdiff_t left = 0;
        blit.w = gn_min(r.x + r.w - x, GN_BLIT_WIDTH_LIMIT);
        blit.across = make_axis(&across, x, blit.w, columns, &left);
        for (int32_t y = r.y; y < r.y + r.h; y += blit.h) {
            ptrdiff_t origin = left;
            blit.h = gn_min(r.y + r.h - y, BAND_ROWS);
            blit.down = make_axis(&down, y, blit.h, rows, &origin);
            blit.origin = picture.pixels + origin;
            raster->kernels->picture(gn_raster_pixel(raster, x, y), raster->stride, &blit);
        }
    }
}

void gn_raster_tiles(const GnRaster *raster, const GnColor *const *tiles, int32_t count,
                     GnArea first)
{
    GnRect r = gn_raster_visible(raster, first.x, first.y, first.w * count, first.h);
    if (gn_rect_empty(r)) return;
    int32_t w = (int32_t)first.w, whole_count = 0;
    int64_t left = first.x - raster->camera_x, whole_left = 0;
    int64_t skipped = (r.y - (first.y - raster->camera_y)) * w;
    const GnColor *whole[GN_TILE_BATCH];
    for (int32_t i = 0; i < count; i++, left += w) {
        if (left >= r.x && left + w <= r.x + r.w) {
            if (whole_count == 0) whole_left = left;
            whole[whole_count++] = tiles[i] + skipped;
        } else {
            GnSource cut = {{tiles[i], w, (int32_t)first.h},
                            {0, 0, w, (int32_t)first.h},
                            GN_PIXELS_OPAQUE,
                            0,
                            NULL};
            gn_raster_picture(raster, &cut, (GnArea){first.x + i * first.w, first.y, w, first.h});
        }
    }
    if (whole_count > 0)
        raster->kernels->tiles(gn_raster_pixel(raster, whole_left, r.y), raster->stride, whole,
                               whole_count, w, r.h);
}
