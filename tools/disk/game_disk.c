/* The game goes on the disk first, which is where the stand-in kernel looks for it. */
#include "tools/disk/game_disk.h"

#include <string.h>

#include "capture/host/elf_file.h"
#include "support/path.h"
#include "tools/cli/options.h"
#include "tools/pack/players.h"
#include "tools/pack/trial.h"

GnRelease gn_args_release(const GnArgs *args)
{
    const char *name = gn_args_text(args, "--system", "0.7");
    if (strcmp(name, "0.2") != 0 && strcmp(name, "0.7") != 0)
        gn_args_refuse(args, "--system takes 0.2 or 0.7, not '%s'", name);
    return strcmp(name, "0.2") == 0 ? GN_RELEASE_0_2 : GN_RELEASE_0_7;
}

/* Nobody types the name on the stand-in kernel, so there a long one is cut to fit. */
static char *name_on_disk(const char *own_name, GnDiskUse use)
{
    const char *suffix = strrchr(own_name, '.');
    size_t stem =
        suffix && strcmp(suffix, ".elf") == 0 ? (size_t)(suffix - own_name) : strlen(own_name);
    size_t room = GN_FILE_NAME_LIMIT - strlen(".elf");
    if (use == GN_DISK_FOR_STAND_IN && stem > room) stem = room;
    return gn_heap_format("%.*s.elf", (int)stem, own_name);
}

static bool add_game(GnDiskDraft *draft, const GnGame *game, GnError *err)
{
    const GnRunSpec *spec = &game->spec;
    /* Either player starts by the same name. */
    const char *own_name = spec->pak.size > 0 ? GN_SMALL_PLAYER_FILE : gn_path_name(spec->program);
    char *name = name_on_disk(own_name, draft->use);
    GnBuffer file = {0};
    GnExecutable program;
    bool ok =
        gn_elf_file_read(spec->program, draft->release, &file, &program, err) &&
        gn_disk_add_bytes(draft, name, program.file, spec->program, err) &&
        (spec->pak.size == 0 || gn_disk_add_bytes(draft, "game.pak", spec->pak, game->path, err));
    gn_buffer_free(&file);
    free(name);
    return ok;
}

bool gn_game_disk_make(const GnArgs *args, GnDiskUse use, GnBuffer *out, GnError *err)
{
    GnGameOptions options = {args->operands.items[0], gn_args_text(args, "--games", NULL),
                             .on = GN_ON_QEMU, .scripted = &gn_scripted_games};
    GnScenario scenario = {.traits = &gn_traits_game, .plan.settings = gn_settings_default()};
    scenario.plan.settings.release = gn_args_release(args);
    GnDiskDraft draft;
    gn_disk_draft_init(&draft, scenario.plan.settings.release);
    draft.use = use;
    GnGame game;
    bool ok = gn_game_open(&options, &scenario, &game, err) && add_game(&draft, &game, err);
    for (size_t i = 0; i < game.warnings.count; i++)
        fprintf(stderr, "warning: %s\n", game.warnings.items[i]);
    if (ok && game.full_player_need)
        fprintf(stderr, "%s: '%s' needs the full player, so this suits moonshot 0.4 and later\n",
                game.path, game.full_player_need);
    /* Packing has tried the heap of 0.7. */
    GnError why;
    if (ok && draft.release == GN_RELEASE_0_2 && game.spec.pak.size > 0 &&
        !gn_pack_try_start(game.spec.pak, draft.release, &why))
        fprintf(stderr, "warning: %s: %s\n", game.path, why.message);
    for (size_t i = 1; ok && i < args->operands.count; i++)
        ok = gn_disk_add_path(&draft, args->operands.items[i], err);
    if (ok) gn_disk_encode(&draft, out);
    gn_game_close(&game);
    gn_disk_draft_free(&draft);
    return ok;
}
