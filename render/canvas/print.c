/* Text. Drawing and measuring break lines through the same routine, so they always agree. */
#include "core/font8x8.h"
#include "core/utf8.h"
#include "render/canvas/internal.h"

typedef struct Glyph {
    const uint8_t *bits; /* NULL for one that the font lacks. */
    int32_t width, height, left, top, advance;
} Glyph;

typedef struct Line {
    const char *end;  /* Of what it shows. */
    const char *next; /* Where the next line starts; NULL after the last. */
    int64_t width;
} Line;

static int32_t line_height(const GnFontRecord *font)
{
    return font ? font->line_height : GN_FONT8X8_SIZE;
}

static Glyph glyph_of(const GnFontRecord *font, uint32_t code_point)
{
    if (code_point < ' ') code_point = ' ';
    const int32_t side = line_height(font);
    if (!font && code_point <= '~')
        return (Glyph){gn_font8x8_glyph(code_point), side, side, 0, 0, side};
    const GnGlyphRecord *glyph = font ? gn_font_glyph(font, code_point) : NULL;
    if (!glyph) return (Glyph){NULL, side - 1, side - 1, 0, 0, side};
    return (Glyph){gn_items(glyph->bits), glyph->width, glyph->height,
                   glyph->left,           glyph->top,   glyph->advance};
}

static bool is_among(uint32_t code_point, const char *characters)
{
    while (*characters) {
        if (gn_utf8_next(&characters) == code_point) return true;
    }
    return false;
}

/* Ideographs, kana and full-width forms, which are written without spaces. */
static bool is_unspaced(uint32_t code_point)
{
    return (code_point >= 0x2E80 && code_point <= 0x9FFF) ||
           (code_point >= 0xF900 && code_point <= 0xFAFF) ||
           (code_point >= 0xFF00 && code_point <= 0xFFEF) ||
           (code_point >= 0x20000 && code_point <= 0x3FFFF);
}

static bool may_break(uint32_t before, uint32_t after)
{
    if (before == ' ' || before == 0) return false;
    if (after == ' ') return true;
    return (is_unspaced(before) || is_unspaced(after)) && !is_among(before, "([「『（【") &&
           !is_among(
               after,
               ".,!?:;)]…、。，．！？：；」』）】・ー〜々ぁぃぅぇぉっゃゅょァィゥェォッャュョ");
}

static Line break_line(const char *text, GnPrintStyle style)
{
    Line last_break = {text, text, 0};
    int64_t width = 0;
    uint32_t before = 0;
    for (const char *at = text;;) {
        const char *here = at;
        uint32_t code_point = gn_utf8_next(&at);
        if (code_point == 0 || code_point == '\n')
            return (Line){here, code_point ? at : NULL, width};
        if (may_break(before, code_point)) last_break = (Line){here, here, width};
        int32_t advance = glyph_of(style.font, code_point).advance;
        if (style.wrap_width > 0 && width + advance > style.wrap_width && here != text) {
            Line line = last_break.end != text ? last_break : (Line){here, here, width};
            while (*line.next == ' ') line.next++;
            if (*line.next == '\0')
                line.next = NULL;
            else if (*line.next == '\n')
                line.next++;
            return line;
        }
        width += advance;
        before = code_point;
    }
}

static bool is_ink(const Glyph *glyph, int32_t x, int32_t y)
{
    if (!glyph->bits) return x == 0 || y == 0 || x == glyph->width - 1 || y == glyph->height - 1;
    return (glyph->bits[y * ((glyph->width + 7) / 8) + x / 8] << x % 8 & 0x80) != 0;
}

static void draw_glyph(GnCanvas *canvas, const Glyph *glyph, int64_t x, int64_t y, uint32_t color)
{
    x += glyph->left, y += glyph->top;
    GnRect area = gn_rect_clip(gn_canvas_window(canvas), x, y, x + glyph->width, y + glyph->height);
    for (int32_t row = area.y; row < area.y + area.h; row++) {
        for (int32_t start = area.x, at = start, end = area.x + area.w; at <= end; at++) {
            if (at < end && is_ink(glyph, (int32_t)(at - x), (int32_t)(row - y))) continue;
            if (at > start) gn_canvas_fill(canvas, start, row, at, row + 1, color);
            start = at + 1;
        }
    }
}

/* Where the last `hidden` characters start. */
static const char *end_of_shown(const char *text, int32_t hidden)
{
    int64_t shown = -(int64_t)hidden;
    for (const char *at = text; gn_utf8_next(&at) != 0;) shown++;
    while (shown-- > 0 && *text) gn_utf8_next(&text);
    return text;
}

void gn_canvas_print(GnCanvas *canvas, const char *text, int32_t x, int32_t y, GnPrintStyle style)
{
    const char *end = end_of_shown(text, style.hidden);
    int64_t top = (int64_t)y - canvas->pen.camera_y;
    for (const char *at = text; at; top += line_height(style.font)) {
        Line line = break_line(at, style);
        for (int64_t left = (int64_t)x - canvas->pen.camera_x; at < line.end && at < end;) {
            Glyph glyph = glyph_of(style.font, gn_utf8_next(&at));
            draw_glyph(canvas, &glyph, left, top, style.color);
            left += glyph.advance;
        }
        at = line.next;
    }
    gn_canvas_note(canvas, "print", "x=%d y=%d color=#%06x text=\"%s\"", x, y, style.color, text);
}

GnRect gn_print_bounds(const char *text, GnPrintStyle style)
{
    GnRect bounds = {0};
    while (text) {
        Line line = break_line(text, style);
        bounds.w = gn_clamp(line.width, bounds.w, INT32_MAX);
        bounds.h = gn_clamp((int64_t)bounds.h + line_height(style.font), 0, INT32_MAX);
        text = line.next;
    }
    return bounds;
}
