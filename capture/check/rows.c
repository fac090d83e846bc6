/* The findings are in order, and between two of them both sides have the same frames. */
#include "capture/check/rows.h"

static void lay_stretch(const GnVerdict *verdict, GnFinding stretch, const GnFinding *finding,
                        GnRows *rows)
{
    for (size_t i = 0; i < stretch.expected_count || i < stretch.actual_count; i++) {
        GnRow row = {.finding = finding};
        if (i < stretch.expected_count)
            row.expected = &verdict->expected.items[stretch.expected + i];
        if (i < stretch.actual_count) row.actual = &verdict->run.frames.items[stretch.actual + i];
        gn_list_push(rows, row);
    }
}

GnRows gn_rows_lay(const GnVerdict *verdict)
{
    GnRows rows = {0};
    GnFinding end = {.expected = verdict->expected.count, .actual = verdict->run.frames.count};
    GnFinding between = {0};
    for (size_t i = 0; i <= verdict->findings.count; i++) {
        const GnFinding *next = i < verdict->findings.count ? &verdict->findings.items[i] : &end;
        between.expected_count = next->expected - between.expected;
        between.actual_count = next->actual - between.actual;
        lay_stretch(verdict, between, NULL, &rows);
        if (next != &end) lay_stretch(verdict, *next, next, &rows);
        between.expected = next->expected + next->expected_count;
        between.actual = next->actual + next->actual_count;
    }
    return rows;
}

bool gn_rows_start_finding(const GnRows *rows, size_t index)
{
    const GnRow *row = &rows->items[index];
    return row->finding && (index == 0 || row[-1].finding != row->finding);
}
