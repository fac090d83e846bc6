/* gnista explore: searches schedules for faults, and tells what it found. */
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "capture/explore/explore.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/process.h"
#include "tools/cli/options.h"

#define DEFAULT_SEEDS 1000
#define PROGRESS_SECONDS 0.1
#define SHOWN_EVENT_LIMIT 8

typedef struct Progress {
    size_t seed_count; /* 0 if only time limits them. */
    double start, shown;
} Progress;

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void show_progress(void *user, const GnExploration *so_far,
                          const GnCounterexample *shrinking)
{
    Progress *progress = user;
    double now = gn_seconds_now();
    if (!shrinking && now - progress->shown < PROGRESS_SECONDS) return;
    progress->shown = now;
    fprintf(stderr, "\r\033[Kseed %zu", so_far->seed_count);
    if (progress->seed_count > 0) fprintf(stderr, " of %zu", progress->seed_count);
    fprintf(stderr, ", %.0f a second, %zu found",
            (double)so_far->seed_count / (now - progress->start), so_far->examples.count);
    if (shrinking)
        fprintf(stderr, "; shrinking: %s", gn_rule_name(gn_ending_rule(&shrinking->ending)));
}

static void print_example(const GnCounterexample *example, const GnGameOptions *options)
{
    const GnPlan *trial = &example->trial;
    GnBuffer text = {0};
    gn_buffer_format(&text, "%s.scn: ", example->stem);
    GnError why = gn_ending_text(&example->ending, NULL);
    for (const char *at = why.message; *at; at++)
        gn_buffer_format(&text, "%c%s", *at, *at == '\n' ? "  " : "");
    size_t added = gn_trial_added_count(trial), own = trial->events.count - added;
    if (example->seed == GN_NO_SEED)
        gn_buffer_format(&text, "\n  Shown with no schedule");
    else
        gn_buffer_format(&text, "\n  Shown by %zu seed%s; shrunk from seed %" PRId64,
                         example->seed_count, plural(example->seed_count), example->seed);
    gn_buffer_format(&text, ": %zu added event%s, %zu of the scenario's own\n", added,
                     plural(added), own);
    for (size_t i = 0; i < trial->events.count && trial->events.count <= SHOWN_EVENT_LIMIT; i++) {
        gn_buffer_format(&text, "    ");
        gn_event_format(&trial->events.items[i], &text);
        gn_buffer_format(&text, "\n");
    }
    char *path = gn_heap_format("%s.scn", example->stem);
    gn_buffer_format(&text, "  Repeat it: gnista run ");
    gn_shell_quote(&text, path);
    /* The counterexample names its game itself. */
    GnGameOptions repeated = *options;
    repeated.game = repeated.games = NULL;
    gn_game_options_format(&repeated, &text);
    printf("%s\n\n", text.data);
    free(path);
    gn_buffer_free(&text);
}

static const char *why_stopped(const GnExploreSpec *spec, const GnExploration *result)
{
    if (result->seed_count == spec->seed_count || result->why.message[0]) return "";
    if (gn_interrupted()) return " (interrupted)";
    if (result->examples.count == GN_COUNTEREXAMPLE_LIMIT)
        return " (the most that one search keeps)";
    if (result->seed_count == 0 && result->status == GN_STATUS_CRASHED)
        return " (the scenario must run to its end first)";
    return " (the time is up)";
}

static GnStatus report(const GnExploreSpec *spec, const GnExploration *result,
                       const GnGameOptions *options)
{
    for (const char *line = gn_buffer_text(&result->warnings); *line;) {
        int length = (int)strcspn(line, "\n") + 1;
        fprintf(stderr, "warning: %.*s", length, line);
        line += length;
    }
    size_t count = result->examples.count;
    for (size_t i = 0; i < count; i++) {
        if (result->examples.items[i].is_saved) print_example(&result->examples.items[i], options);
    }
    if (result->seed_count > 0 || !result->why.message[0])
        printf("%s: %zu seed%s, %zu finding%s%s\n", spec->run->scenario->path, result->seed_count,
               plural(result->seed_count), count, plural(count), why_stopped(spec, result));
    fflush(stdout);
    if (result->why.message[0]) gn_complain(&result->why);
    /* A search that tried nothing has not passed. */
    return result->status == GN_STATUS_OK && result->seed_count == 0 ? GN_STATUS_BAD_INPUT
                                                                     : result->status;
}

static GnExploreSpec read_options(const GnArgs *args)
{
    GnExploreSpec spec = {.folder = gn_args_text(args, "--out", GN_DEFAULT_OUT)};
    const char *seconds = gn_args_text(args, "--time", NULL);
    char *end = NULL;
    if (seconds) spec.seconds = strtod(seconds, &end);
    if (seconds && (*end || !(spec.seconds > 0) || isinf(spec.seconds)))
        gn_args_refuse(args, "--time takes a number of seconds above 0, not '%s'", seconds);
    spec.first_seed = gn_args_number(args, "--seed", 0, GN_COUNT_LIMIT, 1);
    spec.seed_count = (size_t)gn_args_number(args, "--seeds", 1, GN_COUNT_LIMIT,
                                             seconds ? GN_COUNT_LIMIT : DEFAULT_SEEDS);
    spec.job_count = (size_t)gn_args_number(
        args, "-j", 1, GN_JOB_LIMIT, gn_clamp64((int64_t)gn_processor_count(), 1, GN_JOB_LIMIT));
    return spec;
}

static GnStatus search(GnExploreSpec spec, const GnGame *game, const GnGameOptions *options)
{
    for (size_t i = 0; i < game->warnings.count; i++)
        fprintf(stderr, "warning: %s\n", game->warnings.items[i]);
    Progress progress = {spec.seed_count < GN_COUNT_LIMIT ? spec.seed_count : 0, gn_seconds_now(),
                         0};
    spec.run = &game->spec;
    spec.game = game->path;
    spec.progress = isatty(STDERR_FILENO) ? show_progress : NULL;
    spec.user = &progress;

    gn_interrupt_defer();
    GnExploration result = gn_explore(&spec);
    if (spec.progress) fputs("\r\033[K", stderr);
    GnStatus status = report(&spec, &result, options);
    gn_exploration_free(&result);
    gn_interrupt_resume();
    return status;
}

static GnStatus run(const GnArgs *args)
{
    GnGameOptions options = gn_game_options(args);
    if (options.on == GN_ON_QEMU)
        gn_args_refuse(args, "rules cannot watch a program inside QEMU; use --on elf");
    if (options.on == GN_ON_WASM)
        gn_args_refuse(args, "rules cannot watch a program inside Node; use --on native");
    GnExploreSpec spec = read_options(args);
    GnScenario scenario;
    GnGame game = {0};
    GnError err;
    bool ready = gn_scenario_read(args->operands.items[0], &scenario, &err);
    if (ready && !scenario.traits->has_clock)
        ready = gn_fail(&err, "%s:%d:%d: a command has no clock, window or input to explore",
                        scenario.path, scenario.program_place.line, scenario.program_place.column);
    ready = ready && gn_game_open(&options, &scenario, &game, &err);
    GnStatus status = ready ? search(spec, &game, &options) : gn_complain(&err);
    gn_game_close(&game);
    gn_scenario_free(&scenario);
    return status;
}

const GnCommand gn_command_explore = {
    .name = "explore",
    .operands = "SCENARIO",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "search for the gap, resize or key that breaks a game",
    .details =
        "Each seed adds gaps, load, resizes and keys to the scenario, and rules judge the run\n"
        "with no goldens. Each fault is shrunk, and written as a scenario and a picture.",
    .options =
        (const GnOption[]){
            {"--seeds", "N", "how many schedules to try (1000; no limit with --time)"},
            {"--seed", "S", "the first of them (1)"},
            {"--time", "SECONDS", "stop after this long"},
            GN_OPTION_OUT("where the findings go"),
            {"-j", "N", "how many runs at a time (one for each processor)"},
            GN_OPTION_GAME,
            GN_OPTION_GAMES,
            {"--on", "HOST", "native or elf"},
            GN_OPTION_TIMEOUT,
            {0},
        },
    .example = "gnista explore scenarios/swarm/start.scn --seeds 200\n"
               "gnista explore scenarios/swarm/start.scn --time 5 --on elf",
    .run = run,
};
