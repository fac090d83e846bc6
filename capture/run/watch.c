/* A call is reported before it draws, so its effect on the one pixel is worked out here. */
#include "capture/run/watch.h"

#include <inttypes.h>
#include <stdio.h>

#define OPAQUE 0x00FFFFFFu

typedef struct Watch {
    GnSession *session;
    GnObserver observer;
    uint32_t pixel; /* As it stands in the window. */
} Watch;

static void report_draw(void *user, const GnDrawNote *note)
{
    const GnSession *session = user;
    GnDrewMessage drew = {.line = note->line, .before = note->before, .after = note->after};
    snprintf(drew.primitive, sizeof drew.primitive, "%s", note->primitive);
    snprintf(drew.arguments, sizeof drew.arguments, "%s", note->arguments);
    snprintf(drew.file, sizeof drew.file, "%s", note->file ? note->file : "");
    gn_channel_send(session->channel, GN_MESSAGE_DREW,
                    (GnBytes){(const uint8_t *)&drew, sizeof drew}, (GnBytes){NULL, 0});
}

static void report_change(Watch *watch, const char *what, const char *arguments, uint32_t after)
{
    report_draw(watch->session, &(GnDrawNote){what, arguments, NULL, 0, watch->pixel, after});
    watch->pixel = after;
}

static void see_call(void *user, const GnCallArgs *call, GnRect area, GnBytes source, size_t pitch)
{
    Watch *watch = user;
    int32_t x = watch->session->listener->watch_x, y = watch->session->listener->watch_y;
    if (!gn_rect_contains(area, x, y)) return;

    char text[160];
    const int64_t *box = call->args + (call->number == GN_CALL_BLIT);
    int length = snprintf(text, sizeof text, "x=%" PRId64 " y=%" PRId64 " w=%" PRId64 " h=%" PRId64,
                          box[0], box[1], box[2], box[3]);
    uint32_t pixel = (uint32_t)call->args[4];
    if (call->number == GN_CALL_FILL)
        snprintf(text + length, sizeof text - length, " color=#%06x", pixel & OPAQUE);
    else
        pixel = gn_load32(source.data + (size_t)(y - area.y) * pitch + (size_t)(x - area.x) * 4);
    if (call->number == GN_CALL_PRESENT) snprintf(text, sizeof text, "w=%d h=%d", area.w, area.h);
    if (call->number == GN_CALL_BLIT && pixel == 0) {
        snprintf(text + length, sizeof text - length, " (0 is a hole)");
        pixel = watch->pixel;
    }
    report_change(watch, gn_call_name(call->number), text, pixel & OPAQUE);
}

static void see_event(void *user, const GnEvent *event)
{
    if (event->action.kind == GN_ACTION_SHOW) report_change(user, "show", "", GN_WINDOW_COLOR);
    if (event->action.kind != GN_ACTION_RESIZE) return;
    char text[48];
    snprintf(text, sizeof text, "w=%d h=%d", event->action.x, event->action.y);
    report_change(user, "resize", text, GN_WINDOW_COLOR);
}

void gn_watch_pixel(GnSession *session)
{
    Watch *watch = gn_heap_alloc(1, sizeof *watch);
    *watch =
        (Watch){session, {.user = watch, .drawing = see_call, .fired = see_event}, GN_WINDOW_COLOR};
    gn_machine_observe(&session->machine, &watch->observer);
    session->harness.watch_x = session->listener->watch_x;
    session->harness.watch_y = session->listener->watch_y;
    session->harness.note_draw = report_draw;
}
