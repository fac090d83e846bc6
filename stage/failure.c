/* To the harness a failure is a broken expectation, at the failure's file and line. */
#include "stage/failure.h"

#include "gnista/harness.h"
#include "gnista/system.h"

void gn_failure_report(const GnSunFailure *failure)
{
    GnError text = failure->text;
    if (failure->line > 0)
        gn_error_set(&text, "%s:%d: %s", failure->script, failure->line, text.message);
    gn_system_print(text.message);
    gn_system_print("\n");
#ifndef GN_NO_HARNESS
    gn_error_set(&text, "no run-time error, but got: %s", failure->text.message);
    gn_harness_fail(failure->script, failure->line, text.message);
#endif
}
