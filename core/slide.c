/* A move along one axis looks only at the rows or columns of cells that the body's leading edge
 * enters, nearest first. That is also all there is to a one-way platform: it is a wall for a move
 * down, and a body that has jumped halfway through one does not enter its row again. */
#include "gnista/slide.h"

/* Holds the sum of any few GnFixed numbers. */
typedef __int128 Wide;

/* A body and a map, as seen along x or along y. */
typedef struct Axis {
    GnFixed *start;
    GnFixed length;
    int32_t cell_size, cell_count;
    int32_t stride; /* From one cell's flags to the next one's. */
} Axis;

/* The cell that holds a point; -1 before the map, and `cell_count` past it. */
static int32_t cell_at(const Axis *axis, Wide point)
{
    if (point < 0) return -1;
    return gn_clamp((int64_t)(point >> 32) / axis->cell_size, 0, axis->cell_count);
}

static Wide end_of(const Axis *axis)
{
    return (Wide)*axis->start + axis->length;
}

/* Whether a row or column has any of `flags` in the cells that the body spans across it. */
static bool is_closed(const uint32_t *line, const Axis *across, uint32_t flags)
{
    int32_t first = gn_max(cell_at(across, *across->start), 0);
    int32_t last = gn_min(cell_at(across, end_of(across) - 1), across->cell_count - 1);
    for (int32_t cell = first; cell <= last; cell++) {
        if (line[(size_t)cell * (size_t)across->stride] & flags) return true;
    }
    return false;
}

/* Returns whether the move was cut short. */
static bool sweep(const GnMap *map, const Axis *along, const Axis *across, GnFixed distance,
                  uint32_t flags)
{
    int32_t step = distance > 0 ? 1 : -1;
    Wide edge = step > 0 ? end_of(along) - 1 : *along->start;
    for (int32_t cell = cell_at(along, edge), last = cell_at(along, edge + distance);
         cell != last;) {
        cell += step;
        if (cell < 0 || cell == along->cell_count ||
            !is_closed(map->flags + (size_t)cell * (size_t)along->stride, across, flags))
            continue;
        *along->start = step > 0 ? gn_fixed_from_int(cell * along->cell_size) - along->length
                                 : gn_fixed_from_int((cell + 1) * along->cell_size);
        return true;
    }
    if (__builtin_add_overflow(*along->start, distance, along->start))
        *along->start = step > 0 ? INT64_MAX : INT64_MIN;
    return false;
}

uint32_t gn_map_slide(const GnMap *map, GnBody *body, GnFixed dx, GnFixed dy, GnObstacles obstacles)
{
    const GnMapRecord *record = map->record;
    if (body->w <= 0 || body->h <= 0) obstacles = (GnObstacles){0, 0};
    Axis x = {&body->x, gn_fixed_from_int(body->w), record->tile_width, record->width, 1};
    Axis y = {&body->y, gn_fixed_from_int(body->h), record->tile_height, record->height,
              record->width};
    uint32_t hits = 0;
    if (sweep(map, &x, &y, dx, obstacles.walls)) hits |= dx > 0 ? GN_HIT_RIGHT : GN_HIT_LEFT;
    if (sweep(map, &y, &x, dy, obstacles.walls | (dy > 0 ? obstacles.platforms : 0)))
        hits |= dy > 0 ? GN_HIT_FLOOR : GN_HIT_CEILING;
    return hits;
}
