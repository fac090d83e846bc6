/* One block holds the map, its solid tiles, its flags and its layers. */
#include "gnista/map.h"

#include "core/mem.h"

static size_t area_of(const GnMapRecord *record)
{
    return (size_t)record->width * (size_t)record->height;
}

static bool holds(const GnMapRecord *record, uint32_t layer, GnCell cell)
{
    return layer < gn_count(record->layers) &&
           gn_rect_contains((GnRect){0, 0, record->width, record->height}, cell.x, cell.y);
}

static void gather_flags(GnMap *map, size_t index)
{
    const GnMapRecord *record = map->record;
    map->flags[index] = 0;
    for (uint32_t layer = 0; layer < gn_count(record->layers); layer++) {
        uint32_t tile = map->cells[layer * area_of(record) + index] & GN_CELL_TILE;
        map->flags[index] |= gn_items(record->tiles)[tile].flags;
    }
}

static const uint32_t *solid_pixels(const GnMapRecord *record, const GnTileRecord *tile)
{
    const GnPictureRecord *picture = &tile->picture;
    if (picture->width != record->tile_width || picture->height != record->tile_height ||
        tile->offset_x != 0 || tile->offset_y != 0 || gn_count(tile->animation.steps) > 0)
        return NULL;
    for (uint32_t i = 0; i < gn_count(picture->pixels); i++) {
        if (gn_items(picture->pixels)[i] >> 24 != 0) return NULL;
    }
    return gn_items(picture->pixels);
}

static int32_t divide_down(int64_t value, int32_t size)
{
    /* A tile's side is mostly a power of two, and a division is most of a collision test's time. */
    bool shifts = (size & (size - 1)) == 0;
    return gn_clamp(shifts ? value >> __builtin_ctz((uint32_t)size)
                           : value / size - (value % size < 0),
                    INT32_MIN, INT32_MAX);
}

size_t gn_map_size(const GnMapRecord *record)
{
    size_t words = (gn_count(record->layers) + 1) * area_of(record);
    return gn_align_up(sizeof(GnMap) + gn_count(record->tiles) * sizeof(const uint32_t *) +
                           words * sizeof(uint32_t),
                       GN_ARENA_ALIGNMENT);
}

GnMap *gn_map_make(GnArena *arena, const GnMapRecord *record)
{
    GnMap *map = gn_arena_alloc_at(arena, 1, gn_map_size(record), NULL);
    if (!map) return NULL;
    size_t area = area_of(record);
    const uint32_t **solid = (const uint32_t **)(map + 1);
    uint32_t *words = (uint32_t *)(solid + gn_count(record->tiles));
    *map = (GnMap){record, words + area, words, solid};
    for (uint32_t tile = 1; tile < gn_count(record->tiles); tile++)
        solid[tile] = solid_pixels(record, &gn_items(record->tiles)[tile]);
    for (uint32_t i = 0; i < gn_count(record->layers); i++)
        memcpy(map->cells + i * area, gn_items(gn_items(record->layers)[i].cells), area * 4);
    for (size_t i = 0; i < area; i++) gather_flags(map, i);
    return map;
}

uint32_t gn_map_get(const GnMap *map, uint32_t layer, GnCell cell)
{
    if (!holds(map->record, layer, cell)) return 0;
    return map->cells[layer * area_of(map->record) + (size_t)cell.y * map->record->width + cell.x];
}

bool gn_map_set(GnMap *map, uint32_t layer, GnCell cell, uint32_t value)
{
    if ((value & GN_CELL_TILE) >= gn_count(map->record->tiles)) return false;
    if (!holds(map->record, layer, cell)) return true;
    size_t index = (size_t)cell.y * map->record->width + cell.x;
    map->cells[layer * area_of(map->record) + index] = value;
    gather_flags(map, index);
    return true;
}

uint32_t gn_map_flag(const GnMap *map, uint32_t key)
{
    const uint32_t *found = gn_find(map->record->flags, key);
    return found ? 1u << (found - gn_items(map->record->flags)) : 0;
}

GnGrid gn_map_grid(const GnMap *map, uint32_t walls)
{
    return (GnGrid){map->record->width, map->record->height, map->flags, walls};
}

GnCell gn_map_cell_at(const GnMap *map, int64_t x, int64_t y)
{
    return (GnCell){divide_down(x, map->record->tile_width),
                    divide_down(y, map->record->tile_height)};
}

bool gn_map_overlaps(const GnMap *map, GnRect box, uint32_t flags)
{
    const GnMapRecord *record = map->record;
    box = gn_rect_intersect(box, (GnRect){0, 0, record->width * record->tile_width,
                                          record->height * record->tile_height});
    if (gn_rect_empty(box)) return false;
    GnCell first = gn_map_cell_at(map, box.x, box.y);
    GnCell last = gn_map_cell_at(map, box.x + box.w - 1, box.y + box.h - 1);
    for (int32_t y = first.y; y <= last.y; y++) {
        for (int32_t x = first.x; x <= last.x; x++) {
            if (map->flags[y * record->width + x] & flags) return true;
        }
    }
    return false;
}
