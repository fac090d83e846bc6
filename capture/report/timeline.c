/* A scenario's timeline in the page; page/data.js reads it. The expected and the actual frames are
 * laid side by side in rows, as in a text diff, and everything is placed by its row. A long run
 * lists only some rows: those that matter, and then an even spread. */
#include <string.h>

#include "capture/report/entry.h"
#include "capture/report/escape.h"

#define ROW_LIMIT 2000
#define EVENT_LIMIT 2000
#define ROWS_AROUND_FINDING 4

typedef struct Row {
    const GnFrame *expected, *actual; /* Either may be NULL. */
    const GnFinding *finding;         /* NULL if it is part of none. */
    bool listed;
} Row;

typedef struct Timeline {
    const GnVerdict *verdict;
    GN_LIST(Row) rows;
    size_t listed_count;
    size_t first_failing; /* A row; the last, if there is no finding. */
} Timeline;

static void lay_stretch(Timeline *timeline, GnFinding stretch, const GnFinding *finding)
{
    const GnVerdict *verdict = timeline->verdict;
    for (size_t i = 0; i < stretch.expected_count || i < stretch.actual_count; i++) {
        Row row = {.finding = finding};
        if (i < stretch.expected_count)
            row.expected = &verdict->expected.items[stretch.expected + i];
        if (i < stretch.actual_count) row.actual = &verdict->run.frames.items[stretch.actual + i];
        gn_list_push(&timeline->rows, row);
    }
}

static void lay_rows(Timeline *timeline)
{
    const GnVerdict *verdict = timeline->verdict;
    GnFinding end = {.expected = verdict->expected.count, .actual = verdict->run.frames.count};
    GnFinding between = {0};
    for (size_t i = 0; i <= verdict->findings.count; i++) {
        const GnFinding *next = i < verdict->findings.count ? &verdict->findings.items[i] : &end;
        between.expected_count = next->expected - between.expected;
        between.actual_count = next->actual - between.actual;
        lay_stretch(timeline, between, NULL);
        if (i == 0) timeline->first_failing = timeline->rows.count;
        if (next != &end) lay_stretch(timeline, *next, next);
        between.expected = next->expected + next->expected_count;
        between.actual = next->actual + next->actual_count;
    }
}

static void list_row(Timeline *timeline, size_t index)
{
    if (index >= timeline->rows.count || timeline->listed_count == ROW_LIMIT) return;
    timeline->listed_count += !timeline->rows.items[index].listed;
    timeline->rows.items[index].listed = true;
}

static bool starts_finding(const Timeline *timeline, size_t index)
{
    const Row *row = &timeline->rows.items[index];
    return row->finding && (index == 0 || row[-1].finding != row->finding) &&
           row->finding - timeline->verdict->findings.items < GN_REPORT_FINDING_LIMIT;
}

static bool is_paired(const GnVerdict *verdict, const Row *row)
{
    for (size_t i = 0; row->finding && i < verdict->pairs.count; i++) {
        if (row->actual == &verdict->run.frames.items[verdict->pairs.items[i].actual]) return true;
    }
    return false;
}

/* Whether the frame has a mark, or is the first to show one of the picture set's pictures. */
static bool stands_out(const GnPictureSet *pictures, const GnFrame *frame, bool *shown)
{
    const GnKeptPicture *picture = frame ? gn_picture_set_find(pictures, frame) : NULL;
    if (!picture) return false;
    bool again = shown[picture - pictures->list.items];
    shown[picture - pictures->list.items] = true;
    return !again || frame->mark[0] != '\0';
}

static void choose_rows(Timeline *timeline)
{
    const GnPictureSet *pictures = &timeline->verdict->pictures;
    size_t count = timeline->rows.count;
    list_row(timeline, 0);
    list_row(timeline, count - 1);
    for (size_t i = 0; i < count; i++) {
        const Row *row = &timeline->rows.items[i];
        bool last = row->actual && i + 1 < count && !row[1].actual && !row[1].finding;
        if (last || is_paired(timeline->verdict, row)) list_row(timeline, i);
        for (size_t n = 0; starts_finding(timeline, i) && n < 2 * ROWS_AROUND_FINDING; n++)
            list_row(timeline, i + n - ROWS_AROUND_FINDING);
    }
    bool *shown = gn_heap_alloc(pictures->list.count, sizeof *shown);
    for (size_t i = 0; i < count; i++) {
        if (stands_out(pictures, timeline->rows.items[i].actual, shown)) list_row(timeline, i);
        if (stands_out(pictures, timeline->rows.items[i].expected, shown)) list_row(timeline, i);
    }
    free(shown);
    size_t spread = count <= ROW_LIMIT ? count : ROW_LIMIT - timeline->listed_count;
    for (size_t i = 0; i < spread; i++) list_row(timeline, i * count / spread);
}

/* A long pass has only an outline of its frames, whose rows stand at their numbers. */
static size_t place_of(const Timeline *timeline, size_t row)
{
    const GnManifest *frames = &timeline->verdict->run.frames;
    if (frames->count == 0 || gn_verdict_frame_count(timeline->verdict) == frames->count)
        return row;
    return (size_t)gn_manifest_at_or_last(frames, row)->number + (row >= frames->count);
}

static void add_frame(const GnFrame *frame, GnBuffer *out)
{
    GnLabel line = frame ? gn_frame_line(frame) : (GnLabel){""};
    gn_buffer_add(out, ",", 1);
    gn_escape(out, GN_ESCAPE_JSON, (GnBytes){(uint8_t *)line.text, strcspn(line.text, "\n")});
}

/* [row, actual, expected]: manifest lines, or "" for none. The last is left out if it is equal. */
static void add_rows(const Timeline *timeline, GnBuffer *out)
{
    for (size_t i = 0; i < timeline->rows.count; i++) {
        const Row *row = &timeline->rows.items[i];
        if (!row->listed) continue;
        gn_buffer_format(out, "%s[%zu", i > 0 ? "," : "", place_of(timeline, i));
        add_frame(row->actual, out);
        if (!row->actual || !row->expected || !gn_frame_equal(row->actual, row->expected))
            add_frame(row->expected, out);
        gn_buffer_add(out, "]", 1);
    }
}

/* [first row, how many, kind]: the findings, and then as one all that are past their limit. */
static void add_ranges(const Timeline *timeline, GnBuffer *out)
{
    const GnFindings *findings = &timeline->verdict->findings;
    for (size_t i = 0; i < timeline->rows.count;) {
        const GnFinding *finding = timeline->rows.items[i].finding;
        size_t start = i;
        while (i < timeline->rows.count && timeline->rows.items[i].finding == finding) i++;
        if (!finding) continue;
        bool rest = finding - findings->items == GN_REPORT_FINDING_LIMIT;
        if (rest) i = timeline->rows.count;
        gn_buffer_format(out, "%s[%zu,%zu,\"%s\"]", finding > findings->items ? "," : "", start,
                         i - start, rest ? "more" : gn_entry_finding_name(finding->kind));
    }
}

/* The row of the first frame, from `row` on, that can show an event. */
static size_t find_event(const Timeline *timeline, const GnFired *fired, size_t row)
{
    for (; row + 1 < timeline->rows.count; row++) {
        const Row *at = &timeline->rows.items[row];
        const GnFrame *frame = at->actual || at->finding ? at->actual : at->expected;
        if (frame && frame->part == 0 && frame->number >= fired->frame) break;
    }
    return row;
}

/* [row, action]. Of too many, those around the first failing row. */
static void add_events(const Timeline *timeline, GnBuffer *out)
{
    const GnFired *events = timeline->verdict->run.events.items;
    size_t count = timeline->verdict->run.events.count, first = 0, row = 0;
    while (first + EVENT_LIMIT < count &&
           (row = find_event(timeline, &events[first + EVENT_LIMIT / 2], row)) <
               timeline->first_failing)
        first++;
    GnBuffer action = {0};
    row = 0;
    for (size_t i = first; i < count && i < first + EVENT_LIMIT; i++) {
        row = find_event(timeline, &events[i], row);
        gn_buffer_format(out, "%s[%zu,", i > first ? "," : "", place_of(timeline, row));
        gn_buffer_truncate(&action, 0);
        gn_action_format(&events[i].event->action, &action);
        gn_escape(out, GN_ESCAPE_JSON, gn_buffer_bytes(&action));
        gn_buffer_add(out, "]", 1);
    }
    gn_buffer_free(&action);
}

void gn_entry_add_timeline(const GnVerdict *verdict, GnBuffer *out)
{
    if (verdict->still && verdict->pictures.list.count == 0) return;
    Timeline timeline = {.verdict = verdict};
    lay_rows(&timeline);
    choose_rows(&timeline);
    bool passed = verdict->status == GN_STATUS_OK;
    size_t piece =
        gn_piece_begin(out, passed ? GN_PART_PASSING_TIMELINES : GN_PART_FAILING_TIMELINES, 0);
    gn_buffer_format(out, "{\"length\":%zu,\"rows\":[", place_of(&timeline, timeline.rows.count));
    add_rows(&timeline, out);
    gn_buffer_format(out, "],\"ranges\":[");
    add_ranges(&timeline, out);
    gn_buffer_format(out, "],\"event_count\":%zu,\"events\":[", verdict->run.events.count);
    add_events(&timeline, out);
    GnBytes log = gn_entry_log(verdict);
    gn_buffer_format(
        out, "],\"log_cut\":%s,\"log\":", log.size < verdict->run.log.size ? "true" : "false");
    gn_escape(out, GN_ESCAPE_JSON, log);
    gn_buffer_format(out, "}");
    gn_piece_end(out, piece);
    free(timeline.rows.items);
}
