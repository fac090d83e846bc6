#include "core/sound/tune_words.h"

#include "gnista/format.h"

#define QUOTED_BYTES 32

static bool is_space(char c)
{
    return c == ' ' || c == '|' || (c >= '\t' && c <= '\r');
}

static bool continues_character(char c)
{
    return ((uint8_t)c & 0xC0) == 0x80;
}

bool gn_tune_next_word(GnTuneWords *words)
{
    const char *at = words->end;
    for (bool in_comment = false; *at && (in_comment || *at == '#' || is_space(*at)); at++)
        in_comment = *at == '#' || (in_comment && *at != '\n' && *at != '\r');
    words->word = at;
    if (*at) at++;
    while (*words->word != '(' && *at && !is_space(*at) && *at != '(' && *at != ')') at++;
    words->end = at;
    return words->word < words->end;
}

bool gn_tune_word_is(const GnTuneWords *words, const char *text)
{
    const char *at = words->word;
    for (; at < words->end && *text; at++, text++) {
        if ((*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at) != *text) return false;
    }
    return at == words->end && !*text;
}

bool gn_tune_number(const GnTuneWords *words, const char *at, const char *what, int32_t low,
                    int32_t high, int32_t *out)
{
    bool is_negative = at < words->end && *at == '-';
    const char *digits = at + is_negative;
    int64_t value = 0;
    for (at = digits; at < words->end && *at >= '0' && *at <= '9' && value <= INT32_MAX; at++)
        value = value * 10 + (*at - '0');
    if (is_negative) value = -value;
    if (at > digits && at == words->end && value >= low && value <= high) {
        *out = (int32_t)value;
        return true;
    }
    char expected[96];
    gn_format(expected, sizeof expected, "%s takes a whole number from %d to %d", what, low, high);
    return gn_tune_reject(words, expected);
}

bool gn_tune_fail(const GnTuneWords *words, const char *format, ...)
{
    int32_t line = 1, column = 1;
    for (const char *at = words->text; at < words->word; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + !continues_character(*at);
    }
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    gn_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return gn_fail(words->err, "%s:%d:%d: %s", words->name, line, column, cause);
}

bool gn_tune_reject(const GnTuneWords *words, const char *expected)
{
    if (words->word == words->end) return gn_tune_fail(words, "%s, but the text ends", expected);
    int32_t length = gn_clamp(words->end - words->word, 0, QUOTED_BYTES);
    while (length > 0 && continues_character(words->word[length])) length--;
    return gn_tune_fail(words, "%s, not '%.*s'", expected, length, words->word);
}
