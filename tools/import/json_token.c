/* Jansson says where it gave up, but not what the writer meant, and it keeps no places for the
 * values that it accepts. Walking the tokens again supplies both. */
#include "tools/import/json_token.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define QUOTE_LIMIT 60 /* Bytes of a token that a message repeats. */

/* What stands around the token that Jansson refused. */
typedef struct Slip {
    const char *path, *text;
    GnJsonToken token, previous;
    const char *opener; /* The innermost bracket that is still open, or NULL. */
    bool wants_key, follows_key;
    GnError *err;
} Slip;

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

GnJsonToken gn_json_token(const char *text)
{
    const char *start = text + strspn(text, " \t\n"), *end = start;
    if (*start == '"') {
        for (end++; *end != '\0' && *end != '"' && *end != '\n'; end++)
            if (*end == '\\' && end[1] != '\0') end++;
        if (*end == '"') end++;
    } else if (is_one_of(*start, "{}[],:")) {
        end++;
    } else {
        end += strcspn(start, "{}[],:\" \t\n");
    }
    return (GnJsonToken){start, end};
}

GnJsonPlace gn_json_text_place(const char *text, const char *at)
{
    GnJsonPlace place = {1, 1};
    for (; text < at; text++) {
        if (*text == '\n')
            place = (GnJsonPlace){place.line + 1, 1};
        else if ((*text & 0xC0) != 0x80)
            place.column++;
    }
    return place;
}

bool gn_json_check_depth(const char *path, const char *text, GnError *err)
{
    int32_t depth = 0;
    for (GnJsonToken t = gn_json_token(text); *t.start != '\0'; t = gn_json_token(t.end)) {
        if (is_one_of(*t.start, "]}") && depth > 0) depth--;
        if (!is_one_of(*t.start, "[{") || ++depth <= GN_JSON_DEPTH_LIMIT) continue;
        GnJsonPlace place = gn_json_text_place(text, t.start);
        return gn_fail(err, "%s:%d:%d: brackets nest deeper than the limit of %d", path, place.line,
                       place.column, GN_JSON_DEPTH_LIMIT);
    }
    return true;
}

/* Walks up to the token that holds the last byte that Jansson read, or the first that it could not.
 */
static void find_slip(Slip *slip, const char *stop)
{
    const char *openers[GN_JSON_DEPTH_LIMIT + 1] = {NULL};
    size_t depth = 0;
    GnJsonToken t = gn_json_token(slip->text);
    for (; *t.start != '\0' && t.end < stop; t = gn_json_token(t.end)) {
        if (is_one_of(*t.start, "[{")) openers[++depth] = t.start;
        if (is_one_of(*t.start, "]}") && depth > 0) depth--;
        slip->follows_key = slip->wants_key && *t.start == '"';
        slip->wants_key = depth > 0 && *openers[depth] == '{' && is_one_of(*t.start, "{,");
        slip->previous = t;
    }
    slip->token = t;
    slip->opener = openers[depth];
}

/* Reports a slip at `at` and frees the message. Yields true, for "explained". */
static bool report(const Slip *slip, const char *at, char *message)
{
    GnJsonPlace place = gn_json_text_place(slip->text, at);
    gn_error_set(slip->err, "%s:%d:%d: %s", slip->path, place.line, place.column, message);
    free(message);
    return true;
}

#define SAY(slip, at, ...) report(slip, at, gn_heap_format(__VA_ARGS__))

static int quoted_length(GnJsonToken token)
{
    int length = gn_clamp(token.end - token.start, 0, QUOTE_LIMIT);
    while (length > 0 && (token.start[length] & 0xC0) == 0x80) length--;
    return length;
}

static bool explain_string(const Slip *slip)
{
    GnJsonToken t = slip->token;
    if (*t.start != '"') return false;
    for (const char *c = t.start + 1; c < t.end; c++) {
        if (*c == '"') return false;
        if (*c == '\t') return SAY(slip, c, "a string cannot hold a tab; write \\t");
        if (*c != '\\') continue;
        if (strncmp(c, "\\u0000", 6) == 0) return SAY(slip, c, "text cannot hold \\u0000");
        bool is_code = c[1] == 'u' && strspn(c + 2, "0123456789abcdefABCDEF") >= 4;
        if (!is_code && !is_one_of(c[1], "\"\\/bfnrt"))
            return SAY(slip, c, "unknown escape; write \\\\ for a backslash, or / in a path");
        c++;
    }
    return SAY(slip, t.start,
               "this string is not closed on its line; add a \", or write \\n for a line break");
}

static bool explain_foreign_mark(const Slip *slip)
{
    const char *at = slip->token.start;
    if (is_one_of(*at, "/#")) return SAY(slip, at, "JSON has no comments; remove this one");
    if (*at == '\'' || strncmp(at, "“", 3) == 0 || strncmp(at, "”", 3) == 0)
        return SAY(slip, at, "JSON strings take straight double quotes, \"like this\"");
    if (strncmp(at, "\xC2\xA0", 2) == 0 || strncmp(at, "\xE3\x80\x80", 3) == 0)
        return SAY(slip, at, "this is a no-break or wide space; replace it with a plain one");
    return false;
}

static bool explain_punctuation(const Slip *slip)
{
    const char *at = slip->token.start;
    char before = *slip->previous.start;
    if (!slip->opener) {
        if (before == '\0') return false;
        return SAY(slip, at, "this follows the end of the document; is a bracket closed early?");
    }
    int closer = *slip->opener == '{' ? '}' : ']';
    int32_t opened = gn_json_text_place(slip->text, slip->opener).line;
    if (*at == '\0')
        return SAY(slip, slip->previous.end, "the '%c' on line %d is never closed; add a '%c'",
                   *slip->opener, opened, closer);
    if (slip->follows_key && *at != ':')
        return SAY(slip, slip->previous.end, "a ':' is missing after this key");
    if (before == ',' && is_one_of(*at, "]},"))
        return SAY(slip, slip->previous.start, "nothing follows this comma; remove it");
    if (before == ':' && is_one_of(*at, "]},"))
        return SAY(slip, at, "a value is missing after the ':'");
    if (is_one_of(*at, "]}"))
        return SAY(slip, at, "the '%c' on line %d is still open; close it with '%c'", *slip->opener,
                   opened, closer);
    if (!is_one_of(before, "[{,:") && !is_one_of(*at, ",:"))
        return SAY(slip, slip->previous.end, "a comma is missing here");
    return false;
}

static bool explain_word(const Slip *slip)
{
    static const char *const words[] = {"true", "false", "null"};
    const char *at = slip->token.start;
    int length = quoted_length(slip->token);
    if (*at == '\0') return SAY(slip, slip->text, "the file is empty; the least JSON is {}");
    if (is_one_of(*at, "{}[],:\"")) return false;
    if (slip->wants_key)
        return SAY(slip, at, "a key takes double quotes; write \"%.*s\"", length, at);
    for (size_t i = 0; i < GN_COUNT(words); i++)
        if ((size_t)length == strlen(words[i]) && strncasecmp(at, words[i], length) == 0)
            return SAY(slip, at, "write %s in lower case", words[i]);
    if (isdigit((unsigned char)*at) || is_one_of(*at, "+-."))
        return SAY(slip, at, "%.*s is no JSON number; those look like 12, -3 or 0.5", length, at);
    return SAY(slip, at, "text takes double quotes; write \"%.*s\"", length, at);
}

void gn_json_explain(const char *path, const char *text, const json_error_t *refusal, GnError *err)
{
    enum json_error_code code = json_error_code(refusal);
    bool unread = code == json_error_invalid_utf8 || (code == json_error_premature_end_of_input &&
                                                      !strstr(refusal->text, "premature"));
    const char *stop = text + refusal->position;
    Slip slip = {.path = path, .text = text, .previous = {"", ""}, .err = err};
    find_slip(&slip, unread && *stop == '\0' ? stop + 1 : stop);
    const char *at = slip.token.start;
    int length = quoted_length(slip.token);
    if (code == json_error_invalid_utf8)
        SAY(&slip, stop, "this is not UTF-8; save the file as UTF-8");
    else if (code == json_error_duplicate_key)
        SAY(&slip, at, "the key %.*s stands twice; remove or rename one", length, at);
    else if (code == json_error_numeric_overflow)
        SAY(&slip, at, "the number %.*s is too large", length, at);
    else if (!explain_string(&slip) && !explain_foreign_mark(&slip) &&
             !explain_punctuation(&slip) && !explain_word(&slip))
        SAY(&slip, at, "%s", refusal->text);
}
