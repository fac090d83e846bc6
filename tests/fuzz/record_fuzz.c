/* The files of an output folder's record, which may have been downloaded, on their way to a report.
 */
#include <string.h>

#include "capture/report/report.h"
#include "capture/suite/record.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnUnit unit, again = {0};
    GnBuffer bytes = {0};
    GnReport report = {0};
    free(gn_unit_peek_name((GnBytes){data, size}));
    if (gn_unit_parse("a.gnr", (GnBytes){data, size}, &unit, NULL)) {
        gn_unit_begin(&bytes, unit.name);
        for (size_t i = 0; i < unit.results.count; i++) {
            gn_report_add_result(&report, &unit.results.items[i]);
            gn_unit_add(&bytes, &unit.results.items[i]);
        }
        gn_unit_end(&bytes);
        GN_ASSERT(gn_unit_parse("b.gnr", gn_buffer_bytes(&bytes), &again, NULL));
        GN_ASSERT(again.results.count == unit.results.count && strcmp(again.name, unit.name) == 0);
    }
    gn_report_free(&report);
    gn_buffer_free(&bytes);
    gn_unit_free(&again);
    gn_unit_free(&unit);
    return 0;
}
