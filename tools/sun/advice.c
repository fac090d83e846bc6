/* A syntax error is often a slip of the hand, or a habit from C or Lua. Naming that helps more than
 * naming the token that the parser expected. */
#include <ctype.h>
#include <string.h>

#include "support/nearest.h"
#include "tools/sun/compiler_internal.h"

typedef struct Habit {
    const char *words[5];
    const char *advice;
} Habit;

static const Habit habits[] = {
    {{"elseif", "elif"}, "use 'else if'"},
    {{"char", "short", "long", "unsigned"}, "use 'int'"},
    {{"double"}, "use 'float'"},
    {{"typedef", "class"}, "write 'struct Name { ... };'"},
    {{"import", "require"}, "write include \"file.sun\";"},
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
        if (mention.place.line != c->in.token.line || mention.place.file != c->in.token.file) break;
        const char *advice = advice_on(mention.name->text);
        if (!advice) continue;
        gn_sun_complain(c, mention.place, "Sun has no '%s'; %s", mention.name->text, advice);
        return true;
    }
    return false;
}

const char *gn_sun_counterpart(const char *function)
{
    static const char *const pairs[][2] = {
        {"flr", "floor"},    {"mid", "clamp"},  {"sgn", "sign"},   {"fabs", "abs"},
        {"rand", "rnd"},     {"random", "rnd"}, {"len", "length"}, {"sizeof", "length"},
        {"printf", "print"}, {"printh", "log"}};
    for (size_t i = 0; i < GN_COUNT(pairs); i++) {
        if (strcmp(pairs[i][0], function) == 0) return pairs[i][1];
    }
    return NULL;
}

/* These are keywords only when what follows them is right. */
static const char *usage_of(const char *word)
{
    static const char *const usages[][2] = {{"include", "include \"file.sun\";"},
                                            {"switch", "switch (value) { case 1: ... }"},
                                            {"struct", "struct Name { int field; };"},
                                            {"enum", "enum Name { FIRST, SECOND };"}};
    for (size_t i = 0; i < GN_COUNT(usages); i++) {
        if (strcmp(usages[i][0], word) == 0) return usages[i][1];
    }
    return NULL;
}

/* A word with a capital, before a name, is taken for a type. */
static bool complain_of_type(Compiler *c, Mention word)
{
    const Mention *last = &c->mentions.items[c->mentions.count - 1];
    if (!isupper((uint8_t)word.name->text[0]) || last->place.rank != c->in.token.rank) return false;
    GnNearest nearest = {.word = word.name->text};
    for (size_t i = 0; i < c->structs.count; i++)
        gn_nearest_offer(&nearest, c->structs.items[i].name->text);
    if (gn_nearest_is_close(&nearest))
        gn_sun_complain(c, word.place, "unknown type '%s'; did you mean '%s'?", nearest.word,
                        nearest.best);
    else
        gn_sun_complain(c, word.place, "unknown type '%s'; declare its struct or enum above",
                        nearest.word);
    return true;
}

bool gn_sun_complain_of_keyword(Compiler *c)
{
    static const char *const keywords[] = {"int",    "float",  "bool", "string", "void", "const",
                                           "public", "return", "else", "struct", "enum", "include"};
    size_t count = c->mentions.count;
    if (count > 0 && c->mentions.items[count - 1].place.rank == c->in.token.rank) count--;
    if (count == 0) return false;
    Mention last = c->mentions.items[count - 1];
    GnNearest nearest = {.word = last.name->text};
    if (last.place.rank + strlen(nearest.word) != c->in.after_previous_token.rank) return false;

    const char *usage = usage_of(nearest.word);
    if (usage) {
        gn_sun_complain(c, last.place, "write %s", usage);
        return true;
    }
    for (size_t i = 0; i < GN_COUNT(keywords); i++) gn_nearest_offer(&nearest, keywords[i]);
    if (!gn_nearest_is_close(&nearest)) return complain_of_type(c, last);
    gn_sun_complain(c, last.place, "'%s' is not a keyword; did you mean '%s'?", nearest.word,
                    nearest.best);
    return true;
}
