/* One pass over the code points; each language names the few that it spells otherwise. */
#include "capture/report/escape.h"

#include <string.h>

#include "core/utf8.h"

#define CONTROL_SYMBOLS 0x2400u

static uint32_t next_code_point(GnBytes *text)
{
    char bytes[5] = {0};
    const char *end = bytes;
    memcpy(bytes, text->data, text->size < 4 ? text->size : 4);
    uint32_t code = gn_utf8_next(&end);
    size_t length = code == 0 ? 1 : (size_t)(end - bytes);
    *text = (GnBytes){text->data + length, text->size - length};
    return code;
}

static bool is_among(uint32_t code, const char *characters)
{
    return code > 0 && code < 0x80 && strchr(characters, (int)code);
}

/* Returns false for a code point that the language has no need to spell. */
static bool add_spelled(GnBuffer *out, GnEscape language, uint32_t code)
{
    static const char *const special[] = {[GN_ESCAPE_JSON] = "\"\\<",
                                          [GN_ESCAPE_XML] = "&<>\r",
                                          [GN_ESCAPE_ATTRIBUTE] = "&<>\r\n\t\"",
                                          [GN_ESCAPE_MESSAGE] = "%\r\n",
                                          [GN_ESCAPE_PROPERTY] = "%\r\n:,"};
    bool json = language == GN_ESCAPE_JSON;
    if (!is_among(code, special[language]) && !(json && code < ' ')) return false;
    if (json && is_among(code, "\"\\\n"))
        gn_buffer_format(out, "\\%c", code == '\n' ? 'n' : (char)code);
    else if (json)
        gn_buffer_format(out, "\\u%04x", code);
    else if (language == GN_ESCAPE_XML || language == GN_ESCAPE_ATTRIBUTE)
        gn_buffer_format(out, "&#%u;", code);
    else
        gn_buffer_format(out, "%%%02X", code);
    return true;
}

void gn_escape(GnBuffer *out, GnEscape language, GnBytes text)
{
    if (language == GN_ESCAPE_JSON) gn_buffer_add(out, "\"", 1);
    while (text.size > 0) {
        uint32_t code = next_code_point(&text);
        if (add_spelled(out, language, code)) continue;
        if (code < ' ' && code != '\n' && code != '\t') code += CONTROL_SYMBOLS;
        if (code == 0xFFFE || code == 0xFFFF) code = GN_UTF8_INVALID; /* XML forbids them. */
        char bytes[4];
        gn_buffer_add(out, bytes, gn_utf8_encode(code, bytes));
    }
    if (language == GN_ESCAPE_JSON) gn_buffer_add(out, "\"", 1);
}

void gn_escape_string(GnBuffer *out, GnEscape language, const char *text)
{
    gn_escape(out, language, (GnBytes){(const uint8_t *)text, strlen(text)});
}

void gn_escape_base64(GnBuffer *out, GnBytes bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *to = gn_buffer_extend(out, (bytes.size + 2) / 3 * 4);
    for (size_t at = 0; at < bytes.size; at += 3, to += 4) {
        const uint8_t *from = bytes.data + at;
        size_t left = bytes.size - at;
        uint32_t bits =
            (uint32_t)from[0] << 16 | (left > 1 ? from[1] << 8 : 0) | (left > 2 ? from[2] : 0);
        to[0] = digits[bits >> 18];
        to[1] = digits[bits >> 12 & 63];
        to[2] = (char)(left > 1 ? digits[bits >> 6 & 63] : '=');
        to[3] = (char)(left > 2 ? digits[bits & 63] : '=');
    }
}
