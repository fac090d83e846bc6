/* Pictures at any angle and scale. The target is cut into blocks. For each, the pixels that land
 * there are gathered into a small upright picture, with holes around them, and the `picture` kernel
 * lays that down. So every format and effect works here as it does for any other picture. */
#include "render/raster/edge.h"
#include "render/raster/raster.h"

#define BLOCK 48
/* No picture reaches this far, and a block from here overflows nothing. */
#define FAR (INT64_C(1) << 60)
#define HALF (GN_FIXED_ONE / 2)
/* At right angles and whole scales, many centres fall exactly between two of the picture's pixels.
 * This is larger than any rounding on the way there, so all of them go to the same side. */
#define NUDGE (GN_FIXED_ONE >> 16)

/* A place in the picture's part, or a step in it. The arithmetic wraps: one that is absurdly far
 * out may come out anywhere. */
typedef struct Place {
    uint64_t u, v;
} Place;

typedef struct Mapping {
    Place corner;       /* Under the centre of the first pixel of `box`. */
    Place across, down; /* One pixel of the target farther. */
    GnRect box;         /* In the buffer: what may be drawn. */
} Mapping;

static Place advance(Place from, Place step, int64_t count)
{
    return (Place){from.u + step.u * (uint64_t)count, from.v + step.v * (uint64_t)count};
}

/* Holds a scale within the limits, and turns it round for a flip. */
static GnFixed scale_of(GnFixed scale, bool flipped)
{
    const GnFixed most = GN_FIXED_ONE * GN_SCALE_LIMIT;
    scale = scale == 0 ? GN_FIXED_ONE : gn_clamp64(scale, -most, most);
    GnFixed size = gn_clamp64(gn_fixed_abs(scale), GN_FIXED_ONE / GN_SCALE_LIMIT, most);
    return (scale < 0) != flipped ? -size : size;
}

/* The extent along one of the target's axes of a box around `middle`, whose half sides, once
 * turned, reach `a` and `b` along it. In whole pixels, with some to spare. */
static void find_extent(GnFixed middle, GnFixed a, GnFixed b, int64_t *start, int64_t *length)
{
    int64_t reach =
        (int64_t)(((uint64_t)gn_fixed_abs(a) / 2 + (uint64_t)gn_fixed_abs(b) / 2) >> 31) + 2;
    *start += (middle >> 32) - reach;
    *length = 2 * reach + 1;
}

static Mapping map_onto(const GnRaster *raster, const GnSource *source, int32_t x, int32_t y,
                        GnTransform transform)
{
    GnFixed sine = gn_fixed_sin(transform.angle), cosine = gn_fixed_cos(transform.angle);
    GnFixed scale_x = scale_of(transform.scale_x, source->flips & GN_CELL_FLIP_X);
    GnFixed scale_y = scale_of(transform.scale_y, source->flips & GN_CELL_FLIP_Y);
    GnFixed half_w = source->part.w * HALF, half_h = source->part.h * HALF;

    GnFixed reach_x = gn_fixed_mul(half_w, scale_x), reach_y = gn_fixed_mul(half_h, scale_y);
    GnFixed arm_x = gn_fixed_mul(transform.pivot_x, scale_x);
    GnFixed arm_y = gn_fixed_mul(transform.pivot_y, scale_y);
    GnArea to = {x, y, 0, 0};
    find_extent(gn_fixed_sub(gn_fixed_mul(arm_y, sine), gn_fixed_mul(arm_x, cosine)),
                gn_fixed_mul(reach_x, cosine), gn_fixed_mul(reach_y, sine), &to.x, &to.w);
    find_extent(gn_fixed_sub(gn_fixed_mul(arm_x, -sine), gn_fixed_mul(arm_y, cosine)),
                gn_fixed_mul(reach_x, sine), gn_fixed_mul(reach_y, cosine), &to.y, &to.h);

    Mapping map = {.box = gn_raster_visible(raster, to.x, to.y, to.w, to.h)};
    /* The lowest bit keeps a step from being 0, which would cross no side of the picture. */
    map.across = (Place){gn_fixed_div(cosine, scale_x) | 1, gn_fixed_div(-sine, scale_y) | 1};
    map.down = (Place){gn_fixed_div(sine, scale_x), gn_fixed_div(cosine, scale_y)};
    /* The pivot lies under the corner of pixel x, y; along an odd side, under its centre. */
    Place at = {gn_fixed_add(half_w + NUDGE, transform.pivot_x),
                gn_fixed_add(half_h + NUDGE, transform.pivot_y)};
    if (source->part.w % 2 == 0)
        at = advance(at, (Place){(int64_t)map.across.u / 2, (int64_t)map.across.v / 2}, 1);
    if (source->part.h % 2 == 0)
        at = advance(at, (Place){(int64_t)map.down.u / 2, (int64_t)map.down.v / 2}, 1);
    at = advance(at, map.across, (int64_t)map.box.x + raster->camera_x - x);
    map.corner = advance(at, map.down, (int64_t)map.box.y + raster->camera_y - y);
    return map;
}

/* The columns of a block, row by row, in which one coordinate of the place is from 0 to before
 * `size`. */
static void find_band(int64_t start, int64_t across, int64_t down, GnFixed size, GnEdge band[2])
{
    if (across < 0) start = size - 1 - start, across = -across, down = -down;
    band[0] = gn_edge_make(across - 1 - start, -down, across);
    band[1] = gn_edge_make(size + across - 1 - start, -down, across);
}

/* Fills a block that is `w` wide with what lands there, and returns whether anything does. */
static bool gather(uint32_t *block, int32_t w, int32_t h, const Mapping *map, Place corner,
                   const uint32_t *pixels, size_t pitch, GnRect inside)
{
    const Place across = map->across;
    corner =
        (Place){gn_clamp64((int64_t)corner.u, -FAR, FAR), gn_clamp64((int64_t)corner.v, -FAR, FAR)};
    GnEdge u[2], v[2];
    find_band((int64_t)corner.u, (int64_t)across.u, (int64_t)map->down.u,
              gn_fixed_from_int(inside.w), u);
    find_band((int64_t)corner.v, (int64_t)across.v, (int64_t)map->down.v,
              gn_fixed_from_int(inside.h), v);
    bool lands = false;
    for (int32_t y = 0; y < h; y++, block += w) {
        int32_t left = gn_max(gn_clamp(u[0].x, 0, w), gn_clamp(v[0].x, 0, w));
        int32_t right = gn_min(gn_clamp(u[1].x, 0, w), gn_clamp(v[1].x, 0, w));
        Place at = advance(advance(corner, map->down, y), across, left);
        for (uint32_t *to = block + left; to < block + right; to++, at = advance(at, across, 1))
            *to = pixels[(at.v >> 32) * pitch + (at.u >> 32)];
        lands |= left < right;
        gn_edge_step(&u[0]), gn_edge_step(&u[1]);
        gn_edge_step(&v[0]), gn_edge_step(&v[1]);
    }
    return lands;
}

void gn_raster_rotated(const GnRaster *raster, const GnSource *source, int32_t x, int32_t y,
                       GnTransform transform)
{
    GnRect part = source->part;
    GnPicture picture = source->picture;
    GnRect inside =
        gn_rect_intersect(part, (GnRect){0, 0, gn_min(picture.width, GN_RECORD_SIDE_LIMIT),
                                         gn_min(picture.height, GN_RECORD_SIDE_LIMIT)});
    if (gn_rect_empty(inside)) return;
    Mapping map = map_onto(raster, source, x, y, transform);
    /* From here on, places count from the corner of what lies inside the picture. */
    map.corner.u -= (uint64_t)((int64_t)inside.x - part.x) << 32;
    map.corner.v -= (uint64_t)((int64_t)inside.y - part.y) << 32;

    const uint32_t *pixels = picture.pixels + (size_t)inside.y * picture.width + inside.x;
    const uint32_t hole = source->format == GN_PIXELS_KEYED ? 0 : 0xFF000000u;
    uint32_t block[BLOCK * BLOCK];
    for (int32_t top = 0; top < map.box.h; top += BLOCK) {
        for (int32_t left = 0; left < map.box.w; left += BLOCK) {
            Place corner = advance(advance(map.corner, map.across, left), map.down, top);
            int32_t w = gn_min(map.box.w - left, BLOCK), h = gn_min(map.box.h - top, BLOCK);
            raster->kernels->fill(block, 0, w * h, 1, hole);
            if (!gather(block, w, h, &map, corner, pixels, (size_t)picture.width, inside)) continue;
            GnBlit blit = {block, {NULL, 1}, {NULL, w}, w, h, source->format, source->effect};
            raster->kernels->picture(gn_raster_pixel(raster, map.box.x + left, map.box.y + top),
                                     raster->stride, &blit);
        }
    }
}
