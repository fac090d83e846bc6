/* A syntax error is often a slip of the hand, or a habit from C or Lua. Naming that helps more than
 * naming the token that the parser expected. */
#include <string.h>

#include "support/nearest.h"
#include "tools/sun/compiler_internal.h"

typedef struct Habit {
    const char *words[5];
    const char *advice;
} Habit;

static const Habit habits[] = {
    {{"switch", "case", "default", "elseif"}, "use 'if' and 'else if'"},
    {{"char", "short", "long", "unsigned"}, "use 'int'"},
    {{"double"}, "use 'float'"},
    {{"enum"}, "use 'const int'"},
    {{"struct"}, "use a variable or an array for each field"},
    {{"static"}, "a top-level variable keeps its value"},
    {{"local", "var", "let", "auto", "function"}, "a declaration starts with its type"},
    {{"and", "or", "not"}, "use '&&', '||' and '!'"},
};

static const char *advice_on(const char *word)
{
    for (const Habit *habit = habits; habit < habits + GN_COUNT(habits); habit++) {
        for (size_t i = 0; i < GN_COUNT(habit->words) && habit->words[i]; i++) {
            if (strcmp(habit->words[i], word) == 0) return habit->advice;
        }
    }
    return NULL;
}

bool gn_sun_complain_of_habit(Compiler *c)
{
    for (size_t i = c->mentions.count; i-- > 0;) {
        Mention mention = c->mentions.items[i];
        if (mention.place.line != c->token.line) break;
        const char *advice = advice_on(mention.name->text);
        if (!advice) continue;
        gn_sun_complain(c, mention.place, "Sun has no '%s'; %s", mention.name->text, advice);
        return true;
    }
    return false;
}

bool gn_sun_complain_of_keyword(Compiler *c)
{
    static const char *const keywords[] = {"int",   "float",  "bool",   "string", "void",
                                           "const", "public", "return", "else"};
    size_t count = c->mentions.count;
    if (count > 0 && c->mentions.items[count - 1].place.offset == c->token.offset) count--;
    if (count == 0) return false;
    Mention last = c->mentions.items[count - 1];
    GnNearest nearest = {.word = last.name->text};
    if (last.place.offset + strlen(nearest.word) != c->after_previous_token.offset) return false;

    for (size_t i = 0; i < GN_COUNT(keywords); i++) gn_nearest_offer(&nearest, keywords[i]);
    if (!gn_nearest_is_close(&nearest)) return false;
    gn_sun_complain(c, last.place, "'%s' is not a keyword; did you mean '%s'?", nearest.word,
                    nearest.best);
    return true;
}
