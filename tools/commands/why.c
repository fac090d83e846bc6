/* gnista why: the draws that made one pixel of one frame. */
#include <string.h>

#include "capture/check/history.h"
#include "support/interrupt.h"
#include "tools/cli/options.h"

static GnFrame parse_frame(const GnArgs *args, const char *text)
{
    const char *dot = strchr(text, '.');
    char *whole = gn_heap_format("%.*s", (int)strcspn(text, "."), text);
    GnFrame frame = {.number = gn_args_parse_number(args, "FRAME", whole, 0, GN_COUNT_LIMIT)};
    free(whole);
    if (dot) frame.part = (int32_t)gn_args_parse_number(args, "its part", dot + 1, 1, INT32_MAX);
    return frame;
}

static GnStatus run(const GnArgs *args)
{
    const char *const *operands = args->operands.items;
    GnGameOptions options = gn_game_options(args);
    GnFrame frame = parse_frame(args, operands[1]);
    int32_t x = (int32_t)gn_args_parse_number(args, "X", operands[2], 0, GN_SCREEN_SIDE_LIMIT - 1);
    int32_t y = (int32_t)gn_args_parse_number(args, "Y", operands[3], 0, GN_SCREEN_SIDE_LIMIT - 1);

    GnScenario scenario;
    GnGame game = {0};
    GnBuffer text = {0};
    GnError err;
    GnStatus status = GN_STATUS_BAD_INPUT;
    gn_interrupt_defer();
    if (gn_scenario_read(operands[0], &scenario, &err) &&
        (scenario.traits->has_clock ||
         gn_fail(&err, "%s: a command's draws cannot be seen", operands[0])) &&
        gn_game_open(&options, &scenario, &game, &err))
        status = gn_pixel_history(
            &game.spec, &(GnPixelQuestion){&frame, x, y, .line_limit = SIZE_MAX}, &text, &err);
    gn_interrupt_resume();
    fputs(gn_buffer_text(&text), stdout);
    if (status != GN_STATUS_OK) gn_complain(&err);
    gn_buffer_free(&text);
    gn_game_close(&game);
    gn_scenario_free(&scenario);
    return status;
}

const GnCommand gn_command_why = {
    .name = "why",
    .operands = "SCENARIO FRAME X Y",
    .min_operands = 4,
    .max_operands = 4,
    .summary = "list the draws that touched a pixel",
    .details = "Each line has the colour before and after, the draw, and its place in the source.\n"
               "A program that does not use the engine, or is an ELF, shows its system calls.",
    .options = (const GnOption[]){GN_OPTIONS_REPLAY, {0}},
    .example = "gnista why scenarios/swarm/start.scn 12 256 376",
    .run = run,
};
