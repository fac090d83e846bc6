/* Lengths are in ticks, since that is how footage plays, with a limit in rows for programs that
 * draw many frames in one tick. */
#include "capture/check/footage.h"

#define LEAD_TICKS 100
#define TRAIL_TICKS 30 /* After a finding has ended. */
/* How far a shot goes into a long finding: further if there are few. */
#define LONG_DEPTH_TICKS 300
#define SHORT_DEPTH_TICKS 50
#define FEW_FINDINGS 8
#define REACH_ROWS 400
/* A program with no clock plays at 25 frames a second. */
#define CLOCKLESS_TICKS 4

typedef struct Planner {
    GnFootage footage;
    bool has_clock;
    int64_t depth_ticks, pixel_count;
    size_t row_count;
} Planner;

static const GnFrame *frame_of(const GnRow *row)
{
    return row->actual ? row->actual : row->expected;
}

static int64_t area_of(const GnRow *row)
{
    return (int64_t)frame_of(row)->size.width * frame_of(row)->size.height;
}

/* The time from the row before to this one. page/data.js has the same rule. */
static int64_t ticks_before(const Planner *planner, size_t index)
{
    const GnRow *row = &planner->footage.rows.items[index], *before = row - 1;
    if (!planner->has_clock) return CLOCKLESS_TICKS;
    if (row->actual && before->actual) return row->actual->tick - before->actual->tick;
    if (row->expected && before->expected) return row->expected->tick - before->expected->tick;
    return CLOCKLESS_TICKS;
}

static size_t find_start(const Planner *planner, size_t moment)
{
    size_t first = moment;
    for (int64_t ticks = 0; first > 0 && ticks < LEAD_TICKS && moment - first < REACH_ROWS; first--)
        ticks += ticks_before(planner, first);
    return first;
}

static size_t find_end(const Planner *planner, size_t moment)
{
    const GnRows *rows = &planner->footage.rows;
    const GnFinding *finding = rows->items[moment].finding;
    int64_t ticks = 0, trail = 0, pixels = 0;
    size_t end = moment + 1;
    for (; finding && end < rows->count && end - moment < REACH_ROWS; end++) {
        const GnRow *row = &rows->items[end];
        if (ticks >= planner->depth_ticks || trail >= TRAIL_TICKS) break;
        if (pixels > GN_FOOTAGE_PIXEL_LIMIT / 4 || (!row->actual && !row->finding)) break;
        ticks += ticks_before(planner, end);
        if (row->finding != finding) trail += ticks_before(planner, end);
        pixels += area_of(row);
    }
    return end;
}

static void add_shot(Planner *planner, size_t moment)
{
    GnFootage *footage = &planner->footage;
    GnShot shot = {moment, moment, moment + 1};
    if (planner->row_count < GN_FOOTAGE_ROW_LIMIT && planner->pixel_count < GN_FOOTAGE_PIXEL_LIMIT)
        shot = (GnShot){find_start(planner, moment), moment, find_end(planner, moment)};
    size_t taken = footage->shots.count ? footage->shots.items[footage->shots.count - 1].end : 0;
    if (shot.end <= taken) return;
    if (shot.first < taken) shot.first = taken;
    for (size_t i = shot.first; i < shot.end; i++)
        planner->pixel_count += area_of(&footage->rows.items[i]);
    planner->row_count += shot.end - shot.first;
    gn_list_push(&footage->shots, shot);
}

static bool ticks_pass(const GnManifest *frames)
{
    return frames->count > 0 && frames->items[frames->count - 1].tick != frames->items[0].tick;
}

GnFootage gn_footage_plan(const GnVerdict *verdict)
{
    bool ended_badly = verdict->run.result.status != GN_STATUS_OK;
    if (verdict->still || (verdict->findings.count == 0 && !ended_badly)) return (GnFootage){0};
    Planner planner = {.footage.rows = gn_rows_lay(verdict),
                       .has_clock =
                           ticks_pass(&verdict->run.frames) || ticks_pass(&verdict->expected),
                       .depth_ticks = verdict->findings.count <= FEW_FINDINGS ? LONG_DEPTH_TICKS
                                                                              : SHORT_DEPTH_TICKS};
    const GnRows *rows = &planner.footage.rows;
    const GnManifest *frames = &verdict->run.frames;
    for (size_t i = 0, found = 0; i < rows->count; i++) {
        const GnFrame *actual = rows->items[i].actual;
        bool is_last = actual && actual == &frames->items[frames->count - 1];
        if ((gn_rows_start_finding(rows, i) && found++ < GN_FOOTAGE_FINDING_LIMIT) ||
            (is_last && ended_badly))
            add_shot(&planner, i);
    }
    return planner.footage;
}

void gn_footage_free(GnFootage *footage)
{
    free(footage->rows.items);
    free(footage->shots.items);
    *footage = (GnFootage){0};
}

static void want_row(GnRow row, const GnPictureSet *pictures, GnWantedPictures *actual,
                     GnWantedPictures *expected)
{
    if (row.actual) gn_want_picture(actual, row.actual, pictures);
    if (row.expected && !(row.actual && gn_frame_same_picture(row.expected, row.actual)))
        gn_want_picture(expected, row.expected, pictures);
}

void gn_footage_want(const GnVerdict *verdict, GnWantedPictures *actual, GnWantedPictures *expected)
{
    for (size_t i = 0; i < verdict->pairs.count; i++) {
        const GnPair *pair = &verdict->pairs.items[i];
        GnRow row = {.expected = &verdict->expected.items[pair->expected],
                     .actual = &verdict->run.frames.items[pair->actual]};
        want_row(row, &verdict->pictures, actual, expected);
    }
    GnFootage footage = gn_footage_plan(verdict);
    for (size_t i = 0; i < footage.shots.count; i++) {
        for (size_t at = footage.shots.items[i].first; at < footage.shots.items[i].end; at++)
            want_row(footage.rows.items[at], &verdict->pictures, actual, expected);
    }
    gn_footage_free(&footage);
}
