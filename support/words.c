/* One word of lookahead. A failure sticks, so a reader may check once after several steps. */
#include "support/words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core/utf8.h"
#include "support/heap.h"
#include "support/nearest.h"

/* Lists this short are spelled out in errors. */
#define LISTED_CHOICE_LIMIT 16

static bool is_space(uint32_t c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == 0xA0 || c == 0x202F ||
           c == 0x3000 || c == 0xFEFF || (c >= 0x2000 && c <= 0x200B);
}

static uint32_t first_of(const char *text)
{
    return gn_utf8_next(&text);
}

static bool ends_word(uint32_t c)
{
    return c == '\0' || c == '\n' || c == '#' || is_space(c);
}

/* Steps over one character, adding it to `out` if there is one. */
static void step(GnWords *words, GnBuffer *out)
{
    const char *start = words->rest;
    gn_utf8_next(&words->rest);
    words->rest_column++;
    if (out) gn_buffer_add(out, start, (size_t)(words->rest - start));
}

void gn_words_error(GnWords *words, GnPlace place, const char *format, ...)
{
    if (words->failed) return;
    char message[GN_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    gn_error_set(words->err, "%s:%d:%d: %s", place.path ? place.path : words->path, place.line,
                 place.column, message);
    words->failed = true;
    words->failed_at = place;
}

static void read_quoted(GnWords *words)
{
    for (step(words, NULL); *words->rest != '"'; step(words, &words->word)) {
        if (*words->rest == '\0' || *words->rest == '\n') {
            gn_words_error(words, words->place, "this quote is never closed");
            return;
        }
        if (words->rest[0] == '\\' && (words->rest[1] == '"' || words->rest[1] == '\\'))
            step(words, NULL);
    }
    step(words, NULL);
}

void gn_words_skip(GnWords *words)
{
    gn_buffer_truncate(&words->word, 0);
    while (is_space(first_of(words->rest))) step(words, NULL);
    words->word_start = words->rest;
    words->place.column = words->rest_column;
    uint32_t first = first_of(words->rest);
    words->has_word = !ends_word(first);
    if (first == 0x201C || first == 0x201D || first == 0x201E)
        gn_words_error(words, words->place, "this is a curly quote; use a straight one (\")");
    if (first == '"')
        read_quoted(words);
    else
        while (!ends_word(first_of(words->rest))) step(words, &words->word);
}

bool gn_words_next_line(GnWords *words)
{
    if (words->has_word)
        gn_words_error(words, words->place, "unexpected '%.80s' at the end of the line",
                       gn_words_peek(words));
    while (!words->failed && !words->has_word) {
        if (words->place.line > 0) {
            words->rest += strcspn(words->rest, "\n");
            if (*words->rest == '\0') return false;
            words->rest++;
        }
        words->place.line++;
        words->rest_column = 1;
        gn_words_skip(words);
    }
    return !words->failed;
}

const char *gn_words_peek(const GnWords *words)
{
    return gn_buffer_text(&words->word);
}

bool gn_words_accept(GnWords *words, const char *keyword)
{
    if (strcasecmp(gn_words_peek(words), keyword) != 0) return false;
    gn_words_skip(words);
    return true;
}

bool gn_words_choose(GnWords *words, const char *what, const char *const *choices, size_t count,
                     size_t *index)
{
    for (*index = 0; *index < count; ++*index) {
        if (choices[*index] && gn_words_accept(words, choices[*index])) return true;
    }
    GnNearest nearest = {.word = gn_words_peek(words)};
    GnBuffer list = {0};
    for (size_t i = 0; i < count; i++) {
        if (!choices[i]) continue;
        gn_nearest_offer(&nearest, choices[i]);
        if (count <= LISTED_CHOICE_LIMIT)
            gn_buffer_format(&list, "%s%s", list.size ? ", " : " (one of: ", choices[i]);
    }
    if (list.size > 0) gn_buffer_format(&list, ")");
    if (!words->has_word)
        gn_words_error(words, words->place, "the %s is missing%s", what, gn_buffer_text(&list));
    else
        gn_words_error(words, words->place, "unknown %s '%.80s'; did you mean '%s'?%s", what,
                       nearest.word, nearest.best,
                       gn_nearest_is_close(&nearest) ? "" : gn_buffer_text(&list));
    gn_buffer_free(&list);
    *index = 0;
    return false;
}

bool gn_words_number(GnWords *words, const char *what, int64_t low, int64_t high, int64_t *value)
{
    *value = low;
    if (!words->has_word) return gn_words_fail(words, words->place, "%s is missing", what);
    const char *word = gn_words_peek(words);
    char *end;
    errno = 0;
    int64_t number = strtoll(word, &end, 10);
    if (end == word || *end != '\0')
        return gn_words_fail(words, words->place, "%s must be a whole number, not '%.80s'", what,
                             word);
    if (errno != 0 || number < low || number > high)
        return gn_words_fail(words, words->place,
                             "%s must be from %" PRId64 " to %" PRId64 ", not %.80s", what, low,
                             high, word);
    *value = number;
    gn_words_skip(words);
    return true;
}

bool gn_words_split(GnWords *words, const char *separators)
{
    const char *word = gn_words_peek(words);
    size_t length = strcspn(word, separators);
    if (*words->word_start == '"' || length == 0 || word[length] == '\0') return false;
    gn_buffer_truncate(&words->word, length);
    words->rest = words->word_start + length;
    words->rest_column = words->place.column + (int32_t)length;
    step(words, NULL);
    return true;
}

bool gn_words_size(GnWords *words, int32_t limit, int32_t *width, int32_t *height)
{
    int64_t w = 1, h = 1;
    gn_words_split(words, "xX\xC3"); /* The last is how the multiplication sign starts. */
    bool ok = gn_words_number(words, "the width", 1, limit, &w);
    if (ok) gn_words_accept(words, "x");
    ok = ok && gn_words_number(words, "the height", 1, limit, &h);
    *width = (int32_t)w;
    *height = (int32_t)h;
    return ok;
}

char *gn_words_rest(GnWords *words)
{
    GnBuffer text = {0};
    gn_buffer_add(&text, "", 0);
    uint32_t quote = 0;
    words->rest = words->word_start;
    for (uint32_t c; (c = first_of(words->rest)) != '\0' && c != '\n';) {
        if (c == quote)
            quote = 0;
        else if (!quote && (c == '"' || c == '\''))
            quote = c;
        bool plain = !quote && is_space(c);
        if (plain) gn_buffer_add(&text, " ", 1);
        step(words, plain ? NULL : &text);
    }
    gn_words_skip(words);
    return text.data;
}

void gn_words_quote(GnBuffer *out, const char *word)
{
    bool plain = word[0] != '\0' && word[0] != '"';
    for (const char *at = word; plain && *at != '\0';) {
        uint32_t c = gn_utf8_next(&at);
        plain = c < 0x80 && !ends_word(c);
    }
    if (plain) {
        gn_buffer_format(out, "%s", word);
        return;
    }
    gn_buffer_add(out, "\"", 1);
    for (; *word != '\0'; word++)
        gn_buffer_format(out, "%s%c", strchr("\"\\", *word) ? "\\" : "", *word);
    gn_buffer_add(out, "\"", 1);
}
