/* Bindings that reach another script's public functions and arrays. A call runs at once, within the
 * caller's turn, as the actor that is called: with its pen, its `self` and its stream. */
#include "core/crc32.h"
#include "stage/bindings/bindings.h"

static const GnSunModule *module_of(const GnActor *actor)
{
    return actor && actor->instance ? gn_sun_module(actor->instance) : NULL;
}

/* Whether a script has a function that the arguments from `first` on suit. If not, the caller
 * fails. */
static bool check_call(GnSunCall *call, const GnSunModule *module, uint32_t key, uint32_t first)
{
    int32_t wanted = module ? gn_sun_parameter_count(module, key) : -1,
            given = (int32_t)(call->count - first);
    if (wanted < 0) return gn_call_lacks(call, gn_script_name(module), "public function", 1);
    if (wanted != given) {
        const char *name = gn_sun_key_name(module, key);
        return gn_sun_raise(call, "%s in %s takes %d argument%s, not %d",
                            name ? name : "a function", gn_sun_module_file(module), wanted,
                            wanted == 1 ? "" : "s", given);
    }
    if (gn_caller_stage(call)->open_calls == GN_STAGE_CALL_LIMIT)
        return gn_sun_raise(call, "calls between scripts may nest at most %d deep",
                            GN_STAGE_CALL_LIMIT);
    for (uint32_t i = first; i < call->count; i++) {
        if (!gn_call_can_leave(call, i)) return false;
    }
    return true;
}

static GnSunTyped run(const GnSunCall *call, GnActor *actor, uint32_t key, uint32_t first)
{
    GnSunTyped arguments[GN_SUN_MAX_HOST_ARGUMENTS];
    for (uint32_t i = first; i < call->count; i++)
        arguments[i - first] = (GnSunTyped){gn_sun_type(call, i), call->arguments[i]};
    gn_roster_update(gn_caller(call));
    GnSunTyped result = gn_actor_call(actor, key, arguments);
    /* The callee may have emptied the queue. */
    gn_caller(call)->brush.queued = NULL;
    return result;
}

GnSunValue gn_call_spawn_with(GnSunCall *call, const GnActorRecord *record, uint32_t first)
{
    const GnSunModule *module =
        record->script == GN_NO_RECORD ? NULL : gn_caller_stage(call)->modules[record->script];
    uint32_t key = gn_name_key("init");
    if (!module || gn_sun_parameter_count(module, key) < 0)
        return gn_sun_raise(call, "%s has no `public void init(...)` to take spawn's arguments",
                            gn_script_name(module));
    if (!check_call(call, module, key, first)) return 0;
    GnActor *actor =
        gn_scene_spawn(gn_caller_scene(call), record, gn_sun_float(call, 1), gn_sun_float(call, 2));
    if (!actor) return 0;
    int32_t handle = actor->handle;
    run(call, actor, key, first);
    return handle;
}

GnSunValue gn_bind_call(GnSunCall *call)
{
    GnActor *actor = gn_call_actor(call, 0);
    uint32_t key = gn_sun_key(call, 1);
    if (!actor || !check_call(call, module_of(actor), key, 2)) return 0;
    GnSunTyped result = run(call, actor, key, 2);
    return gn_variable_get((GnVariable){&result.value, result.type});
}

GnSunValue gn_bind_call_int(GnSunCall *call)
{
    return gn_fixed_to_int(gn_bind_call(call));
}

GnSunValue gn_bind_call_bool(GnSunCall *call)
{
    return gn_bind_call(call) != 0;
}

GnSunValue gn_bind_has(GnSunCall *call)
{
    GnActor *actor = gn_call_actor(call, 0);
    const GnSunModule *module = module_of(actor);
    uint32_t key = gn_sun_key(call, 1);
    if (module &&
        (gn_sun_parameter_count(module, key) >= 0 || gn_sun_array_length(module, key) > 0))
        return true;
    return actor && gn_actor_variable(actor, key).value;
}

/* The length of the array that the first two arguments name. 0 for a stale handle, or on failure.
 */
GnSunValue gn_bind_get_length(GnSunCall *call)
{
    const GnActor *actor = gn_call_actor(call, 0);
    const GnSunModule *module = module_of(actor);
    int32_t length = module ? gn_sun_array_length(module, gn_sun_key(call, 1)) : 0;
    if (actor && length == 0)
        gn_call_lacks(call, gn_script_name(module), "public array of ints, floats or bools", 1);
    return length;
}

/* The instance that has the item that the first three arguments name; NULL as above. */
static GnSunInstance *owner_of_item(GnSunCall *call)
{
    int32_t length = (int32_t)gn_bind_get_length(call), index = gn_sun_int(call, 2);
    if (length == 0) return NULL;
    if (gn_sun_type(call, 2) != GN_SUN_INT)
        gn_sun_raise(call, "an index must be an int; use int( )");
    else if (index < 0 || index >= length)
        gn_sun_raise(call, "index %d is out of bounds for an array of %d", index, length);
    else
        return gn_call_actor(call, 0)->instance;
    return NULL;
}

GnFixed gn_call_get_item(GnSunCall *call)
{
    GnSunInstance *owner = owner_of_item(call);
    GnSunValue value = 0;
    if (owner)
        gn_sun_get_item(owner, gn_sun_key(call, 1), gn_sun_int(call, 2), GN_SUN_FLOAT, &value);
    return value;
}

GnSunValue gn_call_set_item(GnSunCall *call)
{
    GnSunInstance *owner = gn_call_can_leave(call, 3) ? owner_of_item(call) : NULL;
    if (owner)
        gn_sun_set_item(owner, gn_sun_key(call, 1), gn_sun_int(call, 2), gn_sun_type(call, 3),
                        call->arguments[3]);
    return 0;
}
