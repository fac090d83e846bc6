/* Schedules a second on one core, beside plain replays of the same scenario. */
#include <string.h>
#include <sys/resource.h>

#include "capture/explore/explore.h"
#include "capture/host/hosts.h"
#include "capture/rules/rules.h"
#include "support/file.h"
#include "support/path.h"
#include "tests/bench/measure.h"

#define SEEDS 200
#define TARGET_A_SECOND 50

static void explore(const GnExploreSpec *spec)
{
    GnExploration result = gn_explore(spec);
    bench_require(result.status == GN_STATUS_OK && result.seed_count == SEEDS, "swarm survives");
    gn_exploration_free(&result);
}

static void replay(const GnExploreSpec *spec)
{
    for (size_t i = 0; i < SEEDS; i++) {
        GnRunResult result = gn_run_with_rules(spec->run, NULL, NULL);
        bench_require(result.status == GN_STATUS_OK, result.why.message);
        gn_run_result_free(&result);
    }
}

/* Of this process and all its children, so that other work on the machine does not count. */
static double processor_seconds(void)
{
    const int whose[] = {RUSAGE_SELF, RUSAGE_CHILDREN};
    double seconds = 0;
    for (size_t i = 0; i < GN_COUNT(whose); i++) {
        struct rusage usage;
        getrusage(whose[i], &usage);
        seconds += (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                   (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
    }
    return seconds;
}

static double rate_of(void (*work)(const GnExploreSpec *), const GnExploreSpec *spec)
{
    double start = processor_seconds();
    work(spec);
    return SEEDS / (processor_seconds() - start);
}

int main(void)
{
    const char *text = "window 512 376\nframes 100\nat frame 5 key right down\n";
    GnScenario scenario;
    GnError err;
    bool parsed = gn_scenario_parse("swarm.scn", (GnBytes){(const uint8_t *)text, strlen(text)},
                                    &scenario, &err);
    char *folder = parsed ? gn_folder_make_temporary(&err) : NULL;
    bench_require(folder != NULL, err.message);
    char *game = gn_path_resource("games/swarm.so");
    GnRunSpec run = {
        .scenario = &scenario, .plan = &scenario.plan, .host = &gn_host_native, .program = game};
    GnExploreSpec spec = {&run, game, folder, .first_seed = 1, .seed_count = SEEDS, .job_count = 1};

    double rate = rate_of(explore, &spec), plain = rate_of(replay, &spec);
    bench_heading("Exploring swarm: 100 frames at 512x376, a second of processor time");
    bench_note("schedules", "%6.0f   (at least %d: %s)", rate, TARGET_A_SECOND,
               rate >= TARGET_A_SECOND ? "met" : "MISSED");
    bench_note("plain replays", "%6.0f   (%.2fx as many)", plain, plain / rate);
    gn_path_remove(folder, NULL);
    free(folder);
    free(game);
    gn_scenario_free(&scenario);
    return 0;
}
