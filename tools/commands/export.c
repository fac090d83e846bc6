/* gnista export: a game as one web page, or one executable. */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "capture/golden/ownership.h"
#include "capture/host/hosts.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/cli/options.h"
#include "tools/export/export.h"
#include "tools/pack/pack.h"

static GnExportOptions read_options(const GnArgs *args)
{
    GnExportOptions options = {
        gn_args_text(args, "--name", NULL), gn_args_text(args, "--title", NULL),
        gn_args_text(args, "--files", NULL), gn_args_size(args, "--window", (GnSize){0, 0})};
    if (options.name && !*options.name) gn_args_refuse(args, "--name takes a word");
    if (options.files && !gn_path_is_folder(options.files))
        gn_args_refuse(args, "there is no folder %s", options.files);
    return options;
}

/* Whoever may read it may run it. */
static bool make_executable(const char *path, GnError *err)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return true;
    return chmod(path, status.st_mode | (status.st_mode & 0444) >> 2) == 0 ||
           gn_fail(err, "%s: %s", path, strerror(errno));
}

static bool make_file(const GnGame *game, const GnExportOptions *options, GnBuffer *out,
                      GnError *err)
{
    if (game->spec.host == &gn_host_elf)
        return gn_fail(err, "%s: a moonshot executable cannot be exported; give the game's .so",
                       game->path);
    GnBuffer bundle = {0};
    bool ok = gn_export_bundle(game, options, &bundle, err) &&
              (game->spec.host == &gn_host_wasm ? gn_export_page : gn_export_executable)(
                  game->spec.program, gn_buffer_bytes(&bundle), out, err);
    gn_buffer_free(&bundle);
    return ok;
}

static GnStatus run(const GnArgs *args)
{
    bool is_web = gn_args_has(args, "--web");
    if (is_web == gn_args_has(args, "--linux")) gn_args_refuse(args, "give --web or --linux");
    const char *path = gn_args_text(args, "-o", NULL);
    if (!path) gn_args_refuse(args, "name the file with -o");
    GnExportOptions options = read_options(args);
    GnGameOptions where = {args->operands.items[0], gn_args_text(args, "--games", NULL),
                           is_web ? GN_ON_WASM : GN_ON_NATIVE, .scripted = &gn_scripted_games};
    GnScenario scenario = {.traits = &gn_traits_game, .plan.settings = gn_settings_default()};
    GnGame game;
    GnBuffer file = {0};
    GnError err;
    bool ok = gn_game_open(&where, &scenario, &game, &err);
    for (size_t i = 0; i < game.warnings.count; i++)
        fprintf(stderr, "warning: %s\n", game.warnings.items[i]);
    if (ok) gn_game_note_inputs(&game);
    ok = ok && (is_web || game.spec.host != &gn_host_wasm ||
                gn_fail(&err, "%s: --linux needs the game's .so", game.path));
    ok = ok && gn_pack_check_output(game.path, path, ".html", &err) &&
         make_file(&game, &options, &file, &err) && gn_output_allowed(path, &err) &&
         gn_file_write(path, gn_buffer_bytes(&file), &err) &&
         (is_web || make_executable(path, &err));
    /* The file itself may be going to standard output. */
    if (ok) fprintf(stderr, "%s: %zu KB\n", path, (file.size + 999) / 1000);
    gn_buffer_free(&file);
    gn_game_close(&game);
    return ok ? GN_STATUS_OK : gn_complain(&err);
}

const GnCommand gn_command_export = {
    .name = "export",
    .operands = "GAME",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "write a game as one web page, or one Linux executable",
    .details =
        "GAME is a game's name, a scripted game's folder, a pak, or a C game's .wasm or .so.\n"
        "In either file, F10 saves the play so far as a scenario, and F11 is fullscreen.",
    .options =
        (const GnOption[]){
            {"--web", NULL, "a page that needs no other file"},
            {"--linux", NULL, "an executable that needs only SDL2"},
            {"-o, --out", "FILE", "where it goes"},
            {"--title", "TEXT", "of the page or the window (the game's \"title\", or its name)"},
            {"--name", "NAME", "under which its saves are kept (the game's)"},
            {"--window", "WxH", "the game's size before scaling (its \"size\", or 512x376)"},
            {"--files", "DIR", "the game's root folder, which goes with it"},
            GN_OPTION_GAMES,
            {0},
        },
    .example = "gnista export ./game --web -o game.html\n"
               "gnista export swarm --linux --title Swarm -o swarm",
    .run = run,
};
