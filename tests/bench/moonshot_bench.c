/* What it costs to replay the executable that players run, and not the shared object. */
#include "capture/host/hosts.h"
#include "capture/rules/rules.h"
#include "support/path.h"
#include "tests/bench/measure.h"

#define FRAMES 1000
#define ROUNDS 7

typedef struct Replay {
    GnRunSpec spec;
    uint64_t digest; /* Of the last run's frames. */
} Replay;

static bool take_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    Replay *replay = user;
    replay->digest = replay->digest * 31 + frame->hash;
    return true;
}

static void run(void *user)
{
    Replay *replay = user;
    replay->digest = 0;
    GnRunResult result =
        gn_run_with_rules(&replay->spec, NULL, &(GnListener){.user = replay, .frame = take_frame});
    bench_require(result.status == GN_STATUS_OK, result.why.message);
    gn_run_result_free(&result);
}

static Replay replay_of(const GnScenario *scenario, const GnHost *host, const char *fixture)
{
    char *name = gn_heap_format("fixtures/%s.%s", fixture, host == &gn_host_native ? "so" : "elf");
    Replay replay = {.spec = {scenario, &scenario->plan, host, .program = gn_path_resource(name)}};
    free(name);
    return replay;
}

static void race_with_native(const char *work, const GnScenario *scenario, const GnHost *host,
                             const char *fixture)
{
    Replay ours = replay_of(scenario, host, fixture);
    Replay native = replay_of(scenario, &gn_host_native, fixture);
    BenchContender racers[] = {{run, &ours, 0}, {run, &native, 0}};
    bench_race(racers, GN_COUNT(racers), host == &gn_host_qemu ? 1 : ROUNDS);
    bench_require(ours.digest == native.digest, "the hosts give the same frames");
    if (host == &gn_host_qemu)
        bench_note(work, "%.0f frames a second", FRAMES / racers[0].seconds);
    else
        bench_within(work, racers[0].seconds, "native", racers[1].seconds, 1.2);
    free((char *)ours.spec.program);
    free((char *)native.spec.program);
}

int main(void)
{
    GnScenario scenario = {.path = (char[]){"bench"}, .plan.settings = gn_settings_default()};
    scenario.plan.settings.window = (GnSize){1024, 752};
    scenario.plan.settings.frame_limit = FRAMES;
    Replay boot = replay_of(&scenario, &gn_host_qemu, "clear");
    if (gn_path_exists(boot.spec.program)) {
        bench_heading("moonshot executables: 1000 frames of clear and present, 1024x752");
        race_with_native("on elf, cleared by memset", &scenario, &gn_host_elf, "clear");
        race_with_native("on elf, cleared by the engine", &scenario, &gn_host_elf, "clear_view");
        race_with_native("on qemu, cleared by the engine", &scenario, &gn_host_qemu, "clear_view");

        scenario.plan.settings.frame_limit = 1;
        BenchContender first_frame = {run, &boot, 0};
        bench_race(&first_frame, 1, ROUNDS);
        bench_note("on qemu, boot to first frame", "%.0f ms (under 1000: %s)",
                   first_frame.seconds * 1000, first_frame.seconds < 1 ? "met" : "missed");
    }
    free((char *)boot.spec.program);
    return 0;
}
