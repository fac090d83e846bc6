/* To the harness a failure is a broken expectation, at the failure's file and line. Where there
 * is no harness to call, as in a moonshot executable, the printing of it carries a mark. */
#include "stage/failure.h"

#include "gnista/harness.h"
#include "gnista/syscall.h"
#include "gnista/system.h"

void gn_failure_report(const GnSunFailure *failure)
{
    GnError text = failure->text;
    if (failure->line > 0)
        gn_error_set(&text, "%s:%d: %s", failure->script, failure->line, text.message);
#ifdef GN_NO_HARNESS
    gn_error_set(&text, "%s\n", text.message);
    int64_t size = 0;
    while (text.message[size]) size++;
    gn_syscall(GN_CALL_PRINT, (int64_t)(uintptr_t)text.message, size, GN_PRINT_FAILURE_MARK, 0, 0);
#else
    gn_system_print(text.message);
    gn_system_print("\n");
    gn_error_set(&text, "no run-time error, but got: %s", failure->text.message);
    gn_harness_fail(failure->script, failure->line, text.message);
#endif
}
