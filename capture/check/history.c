/* Only one frame's draws are held at a time, so history costs no more on a long run. */
#include "capture/check/history.h"

#include <inttypes.h>
#include <string.h>

#include "capture/golden/manifest.h"
#include "capture/rules/rules.h"

typedef struct PixelHistory {
    const GnRunSpec *spec;
    const GnFrame *wanted;
    int32_t x, y;
    GnStrings lines;
    GnPixelChanges changes;
    int64_t lines_frame; /* The frame that `lines` led to. */
    int64_t coming_frame;
    bool reached;
    GnSize size;
    uint32_t pixel;
} PixelHistory;

void gn_pixel_changes_free(GnPixelChanges *changes)
{
    for (size_t i = 0; i < changes->count; i++) free(changes->items[i].file);
    free(changes->items);
    *changes = (GnPixelChanges){0};
}

static void take_draw(void *user, const GnDrawNote *note)
{
    PixelHistory *history = user;
    if (history->lines_frame != history->coming_frame) {
        gn_strings_free(&history->lines);
        gn_pixel_changes_free(&history->changes);
    }
    history->lines_frame = history->coming_frame;
    GnBuffer line = {0};
    gn_buffer_format(&line, "#%06x -> #%06x  %s %s", note->before & 0xFFFFFF,
                     note->after & 0xFFFFFF, note->primitive, note->arguments);
    char *file = note->file ? gn_run_source_path(history->spec, note->file) : NULL;
    if (file) gn_buffer_format(&line, "  (%s:%d)", file, note->line);
    gn_list_push(&history->lines, line.data);
    if (file && note->after != note->before)
        gn_list_push(&history->changes, (GnPixelChange){file, note->line, note->after});
    else
        free(file);
}

static bool is_wanted(void *user, const GnFrame *frame, size_t index)
{
    (void)index;
    const GnFrame *wanted = ((const PixelHistory *)user)->wanted;
    return frame->number == wanted->number && frame->part == wanted->part;
}

static bool take_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    PixelHistory *history = user;
    history->coming_frame = frame->number + (frame->part == 0);
    if (!picture) return frame->number <= history->wanted->number;
    history->reached = true;
    history->size = frame->size;
    if (history->x < picture->width && history->y < picture->height)
        history->pixel = picture->pixels[(size_t)history->y * picture->width + history->x];
    return false;
}

static void format_history(const PixelHistory *history, size_t line_limit, GnBuffer *out)
{
    const GnStrings *lines = &history->lines;
    gn_buffer_format(out, "pixel %d,%d of frame %s is #%06x", history->x, history->y,
                     gn_frame_name(history->wanted).text, history->pixel);
    if (lines->count == 0)
        gn_buffer_format(out, "; nothing has drawn it\n");
    else if (history->lines_frame != history->wanted->number)
        gn_buffer_format(out, "; it was last drawn for frame %" PRId64 ", by:\n",
                         history->lines_frame);
    else
        gn_buffer_format(out, ", drawn by:\n");
    size_t first = lines->count > line_limit ? lines->count - line_limit : 0;
    if (first > 0) gn_buffer_format(out, "  %zu earlier draws, then\n", first);
    for (size_t i = first; i < lines->count; i++) gn_buffer_format(out, "  %s\n", lines->items[i]);
}

GnStatus gn_pixel_history(const GnRunSpec *spec, const GnPixelQuestion *question, GnBuffer *out,
                          GnError *err)
{
    const char *path = spec->scenario->path;
    const GnFrame *frame = question->frame;
    int32_t x = question->x, y = question->y;
    PixelHistory history = {spec, frame, .x = x, .y = y};
    GnRunResult result = gn_run_with_rules(
        spec, &(GnProbe){&history, .wants_picture = is_wanted},
        &(GnListener){
            .user = &history, .frame = take_frame, .drew = take_draw, .watch_x = x, .watch_y = y});
    GnStatus status = GN_STATUS_BAD_INPUT;
    if (!history.reached &&
        (result.status > GN_STATUS_DIFFERENT || gn_ending_is_fault(&result.ending))) {
        status = result.status;
        *err = result.why;
    } else if (!history.reached && frame->part) {
        gn_error_set(err, "%s: the run has no frame %s", path, gn_frame_name(frame).text);
    } else if (!history.reached) {
        gn_error_set(err, "%s: the run has no frame %s: it has %" PRId64 " frames, counted from 0",
                     path, gn_frame_name(frame).text, result.frame);
    } else if (x >= history.size.width || y >= history.size.height) {
        gn_error_set(err, "%s: frame %s has no pixel %d,%d: it is %dx%d", path,
                     gn_frame_name(frame).text, x, y, history.size.width, history.size.height);
    } else {
        status = GN_STATUS_OK;
        format_history(&history, question->line_limit, out);
    }
    if (status == GN_STATUS_OK && question->changes)
        *question->changes = history.changes;
    else
        gn_pixel_changes_free(&history.changes);
    gn_strings_free(&history.lines);
    gn_run_result_free(&result);
    return status;
}
