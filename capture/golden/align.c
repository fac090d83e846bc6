/* The fewest edits between the two sequences of pictures, by Ukkonen's method: for each number of
 * edits, how far each diagonal reaches. Changing a frame is one edit, not a drop and an extra,
 * since games often show one picture many times over. */
#include "capture/golden/align.h"

#include <inttypes.h>
#include <string.h>

#define UNREACHED INT32_MIN

/* Positions count from `start`, past what both begin with. On diagonal k, expected frame i stands
 * against actual frame i + k. */
typedef struct Grid {
    const GnManifest *expected, *actual;
    size_t start;
    int64_t rows, columns;
    GN_LIST(int32_t) reach; /* With d edits, diagonal k is at index d * d + d + k. */
} Grid;

static bool matches(const Grid *grid, int64_t row, int64_t column)
{
    return gn_frame_same_picture(&grid->expected->items[grid->start + row],
                                 &grid->actual->items[grid->start + column]);
}

static int64_t reach(const Grid *grid, int64_t edits, int64_t diagonal)
{
    if (edits < 0 || diagonal < -edits || diagonal > edits) return UNREACHED;
    return grid->reach.items[edits * edits + edits + diagonal];
}

/* The row at which the best last edit lands on a diagonal, and in *from the diagonal it leaves. */
static int64_t land(const Grid *grid, int64_t edits, int64_t diagonal, int64_t *from)
{
    int64_t best = edits == 0 ? 0 : UNREACHED;
    const int64_t origins[] = {diagonal, diagonal - 1, diagonal + 1};
    for (size_t i = 0; i < GN_COUNT(origins); i++) {
        int64_t row = reach(grid, edits - 1, origins[i]) + (origins[i] >= diagonal);
        if (row < 0 || row <= best || row > grid->rows || row + diagonal > grid->columns) continue;
        best = row;
        *from = origins[i];
    }
    return best;
}

/* Returns the number of edits, or -1 past the limit. */
static int64_t search(Grid *grid)
{
    for (int64_t edits = 0; edits <= GN_ALIGN_EDIT_LIMIT; edits++) {
        for (int64_t diagonal = -edits, from; diagonal <= edits; diagonal++) {
            int64_t row = land(grid, edits, diagonal, &from);
            while (row >= 0 && row < grid->rows && row + diagonal < grid->columns &&
                   matches(grid, row, row + diagonal))
                row++;
            gn_list_push(&grid->reach, (int32_t)row);
        }
        if (reach(grid, edits, grid->columns - grid->rows) == grid->rows) return edits;
    }
    return -1;
}

/* Adds an edit, joined to the last one if they touch. */
static void add_edit(GnFindings *edits, GnFinding edit)
{
    GnFinding *last = edits->count ? &edits->items[edits->count - 1] : NULL;
    if (last && last->expected + last->expected_count == edit.expected &&
        last->actual + last->actual_count == edit.actual) {
        last->expected_count += edit.expected_count;
        last->actual_count += edit.actual_count;
    } else {
        gn_list_push(edits, edit);
    }
}

static void trace_back(const Grid *grid, int64_t edits, int64_t diagonal, GnFindings *out)
{
    if (edits == 0) return;
    int64_t from = diagonal;
    land(grid, edits, diagonal, &from);
    trace_back(grid, edits - 1, from, out);
    size_t row = grid->start + (size_t)reach(grid, edits - 1, from);
    add_edit(out, (GnFinding){.expected = row,
                              .expected_count = from >= diagonal,
                              .actual = row + (size_t)from,
                              .actual_count = from <= diagonal});
}

/* For sequences too unlike to search: by position, with any surplus as one edit at the end. */
static void compare_in_place(const Grid *grid, GnFindings *out)
{
    size_t both = (size_t)(grid->rows < grid->columns ? grid->rows : grid->columns);
    for (size_t i = 0, at = grid->start; i < both; i++, at++) {
        if (!matches(grid, (int64_t)i, (int64_t)i))
            add_edit(out, (GnFinding){GN_FINDING_CHANGED, at, 1, at, 1, 0});
    }
    if (grid->rows != grid->columns)
        add_edit(out, (GnFinding){GN_FINDING_CHANGED, grid->start + both, (size_t)grid->rows - both,
                                  grid->start + both, (size_t)grid->columns - both, 0});
}

static GnFindings find_edits(const GnManifest *expected, const GnManifest *actual)
{
    Grid grid = {expected, actual, 0, (int64_t)expected->count, (int64_t)actual->count, {0}};
    while (grid.rows > 0 && grid.columns > 0 && matches(&grid, 0, 0))
        grid.start++, grid.rows--, grid.columns--;
    while (grid.rows > 0 && grid.columns > 0 && matches(&grid, grid.rows - 1, grid.columns - 1))
        grid.rows--, grid.columns--;
    GnFindings edits = {0};
    int64_t count = search(&grid);
    if (count >= 0)
        trace_back(&grid, count, grid.columns - grid.rows, &edits);
    else
        compare_in_place(&grid, &edits);
    free(grid.reach.items);
    return edits;
}

/* Adds the timing findings among `count` frames whose pictures match. After an extra or a dropped
 * frame, the delay that it causes is no news. */
static void check_timing(const GnManifest *expected, const GnManifest *actual, GnFinding from,
                         size_t count, GnFindings *out)
{
    size_t e = from.expected + from.expected_count, a = from.actual + from.actual_count;
    int64_t usual = 0;
    bool open = false;
    for (size_t i = 0; i < count; i++) {
        int64_t delay = actual->items[a + i].tick - expected->items[e + i].tick;
        if (i == 0 && (from.expected_count != from.actual_count || e != a)) usual = delay;
        bool off = delay != usual && delay != 0;
        if (off && !open)
            gn_list_push(out, (GnFinding){GN_FINDING_TIMING, e + i, 0, a + i, 0, delay - usual});
        if (off) out->items[out->count - 1].expected_count++;
        if (off) out->items[out->count - 1].actual_count++;
        open = off;
    }
}

/* A run of fixed length pushes a frame off its end for each extra one, and the reverse. */
static bool is_only_pushed_off(const GnManifest *expected, const GnManifest *actual,
                               const GnFinding *edit)
{
    if (edit->kind == GN_FINDING_CHANGED || edit->expected == edit->actual) return false;
    return edit->expected + edit->expected_count == expected->count &&
           edit->actual + edit->actual_count == actual->count &&
           expected->items[expected->count - 1].number == actual->items[actual->count - 1].number;
}

GnFindings gn_align(const GnManifest *expected, const GnManifest *actual)
{
    GnFindings edits = find_edits(expected, actual), findings = {0};
    GnFinding last = {0};
    for (size_t i = 0; i <= edits.count; i++) {
        size_t next = i < edits.count ? edits.items[i].expected : expected->count;
        check_timing(expected, actual, last, next - last.expected - last.expected_count, &findings);
        if (i == edits.count) break;
        last = edits.items[i];
        last.kind = last.expected_count == 0 ? GN_FINDING_EXTRA
                    : last.actual_count == 0 ? GN_FINDING_DROPPED
                                             : GN_FINDING_CHANGED;
        if (!is_only_pushed_off(expected, actual, &last)) gn_list_push(&findings, last);
    }
    free(edits.items);
    for (size_t i = 0; findings.count == 0 && i < expected->count; i++) {
        if (!gn_frame_equal(&expected->items[i], &actual->items[i]))
            gn_list_push(&findings, (GnFinding){GN_FINDING_LABEL, i, 1, i, 1, 0});
    }
    return findings;
}

static void format_range(const GnManifest *frames, size_t first, size_t count, GnBuffer *out)
{
    gn_buffer_format(out, "frame%s %s", count > 1 ? "s" : "",
                     gn_frame_name(&frames->items[first]).text);
    if (count > 1)
        gn_buffer_format(out, "-%s", gn_frame_name(&frames->items[first + count - 1]).text);
}

static void format_label(const GnFrame *expected, const GnFrame *actual, GnBuffer *out)
{
    if (strcmp(expected->mark, actual->mark) == 0)
        gn_buffer_format(out, " was expected as frame %s", gn_frame_name(expected).text);
    else
        gn_buffer_format(out, " has the mark '%s', not '%s'", actual->mark, expected->mark);
}

void gn_finding_format(const GnFinding *finding, const GnManifest *expected,
                       const GnManifest *actual, GnBuffer *out)
{
    bool dropped = finding->kind == GN_FINDING_DROPPED;
    size_t count = dropped ? finding->expected_count : finding->actual_count;
    const char *is = count == 1 ? "is" : "are";
    int64_t delay = imaxabs(finding->delay_ticks);
    if (dropped) gn_buffer_format(out, "expected ");
    format_range(dropped ? expected : actual, dropped ? finding->expected : finding->actual, count,
                 out);
    switch (finding->kind) {
    case GN_FINDING_CHANGED:
        gn_buffer_format(out, " differ%s", count == 1 ? "s" : "");
        if (finding->expected == finding->actual && finding->expected_count == count) break;
        gn_buffer_format(out, " from expected ");
        format_range(expected, finding->expected, finding->expected_count, out);
        break;
    case GN_FINDING_EXTRA: gn_buffer_format(out, " %s extra", is); break;
    case GN_FINDING_DROPPED: gn_buffer_format(out, " %s dropped", is); break;
    case GN_FINDING_TIMING:
        gn_buffer_format(out, " %s %" PRId64 " tick%s %s: timing alone, the pictures are the same",
                         count == 1 ? "is" : "start", delay, delay == 1 ? "" : "s",
                         finding->delay_ticks > 0 ? "late" : "early");
        break;
    case GN_FINDING_LABEL:
        format_label(&expected->items[finding->expected], &actual->items[finding->actual], out);
        break;
    }
}
