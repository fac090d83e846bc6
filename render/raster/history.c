/* Passes the draws that wrote the watched pixel on to the harness. */
#include "render/raster/history.h"

#ifndef GN_NO_HARNESS

#include "gnista/format.h"
#include "gnista/harness.h"

#define ARGUMENTS_CAPACITY 256

const char *gn_history_transform(GnTransform transform, char room[GN_TRANSFORM_TEXT_CAPACITY])
{
    char angle[GN_FIXED_TEXT_CAPACITY], x[GN_FIXED_TEXT_CAPACITY], y[GN_FIXED_TEXT_CAPACITY];
    gn_fixed_format(transform.angle, angle);
    gn_fixed_format(transform.scale_x != 0 ? transform.scale_x : GN_FIXED_ONE, x);
    gn_fixed_format(transform.scale_y != 0 ? transform.scale_y : GN_FIXED_ONE, y);
    gn_format(room, GN_TRANSFORM_TEXT_CAPACITY, "angle=%s scale=%s,%s", angle, x, y);
    return room;
}

void gn_history_end(GnWatch *watch, const char *primitive, const char *format, ...)
{
    const GnHarness *harness = gn_harness();
    GnColor after = *watch->pixel;
    if (after == watch->tagged) {
        *watch->pixel = watch->before;
        return;
    }
    if (!harness->note_draw) return;

    char text[ARGUMENTS_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    gn_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    harness->note_draw(harness->user, &(GnDrawNote){primitive, text, watch->file, watch->line,
                                                    watch->before & 0xFFFFFF, after & 0xFFFFFF});
}

#endif
