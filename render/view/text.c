/* A view's text. */
#include "gnista/text.h"

#include "core/font8x8.h"
#include "core/utf8.h"
#include "render/view/internal.h"

int32_t gn_text_width(const char *text, int32_t scale)
{
    int32_t longest = 0, cells = 0;
    for (uint32_t character; (character = gn_utf8_next(&text)) != 0;) {
        cells = character == '\n' ? 0 : gn_min(cells + 1, INT32_MAX / GN_FONT8X8_SIZE);
        longest = gn_max(longest, cells);
    }
    return gn_clamp((int64_t)longest * GN_FONT8X8_SIZE * gn_max(scale, 1), 0, INT32_MAX);
}

void gn_view_text(GnView *view, int32_t x, int32_t y, int32_t scale, GnColor color,
                  const char *text)
{
    /* The pen stops far outside any view, so that no length of text can overflow it. */
    const int64_t far = INT64_C(1) << 40, size = gn_max(scale, 1);
    int64_t pen_x = x, pen_y = y;
    color &= 0xFFFFFF;
    GnRaster raster = gn_view_raster(view);
    gn_history_begin(&view->watch);
    const char *rest = text;
    for (uint32_t character; pen_y < far && (character = gn_utf8_next(&rest)) != 0;) {
        if (character == '\n') {
            pen_x = x;
            pen_y += GN_TEXT_LINE_HEIGHT * size;
        } else if (pen_x < far) {
            GnGlyph glyph = {gn_font8x8_glyph(character < 128 ? character : '?'), GN_FONT8X8_SIZE,
                             GN_FONT8X8_SIZE};
            gn_raster_glyph(&raster, glyph, pen_x, pen_y, size, gn_view_paint(color, 255));
            pen_x += GN_FONT8X8_SIZE * size;
        }
    }
    GN_VIEW_HISTORY_END(view, "text", "x=%d y=%d scale=%d color=#%06x text=\"%s\"", x, y, scale,
                        color, text);
}

void gn_view_print(GnView *view, const char *text, int32_t x, int32_t y, GnTextStyle style)
{
    GnRaster raster = gn_view_raster(view);
    gn_history_begin(&view->watch);
    gn_raster_text(&raster, text, x, y, &style, gn_view_paint(style.color, 255));
    GN_VIEW_HISTORY_END(view, "print", "x=%d y=%d color=#%06x text=\"%s\"", x, y,
                        style.color & 0xFFFFFF, text);
}
