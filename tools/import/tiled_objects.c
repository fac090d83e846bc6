/* Objects. One that has a template takes from it whatever it does not say itself. */
#include "tools/import/tiled_internal.h"

#include <math.h>

typedef struct Source {
    GnJsonNode own;
    GnJsonNode template_root, template; /* Absent without a template. */
} Source;

static GnJsonNode field(const Source *source, const char *key)
{
    GnJsonNode own = gn_json_member(source->own, key);
    GnJsonNode inherited = gn_json_member(source->template, key);
    return own.value || !inherited.value ? own : inherited;
}

static bool position(const GnTiledReader *r, GnJsonNode node, double *out)
{
    return gn_json_number(node, -GN_TILED_POSITION_LIMIT, GN_TILED_POSITION_LIMIT, out, r->err);
}

static bool open_template(GnTiledReader *r, Source *source)
{
    GnJsonNode name = gn_json_member(source->own, "template");
    if (!name.value) return true;
    if (!gn_tiled_document(r, name, &source->template_root)) return false;
    source->template = gn_json_member(source->template_root, "object");
    return gn_json_require(source->template, r->err) &&
           gn_json_object(source->template, NULL, r->err);
}

static bool read_points(GnTiledReader *r, GnJsonNode points, GnTiledObject *object)
{
    size_t count = json_array_size(points.value);
    if (!gn_json_array(points, r->err) ||
        !gn_tiled_spend(r, points, &r->details, (int64_t)count, GN_TILED_DETAIL_LIMIT,
                        "properties and corners"))
        return false;
    for (size_t i = 0; i < count; i++) {
        GnJsonNode node = gn_json_item(points, i);
        GnTiledPoint point = {0};
        if (!gn_json_object(node, NULL, r->err) ||
            !position(r, gn_json_member(node, "x"), &point.x) ||
            !position(r, gn_json_member(node, "y"), &point.y))
            return false;
        gn_list_push(&object->points, point);
    }
    return true;
}

static bool read_shape(GnTiledReader *r, const Source *source, GnTiledObject *object)
{
    static const char *const keys[] = {[GN_TILED_ELLIPSE] = "ellipse",
                                       [GN_TILED_POINT] = "point",
                                       [GN_TILED_POLYGON] = "polygon",
                                       [GN_TILED_POLYLINE] = "polyline",
                                       [GN_TILED_TEXT] = "text"};
    if (field(source, "capsule").value)
        gn_tiled_warn(r, source->own, "capsules are not supported, and are read as rectangles");
    for (GnTiledShape shape = GN_TILED_ELLIPSE; shape < GN_COUNT(keys); shape++) {
        GnJsonNode node = field(source, keys[shape]);
        if (!node.value || json_is_false(node.value)) continue;
        object->shape = shape;
        if (shape == GN_TILED_TEXT)
            gn_tiled_warn(r, node, "text objects are not drawn; only their boxes are read");
        bool has_points = shape == GN_TILED_POLYGON || shape == GN_TILED_POLYLINE;
        return !has_points || read_points(r, node, object);
    }
    return true;
}

/* A tile object starts out with its tile's size, class and properties. `corner` becomes the way
 * from its position to its top left corner. */
static bool read_tile(GnTiledReader *r, const Source *source, GnTiledObject *object,
                      GnTiledPoint *corner)
{
    GnJsonNode node = field(source, "gid");
    uint32_t gid;
    if (!gn_tiled_gid(node, &gid, r->err)) return false;
    if (gid == 0) return true;
    bool is_own = node.parent == source->own.value;
    const GnTiledSet *set =
        is_own ? gn_tiled_resolve(r, gid, &object->cell)
               : gn_tiled_resolve_template(r, gn_json_member(source->template_root, "tileset"), gid,
                                           &object->cell);
    if (!set && is_own)
        gn_json_error(node, r->err, "no tileset has tile %u", gid & GN_TILED_TILE_MASK);
    if (!set && is_own && gn_tiled_fault(r, gid))
        gn_error_set(r->err, "%s", gn_tiled_fault(r, gid));
    if (!set) return false;
    const GnTiledTile *tile = &r->map->tiles.items[object->cell & GN_TILED_TILE_MASK];
    object->shape = GN_TILED_TILE;
    object->type = tile->type;
    if (object->width == 0) object->width = tile->image.width;
    if (object->height == 0) object->height = tile->image.height;
    int32_t halves_across = set->alignment % 3, halves_down = set->alignment / 3;
    corner->x = object->width * (tile->offset_x / (double)tile->image.width - halves_across / 2.0);
    corner->y = object->height * (tile->offset_y / (double)tile->image.height - halves_down / 2.0);
    for (size_t i = 0; i < tile->properties.count; i++)
        gn_list_push(&object->properties, tile->properties.items[i]);
    return gn_tiled_spend(r, node, &r->details, (int64_t)tile->properties.count,
                          GN_TILED_DETAIL_LIMIT, "properties and corners");
}

/* To the nearest millionth, so that a quarter turn leaves whole numbers whole. */
static double snap(double value)
{
    return round(value * 1e6) / 1e6;
}

static GnTiledPoint rotate(GnTiledPoint point, double degrees)
{
    double angle = fmod(degrees, 360) * M_PI / 180;
    return (GnTiledPoint){snap(point.x * cos(angle) - point.y * sin(angle)),
                          snap(point.x * sin(angle) + point.y * cos(angle))};
}

/* Tiled turns an object clockwise about its position. */
static void place(GnTiledObject *object, GnTiledPoint corner, double degrees)
{
    for (size_t i = 0; i < object->points.count; i++)
        object->points.items[i] = rotate(object->points.items[i], degrees);
    if (object->points.count > 0) return;
    GnTiledPoint middle = rotate(
        (GnTiledPoint){corner.x + object->width / 2, corner.y + object->height / 2}, degrees);
    GnTiledPoint across = rotate((GnTiledPoint){object->width, 0}, degrees);
    GnTiledPoint down = rotate((GnTiledPoint){0, object->height}, degrees);
    bool is_round = object->shape == GN_TILED_ELLIPSE;
    object->width = snap(is_round ? hypot(across.x, down.x) : fabs(across.x) + fabs(down.x));
    object->height = snap(is_round ? hypot(across.y, down.y) : fabs(across.y) + fabs(down.y));
    object->x = snap(object->x + middle.x - object->width / 2);
    object->y = snap(object->y + middle.y - object->height / 2);
}

static bool read_object(GnTiledReader *r, GnJsonNode node, GnTiledObject *object)
{
    Source source = {.own = node};
    GnTiledProperties *properties = &object->properties;
    GnTiledPoint corner = {0};
    double degrees = 0;
    bool ok =
        gn_json_object(node, NULL, r->err) && open_template(r, &source) &&
        gn_json_integer(gn_json_member(node, "id"), 0, INT32_MAX, &object->id, r->err) &&
        gn_json_string(field(&source, "name"), &object->name, r->err) &&
        gn_json_bool(field(&source, "visible"), &object->visible, r->err) &&
        position(r, gn_json_member(node, "x"), &object->x) &&
        position(r, gn_json_member(node, "y"), &object->y) &&
        position(r, field(&source, "width"), &object->width) &&
        position(r, field(&source, "height"), &object->height) &&
        position(r, field(&source, "rotation"), &degrees) && read_shape(r, &source, object) &&
        read_tile(r, &source, object, &corner) &&
        gn_tiled_class(source.template, &object->type, r->err) &&
        gn_tiled_class(node, &object->type, r->err) &&
        gn_tiled_read_properties(r, gn_json_member(source.template, "properties"), properties) &&
        gn_tiled_read_properties(r, gn_json_member(node, "properties"), properties);
    if (degrees != 0 || object->shape == GN_TILED_TILE) place(object, corner, degrees);
    return ok;
}

bool gn_tiled_read_objects(GnTiledReader *r, GnJsonNode layer, const GnTiledLook *look)
{
    GnJsonNode objects = gn_json_member(layer, "objects");
    if (!gn_json_array(objects, r->err)) return false;
    for (size_t i = 0; i < json_array_size(objects.value); i++) {
        GnJsonNode node = gn_json_item(objects, i);
        GnTiledObject object = {
            .name = "", .type = "", .layer = look->name, .visible = true, .node = node};
        bool ok = read_object(r, node, &object);
        object.visible = object.visible && look->visible;
        object.x += look->x - (double)r->corner.x * r->map->tile_width;
        object.y += look->y - (double)r->corner.y * r->map->tile_height;
        gn_list_push(&r->map->objects, object);
        if (!ok || !gn_tiled_check_position(r, node, object.x, object.y)) return false;
    }
    return true;
}
