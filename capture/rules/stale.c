/* The stale-window rule. After a resize that the program could have noticed, a mask records which
 * pixels have been drawn since, until all have been or the program's time is up. */
#include "capture/rules/rules_internal.h"

#include <inttypes.h>
#include <string.h>

#include "support/process.h"

/* Frames count only with a wait between them: gaps can cut one turn of a loop into many. */
#define PATIENCE_FRAMES 5
/* For a program that draws little or nothing. One that spins for a second a frame waits 100 times.
 */
#define PATIENCE_WAITS 150

typedef struct Stale {
    GnSession *session;
    GnObserver observer;
    GnSize shown_size; /* Of the last whole frame. */
    uint8_t *drawn;    /* A byte for each pixel. */
    size_t undrawn;    /* 0 while there is nothing to watch. */
    int64_t resize_frame;
    int32_t frames, waits;
    bool has_waited, has_asked;
} Stale;

static bool same_size(GnSize a, GnSize b)
{
    return a.width == b.width && a.height == b.height;
}

static void see_event(void *user, const GnEvent *event)
{
    Stale *stale = user;
    const GnMachine *machine = &stale->session->machine;
    if (event->action.kind == GN_ACTION_HIDE) stale->undrawn = 0;
    if (!gn_action_wipes(&event->action)) return;
    GnSize size = machine->size;
    bool is_known = same_size(size, machine->told_size) || same_size(size, stale->shown_size);
    bool unseen = machine->is_hidden || (is_known && !machine->owes_nudge);
    stale->undrawn = unseen ? 0 : (size_t)size.width * (size_t)size.height;
    memset(stale->drawn, 0, stale->undrawn);
    stale->resize_frame = machine->frame_count;
    stale->frames = stale->waits = 0;
    stale->has_waited = stale->has_asked = false;
}

static void see_answer(void *user, const GnCallArgs *call, int64_t result)
{
    (void)result;
    ((Stale *)user)->has_asked |= call->number == GN_CALL_WIN_INFO;
}

static void see_drawing(void *user, const GnCallArgs *call, GnRect area, GnBytes source,
                        size_t pitch)
{
    Stale *stale = user;
    GnSize size = stale->session->machine.size;
    uint32_t hole = stale->session->spec->host->undrawn_color;
    bool has_holes = hole != 0 || call->number == GN_CALL_BLIT;
    if (!has_holes && same_size(size, (GnSize){area.w, area.h})) stale->undrawn = 0;
    for (int32_t y = 0; y < area.h && stale->undrawn > 0; y++) {
        uint8_t *row = stale->drawn + (size_t)(area.y + y) * (size_t)size.width + area.x;
        size_t fresh = 0;
        for (int32_t x = 0; x < area.w; x++) {
            if (has_holes && gn_load32(source.data + (size_t)y * pitch + (size_t)x * 4) == hole)
                continue;
            fresh += !row[x];
            row[x] = 1;
        }
        stale->undrawn -= fresh;
    }
}

static const char *advice(const Stale *stale)
{
    const GnHost *host = stale->session->spec->host;
    if (host->resize_advice) return host->resize_advice;
    if (!stale->has_asked)
        return "The program has not called win_info since. Nothing announces a resize, so ask in "
               "every frame.";
    return "Repaint all of it when win_info's answer changes; a 0 in a blit paints nothing. A "
           "program that means to leave part alone can say `rule stale-window off`.";
}

static _Noreturn void blame(const Stale *stale, int64_t frame, int32_t count, const char *unit)
{
    const GnMachine *machine = &stale->session->machine;
    GnSize size = machine->size;
    GnRect area = {0};
    const uint8_t *drawn = stale->drawn;
    int32_t first = 0;
    while (drawn[first]) first++;
    for (int32_t y = 0; y < size.height; y++) {
        for (int32_t x = 0; x < size.width; x++) {
            if (!*drawn++) area = gn_rect_union(area, (GnRect){x, y, 1, 1});
        }
    }
    GnEnding facts = {.rule = GN_RULE_STALE_WINDOW, .blame = {frame, 0, machine->now, area}};
    gn_rule_break(stale->session, facts,
                  "%d %s after the resize to %dx%d at frame %" PRId64 ", pixel %d,%d has still not "
                  "been drawn (stale pixels: %zu, within %dx%d at %d,%d)\n%s",
                  count, unit, size.width, size.height, stale->resize_frame, first % size.width,
                  first / size.width, stale->undrawn, area.w, area.h, area.x, area.y,
                  advice(stale));
}

static void see_advance(void *user, int64_t ticks, bool is_gap)
{
    (void)ticks;
    Stale *stale = user;
    if (is_gap || stale->undrawn == 0) return;
    stale->has_waited = true;
    if (++stale->waits == PATIENCE_WAITS)
        blame(stale, stale->session->machine.frame_count, PATIENCE_WAITS, "waits");
}

static void see_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)hashed;
    Stale *stale = user;
    if (frame->part > 0) return;
    stale->shown_size = frame->size;
    if (stale->undrawn == 0 || (stale->frames > 0 && !stale->has_waited)) return;
    stale->has_waited = false;
    if (++stale->frames == PATIENCE_FRAMES) blame(stale, frame->number, PATIENCE_FRAMES, "frames");
}

void gn_stale_attach(GnSession *session)
{
    const GnSettings *settings = &session->machine.settings;
    size_t pixels = (size_t)settings->screen.width * (size_t)settings->screen.height;
    Stale *stale = gn_memory_reserve(sizeof *stale, false);
    *stale = (Stale){.session = session,
                     .observer = {.user = stale,
                                  .answered = see_answer,
                                  .drawing = see_drawing,
                                  .fired = see_event,
                                  .advanced = see_advance,
                                  .captured = see_frame},
                     .shown_size = settings->window,
                     .drawn = gn_memory_reserve(pixels, false)};
    gn_machine_observe(&session->machine, &stale->observer);
}
