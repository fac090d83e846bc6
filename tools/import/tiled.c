/* The map itself and its tree of layers. */
#include "tools/import/tiled_internal.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/file.h"

#define WARNING_LIMIT 100 /* Finding each one's place means scanning the file. */
#define EXCUSE_LIMIT 1000

enum { TILE_LAYER, OBJECT_LAYER, IMAGE_LAYER, GROUP };

static bool read_layers(GnTiledReader *r, GnJsonNode owner, const GnTiledLook *around);

static void add_note(GnTiledReader *r, GnStrings *list, GnJsonNode node, const char *words)
{
    if (list->count > WARNING_LIMIT || json_object_get(r->warned, words)) return;
    json_object_set_new_nocheck(r->warned, words, json_true());
    GnError note;
    gn_json_error(node, &note, "%s",
                  list->count < WARNING_LIMIT ? words : "further warnings are left out");
    gn_list_push(list, gn_heap_format("%s", note.message));
}

void gn_tiled_warn(GnTiledReader *r, GnJsonNode node, const char *format, ...)
{
    GnError warning;
    va_list values;
    va_start(values, format);
    vsnprintf(warning.message, sizeof warning.message, format, values);
    va_end(values);
    add_note(r, &r->map->warnings, node, warning.message);
}

const char *gn_tiled_excuse(GnTiledReader *r, const char *consequence)
{
    if (r->is_past_a_limit || r->map->cautions.count >= EXCUSE_LIMIT) return NULL;
    gn_list_push(&r->map->cautions, gn_heap_format("%s; %s", r->err->message, consequence));
    json_t *message = json_string_nocheck(r->err->message);
    json_array_append_new(r->names, message);
    return json_string_value(message);
}

bool gn_tiled_spend(GnTiledReader *r, GnJsonNode node, int64_t *total, int64_t amount,
                    int64_t limit, const char *what)
{
    *total += amount;
    r->is_past_a_limit |= *total > limit;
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

/* Tiled's export makes room for a layer's offset even if the layer is hidden. */
static GnTiledLayer start_layer(GnTiledReader *r, GnJsonNode node, const GnTiledLook *look)
{
    const double offset[] = {look->x, look->y};
    for (size_t i = 0; i < GN_COUNT(offset); i++) {
        r->low[i] = fmin(r->low[i], offset[i]);
        r->high[i] = fmax(r->high[i], offset[i]);
    }
    GnTiledLayer layer = {.name = look->name,
                          .offset_x = (int32_t)floor(look->x + 0.5),
                          .offset_y = (int32_t)floor(look->y + 0.5),
                          .opacity = (uint32_t)lround(look->opacity * 255),
                          .is_tinted = look->is_tinted,
                          .node = node};
    for (int i = 0; i < 3; i++) layer.tint |= (uint32_t)lround(look->tint[i] * 255) << 8 * i;
    return layer;
}

static bool read_tile_layer(GnTiledReader *r, GnJsonNode node, const GnTiledLook *look)
{
    GnTiledLayer layer = start_layer(r, node, look);
    if (!look->visible) {
        gn_tiled_warn(r, node, "the hidden tile layer \"%s\" is left out", look->name);
        return true;
    }
    bool ok = gn_tiled_read_cells(r, node, &layer) &&
              gn_tiled_read_properties(r, gn_json_member(node, "properties"), &layer.properties);
    gn_list_push(&r->map->layers, layer);
    return ok;
}

static bool is_ticked(GnJsonNode owner, const char *key)
{
    return json_is_true(gn_json_member(owner, key).value);
}

static bool read_image_layer(GnTiledReader *r, GnJsonNode node, GnTiledLook look)
{
    /* Before version 0.15, Tiled gave an image a position and no offset. */
    if (!gn_json_member(node, "offsetx").value && !gn_json_member(node, "offsety").value) {
        look.x += json_number_value(gn_json_member(node, "x").value);
        look.y += json_number_value(gn_json_member(node, "y").value);
        if (!gn_tiled_check_position(r, node, look.x, look.y)) return false;
    }
    GnTiledLayer layer = start_layer(r, node, &look);
    GnJsonNode name = gn_json_member(node, "image");
    if (!look.visible || json_string_length(name.value) == 0) return true;
    uint32_t key = 0;
    GnImage image = {0};
    if (!gn_tiled_colour(gn_json_member(node, "transparentcolor"), &key, r->err) ||
        !gn_tiled_image(r, name, &image))
        return gn_tiled_excuse(r, "the image layer is left out") != NULL;
    if (!gn_tiled_spend(r, node, &r->tile_pixels, (int64_t)gn_image_area(image),
                        GN_TILED_PIXEL_LIMIT, "pixels in its tiles and image layers"))
        return false;
    layer.image = gn_image_copy(image);
    for (size_t i = 0; key && i < gn_image_area(layer.image); i++) {
        if (layer.image.pixels[i] == (key & 0xFFFFFF)) layer.image.pixels[i] = GN_PIXEL_CLEAR;
    }
    layer.offset_x -= r->corner.x * r->map->tile_width;
    layer.offset_y -= r->corner.y * r->map->tile_height;
    layer.repeats_x = is_ticked(node, "repeatx");
    layer.repeats_y = is_ticked(node, "repeaty");
    gn_list_push(&r->map->layers, layer);
    char *words = gn_heap_format("the image layer \"%s\" is left out", look.name);
    add_note(r, &r->map->backdrops, node, words);
    free(words);
    return true;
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
    if (type == IMAGE_LAYER) return read_image_layer(r, layer, look);
    gn_tiled_warn_of_properties(r, layer, type == GROUP ? "a group" : "an object layer");
    return type == GROUP ? read_layers(r, layer, &look) : gn_tiled_read_objects(r, layer, &look);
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
    if (is_other_word(type, "map"))
        return gn_json_fail(type, r->err, "this is a %.40s, not a Tiled map",
                            json_string_value(type.value));
    if (is_other_word(shape, "orthogonal"))
        return gn_json_fail(shape, r->err, "%.40s maps are not supported, only orthogonal ones",
                            json_string_value(shape.value));
    return true;
}

static bool read_background(GnTiledReader *r, GnJsonNode node)
{
    uint32_t colour = 0;
    if (!gn_tiled_colour(node, &colour, r->err) && !gn_tiled_excuse(r, "it is left out"))
        return false;
    r->map->background = colour >> 24 ? colour ^ 0xFF000000u : GN_PIXEL_CLEAR;
    if (colour >> 24) add_note(r, &r->map->backdrops, node, "the background colour is not drawn");
    return true;
}

/* The painted cells, and room on each side for the layer that is moved farthest that way. */
static GnRect measure_picture(const GnTiledReader *r)
{
    const GnTiledMap *map = r->map;
    GnRect cells = gn_rect_empty(r->painted) ? (GnRect){0, 0, 1, 1} : r->painted;
    double left = floor(r->low[0]), top = floor(r->low[1]);
    double width = (double)cells.w * map->tile_width + ceil(r->high[0]) - left;
    double height = (double)cells.h * map->tile_height + ceil(r->high[1]) - top;
    return (GnRect){
        cells.x * map->tile_width + (int32_t)left, cells.y * map->tile_height + (int32_t)top,
        gn_clamp((int64_t)width, 1, INT32_MAX), gn_clamp((int64_t)height, 1, INT32_MAX)};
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
    r->is_infinite = is_ticked(root, "infinite");
    if (!check_kind(r, root) ||
        !(r->is_infinite ? gn_tiled_measure(r, root)
                         : read_side(r, root, "width", &map->width) &&
                               read_side(r, root, "height", &map->height)) ||
        !read_side(r, root, "tilewidth", &map->tile_width) ||
        !read_side(r, root, "tileheight", &map->tile_height) ||
        !gn_json_choice(gn_json_member(root, "renderorder"), orders, &order, r->err))
        return false;
    map->from_right = order & 1;
    map->from_bottom = order & 2;
    GnTiledLook plain = {.visible = true, .opacity = 1, .tint = {1, 1, 1}};
    if (!r->is_infinite) r->painted = (GnRect){0, 0, map->width, map->height};
    bool ok = read_background(r, gn_json_member(root, "backgroundcolor")) &&
              gn_tiled_read_properties(r, gn_json_member(root, "properties"), &map->properties) &&
              gn_tiled_read_tilesets(r, gn_json_member(root, "tilesets")) &&
              read_layers(r, root, &plain);
    map->picture = measure_picture(r);
    return ok;
}

bool gn_tiled_decode(const char *path, GnBytes file, const char *root, GnTiledMap *out,
                     GnError *err)
{
    *out = (GnTiledMap){0};
    GnError why = {""};
    GnTiledReader r = {
        .map = out, .root = root, .names = json_array(), .warned = json_object(), .err = &why};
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
    return ok || gn_fail(err, "%s", why.message);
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
        gn_image_free(&map->layers.items[i].image);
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
    gn_strings_free(&map->cautions);
    gn_strings_free(&map->backdrops);
    *map = (GnTiledMap){0};
}
