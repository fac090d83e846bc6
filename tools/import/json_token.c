/* Jansson keeps no places for the values that it accepts. Walking the tokens again finds them. */
#include "tools/import/json_token.h"

#include <string.h>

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

void gn_json_explain(const char *path, const char *text, const json_error_t *refusal, GnError *err)
{
    /* The refused token is the one that holds the last byte that Jansson read. */
    GnJsonToken token = gn_json_token(text), previous = {"", ""};
    while (*token.start != '\0' && token.end < text + refusal->position) {
        previous = token;
        token = gn_json_token(token.end);
    }
    const char *at = token.start, *message = refusal->text;
    if (is_one_of(*at, "/#")) message = "JSON has no comments; remove this one";
    if (*previous.start == ',' && is_one_of(*at, "]}")) {
        at = previous.start;
        message = "nothing follows this comma; remove it";
    }
    GnJsonPlace place = gn_json_text_place(text, at);
    gn_error_set(err, "%s:%d:%d: %s", path, place.line, place.column, message);
}
