/* The values of numbers and strings. No floating point is used, so every machine reads a number to
 * the same bits. */
#include <ctype.h>
#include <string.h>

#include "core/utf8.h"
#include "tools/sun/compiler_internal.h"

/* Half a step, 2^-33, has this many decimals, so later ones cannot change the rounding. */
#define DECIMALS 33
#define WHOLE_DIGITS 10
#define INT_LIMIT ((uint64_t)1 << 31)

Node *gn_sun_read_int(Compiler *c, const char *text)
{
    bool hex = tolower((uint8_t)text[1]) == 'x';
    uint64_t value = strtoull(text, NULL, hex ? 16 : 10);

    /* The lowest int is written as the negative of one more than the highest. */
    uint32_t before = c->after_previous_token.offset;
    bool negated = before > 0 && c->source.data[before - 1] == '-';
    if (value > (hex ? UINT32_MAX : INT_LIMIT - !negated))
        gn_sun_complain(c, c->token, "this number does not fit in an int's 32 bits");
    else if (!hex && text[0] == '0' && text[1] != '\0')
        gn_sun_complain(c, c->token, "drop the leading 0: Sun has no octal numbers");
    return gn_sun_constant(c, c->token, GN_SUN_INT, (int32_t)value);
}

/* The nearest number of steps to a decimal fraction. Each doubling carries out one bit. */
static uint64_t steps_of(uint8_t decimals[DECIMALS])
{
    uint64_t half_steps = 0;
    for (int32_t bit = 0; bit < 33; bit++) {
        uint32_t carry = 0;
        for (int32_t i = DECIMALS - 1; i >= 0; i--) {
            carry += decimals[i] * 2u;
            decimals[i] = (uint8_t)(carry % 10);
            carry /= 10;
        }
        half_steps = half_steps * 2 + carry;
    }
    return (half_steps + 1) / 2;
}

Node *gn_sun_read_float(Compiler *c, const char *text)
{
    size_t length = strspn(text, "0123456789.");
    int64_t exponent =
        tolower((uint8_t)text[length]) == 'e' ? strtoll(text + length + 1, NULL, 10) : 0;
    exponent = gn_clamp64(exponent, INT32_MIN, INT32_MAX);

    uint8_t digits[WHOLE_DIGITS + DECIMALS] = {0};
    int64_t at = WHOLE_DIGITS - (int64_t)strspn(text, "0123456789") - exponent;
    bool fits = true;
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '.') continue;
        if (at < 0 && text[i] != '0') fits = false;
        if (at >= 0 && at < (int64_t)sizeof digits) digits[at] = (uint8_t)(text[i] - '0');
        at++;
    }
    uint64_t whole = 0;
    for (size_t i = 0; i < WHOLE_DIGITS; i++) whole = whole * 10 + digits[i];
    uint64_t value = (whole << 32) + steps_of(digits + WHOLE_DIGITS);
    if (!fits || whole >= INT_LIMIT || value > INT64_MAX)
        gn_sun_complain(c, c->token, "this number is too large: a float is below 2147483648");
    return gn_sun_constant(c, c->token, GN_SUN_FLOAT, (GnFixed)value);
}

Node *gn_sun_read_string(Compiler *c, const char *text)
{
    static const char escapes[] = "nrt\\\"'", meanings[] = "\n\r\t\\\"'";
    GnBuffer value = {0};
    Place place = c->token;
    const char *at = strchr(text, '"') + 1;
    for (place.column += (int32_t)(at - text); *at != '"'; place.column++) {
        const char *start = at;
        place.offset = c->token.offset + (uint32_t)(at - text);
        uint32_t code = gn_utf8_next(&at);
        const char *escape = code == '\\' ? strchr(escapes, *at) : NULL;
        if (escape) {
            gn_buffer_add(&value, &meanings[escape - escapes], 1);
            at++, place.column++;
        } else if (code == '\\') {
            gn_sun_complain(c, place,
                            "unknown escape; there are \\n, \\r, \\t, \\\", \\' and \\\\");
        } else if (code == GN_UTF8_INVALID && at == start + 1) {
            gn_sun_complain(c, place, "this string is not UTF-8; save the file as UTF-8");
            break;
        } else {
            gn_buffer_add(&value, start, (size_t)(at - start));
        }
    }
    Node *node =
        gn_sun_node(c, text[0] == '@' ? NODE_KEY : NODE_STRING, c->token, NULL, NULL, NULL, NULL);
    node->name = gn_sun_name(c, gn_buffer_text(&value));
    gn_buffer_free(&value);
    return node;
}
