/* The stack of scenes. Its arena has room for the largest scene at every depth, so a scene change
 * cannot run out. A covered scene keeps its last frame's draws, and shows under the one on top. */
#include "stage/scene.h"

#define SLACK 1024 /* For headers and alignment. */

static size_t fixed_size(const GnGameRecord *game)
{
    size_t size = sizeof(GnStage) + gn_canvas_size(game->width, game->height) +
                  gn_pathfinder_size(game->path_cells) + SLACK;
    for (uint32_t i = 0; i < gn_count(game->scripts); i++)
        size += gn_stage_script_size(gn_count(gn_items(game->scripts)[i].bytecode));
    return size;
}

static bool take(GnStageDesc desc, size_t size, const char *purpose, GnArena *arena, GnError *err)
{
    *arena = desc.take(desc.user, size);
    return arena->capacity >= (size & ~(size_t)(GN_ARENA_ALIGNMENT - 1)) ||
           gn_fail(err, "the heap has no room for the %zu bytes of %s", size, purpose);
}

/* Finds a binding for the loader, and adds its features to those that `context` leads to.
 * The loader's context is const, so it points to a pointer. */
static const GnSunBinding *look_up(const void *context, uint32_t key)
{
    uint8_t *features = *(uint8_t *const *)context;
    const GnSunBinding *found = gn_sun_host_lookup(gn_stage_host(), key);
    if (found) *features |= (uint8_t)gn_stage_features(found);
    return found;
}

static bool load_scripts(GnStage *stage, GnArena *arena, GnError *err)
{
    const GnGameRecord *game = stage->game;
    stage->modules = gn_arena_new(arena, const GnSunModule *, gn_count(game->scripts));
    stage->script_features = gn_arena_new(arena, uint8_t, gn_count(game->scripts));
    for (uint32_t i = 0; i < gn_count(game->scripts); i++) {
        uint8_t *features = &stage->script_features[i];
        const GnScriptRecord *script = &gn_items(game->scripts)[i];
        GnBytes bytecode = {gn_items(script->bytecode), gn_count(script->bytecode)};
        stage->modules[i] =
            gn_sun_load(arena, GN_STAGE_PAK_NAME, bytecode, look_up, &features, err);
        if (!stage->modules[i]) return false;
        stage->features |= *features;
    }
    return true;
}

static void change_scenes(GnStage *stage)
{
    if (stage->kept_depth < stage->depth)
        gn_arena_rewind(&stage->arena, stage->scenes[stage->kept_depth]->mark);
    stage->depth = stage->kept_depth;
    if (stage->next) stage->scenes[stage->depth++] = gn_scene_make(stage, stage->next);
    stage->kept_depth = stage->depth;
    stage->next = NULL;
}

size_t gn_stage_script_size(size_t bytecode_size)
{
    return SLACK + 2 * bytecode_size;
}

GnStage *gn_stage_make(const GnGameRecord *game, GnStageDesc desc, GnError *err)
{
    if (gn_count(game->scenes) == 0) {
        gn_error_set(err, GN_STAGE_PAK_NAME ": it holds a C game's assets, and no scene to play");
        return NULL;
    }
    GnArena arena;
    if (!take(desc, fixed_size(game), "the screen, paths and scripts; lower \"size\" in game.json",
              &arena, err))
        return NULL;
    GnStage *stage = gn_arena_new(&arena, GnStage, 1);
    stage->game = game;
    stage->mixer = desc.mixer;
    stage->instruction_limit =
        desc.instruction_limit ? desc.instruction_limit : GN_TURN_INSTRUCTION_LIMIT;
    stage->canvas = gn_canvas_make(&arena, game->width, game->height);
    stage->route = (GnRoute){.finder = gn_pathfinder_make(&arena, game->path_cells), .length = -1};
    stage->seed = game->seed;
    stage->streams[stage->stream_count++].random = gn_random_seed(stage->seed, 0);
    stage->language = gn_count(game->languages) > 0 ? gn_items(game->languages) : NULL;
    stage->next = gn_items(game->scenes);
    if (!load_scripts(stage, &arena, err)) return NULL;

    size_t largest = 0;
    bool mostly_map = false;
    for (uint32_t i = 0; i < gn_count(game->scenes); i++) {
        const GnSceneRecord *scene = &gn_items(game->scenes)[i];
        size_t size = gn_scene_size(stage, scene);
        if (size <= largest) continue;
        largest = size;
        mostly_map =
            scene->map != GN_NO_RECORD && 2 * gn_map_size(&gn_items(game->maps)[scene->map]) > size;
    }
    const char *purpose =
        mostly_map ? "the scenes; use a smaller map, or lower \"scene-depth\""
                   : "the scenes; lower \"scene-depth\", \"max-actors\" or \"draw-memory\"";
    return take(desc, largest * game->scene_depth, purpose, &stage->arena, err) ? stage : NULL;
}

bool gn_stage_uses_mouse(const GnStage *stage)
{
    return stage->features & GN_FEATURE_MOUSE;
}

void gn_stage_place(GnStage *stage, int32_t window_width, int32_t window_height)
{
    gn_canvas_place(stage->canvas, window_width, window_height);
}

bool gn_stage_update(GnStage *stage, const GnInput *input, int64_t ticks)
{
    if (stage->quitting) return false;
    change_scenes(stage);
    if (stage->depth == 0) return false;
    stage->input = input;
    stage->ticks = ticks;
    gn_scene_update(stage->scenes[stage->depth - 1]);
    return true;
}

void gn_stage_draw(GnStage *stage, uint32_t *window)
{
    gn_canvas_cls(gn_canvas_from(stage->canvas, NULL, 0), 0);
    for (int32_t i = 0; i < stage->depth; i++)
        gn_queue_run(stage->scenes[i]->queue, stage->scenes[i]);
    gn_canvas_show(stage->canvas, window, (size_t)stage->canvas->window_width);
}

const GnArena *gn_stage_scene_arena(const GnStage *stage)
{
    return &stage->arena;
}
