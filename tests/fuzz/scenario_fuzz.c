/* Any bytes as a scenario. One that reads is written out again, and that must read the same. */
#include <string.h>

#include "capture/scenario/scenario.h"
#include "tests/fuzz/fuzz.h"

static bool rewrite(GnBytes file, GnBuffer *out)
{
    GnScenario scenario;
    GnError err;
    if (!gn_scenario_parse("fuzz.scn", file, &scenario, &err)) return false;
    gn_scenario_format(&scenario, &scenario.plan, &scenario.paths, out);
    gn_scenario_free(&scenario);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnBuffer once = {0}, twice = {0};
    if (rewrite((GnBytes){data, size}, &once)) {
        GN_ASSERT(rewrite(gn_buffer_bytes(&once), &twice));
        GN_ASSERT(strcmp(gn_buffer_text(&once), gn_buffer_text(&twice)) == 0);
    }
    gn_buffer_free(&once);
    gn_buffer_free(&twice);
    return 0;
}
