/* A glyph is drawn as one rectangle for each run of set bits, which suits any scale. */
#include "gnista/text.h"

#include "core/font8x8.h"
#include "core/utf8.h"
#include "render/history.h"
#include "render/kernels/kernels.h"

int32_t gn_text_width(const char *text, int32_t scale)
{
    int32_t longest = 0, cells = 0;
    for (uint32_t character; (character = gn_utf8_next(&text)) != 0;) {
        cells = character == '\n' ? 0 : gn_min(cells + 1, INT32_MAX / GN_FONT8X8_SIZE);
        longest = gn_max(longest, cells);
    }
    return gn_clamp((int64_t)longest * GN_FONT8X8_SIZE * gn_max(scale, 1), 0, INT32_MAX);
}

static void draw_glyph(GnView *view, int64_t x, int64_t y, int64_t scale, GnColor color,
                       const uint8_t *rows)
{
    int64_t side = GN_FONT8X8_SIZE * scale;
    if (gn_rect_empty(gn_view_visible(view, x, y, side, side))) return;
    for (int row = 0; row < GN_FONT8X8_SIZE; row++) {
        int64_t left = x;
        for (uint32_t bits = (uint32_t)rows[row] << 24; bits != 0;) {
            int gap = __builtin_clz(bits), run = __builtin_clz(~(bits << gap));
            GnRect r =
                gn_view_visible(view, left + gap * scale, y + row * scale, run * scale, scale);
            if (!gn_rect_empty(r))
                view->kernels->fill(gn_view_pixel(view, r.x, r.y), view->width, r.w, r.h, color);
            left += (gap + run) * scale;
            bits <<= gap + run;
        }
    }
}

void gn_view_text(GnView *view, int32_t x, int32_t y, int32_t scale, GnColor color,
                  const char *text)
{
    /* The pen stops far outside any view, so that no length of text can overflow it. */
    const int64_t far = INT64_C(1) << 40, size = gn_max(scale, 1);
    int64_t pen_x = x, pen_y = y;
    color &= 0xFFFFFF;
    gn_history_begin(view);
    const char *rest = text;
    for (uint32_t character; pen_y < far && (character = gn_utf8_next(&rest)) != 0;) {
        if (character == '\n') {
            pen_x = x;
            pen_y += GN_TEXT_LINE_HEIGHT * size;
        } else if (pen_x < far) {
            const uint8_t *glyph = gn_font8x8_glyph(character < 128 ? character : '?');
            draw_glyph(view, pen_x, pen_y, size, color, glyph);
            pen_x += GN_FONT8X8_SIZE * size;
        }
    }
    GN_HISTORY_END(view, "text", "x=%d y=%d scale=%d color=#%06x text=\"%s\"", x, y, scale, color,
                   text);
}
