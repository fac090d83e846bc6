/* Overlong forms, surrogates and values past U+10FFFF all count as malformed. */
#include "core/utf8.h"

uint32_t gn_utf8_next(const char **text)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (const uint8_t *)*text;
    if (bytes[0] == 0) return 0;
    ++*text;
    if (bytes[0] < 0x80) return bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return GN_UTF8_INVALID;

    int32_t more = bytes[0] >= 0xF0 ? 3 : bytes[0] >= 0xE0 ? 2 : 1;
    uint32_t value = bytes[0] & (0x3Fu >> more);
    for (int32_t i = 1; i <= more; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return GN_UTF8_INVALID;
        value = value << 6 | (bytes[i] & 0x3Fu);
    }
    if (value < smallest[more] || value > 0x10FFFF || (value >= 0xD800 && value < 0xE000))
        return GN_UTF8_INVALID;
    *text += more;
    return value;
}

size_t gn_utf8_encode(uint32_t code_point, char out[4])
{
    static const uint8_t lead[] = {0, 0xC0, 0xE0, 0xF0};
    size_t more = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
    for (size_t i = more; i > 0; i--, code_point >>= 6) out[i] = (char)(0x80 | (code_point & 0x3F));
    out[0] = (char)(lead[more] | code_point);
    return more + 1;
}
