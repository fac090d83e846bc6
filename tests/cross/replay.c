/* `gnista run` for a processor that has none of our libraries but the C library: the same scenario
 * reader, machine, hash and native host. Usage: replay SCENARIO GAME.so [PAK] */
#include <stdio.h>

#include "capture/golden/manifest.h"
#include "capture/host/hosts.h"
#include "capture/rules/rules.h"
#include "support/file.h"
#include "support/path.h"

static bool print_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)user, (void)picture;
    return fputs(gn_frame_line(frame).text, stdout) >= 0;
}

static GnStatus replay(const GnScenario *scenario, const char *game, GnBytes pak)
{
    char *files =
        scenario->paths.files ? gn_path_beside(scenario->path, scenario->paths.files) : NULL;
    GnRunSpec spec = {.scenario = scenario,
                      .plan = &scenario->plan,
                      .host = &gn_host_native,
                      .program = game,
                      .pak = pak,
                      .files = files};
    fputs(GN_MANIFEST_HEADER, stdout);
    GnRunResult result = gn_run_with_rules(&spec, NULL, &(GnListener){.frame = print_frame});
    if (result.status != GN_STATUS_OK) fprintf(stderr, "%s\n", result.why.message);
    gn_run_result_free(&result);
    free(files);
    return result.status;
}

int main(int argc, char **argv)
{
    GnScenario scenario = {0};
    GnBuffer pak = {0};
    GnError err = {"usage: replay SCENARIO GAME.so [PAK]"};
    GnStatus status = GN_STATUS_BAD_INPUT;
    if (argc >= 3 && gn_scenario_read(argv[1], &scenario, &err) &&
        (argc == 3 || gn_file_read(argv[3], SIZE_MAX, &pak, &err)))
        status = replay(&scenario, argv[2], gn_buffer_bytes(&pak));
    else
        fprintf(stderr, "%s\n", err.message);
    gn_buffer_free(&pak);
    gn_scenario_free(&scenario);
    return (int)status;
}
