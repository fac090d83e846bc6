/* gnista play: a game or a scenario, in a window. */
#include <string.h>

#include "support/path.h"
#include "tools/cli/options.h"
#include "tools/play/play.h"

/* Gives the game one of our options as its own. */
static void pass_on(const GnArgs *args, const char *option, GnSettings *settings)
{
    const char *value = gn_args_text(args, option, NULL);
    if (value &&
        !(gn_settings_add_argument(settings, option) && gn_settings_add_argument(settings, value)))
        gn_args_refuse(args, "the value of %s is too long", option);
}

/* The scenario of a game that is played from its start. It is named after the game. */
static GnScenario describe_game(const GnArgs *args, const char *game)
{
    if (gn_args_has(args, "--game"))
        gn_args_refuse(args, "--game goes with a scenario, and '%s' is itself a game", game);
    GnSettings settings = gn_settings_default();
    settings.sound = true;
    settings.window = gn_args_size(args, "--window", settings.window);
    settings.screen.width = gn_max(settings.screen.width, settings.window.width);
    settings.screen.height = gn_max(settings.screen.height, settings.window.height);
    pass_on(args, "--scene", &settings);
    pass_on(args, "--seed", &settings);
    const char *files = gn_args_text(args, "--files", NULL);
    if (files && !gn_path_is_folder(files)) gn_args_refuse(args, "there is no folder %s", files);
    return (GnScenario){.path = gn_heap_format("%s", game),
                        .traits = &gn_traits_game,
                        .paths.files = files ? realpath(files, NULL) : NULL,
                        .plan.settings = settings};
}

static bool read_scenario(const GnArgs *args, const char *path, GnScenario *out, GnError *err)
{
    if (gn_args_has(args, "--window") || gn_args_has(args, "--files"))
        gn_args_refuse(args, "a scenario has settings of its own for --window and --files");
    if (gn_args_has(args, "--scene") || gn_args_has(args, "--seed"))
        gn_args_refuse(args, "a scenario gives --scene and --seed on its `args` line");
    if (gn_args_has(args, "--saves"))
        gn_args_refuse(args, "a scenario starts from its `files`, and keeps no saves");
    if (!gn_scenario_read(path, out, err)) return false;
    return out->traits->has_clock ||
           gn_fail(err, "%s:%d:%d: a command has no clock or input, so it cannot be played", path,
                   out->program_place.line, out->program_place.column);
}

static GnStatus run(const GnArgs *args)
{
    const char *operand = args->operands.items[0];
    GnPlayOptions options = {.game = gn_game_options(args),
                             .record = gn_args_text(args, "--record", NULL),
                             .saves = gn_args_text(args, "--saves", NULL),
                             .fresh = gn_args_has(args, "--fresh"),
                             .live = !gn_path_has_suffix(operand, ".scn"),
                             .watch = gn_args_has(args, "--watch"),
                             .muted = gn_args_has(args, "--mute"),
                             .paused = gn_args_has(args, "--paused"),
                             .manifest = gn_args_has(args, "--manifest")};
    if (options.game.on > GN_ON_ELF) gn_args_refuse(args, "--on takes native or elf here");
    if (options.saves && options.fresh) gn_args_refuse(args, "give --saves or --fresh, not both");
    if (options.live) options.game.game = operand;
    setvbuf(stdout, NULL, _IOLBF, 0);

    GnScenario scenario = options.live ? describe_game(args, operand) : (GnScenario){0};
    GnError err;
    bool ready = options.live || read_scenario(args, operand, &scenario, &err);
    GnStatus status = ready ? gn_play(&options, &scenario) : gn_complain(&err);
    gn_scenario_free(&scenario);
    return status;
}

const GnCommand gn_command_play = {
    .name = "play",
    .operands = "GAME|SCENARIO",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "play a game in a window, record it, or watch a scenario",
    .details =
        "GAME is a name, a .so, a moonshot .elf, a folder or a pak. In the window, F5 pauses,\n"
        "F6 steps one frame, F7 goes fast, F8 takes over from a scenario and F9 sets a mark.",
    .options =
        (const GnOption[]){
            {"--record", "FILE.scn", "write a scenario that replays what was played"},
            {"--watch", NULL, "reload the game when its files change, and keep the place"},
            {"--paused", NULL, "pause at the first frame"},
            {"--mute", NULL, "keep the game's sound from the loudspeaker"},
            {"--manifest", NULL, "print each frame's line, as `run` does"},
            {"--window", "WxH", "a game's size at the start (512x752)"},
            {"--files", "DIR", "a game's root folder"},
            {"--saves", "DIR", "where what it writes is kept (in ~/.local/share/gnista)"},
            {"--fresh", NULL, "start with no saves, and keep none"},
            {"--scene", "NAME", "start a scripted game in this scene"},
            {"--seed", "N", "start it with this seed"},
            GN_OPTION_GAME,
            GN_OPTION_GAMES,
            {"--on", "HOST", "native or elf"},
            GN_OPTION_TIMEOUT,
            {0},
        },
    .example = "gnista play swarm --record scenarios/swarm/mine.scn\n"
               "gnista play scenarios/swarm/mine.scn",
    .run = run,
};
