/* Bindings for actors. A handle that has gone stale reads as zero, and takes no orders. */
#include "stage/bindings/bindings.h"

static GnSunValue handle_of(const GnActor *actor)
{
    return actor ? actor->handle : 0;
}

/* The variable that the first two arguments name. None for a stale handle, or a failed script. */
static GnVariable variable_at(GnSunCall *call)
{
    GnActor *actor = gn_call_actor(call, 0);
    if (!actor) return (GnVariable){0};
    GnVariable variable = gn_actor_variable(actor, gn_sun_key(call, 1));
    if (variable.value) return variable;
    const GnSunModule *module = actor->instance ? gn_sun_module(actor->instance) : NULL;
    if (GN_FULL_PLAYER && module && gn_sun_array_length(module, gn_sun_key(call, 1)) > 0)
        gn_sun_raise(call, "this is an array in %s; give an index after its name",
                     gn_script_name(module));
    else
        gn_call_lacks(call, gn_script_name(module), "public int, float or bool", 1);
    return variable;
}

/* A game goes to the small player only if no script has a public function or array. */
static GnSunValue lack(GnSunCall *call, const char *thing)
{
    return gn_sun_raise(call, "no script has a %s", thing);
}

GnSunValue gn_bind_spawn(GnSunCall *call)
{
    GnScene *scene = gn_caller_scene(call);
    const GnActorRecord *record = gn_find(scene->record->actors, gn_sun_key(call, 0));
    if (!record) return gn_call_lacks(call, "the scene's \"actor-definitions\"", "actor", 0);
    if (call->count > 3)
        return GN_FULL_PLAYER ? gn_call_spawn_with(call, record, 3)
                              : lack(call, "`public void init(...)`");
    return handle_of(
        gn_scene_spawn(scene, record, gn_sun_float_or(call, 1, 0), gn_sun_float_or(call, 2, 0)));
}

GnSunValue gn_bind_despawn(GnSunCall *call)
{
    GnActor *actor = gn_call_actor(call, 0);
    if (actor) gn_actor_end(actor);
    return 0;
}

GnSunValue gn_bind_self(GnSunCall *call)
{
    return gn_caller(call)->handle;
}

GnSunValue gn_bind_alive(GnSunCall *call)
{
    return gn_call_actor(call, 0) != NULL;
}

GnSunValue gn_bind_kind(GnSunCall *call)
{
    const GnActor *actor = gn_call_actor(call, 0);
    return !actor ? 0 : actor->record ? actor->record->key : actor->scene->record->key;
}

GnSunValue gn_bind_find(GnSunCall *call)
{
    return handle_of(
        gn_roster_find(gn_caller(call), gn_sun_key(call, 0), gn_sun_int_or(call, 1, 0)));
}

GnSunValue gn_bind_named(GnSunCall *call)
{
    return handle_of(gn_roster_named(&gn_caller_scene(call)->roster, gn_sun_key(call, 0)));
}

GnSunValue gn_bind_touching(GnSunCall *call)
{
    return handle_of(
        gn_roster_touching(gn_caller(call), gn_sun_key(call, 0), gn_sun_int_or(call, 1, 0)));
}

GnSunValue gn_bind_overlap(GnSunCall *call)
{
    return !gn_rect_empty(gn_rect_intersect(gn_call_box(call, 0), gn_call_box(call, 4)));
}

GnSunValue gn_bind_get(GnSunCall *call)
{
    if (call->count > 2)
        return GN_FULL_PLAYER ? gn_call_get_item(call) : lack(call, "public array");
    GnVariable variable = variable_at(call);
    return variable.value ? gn_variable_get(variable) : 0;
}

GnSunValue gn_bind_get_int(GnSunCall *call)
{
    return gn_fixed_to_int(gn_bind_get(call));
}

GnSunValue gn_bind_get_bool(GnSunCall *call)
{
    return gn_bind_get(call) != 0;
}

GnSunValue gn_bind_set(GnSunCall *call)
{
    if (call->count > 3)
        return GN_FULL_PLAYER ? gn_call_set_item(call) : lack(call, "public array");
    if (!gn_call_can_leave(call, 2)) return 0;
    GnSunValue value = call->arguments[2];
    GnVariable given = {&value, gn_sun_type(call, 2)};
    GnVariable variable = variable_at(call);
    if (!variable.value) return 0;
    gn_variable_set(variable, gn_variable_get(given));
    gn_roster_update(gn_call_actor(call, 0));
    return 0;
}
