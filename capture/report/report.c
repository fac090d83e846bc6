/* The results as JSON. */
#include "capture/report/report.h"

#include "capture/os/file.h"
#include "capture/os/path.h"

void gn_report_entry(const GnVerdict *verdict, GnBuffer *out)
{
    gn_buffer_format(out, "{\"status\": %d}", (int)verdict->status);
}

void gn_report_add(GnReport *report, GnBytes entry)
{
    if (report->results.size > 0) gn_buffer_format(&report->results, ",\n");
    gn_buffer_add(&report->results, entry.data, entry.size);
}

bool gn_report_write(const GnReport *report, const char *folder, GnError *err)
{
    GnBuffer text = {0};
    char *path = gn_path_join(folder, "results.json");
    gn_buffer_format(&text, "[%s]\n", gn_buffer_text(&report->results));
    bool ok = gn_file_write(path, gn_buffer_bytes(&text), err);
    free(path);
    gn_buffer_free(&text);
    return ok;
}

void gn_report_free(GnReport *report)
{
    gn_buffer_free(&report->results);
}
