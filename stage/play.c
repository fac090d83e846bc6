/* The player. It takes its memory in the first moments and then never again, and draws every pixel
 * of the window in every frame, so nothing that happens to the window can outlast one. */
#include "gnista/loop.h"
#include "gnista/pak.h"
#include "gnista/system.h"
#include "gnista/view.h"
#include "stage/stage.h"

static GnArena take_from_heap(void *user, size_t size)
{
    (void)user;
    return gn_system_arena(size);
}

/* The file is read into memory that is free again afterwards, and becomes the window's buffer. */
static const GnGameRecord *load(GnArena *spare, GnError *err)
{
    int64_t file_size = gn_syscall(GN_CALL_READFILE, (int64_t)GN_STAGE_PAK_NAME, 0, 0, 0, 0);
    *spare =
        gn_system_arena((size_t)gn_clamp64(file_size + 256, (int64_t)gn_view_bytes(), INT32_MAX));
    GnBytes file;
    size_t size;
    if (!gn_system_read_file(spare, GN_STAGE_PAK_NAME, &file, err) ||
        !gn_pak_measure(GN_STAGE_PAK_NAME, file, &size, err))
        return NULL;
    GnArena arena = gn_system_arena(size);
    const GnGameRecord *game = gn_pak_open(&arena, GN_STAGE_PAK_NAME, file, err);
    gn_arena_rewind(spare, (GnMark){0, 0});
    return game;
}

static GnMixer *make_mixer(const GnGameRecord *game)
{
    if (!GN_FULL_PLAYER || !game || gn_count(gn_game_extras(game)->sounds) == 0) return NULL;
    GnArena arena = gn_system_arena(gn_mixer_bytes());
    return gn_mixer_make(&arena);
}

static bool uses_alt(const GnGameRecord *game)
{
    for (uint32_t i = 0; i < gn_count(game->buttons); i++) {
        const GnButtonRecord *button = &gn_items(game->buttons)[i];
        for (uint32_t k = 0; k < gn_count(button->codes); k++) {
            if (gn_items(button->codes)[k] == GN_KEY_ALT) return true;
        }
    }
    return false;
}

static bool play(GnError *err)
{
    GnArena spare;
    const GnGameRecord *game = load(&spare, err);
    GnMixer *mixer = make_mixer(game);
    GnStage *stage =
        game ? gn_stage_make(game, (GnStageDesc){.take = take_from_heap, .mixer = mixer}, err)
             : NULL;
    if (!stage || !gn_stage_take_arguments(stage, err)) return false;
    gn_stage_load_saved(stage);
    GnView *view = gn_view_make(&spare);
    GnInput input = {.releases_on_alt = gn_game_extras(game)->edition >= 2 && !uses_alt(game)};
    int32_t fps = gn_game_extras(game)->fps;
    GnLoop loop = fps > 0 ? gn_loop_start_fps(fps) : gn_loop_start(game->step_ticks);
    for (;; gn_loop_wait(&loop)) {
        gn_input_poll(&input);
        if (gn_stage_uses_mouse(stage)) gn_input_poll_mouse(&input);
        gn_view_begin(view);
        gn_stage_place(stage, view->width, view->height);
        if (!gn_stage_update(stage, &input, loop.ticks)) return true;
        gn_stage_store_saved(stage);
        if (GN_FULL_PLAYER) gn_mixer_update(mixer, loop.ticks);
        gn_stage_draw(stage, view->pixels);
        gn_view_present(view);
    }
}

int gn_stage_play(void)
{
    GnError err;
    if (play(&err)) return 0;
    gn_system_print(err.message);
    gn_system_print("\n");
    return 1;
}
