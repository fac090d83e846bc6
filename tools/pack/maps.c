/* Tiled maps. A tile's class and its true properties become flags, and named objects become places.
 * Unless a script calls mset, tiles that no cell shows leave their pixels out. */
#include <math.h>
#include <string.h>

#include "tools/pack/backdrops.h"
#include "tools/pack/packer.h"

_Static_assert(GN_CELL_FLIP_X == GN_TILED_FLIP_X && GN_CELL_FLIP_Y == GN_TILED_FLIP_Y &&
                   GN_CELL_FLIP_DIAGONAL == GN_TILED_FLIP_DIAGONAL &&
                   GN_CELL_TILE == GN_TILED_TILE_MASK,
               "cells are copied as they are");

static const GnAssetKind map_files = {"map", "maps", {".tmj", ".tmx", ".json"}};

typedef struct MapWriter {
    GnPacker *packer;
    const char *path;
    const GnTiledMap *map;
    GnMapRecord *record;
    uint32_t flags[GN_MAP_FLAG_LIMIT], flag_count;
} MapWriter;

static void warn_of_properties(GnPacker *packer, const GnTiledProperties *list, const char *owner)
{
    for (size_t i = 0; i < list->count; i++)
        gn_pack_warn_at(packer, list->items[i].node, "scripts cannot read the %s's property '%s'",
                        owner, list->items[i].name);
}

static bool add_flag(MapWriter *writer, const char *name, bool set, GnTileRecord *tile)
{
    uint32_t key, bit = 0;
    if (!gn_pack_name(writer->packer, GN_NAME_FLAG, writer->path, name, &key)) return false;
    if (!set) return true;
    while (bit < writer->flag_count && writer->flags[bit] != key) bit++;
    if (bit == GN_MAP_FLAG_LIMIT) {
        gn_pack_warn(writer->packer, "%s: a map can have %d tile flags; '%s' is left out",
                     writer->path, GN_MAP_FLAG_LIMIT, name);
        return true;
    }
    if (bit == writer->flag_count) writer->flags[writer->flag_count++] = key;
    tile->flags |= 1u << bit;
    return true;
}

static bool write_flags(MapWriter *writer, const GnTiledTile *tile, GnTileRecord *record)
{
    for (size_t i = 0; i < tile->properties.count; i++) {
        const GnTiledProperty *property = &tile->properties.items[i];
        if (property->type != GN_TILED_BOOL)
            gn_pack_warn(writer->packer, "%s: the tile property '%s' is no bool, and so no flag",
                         writer->path, property->name);
        else if (!add_flag(writer, property->name, property->number != 0, record))
            return false;
    }
    return !tile->type || !*tile->type || add_flag(writer, tile->type, true, record);
}

static void write_look(MapWriter *writer, const GnTiledTile *tile, GnTileRecord *record)
{
    const GnTiledMap *map = writer->map;
    record->picture.width = tile->image.width;
    record->picture.height = tile->image.height;
    gn_pack_copy(writer->packer, record->picture.pixels, tile->image.pixels,
                 gn_image_area(tile->image));
    record->offset_x = tile->offset_x;
    record->offset_y = tile->offset_y;
    int32_t excess =
        gn_max(tile->image.width, tile->image.height) - gn_min(map->tile_width, map->tile_height);
    int64_t shift = gn_max(abs(tile->offset_x), abs(tile->offset_y));
    writer->record->overhang =
        gn_clamp(shift + gn_max(excess, 0), writer->record->overhang, INT32_MAX);

    /* Tiled stays on a step that lasts 0 ms, so that one is the last, and has no end. */
    const GnTiledStep *source = tile->animation.items;
    size_t count = 0;
    while (count < tile->animation.count && (count == 0 || source[count - 1].duration_ms > 0))
        count++;
    GnStepRecord *steps =
        gn_pack_items(writer->packer, record->animation.steps, GnStepRecord, count);
    int64_t end_ms = 0;
    for (size_t i = 0; i < count; i++) {
        end_ms += source[i].duration_ms > 0 ? source[i].duration_ms : (int64_t)UINT32_MAX;
        steps[i] = (GnStepRecord){source[i].tile, (uint32_t)gn_clamp64(end_ms, 1, UINT32_MAX)};
    }
}

/* For each tile, whether anything can show it. */
static const bool *find_shown(GnPacker *packer, const GnTiledMap *map)
{
    bool *shown = gn_pack_own(packer, gn_heap_alloc(map->tiles.count, sizeof *shown));
    memset(shown, (packer->features & GN_FEATURE_SETS_TILES) != 0, map->tiles.count);
    for (size_t i = 0; i < map->layers.count; i++) {
        for (int32_t cell = 0; cell < map->width * map->height; cell++)
            shown[map->layers.items[i].cells[cell] & GN_CELL_TILE] = true;
    }
    for (size_t i = 0; i < map->tiles.count; i++) {
        const GnTiledTile *tile = &map->tiles.items[i];
        for (size_t step = 0; step < tile->animation.count; step++)
            shown[tile->animation.items[step].tile] = true;
    }
    return shown;
}

static bool write_tiles(MapWriter *writer)
{
    const GnTiledMap *map = writer->map;
    const bool *shown = find_shown(writer->packer, map);
    GnTileRecord *tiles =
        gn_pack_items(writer->packer, writer->record->tiles, GnTileRecord, map->tiles.count);
    for (size_t i = 1; i < map->tiles.count; i++) {
        if (shown[i]) write_look(writer, &map->tiles.items[i], &tiles[i]);
        if (!write_flags(writer, &map->tiles.items[i], &tiles[i])) return false;
    }
    gn_pack_copy(writer->packer, writer->record->flags, writer->flags, writer->flag_count);
    return true;
}

static bool write_layers(MapWriter *writer)
{
    GnPacker *packer = writer->packer;
    const GnTiledMap *map = writer->map;
    GnLayerRecord *layers =
        gn_pack_items(packer, writer->record->layers, GnLayerRecord, map->layers.count);
    for (size_t i = 0; i < map->layers.count; i++) {
        const GnTiledLayer *layer = &map->layers.items[i];
        layers[i].offset_x = layer->offset_x;
        layers[i].offset_y = layer->offset_y;
        layers[i].shade = (255 - layer->opacity) << 24 | layer->tint;
        gn_pack_copy(packer, layers[i].cells, layer->cells, (size_t)map->width * map->height);
        warn_of_properties(packer, &layer->properties, "layer");
        if (!gn_pack_name(packer, GN_NAME_LAYER, writer->path, layer->name, &layers[i].key))
            return false;
    }
    return true;
}

static int32_t round_down(double value)
{
    return (int32_t)fmax(fmin(floor(value), INT32_MAX), INT32_MIN);
}

static bool write_place(MapWriter *writer, const GnTiledObject *object, GnPlaceRecord *place)
{
    size_t count = object->points.count;
    GnCell *points = gn_pack_items(writer->packer, place->points, GnCell, count ? count : 1);
    points[0] = (GnCell){round_down(object->x), round_down(object->y)};
    for (size_t i = 0; i < count; i++) {
        GnTiledPoint point = object->points.items[i];
        points[i] = (GnCell){round_down(object->x + point.x), round_down(object->y + point.y)};
    }
    return gn_pack_name(writer->packer, GN_NAME_OBJECT, writer->path, object->name, &place->key);
}

static bool write_places(MapWriter *writer)
{
    GnPacker *packer = writer->packer;
    const GnTiledObject *objects = writer->map->objects.items;
    size_t count = 0;
    for (size_t i = 0; i < writer->map->objects.count; i++) count += *objects[i].name != '\0';
    GnPlaceRecord *place = gn_pack_items(packer, writer->record->places, GnPlaceRecord, count);
    for (size_t i = 0; i < writer->map->objects.count; i++) {
        const GnTiledObject *object = &objects[i];
        bool is_art = object->shape == GN_TILED_TILE || object->shape == GN_TILED_TEXT;
        if (!*object->type && (is_art || !*object->name))
            gn_pack_warn_at(packer, object->node,
                            "objects are not drawn; give this one an actor's name as its class");
        if (!*object->type) warn_of_properties(packer, &object->properties, "object");
        if (*object->name && !write_place(writer, object, place++)) return false;
    }
    return true;
}

static bool settle_backdrops(GnPacker *packer, GnPackMap *source, GnMapRecord *record)
{
    GnTiledMap *map = &source->map;
    if (packer->extras->edition < 2) {
        for (size_t i = 0; i < map->backdrops.count; i++)
            gn_pack_warn(packer, "%s; a game with \"edition\": 2 draws it",
                         map->backdrops.items[i]);
        gn_backdrops_drop(map);
        return true;
    }
    size_t first = 0;
    bool ok = gn_backdrops_cut(map, source->path, &first, packer->err);
    record->first_tile_layer = (uint16_t)first;
    return ok;
}

static bool write_map(GnPacker *packer, GnPackMap *source, GnMapRecord *record)
{
    const GnTiledMap *map = &source->map;
    int64_t cells = (int64_t)map->width * map->height;
    if (cells > GN_GRID_CELL_LIMIT || map->width * map->tile_width > GN_RECORD_SIDE_LIMIT ||
        map->height * map->tile_height > GN_RECORD_SIDE_LIMIT)
        return gn_fail(packer->err, "%s: a map can have %d cells, and sides of %d pixels",
                       source->path, GN_GRID_CELL_LIMIT, GN_RECORD_SIDE_LIMIT);
    if (packer->features & GN_FEATURE_PATHS)
        packer->game->path_cells = gn_max(packer->game->path_cells, (int32_t)cells);
    record->width = map->width;
    record->height = map->height;
    record->tile_width = map->tile_width;
    record->tile_height = map->tile_height;
    record->from_right = map->from_right;
    record->from_bottom = map->from_bottom;
    warn_of_properties(packer, &map->properties, "map");
    MapWriter writer = {.packer = packer, .path = source->path, .map = map, .record = record};
    return settle_backdrops(packer, source, record) && write_tiles(&writer) &&
           write_layers(&writer) && write_places(&writer);
}

bool gn_pack_use_map(GnPacker *packer, GnJsonNode node, GnRecordIndex *index)
{
    GnPackMap source = {0};
    if (!gn_pack_find(packer, node, &map_files, &source.path)) return false;
    if (!source.path) return true;
    for (*index = 0; (size_t)*index < packer->maps.count; ++*index) {
        if (strcmp(packer->maps.items[*index].path, source.path) == 0) return true;
    }
    if (!gn_tiled_read(source.path, packer->folder, &source.map, packer->err)) return false;
    gn_list_push(&packer->maps, source);
    for (size_t i = 0; i < source.map.warnings.count; i++)
        gn_pack_warn(packer, "%s", source.map.warnings.items[i]);
    for (size_t i = 0; i < source.map.cautions.count; i++)
        gn_pack_caution(packer, "%s", source.map.cautions.items[i]);
    return true;
}

bool gn_pack_maps(GnPacker *packer)
{
    GnMapRecord *records =
        gn_pack_items(packer, packer->game->maps, GnMapRecord, packer->maps.count);
    for (size_t i = 0; i < packer->maps.count; i++) {
        if (!write_map(packer, &packer->maps.items[i], &records[i])) return false;
    }
    return true;
}
