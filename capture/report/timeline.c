/* A scenario's timeline in the page; page/data.js reads it. The expected and the actual frames are
 * laid side by side in rows, as in a text diff, and everything is placed by its row. A long run
 * lists only some rows: those that matter, and then an even spread. */
#include "capture/report/entry.h"
#include "capture/report/escape.h"

#define ROW_LIMIT 2000
#define EVENT_LIMIT 2000
#define ROWS_AROUND_FINDING 4

typedef struct Timeline {
    const GnVerdict *verdict;
    GnRows rows;
    bool *listed; /* By row. */
    size_t listed_count;
} Timeline;

static void list_row(Timeline *timeline, size_t index)
{
    if (index >= timeline->rows.count || timeline->listed_count == ROW_LIMIT) return;
    timeline->listed_count += !timeline->listed[index];
    timeline->listed[index] = true;
}

static bool starts_finding(const Timeline *timeline, size_t index)
{
    return gn_rows_start_finding(&timeline->rows, index) &&
           timeline->rows.items[index].finding - timeline->verdict->findings.items <
               GN_REPORT_FINDING_LIMIT;
}

static bool is_paired(const GnVerdict *verdict, const GnRow *row)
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
        const GnRow *row = &timeline->rows.items[i];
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

static void add_rows(const Timeline *timeline, GnBuffer *out)
{
    for (size_t i = 0; i < timeline->rows.count; i++) {
        if (!timeline->listed[i]) continue;
        if (i > 0) gn_buffer_add(out, ",", 1);
        gn_entry_add_row(&timeline->rows.items[i], place_of(timeline, i), out);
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
        const GnRow *at = &timeline->rows.items[row];
        const GnFrame *frame = at->actual || at->finding ? at->actual : at->expected;
        if (frame && frame->part == 0 && frame->number >= fired->frame) break;
    }
    return row;
}

/* The count of rows, if there is no finding. */
static size_t first_failing(const GnRows *rows)
{
    size_t row = 0;
    while (row < rows->count && !rows->items[row].finding) row++;
    return row;
}

/* Whether an event presses a key that is still held when event `end` comes. */
static bool holds_until(const GnFired *events, size_t index, size_t end)
{
    const GnAction *press = &events[index].event->action;
    if (press->kind != GN_ACTION_KEY_DOWN) return false;
    for (size_t i = index + 1; i < end; i++) {
        const GnAction *later = &events[i].event->action;
        if (later->kind <= GN_ACTION_KEY_TAP && later->x == press->x) return false;
    }
    return true;
}

/* [row, action]. Of too many, those around the first failing row, and the keys held by then. */
static void add_events(const Timeline *timeline, GnBuffer *out)
{
    const GnFired *events = timeline->verdict->run.events.items;
    size_t count = timeline->verdict->run.events.count, first = 0, row = 0;
    size_t failing = first_failing(&timeline->rows);
    while (first + EVENT_LIMIT < count &&
           (row = find_event(timeline, &events[first + EVENT_LIMIT / 2], row)) < failing)
        first++;
    GnBuffer action = {0};
    row = 0;
    for (size_t i = 0, told = 0; i < count && i < first + EVENT_LIMIT; i++) {
        if (i < first && !holds_until(events, i, first)) continue;
        row = find_event(timeline, &events[i], row);
        gn_buffer_format(out, "%s[%zu,", told++ ? "," : "", place_of(timeline, row));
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
    Timeline timeline = {verdict, .rows = gn_rows_lay(verdict)};
    timeline.listed = gn_heap_alloc(timeline.rows.count, sizeof(bool));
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
    free(timeline.listed);
}
