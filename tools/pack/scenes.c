/* scenes/NAME.json, and the actors/NAME.json that each lists. An actor draws with its scene's sheet
 * and font unless it names its own, so each scene gets its own record of it. */
#include <string.h>

#include "support/path.h"
#include "tools/pack/packer.h"

#define DEFAULT_SPARE_ACTORS 64
#define DEFAULT_RECURSION_KIB 4
#define DEFAULT_DRAW_KIB 256

static const GnAssetKind actor_files = {"actor", "actors", {".json"}};

/* Reads what scenes and actors have in common. `look` starts as what is inherited. */
static bool read_common(GnPacker *packer, GnJsonNode owner, GnLookRecord *look,
                        GnRecordIndex *script)
{
    *script = GN_NO_RECORD;
    if (!gn_pack_read_sprites(packer, owner, look) ||
        !gn_pack_read_font(packer, owner, (GnPackFont){.characters = ""}, &look->font) ||
        !gn_pack_use_script(packer, gn_json_member(owner, "script"), script))
        return false;
    if (*script != GN_NO_RECORD && look->font == GN_NO_RECORD)
        packer->scripts.items[*script].lacks_font = true;
    return true;
}

static bool read_variables(GnPacker *packer, GnJsonNode node, GnActorRecord *actor)
{
    if (!gn_json_object(node, NULL, packer->err)) return false;
    GnValueRecord *value =
        gn_pack_items(packer, actor->values, GnValueRecord, json_object_size(node.value));
    for (void *it = json_object_iter(node.value); it; it = json_object_iter_next(node.value, it)) {
        GnJsonNode item = gn_json_member(node, json_object_iter_key(it));
        double number = json_is_true(item.value);
        const char *text = json_string_value(item.value);
        bool is_number = !text && !json_is_boolean(item.value);
        if (is_number && !gn_json_number(item, INT32_MIN, INT32_MAX, &number, packer->err))
            return false;
        GnError why;
        if (!gn_pack_value(packer, actor->script, item.key, number, text, value++, &why))
            return gn_json_key_fail(item, packer->err, "%s", why.message);
    }
    return true;
}

static bool read_still_sprite(GnPacker *packer, GnJsonNode node, GnActorRecord *actor)
{
    actor->sprite = -1;
    if (!node.value) return true;
    if (actor->script != GN_NO_RECORD)
        return gn_json_key_fail(node, packer->err,
                                "an actor with a script draws itself, with spr()");
    if (actor->look.sheet == GN_NO_RECORD)
        return gn_json_key_fail(node, packer->err, "a \"sprite\" needs a \"spritesheet\"");
    int32_t count = gn_pack_sprite_count(packer, &actor->look);
    return gn_json_integer(node, 0, count - 1, &actor->sprite, packer->err);
}

static bool read_actor(GnPacker *packer, GnJsonNode name, GnActorRecord *actor, bool *sized)
{
    static const char *const valid[] = {"script",    "spritesheet", "sprite-size", "font",
                                        "font-size", "sprite",      "size",        "layer",
                                        "variables", "animations",  NULL};
    const char *path;
    GnJsonNode root;
    if (!gn_pack_find(packer, name, &actor_files, &path)) return false;
    const char *plain = gn_pack_plain_name(packer, "actors", json_string_value(name.value));
    if (!gn_pack_name(packer, GN_NAME_ACTOR, path, plain, &actor->key) ||
        !gn_pack_read_object(packer, path, valid, &root) ||
        !read_common(packer, root, &actor->look, &actor->script))
        return false;
    if (actor->script != GN_NO_RECORD) packer->scripts.items[actor->script].runs_an_actor = true;
    GnJsonNode size = gn_json_member(root, "size");
    *sized = size.value != NULL;
    actor->width = actor->look.sprite_width;
    actor->height = actor->look.sprite_height;
    return gn_pack_read_size(packer, size, GN_RECORD_SIDE_LIMIT, &actor->width, &actor->height) &&
           gn_json_integer(gn_json_member(root, "layer"), INT32_MIN, INT32_MAX, &actor->layer,
                           packer->err) &&
           read_still_sprite(packer, gn_json_member(root, "sprite"), actor) &&
           read_variables(packer, gn_json_member(root, "variables"), actor);
}

static bool read_actors(GnPacker *packer, GnJsonNode list, GnSceneRecord *scene)
{
    if (!gn_json_array(list, packer->err)) return false;
    size_t count = json_array_size(list.value);
    GnActorRecord *actors = gn_pack_items(packer, scene->actors, GnActorRecord, count);
    bool *sized = gn_pack_own(packer, gn_heap_alloc(count, sizeof *sized));
    for (size_t i = 0; i < count; i++) {
        actors[i].look = scene->look;
        if (!read_actor(packer, gn_json_item(list, i), &actors[i], &sized[i])) return false;
    }
    gn_pack_spawns(packer, scene, actors, sized, list.file->path);
    return true;
}

static bool read_capacities(GnPacker *packer, GnJsonNode root, GnSceneRecord *scene)
{
    GnJsonNode limit = gn_json_member(root, "max-actors");
    int32_t placed = (int32_t)gn_count(scene->spawns);
    int32_t recursion_kib = DEFAULT_RECURSION_KIB, draw_kib = DEFAULT_DRAW_KIB;
    scene->actor_capacity = gn_min(placed + DEFAULT_SPARE_ACTORS, GN_SCENE_ACTOR_LIMIT);
    if (!gn_json_integer(limit, 0, GN_SCENE_ACTOR_LIMIT, &scene->actor_capacity, packer->err) ||
        !gn_json_integer(gn_json_member(root, "recursion-memory"), 0,
                         GN_RECURSION_MEMORY_LIMIT / 1024, &recursion_kib, packer->err) ||
        !gn_json_integer(gn_json_member(root, "draw-memory"), 1, GN_DRAW_MEMORY_LIMIT / 1024,
                         &draw_kib, packer->err))
        return false;
    scene->recursion_memory = recursion_kib * 1024;
    scene->draw_memory = draw_kib * 1024;
    if (placed > GN_SCENE_ACTOR_LIMIT)
        return gn_json_fail(gn_json_member(root, "tilemap"), packer->err,
                            "the map places %d actors, and a scene can have %d", placed,
                            GN_SCENE_ACTOR_LIMIT);
    return placed <= scene->actor_capacity ||
           gn_json_fail(limit, packer->err, "the map places %d actors, and \"max-actors\" is %d",
                        placed, scene->actor_capacity);
}

static bool read_scene(GnPacker *packer, const char *name, GnSceneRecord *scene)
{
    static const char *const valid[] = {"spritesheet",       "font",       "tilemap",
                                        "actor-definitions", "script",     "sprite-size",
                                        "font-size",         "max-actors", "draw-memory",
                                        "recursion-memory",  "animations", NULL};
    char *file = gn_pack_own(packer, gn_heap_format("scenes/%s.json", name));
    char *path = gn_pack_own(packer, gn_path_join(packer->folder, file));
    GnJsonNode root;
    scene->map = GN_NO_RECORD;
    scene->look =
        (GnLookRecord){GN_NO_RECORD, GN_NO_RECORD, GN_DEFAULT_SPRITE_SIDE, GN_DEFAULT_SPRITE_SIDE};
    return gn_pack_name(packer, GN_NAME_SCENE, path, name, &scene->key) &&
           gn_pack_read_object(packer, path, valid, &root) &&
           read_common(packer, root, &scene->look, &scene->script) &&
           gn_pack_use_map(packer, gn_json_member(root, "tilemap"), &scene->map) &&
           read_actors(packer, gn_json_member(root, "actor-definitions"), scene) &&
           read_capacities(packer, root, scene);
}

static bool write_scenes(GnPacker *packer, GnJsonNode choice, GnStrings *names)
{
    const char *wanted = "";
    if (!gn_json_require(choice, packer->err) || !gn_json_string(choice, &wanted, packer->err))
        return false;
    wanted = gn_pack_plain_name(packer, "scenes", wanted);
    for (size_t i = 1; i < names->count; i++) {
        char *name = names->items[i];
        if (strcmp(name, wanted) == 0) names->items[i] = names->items[0], names->items[0] = name;
    }
    GnSceneRecord *scenes =
        gn_pack_items(packer, packer->game->scenes, GnSceneRecord, names->count);
    for (size_t i = 0; i < names->count; i++) {
        if (!read_scene(packer, names->items[i], &scenes[i])) return false;
    }
    if (gn_pack_has_name(packer, GN_NAME_SCENE, wanted)) return true;
    gn_json_error(choice, packer->err, "there is no scene '%s'", wanted);
    gn_pack_suggest(packer, GN_NAME_SCENE, wanted,
                    gn_pack_own(packer, gn_heap_format("add scenes/%s.json", wanted)));
    return false;
}

bool gn_pack_scenes(GnPacker *packer, GnJsonNode settings)
{
    GnStrings names = {0};
    bool written = gn_pack_list(packer, "scenes", &names) &&
                   write_scenes(packer, gn_json_member(settings, "scene"), &names);
    gn_strings_free(&names);
    return written;
}
