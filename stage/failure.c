/* To the harness a failure is a broken expectation, at the file and line that start its trace. */
#include "stage/failure.h"

#include "core/mem.h"
#include "gnista/harness.h"
#include "gnista/system.h"
#include "stage/stage.h"

#ifndef GN_NO_HARNESS
static void tell_harness(const GnSunInstance *instance, const char *trace)
{
    const char *file = instance ? gn_sun_module_file(gn_sun_module(instance)) : GN_STAGE_PAK_NAME;
    size_t place_length = gn_string_length(file) + 1;
    uint32_t line = 0;
    if (instance && place_length < gn_string_length(trace)) {
        for (trace += place_length; *trace >= '0' && *trace <= '9'; trace++)
            line = line * 10 + (uint32_t)(*trace - '0');
        while (*trace == ':' || *trace == ' ') trace++;
    }
    GnError condition;
    gn_error_set(&condition, "no run-time error, but got: %s", trace);
    gn_harness_fail(file, (int32_t)line, condition.message);
}
#endif

void gn_failure_report(const GnSunInstance *instance, const GnError *trace)
{
    gn_system_print(trace->message);
    gn_system_print("\n");
#ifdef GN_NO_HARNESS
    (void)instance;
#else
    tell_harness(instance, trace->message);
#endif
}
