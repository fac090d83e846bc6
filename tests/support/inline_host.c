/* The least that a host can be. */
#include "tests/support/inline_host.h"

#include "capture/host/route.h"
#include "capture/run/session.h"
#include "support/process.h"
#include "tests/support/test.h"

static void (*playing)(void);

static int64_t answer(void *session, const GnCallArgs *call)
{
    return gn_session_call(session, call);
}

static void play(GnSession *session)
{
    size_t heap_bytes = gn_settings_heap_bytes(&session->spec->plan->settings);
    gn_session_boot(session, (GnBacking){.heap = gn_memory_reserve(heap_bytes, false)});
    gn_syscall_route(answer, session);
    gn_attach(&session->harness);
    playing();
    gn_syscall(GN_CALL_EXIT, 0, 0, 0, 0, 0);
}

const GnRunSpec *inline_spec(void (*program)(void), const char *scenario)
{
    static const GnHost host = {.name = "test", .traits = &gn_traits_game, .play = play};
    static GnScenario parsed;
    static const GnRunSpec spec = {
        .scenario = &parsed, .plan = &parsed.plan, .host = &host, .timeout_seconds = 60};
    GnError err;
    gn_scenario_free(&parsed);
    if (!gn_scenario_parse("t.scn", (GnBytes){(const uint8_t *)scenario, strlen(scenario)}, &parsed,
                           &err))
        fail_msg("%s", err.message);
    playing = program;
    return &spec;
}
