/* Names, strings and scopes. A name points straight at its innermost meaning, and each meaning at
 * the one that it hides, so resolving takes no search. */
#include <string.h>

#include "core/crc32.h"
#include "core/sun/integer.h"
#include "support/nearest.h"
#include "tools/sun/compiler_internal.h"

Name *gn_sun_name(Compiler *c, const char *text)
{
    uint32_t key = gn_name_key(text);
    Name **bucket = &c->buckets[key % c->bucket_count];
    for (Name *name = *bucket; name; name = name->next_in_bucket) {
        if (name->key == key && strcmp(name->text, text) == 0) return name;
    }
    size_t size = strlen(text) + 1;
    Name *name = gn_sun_own(c, sizeof *name + size);
    memcpy(name->text, text, size);
    name->key = key;
    name->next_in_bucket = *bucket;
    return *bucket = name;
}

uint32_t gn_sun_string_of(Compiler *c, Name *name)
{
    if (name->string == 0 && name->text[0] != '\0') {
        name->string = (uint32_t)c->strings.size;
        gn_buffer_add(&c->strings, name->text, strlen(name->text) + 1);
    }
    return name->string;
}

uint32_t gn_sun_key_of(Compiler *c, Name *name, Place place)
{
    for (const Name *other = c->buckets[name->key % c->bucket_count]; other && !name->keyed;
         other = other->next_in_bucket) {
        if (!other->keyed || other->key != name->key) continue;
        gn_sun_complain(c, place, "\"%s\" and \"%s\" have the same checksum, %08x; rename one",
                        name->text, other->text, name->key);
        break;
    }
    name->keyed = true;
    gn_sun_string_of(c, name);
    return name->key;
}

static Symbol *add_symbol(Compiler *c, SymbolKind kind, Name *name)
{
    Symbol *symbol = gn_sun_own(c, sizeof *symbol);
    *symbol = (Symbol){.kind = kind, .name = name, .hidden = name->symbol, .scope = c->scope};
    symbol->older = c->visible;
    c->visible = symbol;
    return name->symbol = symbol;
}

/* Declares a function by a signature in the host's notation, where 'a' gives TYPE_BROKEN. */
static Symbol *add_function(Compiler *c, SymbolKind kind, const char *name, const char *signature)
{
    Symbol *symbol = add_symbol(c, kind, gn_sun_name(c, name));
    symbol->type = gn_sun_letter_type(signature[0]);
    symbol->parameters = gn_sun_own(c, strlen(signature) * sizeof(Parameter));
    symbol->required_count = (uint32_t)strcspn(signature + 2, "|");
    for (const char *letter = signature + 2; *letter; letter++) {
        if (*letter != '|')
            symbol->parameters[symbol->parameter_count++].type = gn_sun_letter_type(*letter);
    }
    return symbol;
}

static void add_built_ins(Compiler *c)
{
    static const struct {
        Operator op;
        const char *signature;
    } functions[] = {{OP_SQRT, "a:a"},    {OP_SIN, "a:a"},    {OP_COS, "a:a"},   {OP_ATAN2, "a:aa"},
                     {OP_FLOOR, "a:a"},   {OP_ABS, "a:a"},    {OP_MIN, "a:aa"},  {OP_MAX, "a:aa"},
                     {OP_POW, "a:aa"},    {OP_ROUND, "a:a"},  {OP_CEIL, "a:a"},  {OP_SIGN, "a:a"},
                     {OP_CLAMP, "a:aaa"}, {OP_LERP, "a:aaa"}, {OP_LENGTH, "a:a"}};
    for (size_t i = 0; i < GN_COUNT(functions); i++) {
        Operator op = functions[i].op;
        add_function(c, SYMBOL_BUILT_IN, gn_sun_spelling(op), functions[i].signature)->op = op;
    }
    Symbol *pi = add_symbol(c, SYMBOL_CONSTANT, gn_sun_name(c, "PI"));
    pi->type = GN_SUN_FLOAT;
    pi->value = GN_FIXED_PI;
}

void gn_sun_open_names(Compiler *c)
{
    c->bucket_count = 2039 + c->source_size / 8;
    c->buckets = gn_sun_own(c, c->bucket_count * sizeof(Name *));
    gn_buffer_add(&c->strings, "", 1);

    add_built_ins(c);
    for (size_t i = 0; i < c->host->binding_count; i++) {
        const GnSunBinding *binding = &c->host->bindings[i];
        add_function(c, SYMBOL_HOST, binding->name, binding->signature)->binding = binding;
    }
    for (size_t i = 0; i < c->host->constant_count; i++) {
        const GnSunConstant *constant = &c->host->constants[i];
        GN_ASSERT(constant->type < GN_SUN_STRING);
        Symbol *symbol = add_symbol(c, SYMBOL_CONSTANT, gn_sun_name(c, constant->name));
        symbol->type = constant->type;
        symbol->value = gn_sun_convert(constant->value, constant->type, constant->type);
    }
}

void gn_sun_enter_scope(Compiler *c)
{
    c->scope++;
}

void gn_sun_leave_scope(Compiler *c)
{
    for (; c->visible->scope == c->scope; c->visible = c->visible->older)
        c->visible->name->symbol = c->visible->hidden;
    c->scope--;
}

static bool is_callable(const Symbol *symbol)
{
    return symbol->kind != SYMBOL_VARIABLE && symbol->kind != SYMBOL_CONSTANT;
}

Symbol *gn_sun_declare(Compiler *c, SymbolKind kind, Node *node)
{
    const Symbol *old = node->name->symbol;
    bool repeated = old && old->scope == c->scope;
    if (repeated) {
        /* Functions are declared first, wherever they stand. */
        bool in_order = old->node->place.rank < node->place.rank;
        Place first = (in_order ? old->node : node)->place,
              second = (in_order ? node : old->node)->place;
        bool same_file = first.file == second.file;
        gn_sun_complain(c, second, "'%s' is already declared on line %d%s%s", node->name->text,
                        first.line, same_file ? "" : " of ",
                        same_file ? "" : c->program->files.items[first.file]);
    }
    node->symbol = add_symbol(c, kind, node->name);

    /* A repeat replaces the first, so that repeats make no long chain to look through. */
    if (repeated && is_callable(old) == is_callable(node->symbol))
        node->symbol->hidden = old->hidden;
    node->symbol->node = node;
    node->symbol->type = node->type;
    return node->symbol;
}

static void complain_of_unknown(Compiler *c, const Node *node)
{
    static const char *const words[] = {"true", "false", "sleep", "break", "continue", "return"};
    static const char *const call_words[] = {"if", "while", "int", "float", "bool", "return"};
    bool call = node->kind == NODE_CALL;
    GnNearest nearest = {.word = node->name->text};
    for (const Symbol *symbol = c->visible; symbol && !c->complained_more; symbol = symbol->older) {
        if (is_callable(symbol) == call) gn_nearest_offer(&nearest, symbol->name->text);
    }
    for (size_t i = 0; i < GN_COUNT(words); i++)
        gn_nearest_offer(&nearest, call ? call_words[i] : words[i]);

    const char *kind = call ? "function" : "name";
    const char *counterpart = call ? gn_sun_counterpart(nearest.word) : NULL;
    if (counterpart && gn_sun_name(c, counterpart)->symbol)
        nearest.best = counterpart, nearest.distance = 0;

    /* Any one letter is a single slip from any other. */
    if (gn_nearest_is_close(&nearest) && nearest.distance < strlen(nearest.word)) {
        gn_sun_complain(c, node->place, "unknown %s '%s'; did you mean '%s'?", kind, nearest.word,
                        nearest.best);
    } else {
        gn_sun_complain(c, node->place, "unknown %s '%s'", kind, nearest.word);
    }
}

Symbol *gn_sun_resolve(Compiler *c, const Node *node)
{
    const Name *name = node->name;
    if (name->doubtful) return NULL;

    /* A call looks past variables, so `int max = max(a, b)` may be followed by another max(). */
    bool call = node->kind == NODE_CALL;
    for (Symbol *symbol = name->symbol; symbol; symbol = symbol->hidden) {
        if (is_callable(symbol) == call) return symbol;
    }
    if (!call && name->top_level) {
        gn_sun_complain(c, node->place, "'%s' is used before its declaration on line %d",
                        name->text, name->top_level->place.line);
    } else if (name->symbol) {
        gn_sun_complain(c, node->place, "'%s' is %s", name->text,
                        call ? "not a function" : "a function; call it with ( )");
    } else {
        complain_of_unknown(c, node);
    }
    return NULL;
}
