/* A report's entries, which the capture library reads back from files; and any bytes as a log. */
#include <jansson.h>

#include "capture/report/escape.h"
#include "capture/report/report.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnReport report = {0};
    gn_report_add(&report, (GnBytes){data, size});
    gn_report_free(&report);

    GnBuffer text = {0};
    gn_escape(&text, GN_ESCAPE_JSON, (GnBytes){data, size});
    json_t *string = json_loadb(text.data, text.size, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    GN_ASSERT(json_is_string(string) && json_string_length(string) >= size);
    json_decref(string);
    gn_buffer_free(&text);
    return 0;
}
