/* Custom properties, and the small values that several parts of a map share. */
#include "tools/import/tiled_internal.h"

#include <string.h>

#define NAME_LIMIT 1024 /* Bytes in the dotted name of a class's member. */

static bool add_value(GnTiledReader *r, const char *name, const char *type, GnJsonNode value,
                      GnTiledProperties *out);

static bool put(GnTiledReader *r, GnTiledProperty property, GnTiledProperties *out)
{
    const GnTiledProperty *old = gn_tiled_property(out, property.name);
    if (old)
        out->items[old - out->items] = property;
    else if (out->count < GN_TILED_PROPERTY_LIMIT)
        gn_list_push(out, property);
    else
        return gn_json_fail(property.node, r->err, "this passes the limit of %d properties",
                            GN_TILED_PROPERTY_LIMIT);
    return gn_tiled_spend(r, property.node, &r->details, 1, GN_TILED_DETAIL_LIMIT,
                          "properties and corners");
}

/* The members of a class, or with no `owner`, properties as Tiled wrote them before 1.2. */
static bool add_members(GnTiledReader *r, const char *owner, GnJsonNode object,
                        GnTiledProperties *out)
{
    for (void *m = json_object_iter(object.value); m; m = json_object_iter_next(object.value, m)) {
        const char *name = json_object_iter_key(m);
        GnJsonNode member = gn_json_member(object, name);
        if (owner && strlen(owner) + strlen(name) >= NAME_LIMIT)
            return gn_json_fail(member, r->err, "a property's name passes the limit of %d bytes",
                                NAME_LIMIT);
        if (owner) {
            json_t *dotted = json_sprintf("%s.%s", owner, name);
            json_array_append_new(r->names, dotted);
            name = json_string_value(dotted);
        }
        if (!add_value(r, name, "", member, out)) return false;
    }
    return true;
}

static bool add_value(GnTiledReader *r, const char *name, const char *type, GnJsonNode value,
                      GnTiledProperties *out)
{
    if (json_is_object(value.value)) return add_members(r, name, value, out);
    if (json_is_array(value.value) || strcmp(type, "list") == 0) {
        gn_tiled_warn(r, value, "list properties are not supported, and are left out");
        return true;
    }
    GnTiledProperty property = {name, GN_TILED_STRING, "", json_number_value(value.value), value};
    if (json_is_string(value.value)) {
        property.text = json_string_value(value.value);
    } else if (json_is_boolean(value.value)) {
        property.type = GN_TILED_BOOL;
        property.number = json_is_true(value.value);
    } else if (strcmp(type, "object") == 0) {
        property.type = GN_TILED_OBJECT;
    } else if (json_is_number(value.value)) {
        bool is_float = json_is_real(value.value) || strcmp(type, "float") == 0;
        property.type = is_float ? GN_TILED_FLOAT : GN_TILED_INT;
    }
    return put(r, property, out);
}

bool gn_tiled_read_properties(GnTiledReader *r, GnJsonNode properties, GnTiledProperties *out)
{
    if (json_is_object(properties.value)) return add_members(r, NULL, properties, out);
    if (!gn_json_array(properties, r->err)) return false;
    for (size_t i = 0; i < json_array_size(properties.value); i++) {
        GnJsonNode item = gn_json_item(properties, i);
        const char *name = "", *type = "";
        if (!gn_json_object(item, NULL, r->err) ||
            !gn_json_require(gn_json_member(item, "name"), r->err) ||
            !gn_json_string(gn_json_member(item, "name"), &name, r->err) ||
            !gn_json_string(gn_json_member(item, "type"), &type, r->err) ||
            !add_value(r, name, type, gn_json_member(item, "value"), out))
            return false;
    }
    return true;
}

void gn_tiled_warn_of_properties(GnTiledReader *r, GnJsonNode owner, const char *what)
{
    GnJsonNode properties = gn_json_member(owner, "properties");
    if (json_array_size(properties.value) + json_object_size(properties.value) > 0)
        gn_tiled_warn(r, properties, "the properties of %s are left out", what);
}

const GnTiledProperty *gn_tiled_property(const GnTiledProperties *properties, const char *name)
{
    for (size_t i = 0; i < properties->count; i++)
        if (strcmp(properties->items[i].name, name) == 0) return &properties->items[i];
    return NULL;
}

bool gn_tiled_colour(GnJsonNode node, uint32_t *out, GnError *err)
{
    const char *text = "";
    if (!gn_json_string(node, &text, err)) return false;
    if (*text == '\0') return true;
    const char *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    if (digits[length] != '\0' || (length != 6 && length != 8))
        return gn_json_fail(node, err, "a colour is #RRGGBB or #AARRGGBB, not \"%.40s\"", text);
    *out = (uint32_t)strtoul(digits, NULL, 16) | (length == 6 ? 0xFF000000u : 0);
    return true;
}

bool gn_tiled_class(GnJsonNode owner, const char **out, GnError *err)
{
    const char *name = "";
    if (!gn_json_string(gn_json_member(owner, "type"), &name, err)) return false;
    if (*name == '\0' && !gn_json_string(gn_json_member(owner, "class"), &name, err)) return false;
    if (*name != '\0') *out = name;
    return true;
}

bool gn_tiled_gid(GnJsonNode node, uint32_t *out, GnError *err)
{
    double number = 0;
    if (!gn_json_number(node, 0, UINT32_MAX, &number, err)) return false;
    *out = (uint32_t)number;
    return *out == number || gn_json_fail(node, err, "a tile number must be whole");
}
