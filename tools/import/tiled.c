/* The map itself and its tree of layers. */
#include "tools/import/tiled_internal.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/file.h"

#define WARNING_LIMIT 100 /* Finding each one's place means scanning the file. */

enum { TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP };

static bool read_layers(GnTiledReader *r, GnJsonNode owner, const GnTiledLook *around);

void gn_tiled_warn(GnTiledReader *r, GnJsonNode node, const char *format, ...)
{
    GnError warning;
    va_list values;
    va_start(values, format);
    vsnprintf(warning.message, sizeof warning.message, format, values);
    va_end(values);
    size_t count = r->map->warnings.count;
    if (count > WARNING_LIMIT || json_object_get(r->warned, warning.message)) return;
    json_object_set_new_nocheck(r->warned, warning.message, json_true());
    gn_json_error(node, &warning, "%s",
                  count < WARNING_LIMIT ? warning.message : "further warnings are left out");
    gn_list_push(&r->map->warnings, gn_heap_format("%s", warning.message));
}

bool gn_tiled_spend(GnTiledReader *r, GnJsonNode node, int64_t *total, int64_t amount,
                    int64_t limit, const char *what)
{
    *total += amount;
    return *total <= limit || gn_json_fail(node, r->err, "the map passes the limit of %lld %s",
                                           (long long)limit, what);
}

bool gn_tiled_check_position(const GnTiledReader *r, GnJsonNode node, double x, double y)
{
    return (fabs(x) <= GN_TILED_POSITION_LIMIT && fabs(y) <= GN_TILED_POSITION_LIMIT) ||
           gn_json_fail(node, r->err, "this lies over %d pixels from the map's corner",
                        GN_TILED_POSITION_LIMIT);
}

static bool is_other_word(GnJsonNode node, const char *usual)
{
    return json_is_string(node.value) && strcmp(json_string_value(node.value), usual) != 0;
}

static void warn_of_effects(GnTiledReader *r, GnJsonNode layer)
{
    static const char *const keys[] = {"parallaxx", "parallaxy"};
    for (size_t i = 0; i < GN_COUNT(keys); i++) {
        GnJsonNode factor = gn_json_member(layer, keys[i]);
        if (factor.value && json_number_value(factor.value) != 1)
            gn_tiled_warn(r, factor, "parallax is not supported; all layers scroll together");
    }
    GnJsonNode mode = gn_json_member(layer, "mode");
    if (is_other_word(mode, "normal"))
        gn_tiled_warn(r, mode, "layer blend modes are not supported; all layers are normal");
}

/* Applies a layer's own settings to the look that it inherits. */
static bool read_look(GnTiledReader *r, GnJsonNode layer, GnTiledLook *look)
{
    const double far = GN_TILED_POSITION_LIMIT;
    bool visible = true;
    double x = 0, y = 0, opacity = 1;
    uint32_t tint = UINT32_MAX;
    look->name = "";
    if (!gn_json_string(gn_json_member(layer, "name"), &look->name, r->err) ||
        !gn_json_bool(gn_json_member(layer, "visible"), &visible, r->err) ||
        !gn_json_number(gn_json_member(layer, "offsetx"), -far, far, &x, r->err) ||
        !gn_json_number(gn_json_member(layer, "offsety"), -far, far, &y, r->err) ||
        !gn_json_number(gn_json_member(layer, "opacity"), 0, 1, &opacity, r->err) ||
        !gn_tiled_colour(gn_json_member(layer, "tintcolor"), &tint, r->err))
        return false;
    look->visible = look->visible && visible;
    look->is_tinted = look->is_tinted || tint != UINT32_MAX;
    look->x += x;
    look->y += y;
    look->opacity *= opacity * (tint >> 24) / 255;
    for (int i = 0; i < 3; i++) look->tint[i] *= (tint >> 8 * i & 255) / 255.0;
    if (look->visible) warn_of_effects(r, layer);
    return gn_tiled_check_position(r, layer, look->x, look->y);
}

static bool read_tile_layer(GnTiledReader *r, GnJsonNode node, const GnTiledLook *look)
{
    if (!look->visible) {
        gn_tiled_warn(r, node, "the hidden tile layer \"%s\" is left out", look->name);
        return true;
    }
    GnTiledLayer layer = {.name = look->name,
                          .offset_x = (int32_t)floor(look->x + 0.5),
                          .offset_y = (int32_t)floor(look->y + 0.5),
                          .opacity = (uint32_t)lround(look->opacity * 255),
                          .is_tinted = look->is_tinted,
                          .node = node};
    for (int i = 0; i < 3; i++) layer.tint |= (uint32_t)lround(look->tint[i] * 255) << 8 * i;
    bool ok = gn_tiled_read_cells(r, node, &layer) &&
              gn_tiled_read_properties(r, gn_json_member(node, "properties"), &layer.properties);
    gn_list_push(&r->map->layers, layer);
    return ok;
}

static bool read_layer(GnTiledReader *r, GnJsonNode layer, GnTiledLook look)
{
    static const char *const types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    GnJsonNode type_node = gn_json_member(layer, "type");
    int32_t type = TILE_LAYER;
    if (!gn_json_object(layer, NULL, r->err) || !gn_json_require(type_node, r->err) ||
        !gn_json_choice(type_node, types, &type, r->err) || !read_look(r, layer, &look))
        return false;
    if (type == TILE_LAYER) return read_tile_layer(r, layer, &look);
    if (type != IMAGE_LAYER)
        gn_tiled_warn_of_properties(r, layer, type == GROUP ? "a group" : "an object layer");
    if (type == OBJECT_LAYER) return gn_tiled_read_objects(r, layer, &look);
    if (type == GROUP) return read_layers(r, layer, &look);
    gn_tiled_warn(r, layer, "image layers are not supported; \"%s\" is left out", look.name);
    return true;
}

static bool read_layers(GnTiledReader *r, GnJsonNode owner, const GnTiledLook *around)
{
    GnJsonNode layers = gn_json_member(owner, "layers");
    if (!gn_json_array(layers, r->err)) return false;
    for (size_t i = 0; i < json_array_size(layers.value); i++)
        if (!read_layer(r, gn_json_item(layers, i), *around)) return false;
    return true;
}

static bool check_kind(GnTiledReader *r, GnJsonNode root)
{
    GnJsonNode type = gn_json_member(root, "type"), shape = gn_json_member(root, "orientation");
    GnJsonNode infinite = gn_json_member(root, "infinite");
    GnJsonNode background = gn_json_member(root, "backgroundcolor");
    if (is_other_word(type, "map"))
        return gn_json_fail(type, r->err, "this is a %.40s, not a Tiled map",
                            json_string_value(type.value));
    if (is_other_word(shape, "orthogonal"))
        return gn_json_fail(shape, r->err, "%.40s maps are not supported, only orthogonal ones",
                            json_string_value(shape.value));
    if (json_is_true(infinite.value))
        return gn_json_fail(infinite, r->err,
                            "infinite maps are not supported; untick Infinite in the map's "
                            "properties");
    if (background.value) gn_tiled_warn(r, background, "the background colour is not drawn");
    return true;
}

static bool read_side(const GnTiledReader *r, GnJsonNode root, const char *key, int32_t *out)
{
    GnJsonNode node = gn_json_member(root, key);
    return gn_json_require(node, r->err) &&
           gn_json_integer(node, 1, GN_TILED_SIDE_LIMIT, out, r->err);
}

static bool read_map(GnTiledReader *r, GnJsonNode root)
{
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    GnTiledMap *map = r->map;
    int32_t order = 0;
    if (!check_kind(r, root) || !read_side(r, root, "width", &map->width) ||
        !read_side(r, root, "height", &map->height) ||
        !read_side(r, root, "tilewidth", &map->tile_width) ||
        !read_side(r, root, "tileheight", &map->tile_height) ||
        !gn_json_choice(gn_json_member(root, "renderorder"), orders, &order, r->err))
        return false;
    map->from_right = order & 1;
    map->from_bottom = order & 2;
    GnTiledLook plain = {.visible = true, .opacity = 1, .tint = {1, 1, 1}};
    return gn_tiled_read_properties(r, gn_json_member(root, "properties"), &map->properties) &&
           gn_tiled_read_tilesets(r, gn_json_member(root, "tilesets")) &&
           read_layers(r, root, &plain);
}

bool gn_tiled_decode(const char *path, GnBytes file, const char *root, GnTiledMap *out,
                     GnError *err)
{
    *out = (GnTiledMap){0};
    GnTiledReader r = {
        .map = out, .root = root, .names = json_array(), .warned = json_object(), .err = err};
    GnJsonNode node;
    bool ok = gn_tiled_adopt(&r, path, file, &node) && read_map(&r, node);
    GnJson *names = gn_heap_alloc(1, sizeof *names);
    names->root = r.names;
    gn_list_push(&out->files, names);
    for (size_t i = 0; i < r.files.count; i++) {
        free(r.files.items[i].real_path);
        gn_image_free(&r.files.items[i].image);
    }
    free(r.files.items);
    free(r.sets.items);
    json_decref(r.warned);
    if (!ok) gn_tiled_free(out);
    return ok;
}

bool gn_tiled_read(const char *path, const char *root, GnTiledMap *out, GnError *err)
{
    *out = (GnTiledMap){0};
    GnBuffer file = {0};
    bool ok = gn_file_read(path, GN_JSON_FILE_LIMIT, &file, err) &&
              gn_tiled_decode(path, gn_buffer_bytes(&file), root, out, err);
    gn_buffer_free(&file);
    return ok;
}

void gn_tiled_free(GnTiledMap *map)
{
    for (size_t i = 0; i < map->tiles.count; i++) {
        gn_image_free(&map->tiles.items[i].image);
        free(map->tiles.items[i].properties.items);
        free(map->tiles.items[i].animation.items);
    }
    for (size_t i = 0; i < map->layers.count; i++) {
        free(map->layers.items[i].cells);
        free(map->layers.items[i].properties.items);
    }
    for (size_t i = 0; i < map->objects.count; i++) {
        free(map->objects.items[i].points.items);
        free(map->objects.items[i].properties.items);
    }
    for (size_t i = 0; i < map->files.count; i++) {
        gn_json_free(map->files.items[i]);
        free(map->files.items[i]);
    }
    free(map->tiles.items);
    free(map->layers.items);
    free(map->objects.items);
    free(map->files.items);
    free(map->properties.items);
    gn_strings_free(&map->warnings);
    *map = (GnTiledMap){0};
}
