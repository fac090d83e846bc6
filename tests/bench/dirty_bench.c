/* What dirty boxes save: bounce against games that present whole frames, each replayed in a run of
 * its own with every frame hashed. */
#include <stdlib.h>

#include "capture/host/hosts.h"
#include "capture/rules/rules.h"
#include "gnista/format.h"
#include "tests/bench/measure.h"

enum { FRAMES = 500, ROUNDS = 11 };
static const char SCENARIO[] = "game any\nwindow 1024 752\nframes 500\nat frame 0 key right down\n";

typedef struct Replay {
    const GnScenario *scenario;
    const char *program; /* In the build folder. */
} Replay;

static void replay(void *user)
{
    const Replay *what = user;
    const char *build = getenv("GNISTA_BUILD");
    char path[4096];
    gn_format(path, sizeof path, "%s/%s", build ? build : "build", what->program);
    GnRunResult result = gn_run_with_rules(
        &(GnRunSpec){what->scenario, &what->scenario->plan, &gn_host_native, .program = path}, NULL,
        NULL);
    bench_require(result.status == GN_STATUS_OK && result.frame == FRAMES, path);
    gn_run_result_free(&result);
}

int main(void)
{
    GnScenario scenario;
    GnError err;
    GnBytes text = {(const uint8_t *)SCENARIO, sizeof SCENARIO - 1};
    bench_require(gn_scenario_parse("bench.scn", text, &scenario, &err), err.message);
    Replay replays[] = {{&scenario, "games/bounce.so"},
                        {&scenario, "games/swarm.so"},
                        {&scenario, "fixtures/clear_view.so"}};
    BenchContender times[] = {
        {replay, &replays[0], 0}, {replay, &replays[1], 0}, {replay, &replays[2], 0}};
    bench_race(times, GN_COUNT(times), ROUNDS);

    bench_heading("Dirty boxes against whole frames, for one frame of 1024x752");
    double bounce = times[0].seconds / FRAMES;
    bench_faster("bounce", bounce, "swarm", times[1].seconds / FRAMES, 1);
    bench_faster("bounce", bounce, "clear and present", times[2].seconds / FRAMES, 3);
    gn_scenario_free(&scenario);
    return 0;
}
