/* A map's object whose class names one of the scene's actors places one. Its properties set that
 * actor's public variables. */
#include <math.h>

#include "core/crc32.h"
#include "tools/pack/packer.h"

/* The index of the object's definition, or the number of definitions. */
static uint32_t find_actor(const GnSceneRecord *scene, const GnActorRecord *actors,
                           const GnTiledObject *object)
{
    uint32_t index = 0, key = gn_name_key(object->type);
    while (index < gn_count(scene->actors) && actors[index].key != key) index++;
    return index;
}

/* A property's text; one that points to an object stands for that object's name. */
static const char *text_of(const GnTiledMap *map, const GnTiledProperty *property)
{
    if (property->type == GN_TILED_STRING) return property->text;
    if (property->type != GN_TILED_OBJECT) return NULL;
    for (size_t i = 0; i < map->objects.count; i++) {
        if (map->objects.items[i].id == property->number) return map->objects.items[i].name;
    }
    return "";
}

static GnRect box_of(const GnTiledObject *object)
{
    return (GnRect){gn_clamp(llround(floor(object->x)), INT32_MIN, INT32_MAX),
                    gn_clamp(llround(floor(object->y)), INT32_MIN, INT32_MAX),
                    gn_clamp(llround(object->width), 0, GN_RECORD_SIDE_LIMIT),
                    gn_clamp(llround(object->height), 0, GN_RECORD_SIDE_LIMIT)};
}

static void write_spawn(GnPacker *packer, const GnTiledMap *map, const GnTiledObject *object,
                        const GnActorRecord *actor, bool sized, GnSpawnRecord *spawn)
{
    spawn->key = gn_name_key(object->name);
    spawn->actor = actor->key;
    spawn->box = box_of(object);
    if (sized) spawn->box.w = spawn->box.h = 0;

    GnValueRecord *values = gn_heap_alloc(object->properties.count, sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < object->properties.count; i++) {
        const GnTiledProperty *property = &object->properties.items[i];
        GnError why;
        if (gn_pack_value(packer, actor->script, property->name, property->number,
                          text_of(map, property), &values[count], &why))
            count++;
        else
            gn_pack_warn_at(packer, property->node, "%s; the property is ignored", why.message);
    }
    gn_pack_copy(packer, spawn->values, values, count);
    free(values);
}

bool gn_pack_value(GnPacker *packer, GnRecordIndex script, const char *name, double number,
                   const char *text, GnValueRecord *out, GnError *err)
{
    if (script == GN_NO_RECORD) return gn_fail(err, "the actor has no script to take '%s'", name);
    const GnPackScript *owner = &packer->scripts.items[script];
    GnSunType type;
    if (!gn_sun_public(owner->instance, gn_name_key(name), &type))
        return gn_fail(err, "%s has no public variable '%s'", owner->path, name);
    if (type == GN_SUN_STRING || (text && type != GN_SUN_INT))
        return gn_fail(err,
                       "text reaches a script as a @\"key\", so '%s' must be a public int in %s",
                       name, owner->path);
    if (!(number >= INT32_MIN && number <= INT32_MAX) ||
        (type == GN_SUN_INT && number != floor(number)))
        return gn_fail(err, "'%s' in %s cannot hold this number", name, owner->path);
    GnSunValue value = text                   ? (int32_t)gn_name_key(text)
                       : type == GN_SUN_FLOAT ? llround(number * GN_FIXED_ONE)
                       : type == GN_SUN_INT   ? (GnSunValue)number
                                              : number != 0;
    if (text) gn_list_push(&packer->text_values, gn_name_key(text));
    *out = (GnValueRecord){gn_name_key(name), type, value};
    return true;
}

void gn_pack_spawns(GnPacker *packer, GnSceneRecord *scene, const GnActorRecord *actors,
                    const bool *sized, const char *scene_path)
{
    if (scene->map == GN_NO_RECORD) return;
    const GnTiledMap *map = &packer->maps.items[scene->map].map;
    size_t count = 0;
    for (size_t i = 0; i < map->objects.count; i++)
        count += find_actor(scene, actors, &map->objects.items[i]) < gn_count(scene->actors);
    GnSpawnRecord *spawn = gn_pack_items(packer, scene->spawns, GnSpawnRecord, count);
    for (size_t i = 0; i < map->objects.count; i++) {
        const GnTiledObject *object = &map->objects.items[i];
        uint32_t index = find_actor(scene, actors, object);
        if (index < gn_count(scene->actors))
            write_spawn(packer, map, object, &actors[index], sized[index], spawn++);
        else if (*object->type)
            gn_pack_warn_at(
                packer, object->node,
                "this places nothing: '%s' is not among the \"actor-definitions\" of %s",
                object->type, scene_path);
    }
}

/* With no script to say what it is for, a property keeps its own type. */
static GnValueRecord value_of(const GnTiledMap *map, const GnTiledProperty *property)
{
    const char *text = text_of(map, property);
    uint32_t key = gn_name_key(property->name);
    double number = fmax(fmin(property->number, INT32_MAX), INT32_MIN);
    if (text) return (GnValueRecord){key, GN_SUN_INT, (int32_t)gn_name_key(text)};
    if (property->type == GN_TILED_BOOL) return (GnValueRecord){key, GN_SUN_BOOL, number != 0};
    if (property->type == GN_TILED_FLOAT)
        return (GnValueRecord){key, GN_SUN_FLOAT, llround(ldexp(number, 32))};
    return (GnValueRecord){key, GN_SUN_INT, llround(number)};
}

void gn_pack_objects(GnPacker *packer, GnAssetRecord *asset)
{
    const GnTiledMap *map = &packer->maps.items[asset->map].map;
    size_t count = 0;
    for (size_t i = 0; i < map->objects.count; i++) count += *map->objects.items[i].type != '\0';
    GnSpawnRecord *record = gn_pack_items(packer, asset->objects, GnSpawnRecord, count);
    for (size_t i = 0; i < map->objects.count; i++) {
        const GnTiledObject *object = &map->objects.items[i];
        if (!*object->type) continue;
        record->key = gn_name_key(object->name);
        record->actor = gn_name_key(object->type);
        record->box = box_of(object);
        GnValueRecord *values =
            gn_pack_items(packer, record->values, GnValueRecord, object->properties.count);
        for (size_t n = 0; n < object->properties.count; n++)
            values[n] = value_of(map, &object->properties.items[n]);
        record++;
    }
}
