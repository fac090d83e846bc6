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
    uint32_t before = c->in.after_previous_token.offset;
    bool negated = before > 0 && c->in.text[before - 1] == '-';
    if (value > (hex ? UINT32_MAX : INT_LIMIT - !negated))
        gn_sun_complain(c, c->in.token, "this number does not fit in an int's 32 bits");
    else if (!hex && text[0] == '0' && text[1] != '\0')
        gn_sun_complain(c, c->in.token, "drop the leading 0: Sun has no octal numbers");
    return gn_sun_constant(c, c->in.token, GN_SUN_INT, (int32_t)value);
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
        gn_sun_complain(c, c->in.token, "this number is too large: a float is below 2147483648");
    return gn_sun_constant(c, c->in.token, GN_SUN_FLOAT, (GnFixed)value);
}

/* The text from `at` to a quote or the end of the token. In a `piece`, braces come in pairs. */
static Node *read_text(Compiler *c, const char *text, const char *at, bool piece)
{
    static const char escapes[] = "nrt\\\"'", meanings[] = "\n\r\t\\\"'";
    GnBuffer value = {0};
    Place place = c->in.token;
    for (place.column += (int32_t)(at - text); *at && *at != '"'; place.column++) {
        const char *start = at;
        place.offset = c->in.token.offset + (uint32_t)(at - text);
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
            if (piece && (code == '{' || code == '}') && *at == *start) at++, place.column++;
        }
    }
    Node *node = gn_sun_node(c, NODE_STRING, c->in.token, NULL, NULL, NULL, NULL);
    node->name = gn_sun_name(c, gn_buffer_text(&value));
    gn_buffer_free(&value);
    return node;
}

Node *gn_sun_read_string(Compiler *c, const char *text)
{
    Node *node = read_text(c, text, strchr(text, '"') + 1, false);
    if (text[0] == '@') node->kind = NODE_KEY;
    return node;
}

Node *gn_sun_read_piece(Compiler *c, const char *text)
{
    return read_text(c, text, text, true);
}

/* Reads any digits; a number past `limit` gives one more than that. */
static uint32_t read_count(const char **at, uint32_t limit)
{
    uint32_t count = 0;
    for (; isdigit((uint8_t) * *at); ++*at)
        count = gn_min((int32_t)count * 10 + **at - '0', (int32_t)limit + 1);
    return count;
}

uint32_t gn_sun_read_style(Compiler *c, const char *text)
{
    uint32_t style = *text == '<' ? GN_SUN_STYLE_LEFT : *text == '>' ? STYLE_RIGHT : 0;
    const char *at = text + (style != 0);
    if (*at == '0' && style != GN_SUN_STYLE_LEFT) style |= GN_SUN_STYLE_ZEROS;
    uint32_t width = read_count(&at, GN_SUN_MAX_WIDTH), decimals = 0;
    if (at[0] == '.' && isdigit((uint8_t)at[1])) {
        at++;
        decimals = 1 + read_count(&at, GN_SUN_MAX_DECIMALS);
    }
    if (*at == 'x' && decimals == 0) style |= GN_SUN_STYLE_HEX;
    if (*at == 'd' || *at == 'f' || (style & GN_SUN_STYLE_HEX)) at++;

    if (*at != '}') {
        gn_sun_complain(c, c->in.token,
                        "unknown style; write {n:4}, {n:04}, {n:<4}, {n:x} or {x:.2}");
    } else if (width > GN_SUN_MAX_WIDTH || decimals > GN_SUN_MAX_DECIMALS + 1) {
        gn_sun_complain(c, c->in.token, "a style has a width up to %d, and up to %d decimals",
                        GN_SUN_MAX_WIDTH, GN_SUN_MAX_DECIMALS);
    } else {
        return style | width << GN_SUN_STYLE_WIDTH_SHIFT | decimals << GN_SUN_STYLE_DECIMALS_SHIFT;
    }
    return 0;
}
