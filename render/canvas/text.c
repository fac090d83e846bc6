/* A canvas's text. */
#include "render/canvas/internal.h"

static GnTextStyle text_style_of(GnPrintStyle style)
{
    return (GnTextStyle){.font = style.font,
                         .color = style.color,
                         .wrap_width = style.wrap_width,
                         .hidden = style.hidden};
}

void gn_canvas_text(GnCanvas *canvas, const char *text, int32_t x, int32_t y, GnTextStyle style)
{
    GnRaster raster = gn_canvas_raster(canvas);
    gn_history_begin(&canvas->watch);
    gn_raster_text(&raster, text, x, y, &style, gn_pen_paint(&canvas->pen, style.color));
    GN_HISTORY_END(&canvas->watch, "print", "x=%d y=%d color=#%06x text=\"%s\"", x, y, style.color,
                   text);
}

void gn_canvas_print(GnCanvas *canvas, const char *text, int32_t x, int32_t y, GnPrintStyle style)
{
    gn_canvas_text(canvas, text, x, y, text_style_of(style));
}

GnRect gn_print_bounds(const char *text, GnPrintStyle style)
{
    return gn_text_bounds(text, text_style_of(style));
}
