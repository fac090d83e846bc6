/* A scene takes all that it will ever need when it is made. Handles count up through the whole game
 * and a handle's slot is its remainder by the pool's size, so the pool is used in a circle, and a
 * stale handle finds a slot that holds another number. */
#include "stage/scene.h"

#include "core/crc32.h"
#include "gnista/syscall.h"
#include "stage/draws.h"
#include "stage/failure.h"

static uint32_t box_key(GnBoxField field)
{
    static const char names[] = "xywh";
    return gn_crc32(0, &names[field], 1);
}

static size_t slot_size(const GnStage *stage, const GnSceneRecord *scene, GnRecordIndex script)
{
    if (script == GN_NO_RECORD) return sizeof(GnActor);
    const GnSunModule *module = stage->modules[script];
    bool called_back =
        gn_sun_has_functions(module) && (stage->script_features[script] & GN_FEATURE_CALLS);
    size_t extra = gn_sun_recurses(module) || called_back ? (size_t)scene->recursion_memory : 0;
    return gn_align_up(sizeof(GnActor) + gn_sun_block_size(module) + extra, GN_ARENA_ALIGNMENT);
}

static size_t largest_slot(const GnStage *stage, const GnSceneRecord *scene)
{
    size_t largest = 0;
    for (uint32_t i = 0; i < gn_count(scene->actors); i++) {
        size_t size = slot_size(stage, scene, gn_items(scene->actors)[i].script);
        if (size > largest) largest = size;
    }
    return largest;
}

static GnActor *slot_of(const GnScene *scene, int32_t handle)
{
    return (GnActor *)(scene->slots + handle % scene->record->actor_capacity * scene->slot_size);
}

static GnVariable public_number(GnActor *actor, uint32_t key)
{
    GnVariable found = {0};
    if (actor->instance) found.value = gn_sun_public(actor->instance, key, &found.type);
    return found.value && found.type != GN_SUN_STRING ? found : (GnVariable){0};
}

static void start(GnActor *actor, GnRecordIndex script, size_t size)
{
    if (script != GN_NO_RECORD) {
        const GnSunModule *module = actor->scene->stage->modules[script];
        actor->instance = gn_sun_start(module, actor + 1, size - sizeof *actor, actor, NULL);
    }
    for (GnBoxField field = 0; field < GN_BOX_FIELDS; field++) {
        GnVariable own = {&actor->own_box[field], GN_SUN_FLOAT};
        GnVariable found = public_number(actor, box_key(field));
        actor->box[field] = found.value ? found : own;
    }
    actor->brush.color = 0xFFFFFF;
    gn_pen_reset(&actor->brush.pen);
}

static void set_values(GnActor *actor, const GnValueRecord *values, uint32_t count)
{
    for (uint32_t i = 0; actor->instance && i < count; i++)
        gn_sun_set(actor->instance, values[i].key, values[i].type, values[i].value);
}

static void place(GnScene *scene, const GnSpawnRecord *spawn)
{
    const GnActorRecord *record = gn_find(scene->record->actors, spawn->actor);
    GnRect box = spawn->box;
    if (!record) return;
    GnActor *actor =
        gn_scene_spawn(scene, record, gn_fixed_from_int(box.x), gn_fixed_from_int(box.y));
    if (!actor) return;
    if (spawn->key != 0) gn_roster_name(actor, spawn->key);
    if (!gn_rect_empty(box)) {
        gn_variable_set(actor->box[GN_BOX_W], gn_fixed_from_int(box.w));
        gn_variable_set(actor->box[GN_BOX_H], gn_fixed_from_int(box.h));
    }
    set_values(actor, gn_items(spawn->values), gn_count(spawn->values));
    gn_roster_update(actor);
}

static void release(GnActor *actor)
{
    gn_roster_remove(actor);
    actor->handle = 0;
    actor->scene->actor_count--;
}

/* An actor with no script only draws its sprite, which fails if the queue is full. */
static GnSunState resume(GnActor *actor, GnSunFailure *failure)
{
    if (actor->instance)
        return gn_sun_run(actor->instance, actor->scene->stage->instruction_limit, failure);
    failure->kind = GN_SUN_FAILURE_HOST;
    failure->script = GN_STAGE_PAK_NAME;
    failure->line = 0;
    return gn_draw_scriptless_actor(actor, &failure->text) ? GN_SUN_SLEEPING : GN_SUN_FAILED;
}

/* `failure` is NULL if there was none. */
static void after_running(GnActor *actor, const GnSunFailure *failure)
{
    GnScene *scene = actor->scene;
    gn_roster_update(actor);
    if (failure) gn_failure_report(failure);
    /* Left full, the queue would stop every later script too. */
    if (scene->queue_full) gn_draws_clear(scene);
    scene->queue_full = false;
}

/* Returns whether the actor goes on. */
static bool take_turn(GnActor *actor)
{
    GnSunFailure failure;
    actor->brush.queued = NULL;
    GnSunState state = resume(actor, &failure);
    after_running(actor, state == GN_SUN_FAILED ? &failure : NULL);
    return state == GN_SUN_SLEEPING;
}

/* A scene's script that has ended still answers calls, since the scene goes on. */
static bool has_ended(const GnActor *actor)
{
    GnSunState state = gn_sun_state(actor->instance);
    return actor->record && (state == GN_SUN_ENDED || state == GN_SUN_FAILED);
}

size_t gn_scene_size(const GnStage *stage, const GnSceneRecord *record)
{
    bool has_map = record->map != GN_NO_RECORD;
    return gn_align_up(sizeof(GnScene), GN_ARENA_ALIGNMENT) + gn_queue_size(record->draw_memory) +
           (has_map ? gn_map_size(&gn_items(stage->game->maps)[record->map]) : 0) +
           gn_roster_size(record) + slot_size(stage, record, record->script) +
           largest_slot(stage, record) * record->actor_capacity;
}

GnScene *gn_scene_make(GnStage *stage, const GnSceneRecord *record)
{
    GnArena *arena = &stage->arena;
    GN_ASSERT(gn_scene_size(stage, record) <= arena->capacity - arena->used);
    GnMark mark = gn_arena_mark(arena);
    GnScene *scene = gn_arena_alloc_at(arena, 1, sizeof *scene, NULL);
    *scene = (GnScene){.stage = stage, .record = record, .mark = mark};
    scene->queue = gn_queue_make(arena, record->draw_memory);
    if (record->map != GN_NO_RECORD)
        scene->map = gn_map_make(arena, &gn_items(stage->game->maps)[record->map]);
    scene->roster = gn_roster_make(arena, record);
    scene->slot_size = largest_slot(stage, record);
    scene->slots = gn_arena_alloc_at(arena, record->actor_capacity, scene->slot_size, NULL);

    size_t size = slot_size(stage, record, record->script);
    scene->director = gn_arena_alloc_at(arena, 1, size, NULL);
    *scene->director = (GnActor){.scene = scene, .handle = GN_SCENE_HANDLE, .look = &record->look};
    start(scene->director, record->script, size);

    for (uint32_t i = 0; i < gn_count(record->spawns); i++)
        place(scene, &gn_items(record->spawns)[i]);
    return scene;
}

void gn_scene_update(GnScene *scene)
{
    gn_draws_clear(scene);
    scene->frame++;
    const GnSunInstance *script = scene->director->instance;
    if (script && gn_sun_state(script) == GN_SUN_SLEEPING) take_turn(scene->director);
    for (GnActor *actor = scene->roster.all.oldest; actor;
         actor = actor->entry.younger[GN_LINE_ALL]) {
        scene->acting = actor;
        bool goes_on = actor->waits || take_turn(actor);
        scene->acting = NULL;
        actor->waits = false;
        if (!goes_on) release(actor);
    }
}

/* The scene's time, in parts of which a second has `scale`, rounded down or to the nearest. It is
 * counted in frames if the game has a frame rate, and otherwise in ticks. Whole seconds are scaled
 * apart from the rest, so that nothing overflows. */
static int64_t scaled_time(const GnScene *scene, int64_t scale, bool to_nearest)
{
    const GnGameRecord *game = scene->stage->game;
    int32_t fps = gn_game_extras(game)->fps;
    int64_t rate = fps > 0 ? fps : GN_TICKS_PER_SECOND;
    int64_t count = (scene->frame - 1) * (fps > 0 ? 1 : game->step_ticks);
    int64_t half = to_nearest ? rate / 2 : 0;
    return (int32_t)(count / rate) * scale + (count % rate * scale + half) / rate;
}

int64_t gn_scene_ms(const GnScene *scene)
{
    return scaled_time(scene, 1000, false);
}

GnFixed gn_scene_seconds(const GnScene *scene)
{
    return scaled_time(scene, GN_FIXED_ONE, true);
}

GnActor *gn_scene_spawn(GnScene *scene, const GnActorRecord *record, GnFixed x, GnFixed y)
{
    if (scene->actor_count == scene->record->actor_capacity) return NULL;
    int32_t *handle = &scene->stage->last_handle;
    do *handle = *handle % INT32_MAX + 1;
    while (slot_of(scene, *handle)->handle != 0);

    GnActor *actor = slot_of(scene, *handle);
    *actor = (GnActor){.scene = scene,
                       .handle = *handle,
                       .record = record,
                       .look = &record->look,
                       .waits = scene->acting != NULL,
                       .brush.layer = record->layer};
    scene->actor_count++;

    start(actor, record->script, scene->slot_size);
    set_values(actor, gn_items(record->values), gn_count(record->values));
    const GnFixed box[] = {x, y, gn_fixed_from_int(record->width),
                           gn_fixed_from_int(record->height)};
    for (GnBoxField field = 0; field < GN_BOX_FIELDS; field++) {
        bool has_own_size = field >= GN_BOX_W && *actor->box[field].value != 0;
        if (!has_own_size) gn_variable_set(actor->box[field], box[field]);
    }
    gn_roster_add(actor);
    return actor;
}

GnActor *gn_scene_actor(GnScene *scene, int32_t handle)
{
    if (handle == GN_SCENE_HANDLE) return scene->director;
    if (handle <= 0 || scene->actor_count == 0) return NULL;
    GnActor *actor = slot_of(scene, handle);
    return actor->handle == handle ? actor : NULL;
}

void gn_actor_end(GnActor *actor)
{
    if (actor->instance) gn_sun_stop(actor->instance);
    if (actor->record && actor != actor->scene->acting && actor->open_calls == 0) release(actor);
}

GnSunTyped gn_actor_call(GnActor *actor, uint32_t key, const GnSunTyped *arguments)
{
    GnStage *stage = actor->scene->stage;
    GnSunTyped result = {GN_SUN_VOID, 0};
    if (has_ended(actor)) return result;
    GnSunFailure failure;
    actor->brush.queued = NULL;
    actor->open_calls++, stage->open_calls++;
    bool ran =
        gn_sun_call(actor->instance, key, arguments, stage->instruction_limit, &result, &failure);
    actor->open_calls--, stage->open_calls--;
    after_running(actor, ran ? NULL : &failure);
    if (has_ended(actor)) gn_actor_end(actor);
    return result;
}

GnVariable gn_actor_variable(GnActor *actor, uint32_t key)
{
    GnVariable found = public_number(actor, key);
    for (GnBoxField field = 0; !found.value && field < GN_BOX_FIELDS; field++) {
        if (box_key(field) == key) found = actor->box[field];
    }
    return found;
}

GnFixed gn_variable_get(GnVariable variable)
{
    GnSunValue value = *variable.value;
    return variable.type == GN_SUN_FLOAT ? value : gn_fixed_from_int((int32_t)value);
}

void gn_variable_set(GnVariable variable, GnFixed value)
{
    *variable.value = variable.type == GN_SUN_FLOAT ? value
                      : variable.type == GN_SUN_INT ? gn_fixed_to_int(value)
                                                    : value != 0;
}

GnRect gn_actor_box(const GnActor *actor)
{
    int32_t box[GN_BOX_FIELDS];
    for (GnBoxField field = 0; field < GN_BOX_FIELDS; field++)
        box[field] = gn_pixel_of(gn_variable_get(actor->box[field]));
    return (GnRect){box[GN_BOX_X], box[GN_BOX_Y], box[GN_BOX_W], box[GN_BOX_H]};
}
