/* Schedules a second on one core, beside plain replays of the same scenario. */
#include <string.h>

#include "capture/explore/explore.h"
#include "capture/host/hosts.h"
#include "capture/os/file.h"
#include "capture/os/path.h"
#include "tests/bench/measure.h"

#define SEEDS 160
#define ROUNDS 3
#define TARGET_A_SECOND 50

static void explore(void *user)
{
    GnExploration result = gn_explore(user);
    bench_require(result.status == GN_STATUS_OK && result.seed_count == SEEDS, "swarm survives");
    gn_exploration_free(&result);
}

static void replay(void *user)
{
    const GnExploreSpec *spec = user;
    for (size_t i = 0; i < SEEDS; i++) {
        GnRunResult result = gn_run(spec->run, &(GnListener){0});
        bench_require(result.status == GN_STATUS_OK, result.why.message);
        gn_run_result_free(&result);
    }
}

int main(void)
{
    const char *text = "window 512 376\nframes 100\nat frame 5 key right down\n";
    GnScenario scenario;
    GnError err;
    bool parsed = gn_scenario_parse("swarm.scn", (GnBytes){(const uint8_t *)text, strlen(text)}, &scenario, &err);
    char *folder = parsed ? gn_folder_make_temporary(&err) : NULL;
    bench_require(folder != NULL, err.message);
    char *game = gn_path_resource("games/swarm.so");
    GnRunSpec run = {.scenario = &scenario, .host = &gn_host_native, .program = game};
    GnExploreSpec spec = {&run, game, folder, .first_seed = 1, .seed_count = SEEDS, .job_count = 1};

    BenchContender contenders[] = {{.run = explore, .user = &spec}, {.run = replay, .user = &spec}};
    bench_race(contenders, GN_COUNT(contenders), ROUNDS);
    double rate = SEEDS / contenders[0].seconds;
    bench_heading("Exploring swarm: 100 frames at 512x376, on one core");
    bench_note("schedules a second", "%6.0f   (at least %d: %s)", rate, TARGET_A_SECOND,
               rate >= TARGET_A_SECOND ? "met" : "MISSED");
    bench_note("plain replays a second", "%6.0f   (%.2fx as many)", SEEDS / contenders[1].seconds,
               contenders[0].seconds / contenders[1].seconds);
    gn_path_remove(folder, NULL);
    free(folder);
    free(game);
    gn_scenario_free(&scenario);
    return 0;
}
