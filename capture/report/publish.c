/* The record is held while it is read and the report written, so of several processes the last to
 * write has seen all that the others recorded. */
#include "capture/report/publish.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/file.h"
#include "support/path.h"

typedef struct Publisher {
    GnReport report;
    GnTally *tally;
} Publisher;

static void add_unit(void *user, const GnUnit *unit)
{
    Publisher *publisher = user;
    for (size_t i = 0; i < unit->results.count; i++) {
        gn_report_add_result(&publisher->report, &unit->results.items[i]);
        gn_tally_add(publisher->tally, &unit->results.items[i]);
    }
}

static void add_released_captures(const char *out, GnReport *report, GnTally *tally)
{
    char *folder = gn_path_join(out, GN_RELEASED_ENTRIES);
    GnStrings files = {0};
    gn_folder_walk(folder, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        GnBuffer entry = {0};
        char *path = gn_path_join(folder, files.items[i]);
        if (gn_file_read(path, GN_RECORD_FILE_LIMIT, &entry, NULL) &&
            gn_report_add(report, gn_buffer_bytes(&entry))) {
            GnEntryHead head;
            memcpy(&head, entry.data, sizeof head);
            gn_tally_add(tally, &(GnResult){.status = (GnStatus)head.status});
        }
        gn_buffer_free(&entry);
        free(path);
    }
    gn_strings_free(&files);
    free(folder);
}

static bool publish(const char *out, GnTally *tallies, GnError *err)
{
    int lock = gn_output_lock(out, err);
    if (lock < 0) return false;
    GnUnit due;
    gn_output_load_due(out, &due, NULL);
    GnTally counted[GN_RECORD_PART_COUNT] = {0};
    Publisher publisher = {.report.due = &due};
    for (GnRecordPart part = 0; part < GN_RECORD_PART_COUNT; part++) {
        publisher.tally = &counted[part];
        gn_output_each(out, part, add_unit, &publisher);
    }
    add_released_captures(out, &publisher.report, &counted[GN_RECORD_CAPTURES]);
    bool ok = gn_report_write(&publisher.report, out, err);
    if (tallies) memcpy(tallies, counted, sizeof counted);
    gn_report_free(&publisher.report);
    gn_unit_free(&due);
    close(lock);
    return ok;
}

const GnReporter gn_reporter = {gn_report_entry, gn_report_may_write, publish};

GnLabel gn_tally_text(const GnTally *tally)
{
    GnBuffer text = {0};
    gn_buffer_format(&text, "%zu ok, %zu failing", tally->passed, tally->failed);
    if (tally->known_failures)
        gn_buffer_format(&text, ", %zu known to fail", tally->known_failures);
    if (tally->skipped) gn_buffer_format(&text, ", %zu skipped", tally->skipped);
    GnLabel label;
    snprintf(label.text, sizeof label.text, "%s", text.data);
    gn_buffer_free(&text);
    return label;
}
