/* The first release reserved none of include, struct, enum, ref, switch, case and default, and a
 * script may still use any of them as a name. So each is a keyword only where a name could not
 * stand, which the text that follows it tells: no name is ever followed by another name, and no
 * call by a brace. */
#include <ctype.h>
#include <string.h>

#include "tools/sun/compiler_internal.h"

/* Past any spaces and comments. Outside a string, all that is not ASCII is a space or an error. */
static const char *skip_gap(const char *at)
{
    for (;;) {
        if (isspace((uint8_t)*at) || (uint8_t)*at >= 0x80) {
            at++;
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            if (!end) return "";
            at = end + 2;
        } else {
            return at;
        }
    }
}

/* Past one character or one string, and the gap after it. */
static const char *step(const char *at)
{
    if (*at++ != '"') return skip_gap(at);
    while (*at && *at != '"' && *at != '\n') at += at[0] == '\\' && at[1] ? 2 : 1;
    return skip_gap(at + (*at == '"'));
}

static bool ends_expression(const char *at)
{
    return *at == '\0' || *at == ';' || *at == '{' || *at == '}';
}

static bool starts_word(const char *at)
{
    return isalpha((uint8_t)*at) || *at == '_';
}

/* Whether the text is `( ... ) {`. */
static bool opens_switch(const char *at)
{
    if (*at != '(') return false;
    for (int32_t depth = 0; !ends_expression(at) && depth <= GN_SUN_MAX_DEPTH; at = step(at)) {
        depth += (*at == '(') - (*at == ')');
        if (depth == 0) return *step(at) == '{';
    }
    return false;
}

/* Whether the text runs to a colon that belongs to no `?`. */
static bool ends_as_label(const char *at)
{
    for (int32_t choices = 0; !ends_expression(at); at = step(at)) {
        choices += (*at == '?') - (*at == ':');
        if (choices < 0) return true;
    }
    return false;
}

Word gn_sun_classify(const Compiler *c, const Name *word)
{
    After after = c->in.after;
    if (after == AFTER_DOT) return WORD_NAME;
    if (word->is_type) return WORD_TYPE;

    const char *text = word->text, *next = skip_gap(c->in.text + c->in.cursor.offset);
    if (strcmp(text, "include") == 0 && *next == '"') return WORD_INCLUDE;
    if (strcmp(text, "struct") == 0 && starts_word(next)) return WORD_STRUCT;
    if (strcmp(text, "enum") == 0 && (starts_word(next) || *next == '{')) return WORD_ENUM;
    if (strcmp(text, "ref") == 0 && starts_word(next)) return WORD_REF;
    if (strcmp(text, "switch") == 0 && after != AFTER_TYPE && opens_switch(next))
        return WORD_SWITCH;
    if (after != AFTER_STATEMENT) return WORD_NAME;
    if (strcmp(text, "case") == 0 && ends_as_label(next)) return WORD_CASE;
    return strcmp(text, "default") == 0 && *next == ':' ? WORD_DEFAULT : WORD_NAME;
}
