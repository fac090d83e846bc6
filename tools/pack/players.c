/* A script is loaded as a player would load it, to see which bindings it asks for. */
#include "tools/pack/players.h"

#include "core/sun/bytecode.h"
#include "gnista/pak.h"
#include "stage/stage.h"
#include "support/heap.h"

static const GnSunBinding *look_up(const void *context, uint32_t key)
{
    const char **need = *(const char **const *)context;
    const GnSunBinding *found = gn_sun_host_lookup(gn_stage_host(), key);
    if (found && !*need && (gn_stage_features(found) & GN_FEATURE_FULL_PLAYER)) *need = found->name;
    return found;
}

static const char *need_of_version_2(const GnSunModule *module)
{
    if (module->counts.file_count > 0) return "include";
    if (module->counts.entry_count > 0) return "public function";
    if (module->counts.array_count > 0) return "public array";
    for (uint32_t i = 0; i < module->header->instruction_count; i++) {
        if (module->code[i].op == GN_SUN_OP_APPEND) return "f\"...\"";
        if (module->code[i].op == GN_SUN_OP_POW) return "pow";
    }
    return "ref, array parameter or struct";
}

static const char *need_of_script(const GnScriptRecord *script)
{
    GnBytes bytecode = {gn_items(script->bytecode), gn_count(script->bytecode)};
    size_t size = gn_stage_script_size(bytecode.size);
    void *memory = gn_heap_alloc(size, 1);
    GnArena arena = gn_arena_over(memory, size);
    const char *need = NULL, **place = &need;
    const GnSunModule *module =
        gn_sun_load(&arena, GN_STAGE_PAK_NAME, bytecode, look_up, &place, NULL);
    if (module && !need && module->header->version > 1) need = need_of_version_2(module);
    free(memory);
    return need;
}

static const char *need_of_game(const GnGameRecord *game)
{
    const char *need = NULL;
    for (uint32_t i = 0; !need && i < gn_count(game->scripts); i++)
        need = need_of_script(&gn_items(game->scripts)[i]);
    return need;
}

/* NULL if the pak is damaged. The game lies in `*memory`, which is for free() either way. */
static const GnGameRecord *open_pak(GnBytes pak, void **memory)
{
    size_t size;
    *memory = NULL;
    if (!gn_pak_measure(GN_STAGE_PAK_NAME, pak, &size, NULL)) return NULL;
    *memory = gn_heap_alloc(size + GN_ARENA_ALIGNMENT, 1);
    GnArena arena = gn_arena_over(*memory, size + GN_ARENA_ALIGNMENT);
    return gn_pak_open(&arena, GN_STAGE_PAK_NAME, pak, NULL);
}

const char *gn_player_need(GnBytes pak, bool wants_sound)
{
    void *memory;
    const GnGameRecord *game = open_pak(pak, &memory);
    const char *need = game ? need_of_game(game) : NULL;
    if (game && !need && wants_sound && gn_count(gn_game_extras(game)->sounds) > 0)
        need = "sounds/";
    free(memory);
    return need;
}

char *gn_pak_title(GnBytes pak)
{
    void *memory;
    const GnGameRecord *game = open_pak(pak, &memory);
    char *title = game && *gn_game_title(game) ? gn_heap_format("%s", gn_game_title(game)) : NULL;
    free(memory);
    return title;
}
