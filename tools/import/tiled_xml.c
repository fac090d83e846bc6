/* Expat reports elements. Each becomes an object of its attributes, which a table of rules hangs
 * on its parent's; an element with no rule is dropped with all that is in it. */
#include "tools/import/tiled_xml.h"

#include <expat.h>
#include <math.h>
#include <string.h>

#include "support/decode.h"

typedef enum Attachment {
    AS_ITEM,   /* Appended to the parent's array `key`. */
    AS_MEMBER, /* The parent's `key`. */
    AS_PARENT, /* The parent itself: its attributes and children go there. */
} Attachment;

typedef struct Rule {
    const char *parent; /* NULL for any. */
    const char *name;
    Attachment attachment;
    const char *key;
    const char *layer_type;
} Rule;

static const Rule rules[] = {
    {"map", "tileset", AS_ITEM, "tilesets", NULL},
    {"template", "tileset", AS_MEMBER, "tileset", NULL},
    {"template", "object", AS_MEMBER, "object", NULL},
    {"tileset", "tile", AS_ITEM, "tiles", NULL},
    {"tileset", "tileoffset", AS_MEMBER, "tileoffset", NULL},
    {"tile", "objectgroup", AS_MEMBER, "objectgroup", NULL},
    {"tile", "animation", AS_PARENT, NULL, NULL},
    {"animation", "frame", AS_ITEM, "animation", NULL},
    {"layer", "data", AS_PARENT, NULL, NULL},
    {"data", "tile", AS_ITEM, "data", NULL},
    {"data", "chunk", AS_ITEM, "chunks", NULL},
    {"chunk", "tile", AS_ITEM, "data", NULL},
    {"objectgroup", "object", AS_ITEM, "objects", NULL},
    {"object", "ellipse", AS_MEMBER, "ellipse", NULL},
    {"object", "capsule", AS_MEMBER, "capsule", NULL},
    {"object", "point", AS_MEMBER, "point", NULL},
    {"object", "polygon", AS_MEMBER, "polygon", NULL},
    {"object", "polyline", AS_MEMBER, "polyline", NULL},
    {"object", "text", AS_MEMBER, "text", NULL},
    {"properties", "property", AS_ITEM, "properties", NULL},
    {NULL, "properties", AS_PARENT, NULL, NULL},
    {NULL, "image", AS_PARENT, NULL, NULL},
    {NULL, "layer", AS_ITEM, "layers", "tilelayer"},
    {NULL, "objectgroup", AS_ITEM, "layers", "objectgroup"},
    {NULL, "imagelayer", AS_ITEM, "layers", "imagelayer"},
    {NULL, "group", AS_ITEM, "layers", "group"},
};

static const char *const number_keys[] = {
    "columns",  "duration", "firstgid",  "gid",        "height",    "id",
    "margin",   "offsetx",  "offsety",   "opacity",    "parallaxx", "parallaxy",
    "rotation", "spacing",  "tilecount", "tileheight", "tileid",    "tilewidth",
    "width",    "x",        "y",         NULL};

typedef struct Element {
    const char *name; /* NULL if it is dropped. */
    json_t *object;   /* Holds a reference. */
} Element;

typedef struct Converter {
    XML_Parser parser;
    GnJson *json;
    GN_LIST(Element) open;
    GnBuffer text; /* Since the last tag. */
    const char *refusal;
} Converter;

static bool equal(const char *a, const char *b)
{
    return a && strcmp(a, b) == 0;
}

/* Text that is no number stays text, for the reader to complain about. */
static json_t *to_number(const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (end == text || *end != '\0' || !isfinite(number)) return json_string(text);
    bool is_whole = number == floor(number) && fabs(number) <= UINT32_MAX;
    return is_whole ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *to_value(const char *key, const char *text)
{
    if (equal(key, "visible") || equal(key, "infinite") || equal(key, "repeatx") ||
        equal(key, "repeaty"))
        return json_boolean(!equal(text, "0"));
    for (size_t i = 0; number_keys[i]; i++)
        if (equal(key, number_keys[i])) return to_number(text);
    return json_string(text);
}

/* "0,0 8,-4" as a list of points, or else as it is. */
static json_t *to_points(const char *text)
{
    json_t *points = json_array();
    for (const char *next = text; next[strspn(next, " ")] != '\0';) {
        char *end;
        double x = strtod(next, &end), y = *end == ',' ? strtod(end + 1, &end) : NAN;
        if (!isfinite(x) || !isfinite(y)) {
            json_decref(points);
            return json_string(text);
        }
        json_array_append_new(points, json_pack("{sfsf}", "x", x, "y", y));
        next = end;
    }
    return points;
}

static const Rule *find_rule(const char *parent, const char *name)
{
    for (const Rule *rule = rules; parent && rule < rules + GN_COUNT(rules); rule++)
        if (equal(rule->name, name) && (!rule->parent || equal(rule->parent, parent))) return rule;
    return NULL;
}

static void set_attributes(json_t *object, const char *element, const char **attributes)
{
    for (; *attributes; attributes += 2) {
        const char *key = attributes[0];
        if (equal(element, "image"))
            key = equal(key, "source") ? "image" : equal(key, "trans") ? "transparentcolor" : NULL;
        if (key) json_object_set_new(object, key, to_value(key, attributes[1]));
    }
}

static void append(json_t *object, const char *key, json_t *item)
{
    if (!json_is_array(json_object_get(object, key)))
        json_object_set_new(object, key, json_array());
    json_array_append(json_object_get(object, key), item);
}

static json_t *new_object(Converter *c)
{
    GnJsonPlace place = {(int32_t)XML_GetCurrentLineNumber(c->parser),
                         (int32_t)XML_GetCurrentColumnNumber(c->parser) + 1};
    json_t *object = json_object();
    gn_list_push(&c->json->origins, (GnJsonOrigin){object, place});
    return object;
}

static void refuse(Converter *c, const char *refusal)
{
    c->refusal = refusal;
    XML_StopParser(c->parser, XML_FALSE);
}

static Element open_root(Converter *c, const char *name)
{
    static const char *const names[] = {"map", "tileset", "template"};
    c->json->root = new_object(c);
    for (size_t i = 0; i < GN_COUNT(names); i++)
        if (equal(name, names[i])) return (Element){names[i], json_incref(c->json->root)};
    refuse(c, "this XML is no Tiled map, tileset or template");
    return (Element){0};
}

static Element open_child(Converter *c, Element parent, const char *name)
{
    const Rule *rule = find_rule(parent.name, name);
    if (!rule) return (Element){0};
    if (rule->attachment == AS_PARENT) return (Element){rule->name, json_incref(parent.object)};
    json_t *object = new_object(c);
    if (rule->layer_type) json_object_set_new(object, "type", json_string(rule->layer_type));
    if (rule->attachment == AS_ITEM)
        append(parent.object, rule->key, object);
    else
        json_object_set(parent.object, rule->key, object);
    return (Element){rule->name, object};
}

static void on_start(void *user, const char *name, const char **attributes)
{
    Converter *c = user;
    size_t depth = c->open.count;
    _Static_assert(GN_JSON_DEPTH_LIMIT == 256, "the complaint names the limit");
    if (depth == GN_JSON_DEPTH_LIMIT) refuse(c, "elements nest deeper than the limit of 256");
    Element element = depth ? open_child(c, c->open.items[depth - 1], name) : open_root(c, name);
    if (element.name) set_attributes(element.object, name, attributes);
    if (element.name && depth == 0) json_object_set_new(element.object, "type", json_string(name));
    gn_list_push(&c->open, element);
    gn_buffer_free(&c->text);
}

/* A value is an attribute, or the element's text if it has several lines. */
static void finish_property(json_t *property, const char *text)
{
    const char *type = json_string_value(json_object_get(property, "type"));
    const char *attribute = json_string_value(json_object_get(property, "value"));
    if (attribute) text = attribute;
    json_t *value;
    if (equal(type, "bool"))
        value = json_boolean(equal(text, "true"));
    else if (equal(type, "int") || equal(type, "float") || equal(type, "object"))
        value = to_number(text);
    else if (equal(type, "class"))
        value = json_object();
    else
        value = json_string(text);
    json_t *members = json_object_get(property, "properties");
    for (size_t i = 0; i < json_array_size(members); i++) {
        json_t *member = json_array_get(members, i);
        json_object_set(value, json_string_value(json_object_get(member, "name")),
                        json_object_get(member, "value"));
    }
    json_object_set_new(property, "value", value);
}

/* Some elements are, in JSON, something simpler than an object. */
static void finish(Element element, Element parent, const char *text)
{
    const char *name = element.name;
    if (equal(name, "property")) {
        finish_property(element.object, text);
    } else if ((equal(name, "data") && json_object_get(element.object, "encoding")) ||
               (equal(name, "chunk") && json_object_get(parent.object, "encoding"))) {
        json_object_set_new(element.object, "data", json_string(text));
    } else if (equal(name, "tile") && !equal(parent.name, "tileset")) {
        json_t *cells = json_object_get(parent.object, "data");
        json_t *gid = json_object_get(element.object, "gid");
        json_array_set_new(cells, json_array_size(cells) - 1,
                           gid ? json_incref(gid) : json_integer(0));
    } else if (equal(name, "polygon") || equal(name, "polyline")) {
        const char *points = json_string_value(json_object_get(element.object, "points"));
        json_object_set_new(parent.object, name, to_points(points ? points : ""));
    }
}

static void on_end(void *user, const char *name)
{
    (void)name;
    Converter *c = user;
    Element element = c->open.items[--c->open.count];
    if (c->open.count > 0)
        finish(element, c->open.items[c->open.count - 1], gn_buffer_text(&c->text));
    /* An object that was replaced is about to be freed, and its address may be used again. */
    GnJsonOrigin *last = &c->json->origins.items[c->json->origins.count - 1];
    if (last->object == element.object && element.object->refcount == 1) c->json->origins.count--;
    json_decref(element.object);
    gn_buffer_free(&c->text);
}

static void on_text(void *user, const char *text, int length)
{
    gn_buffer_add(&((Converter *)user)->text, text, length);
}

static void on_doctype(void *user, const char *name, const char *system, const char *public,
                       int has_definitions)
{
    (void)name, (void)system, (void)public;
    if (has_definitions) refuse(user, "a DOCTYPE may not define entities");
}

static bool convert(GnJson *json, GnError *err)
{
    Converter c = {.parser = XML_ParserCreate("UTF-8"), .json = json};
    XML_SetUserData(c.parser, &c);
    XML_SetElementHandler(c.parser, on_start, on_end);
    XML_SetCharacterDataHandler(c.parser, on_text);
    XML_SetStartDoctypeDeclHandler(c.parser, on_doctype);
    bool ok = XML_Parse(c.parser, json->text.data, (int)json->text.size, true) == XML_STATUS_OK;
    if (!ok)
        gn_error_set(err, "%s:%d:%d: %s", json->path, (int)XML_GetCurrentLineNumber(c.parser),
                     (int)XML_GetCurrentColumnNumber(c.parser) + 1,
                     c.refusal ? c.refusal : XML_ErrorString(XML_GetErrorCode(c.parser)));
    for (size_t i = 0; i < c.open.count; i++) json_decref(c.open.items[i].object);
    free(c.open.items);
    gn_buffer_free(&c.text);
    XML_ParserFree(c.parser);
    return ok;
}

bool gn_tiled_parse(const char *path, GnBytes file, GnJson *out, GnError *err)
{
    *out = (GnJson){0};
    if (!gn_text_decode(path, file, &out->text, err)) return false;
    const char *text = gn_buffer_text(&out->text);
    if (text[strspn(text, " \t\n")] != '<') {
        gn_json_free(out);
        return gn_json_parse(path, file, out, err);
    }
    out->path = gn_heap_format("%s", path);
    if (convert(out, err)) return true;
    gn_json_free(out);
    return false;
}
