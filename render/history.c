/* Passes the draws that wrote the watched pixel on to the harness. */
#include "render/history.h"

#ifndef GN_NO_HARNESS

#include "gnista/format.h"
#include "gnista/harness.h"

#define ARGUMENTS_CAPACITY 256

void gn_history_place(GnView *view, int32_t x, int32_t y)
{
    const GnHarness *harness = gn_harness();
    view->watch.pixel = NULL;
    if (harness->note_draw)
        gn_history_watch(view, (int64_t)harness->watch_x - x, (int64_t)harness->watch_y - y);
}

void gn_history_end(GnView *view, const char *primitive, const char *format, ...)
{
    const GnHarness *harness = gn_harness();
    GnWatch watch = view->watch;
    view->watch = (GnWatch){.pixel = watch.pixel};
    GnColor before = watch.before & 0xFFFFFF, after = *watch.pixel;
    if (after == (GN_HISTORY_TAG | before)) {
        *watch.pixel = watch.before;
        return;
    }
    if (!harness->note_draw) return;

    char text[ARGUMENTS_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    gn_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    harness->note_draw(harness->user, &(GnDrawNote){primitive, text, watch.file, watch.line, before,
                                                    after & 0xFFFFFF});
}

#endif
