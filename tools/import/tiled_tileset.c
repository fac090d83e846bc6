/* Tilesets: one image cut into a grid, or a collection with an image for each tile. A tileset or
 * an image that cannot be read becomes an error only when a cell or an object needs its tiles. */
#include "tools/import/tiled_internal.h"

#include <string.h>

#include "gnista/rect.h"

#define FLIPS (GN_TILED_FLIP_X | GN_TILED_FLIP_Y | GN_TILED_FLIP_DIAGONAL)
#define BOTTOM_LEFT 6

static bool integer(const GnTiledReader *r, GnJsonNode owner, const char *key, int32_t low,
                    int32_t high, int32_t *out)
{
    return gn_json_integer(gn_json_member(owner, key), low, high, out, r->err);
}

static bool read_id(const GnTiledReader *r, GnJsonNode owner, const char *key, int32_t *out)
{
    return gn_json_object(owner, NULL, r->err) &&
           gn_json_require(gn_json_member(owner, key), r->err) &&
           integer(r, owner, key, 0, GN_TILED_TILE_MASK, out);
}

static bool excuse(GnTiledReader *r, GnTiledSet *set)
{
    const char *fault = gn_tiled_excuse(r, "the map uses none of those tiles");
    if (!set->fault) set->fault = fault;
    return fault != NULL;
}

static int compare_tiles(const void *a, const void *b)
{
    return ((const GnTiledTile *)a)->id - ((const GnTiledTile *)b)->id;
}

/* The tile's index in the map, or 0. */
static uint32_t find_tile(const GnTiledReader *r, const GnTiledSet *set, int64_t id)
{
    const GnTiledTile *all = r->map->tiles.items, *tiles = all + set->first;
    if (id < 0) return 0;
    if (id < set->count && tiles[id].id == id) return set->first + (uint32_t)id;
    GnTiledTile wanted = {.id = (int32_t)id};
    const GnTiledTile *found = bsearch(&wanted, tiles, set->count, sizeof wanted, compare_tiles);
    return found ? (uint32_t)(found - all) : 0;
}

/* Pixels equal to `clear` become transparent. */
static bool cut_tile(GnTiledReader *r, GnTiledSet *set, int32_t id, GnImage source, GnRect area,
                     uint32_t clear)
{
    int64_t count = (int64_t)r->map->tiles.count - 1;
    if (!gn_tiled_spend(r, set->node, &count, 1, GN_TILED_TILE_LIMIT, "tiles") ||
        !gn_tiled_spend(r, set->node, &r->tile_pixels, (int64_t)area.w * area.h,
                        GN_TILED_PIXEL_LIMIT, "pixels in its tiles"))
        return false;
    GnImage image = gn_image_make(area.w, area.h, GN_PIXEL_CLEAR);
    for (int32_t y = 0; y < area.h; y++) {
        const uint32_t *row = source.pixels + (size_t)(area.y + y) * source.width + area.x;
        for (int32_t x = 0; x < area.w; x++)
            if (row[x] != clear) image.pixels[(size_t)y * area.w + x] = row[x];
    }
    gn_list_push(&r->map->tiles, (GnTiledTile){.image = image,
                                               .offset_x = set->offset_x,
                                               .offset_y = set->offset_y,
                                               .tileset = set->name,
                                               .id = id,
                                               .type = ""});
    set->count++;
    return true;
}

static bool cut_grid(GnTiledReader *r, GnTiledSet *set)
{
    GnJsonNode node = set->node;
    int32_t width = 1, height = 1, margin = 0, spacing = 0, saved_columns = 0;
    uint32_t key = 0;
    GnImage image;
    if (!gn_json_require(gn_json_member(node, "tilewidth"), r->err) ||
        !gn_json_require(gn_json_member(node, "tileheight"), r->err) ||
        !integer(r, node, "tilewidth", 1, GN_TILED_SIDE_LIMIT, &width) ||
        !integer(r, node, "tileheight", 1, GN_TILED_SIDE_LIMIT, &height) ||
        !integer(r, node, "margin", 0, GN_TILED_SIDE_LIMIT, &margin) ||
        !integer(r, node, "spacing", 0, GN_TILED_SIDE_LIMIT, &spacing) ||
        !integer(r, node, "columns", 0, INT32_MAX, &saved_columns) ||
        !gn_tiled_colour(gn_json_member(node, "transparentcolor"), &key, r->err) ||
        !gn_tiled_image(r, gn_json_member(node, "image"), &image))
        return false;
    int32_t columns = gn_max(0, image.width - margin + spacing) / (width + spacing);
    int32_t rows = gn_max(0, image.height - margin + spacing) / (height + spacing);
    if (saved_columns != 0 && saved_columns != columns)
        gn_tiled_warn(r, gn_json_member(node, "columns"),
                      "the tileset \"%s\" was saved with %d columns, and its image now has %d",
                      set->name, saved_columns, columns);
    for (int32_t id = 0; id < columns * rows; id++) {
        GnRect area = {margin + id % columns * (width + spacing),
                       margin + id / columns * (height + spacing), width, height};
        if (!cut_tile(r, set, id, image, area, key ? key & 0xFFFFFF : GN_PIXEL_CLEAR)) return false;
    }
    return true;
}

static bool collect_tile(GnTiledReader *r, GnTiledSet *set, int32_t id, GnJsonNode tile)
{
    GnImage image;
    if (!gn_json_member(tile, "image").value) return true;
    if (!gn_tiled_image(r, gn_json_member(tile, "image"), &image)) return excuse(r, set);
    GnRect area = {0};
    if (!integer(r, tile, "x", 0, image.width - 1, &area.x) ||
        !integer(r, tile, "y", 0, image.height - 1, &area.y))
        return false;
    area.w = image.width - area.x;
    area.h = image.height - area.y;
    return integer(r, tile, "width", 1, area.w, &area.w) &&
           integer(r, tile, "height", 1, area.h, &area.h) &&
           cut_tile(r, set, id, image, area, GN_PIXEL_CLEAR);
}

static bool read_animation(GnTiledReader *r, const GnTiledSet *set, GnJsonNode steps,
                           GnTiledTile *tile)
{
    if (!gn_json_array(steps, r->err)) return false;
    for (size_t i = 0; i < json_array_size(steps.value); i++) {
        GnJsonNode node = gn_json_item(steps, i);
        int32_t id = 0, duration_ms = 0;
        if (!read_id(r, node, "tileid", &id) ||
            !integer(r, node, "duration", 0, INT32_MAX, &duration_ms))
            return false;
        GnTiledStep step = {find_tile(r, set, id), duration_ms};
        if (step.tile == 0) {
            gn_json_error(node, r->err, "the tileset \"%s\" has no tile %d", set->name, id);
            if (!gn_tiled_excuse(r, "that step of the animation shows nothing")) return false;
        }
        gn_list_push(&tile->animation, step);
    }
    return true;
}

/* Tiled keeps the details of tiles that a smaller image has lost; they are skipped. */
static bool describe_tile(GnTiledReader *r, GnTiledSet *set, int32_t id, GnJsonNode node)
{
    uint32_t index = find_tile(r, set, id);
    if (index == 0) return true;
    GnTiledTile *tile = &r->map->tiles.items[index];
    GnJsonNode shapes = gn_json_member(node, "objectgroup");
    if (json_array_size(gn_json_member(shapes, "objects").value) > 0)
        gn_tiled_warn(r, shapes, "tile collision shapes are not supported, and are left out");
    return gn_tiled_class(node, &tile->type, r->err) &&
           gn_tiled_read_properties(r, gn_json_member(node, "properties"), &tile->properties) &&
           read_animation(r, set, gn_json_member(node, "animation"), tile);
}

static bool add_old_properties(GnTiledReader *r, GnTiledSet *set, int32_t id, GnJsonNode node)
{
    uint32_t index = find_tile(r, set, id);
    return index == 0 || gn_tiled_read_properties(r, node, &r->map->tiles.items[index].properties);
}

/* Visits a list of tiles, or, as Tiled wrote before 1.2, an object whose keys are their ids. */
static bool each_tile(GnTiledReader *r, GnTiledSet *set, const char *key,
                      bool (*visit)(GnTiledReader *, GnTiledSet *, int32_t, GnJsonNode))
{
    GnJsonNode tiles = gn_json_member(set->node, key);
    for (void *m = json_object_iter(tiles.value); m; m = json_object_iter_next(tiles.value, m)) {
        GnJsonNode tile = gn_json_member(tiles, json_object_iter_key(m));
        char *end;
        long id = strtol(tile.key, &end, 10);
        if (end == tile.key || *end != '\0' || id < 0 || id > GN_TILED_TILE_MASK)
            return gn_json_key_fail(tile, r->err, "this key must be a tile's id");
        if (!visit(r, set, (int32_t)id, tile)) return false;
    }
    if (!json_is_object(tiles.value) && !gn_json_array(tiles, r->err)) return false;
    for (size_t i = 0; i < json_array_size(tiles.value); i++) {
        int32_t id = 0;
        GnJsonNode tile = gn_json_item(tiles, i);
        if (!read_id(r, tile, "id", &id) || !visit(r, set, id, tile)) return false;
    }
    return true;
}

static bool read_settings(GnTiledReader *r, GnTiledSet *set)
{
    static const char *const alignments[] = {"topleft",     "top",         "topright",   "left",
                                             "center",      "right",       "bottomleft", "bottom",
                                             "bottomright", "unspecified", NULL};
    static const char *const sizes[] = {"tile", "grid", NULL};
    GnJsonNode offset = gn_json_member(set->node, "tileoffset");
    GnJsonNode size = gn_json_member(set->node, "tilerendersize");
    int32_t scales = 0;
    if (!gn_json_string(gn_json_member(set->node, "name"), &set->name, r->err) ||
        !gn_json_object(offset, NULL, r->err) ||
        !integer(r, offset, "x", -GN_TILED_SIDE_LIMIT, GN_TILED_SIDE_LIMIT, &set->offset_x) ||
        !integer(r, offset, "y", -GN_TILED_SIDE_LIMIT, GN_TILED_SIDE_LIMIT, &set->offset_y) ||
        !gn_json_choice(gn_json_member(set->node, "objectalignment"), alignments, &set->alignment,
                        r->err) ||
        !gn_json_choice(size, sizes, &scales, r->err))
        return false;
    if (!alignments[set->alignment + 1]) set->alignment = BOTTOM_LEFT;
    gn_tiled_warn_of_properties(r, set->node, "a tileset");
    if (scales)
        gn_tiled_warn(r, size, "scaling tiles to the grid is not supported; they keep their size");
    return true;
}

static bool read_set(GnTiledReader *r, GnTiledSet *set)
{
    if (!read_settings(r, set)) return false;
    if (gn_json_member(set->node, "image").value) {
        if (!cut_grid(r, set)) return false;
    } else {
        if (!each_tile(r, set, "tiles", collect_tile)) return false;
        qsort(r->map->tiles.items + set->first, set->count, sizeof(GnTiledTile), compare_tiles);
    }
    return each_tile(r, set, "tiles", describe_tile) &&
           each_tile(r, set, "tileproperties", add_old_properties);
}

/* `opened` is false, and the error set, if the tileset's own file could not be read. */
static bool add_set(GnTiledReader *r, GnJsonNode node, int32_t first_gid, bool opened)
{
    GnTiledSet set = {.node = node,
                      .name = "",
                      .first_gid = first_gid,
                      .first = (uint32_t)r->map->tiles.count,
                      .alignment = BOTTOM_LEFT};
    int64_t count = (int64_t)r->sets.count;
    if (!gn_tiled_spend(r, node, &count, 1, GN_TILED_FILE_LIMIT, "tilesets")) return false;
    if (!opened || !read_set(r, &set)) {
        set.count = 0;
        set.fault = NULL;
        if (!excuse(r, &set)) return false;
    }
    gn_list_push(&r->sets, set);
    return true;
}

/* An entry is the tileset itself, or names the file that is. */
static bool open_entry(GnTiledReader *r, GnJsonNode entry, GnJsonNode *node, int32_t *first_gid)
{
    *node = entry;
    GnJsonNode source = gn_json_member(entry, "source");
    return gn_json_require(entry, r->err) && read_id(r, entry, "firstgid", first_gid) &&
           (!source.value || gn_tiled_document(r, source, node));
}

static int compare_sets(const void *a, const void *b)
{
    const GnTiledSet *left = a, *right = b;
    if (left->first_gid != right->first_gid) return left->first_gid - right->first_gid;
    return (int)(left->first + left->count) - (int)(right->first + right->count);
}

bool gn_tiled_read_tilesets(GnTiledReader *r, GnJsonNode tilesets)
{
    gn_list_push(&r->map->tiles, (GnTiledTile){0});
    if (!gn_json_array(tilesets, r->err)) return false;
    for (size_t i = 0; i < json_array_size(tilesets.value); i++) {
        GnJsonNode node;
        int32_t first_gid = 0;
        bool opened = open_entry(r, gn_json_item(tilesets, i), &node, &first_gid);
        if ((!opened && first_gid == 0) || !add_set(r, node, first_gid, opened)) return false;
    }
    r->own_set_count = r->sets.count;
    if (r->sets.count > 1) qsort(r->sets.items, r->sets.count, sizeof(GnTiledSet), compare_sets);
    return true;
}

/* The last of the map's own tilesets that starts at or before that tile, or NULL. */
static const GnTiledSet *set_of(const GnTiledReader *r, int32_t number)
{
    size_t low = 0, high = r->own_set_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (r->sets.items[middle].first_gid <= number)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &r->sets.items[low - 1] : NULL;
}

const char *gn_tiled_fault(const GnTiledReader *r, uint32_t gid)
{
    const GnTiledSet *set = set_of(r, (int32_t)(gid & GN_TILED_TILE_MASK));
    return set ? set->fault : NULL;
}

const GnTiledSet *gn_tiled_resolve(const GnTiledReader *r, uint32_t gid, uint32_t *cell)
{
    int32_t number = (int32_t)(gid & GN_TILED_TILE_MASK);
    const GnTiledSet *set = set_of(r, number);
    if (!set) return NULL;
    uint32_t index = find_tile(r, set, number - set->first_gid);
    *cell = index | (gid & FLIPS);
    return index != 0 ? set : NULL;
}

const GnTiledSet *gn_tiled_resolve_template(GnTiledReader *r, GnJsonNode tileset, uint32_t gid,
                                            uint32_t *cell)
{
    GnJsonNode node;
    int32_t first_gid = 0;
    if (!open_entry(r, tileset, &node, &first_gid)) return NULL;
    size_t i = 0;
    while (i < r->sets.count && r->sets.items[i].node.value != node.value) i++;
    if (i == r->sets.count && !add_set(r, node, 0, true)) return NULL;
    uint32_t number = gid & GN_TILED_TILE_MASK;
    uint32_t index = find_tile(r, &r->sets.items[i], (int64_t)number - first_gid);
    *cell = index | (gid & FLIPS);
    if (index == 0) gn_json_error(tileset, r->err, "this tileset has no tile %u", number);
    if (index == 0 && r->sets.items[i].fault) gn_error_set(r->err, "%s", r->sets.items[i].fault);
    return index != 0 ? &r->sets.items[i] : NULL;
}
