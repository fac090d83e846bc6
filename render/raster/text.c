/* Setting text. Drawing and measuring break lines through the same routine, so they always agree.
 */
#include "core/font8x8.h"
#include "core/utf8.h"
#include "render/raster/raster.h"

/* A pen this far out is outside any raster. It goes no farther, so no text can overflow it. */
#define FAR (INT64_C(1) << 60)

typedef struct Letter {
    GnGlyph glyph;
    int32_t left, top, advance;
} Letter;

typedef struct Line {
    const char *end;  /* Of what it shows. */
    const char *next; /* Where the next line starts; NULL after the last. */
    int64_t width;    /* Before any scale. */
} Line;

static int32_t line_height(const GnFontRecord *font)
{
    return font ? font->line_height : GN_FONT8X8_SIZE;
}

static inline Letter letter_of(const GnFontRecord *font, uint32_t code_point)
{
    if (code_point < ' ') code_point = ' ';
    const int32_t side = line_height(font);
    if (!font && code_point <= '~')
        return (Letter){{gn_font8x8_glyph(code_point), side, side}, 0, 0, side};
    const GnGlyphRecord *glyph = font ? gn_font_glyph(font, code_point) : NULL;
    if (!glyph) return (Letter){{NULL, side - 1, side - 1}, 0, 0, side};
    return (Letter){{gn_items(glyph->bits), glyph->width, glyph->height},
                    glyph->left,
                    glyph->top,
                    glyph->advance};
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

static Line break_line(const char *text, const GnTextStyle *style)
{
    const int64_t room = style->wrap_width / gn_max(style->scale, 1);
    Line last_break = {text, text, 0};
    int64_t width = 0;
    uint32_t before = 0;
    for (const char *at = text;;) {
        const char *here = at;
        uint32_t code_point = gn_utf8_next(&at);
        if (code_point == 0 || code_point == '\n')
            return (Line){here, code_point ? at : NULL, width};
        if (style->wrap_width > 0 && may_break(before, code_point))
            last_break = (Line){here, here, width};
        int32_t advance = letter_of(style->font, code_point).advance;
        if (style->wrap_width > 0 && width + advance > room && here != text) {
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

/* break_line for text that is not wrapped, and whose width does not matter. */
static Line next_line(const char *text)
{
    while (*text != '\0' && *text != '\n') text++;
    return (Line){text, *text ? text + 1 : NULL, 0};
}

/* Where the last `hidden` characters start. */
static const char *end_of_shown(const char *text, int32_t hidden)
{
    int64_t shown = -(int64_t)hidden;
    for (const char *at = text; gn_utf8_next(&at) != 0;) shown++;
    while (shown-- > 0 && *text) gn_utf8_next(&text);
    return text;
}

/* Where a line starts, from the text's x. */
static int64_t indent(int32_t width, GnAlign align)
{
    return align == GN_ALIGN_RIGHT ? -(int64_t)width : align == GN_ALIGN_CENTER ? -(width / 2) : 0;
}

/* A size in the font's pixels as one in the raster's, capped at INT32_MAX. */
static int32_t scaled(int64_t size, const GnTextStyle *style)
{
    return gn_clamp((int64_t)gn_clamp(size, 0, INT32_MAX) * gn_max(style->scale, 1), 0, INT32_MAX);
}

void gn_raster_text(const GnRaster *raster, const char *text, int32_t x, int32_t y,
                    const GnTextStyle *style, GnPaint paint)
{
    const int64_t scale = gn_max(style->scale, 1);
    const bool measures = style->wrap_width > 0 || style->align != GN_ALIGN_LEFT;
    const char *end = style->hidden > 0 ? end_of_shown(text, style->hidden) : NULL;
    for (int64_t top = y; text && top < FAR; top += line_height(style->font) * scale) {
        Line line = measures ? break_line(text, style) : next_line(text);
        const char *stop = end && end < line.end ? end : line.end;
        int64_t left = x + indent(scaled(line.width, style), style->align);
        while (text < stop && left < FAR && left > -FAR) {
            Letter letter = letter_of(style->font, gn_utf8_next(&text));
            gn_raster_glyph(raster, letter.glyph, left + letter.left * scale,
                            top + letter.top * scale, scale, paint);
            left += letter.advance * scale;
        }
        text = line.next;
    }
}

GnRect gn_text_bounds(const char *text, GnTextStyle style)
{
    int32_t width = 0;
    int64_t height = 0;
    for (; text; height += line_height(style.font)) {
        Line line = break_line(text, &style);
        width = gn_max(width, scaled(line.width, &style));
        text = line.next;
    }
    return (GnRect){(int32_t)indent(width, style.align), 0, width, scaled(height, &style)};
}
