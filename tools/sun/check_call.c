/* Calls to the script's functions, the host's and the built-in ones are all held to a signature,
 * in the host's notation. */
#include <string.h>

#include "tools/sun/compiler_internal.h"

/* 'a' gives TYPE_BROKEN, which every value fits. */
static GnSunType type_of_letter(char letter)
{
    for (GnSunType type = GN_SUN_INT; type <= GN_SUN_VOID; type++) {
        if (gn_sun_type_letter(type) == letter) return type;
    }
    return TYPE_BROKEN;
}

/* "pset(int, int, [int])", for free(). */
static char *describe(const Symbol *callee)
{
    static const char *const names[] = {"int", "float", "bool", "string", "void", "value"};
    GnBuffer text = {0};
    gn_buffer_format(&text, "%s(", callee->name->text);
    const char *separator = "", *opening = "";
    for (const char *letter = callee->signature + 2; *letter && text.size < GN_ERROR_CAPACITY;
         letter++) {
        if (*letter == '|') {
            opening = "[";
            continue;
        }
        gn_buffer_format(&text, "%s%s%s", separator, opening, names[type_of_letter(*letter)]);
        separator = ", ", opening = "";
    }
    gn_buffer_format(&text, "%s)", strchr(callee->signature, '|') ? "]" : "");
    return text.data;
}

/* Tells the program's list of literals which host function receives them. */
static void note_literals(Compiler *c, const Node *argument, const Symbol *callee, uint32_t index)
{
    if (argument->kind == NODE_CHOICE) {
        note_literals(c, argument->b, callee, index);
        note_literals(c, argument->c, callee, index);
    } else if (argument->literal) {
        GnSunLiteral *literal = &c->program->literals.items[argument->literal - 1];
        literal->callee = callee->binding;
        literal->argument = index;
    }
}

/* Converts the arguments, and returns whether there are as many as there should be. */
static bool match_arguments(Compiler *c, const Node *call)
{
    const char *letter = call->symbol->signature + 2;
    bool optional = false;
    uint32_t index = 0;
    for (Node *argument = call->a; argument; argument = argument->next, letter++, index++) {
        if (*letter == '|') optional = true, letter++;
        if (*letter == '\0') return false;
        if (call->symbol->kind == SYMBOL_HOST) note_literals(c, argument, call->symbol, index);
        if (gn_sun_coerce(c, argument, type_of_letter(*letter))) continue;
        bool wants_key = argument->type == GN_SUN_STRING && *letter == 'i';
        gn_sun_complain(c, argument->place, "argument %u of '%s' must be %s, not %s%s", index + 1,
                        call->name->text, gn_sun_a_type(type_of_letter(*letter)),
                        gn_sun_a_type(argument->type),
                        wants_key ? "; a key is written @\"name\"" : "");
    }
    return optional || *letter == '|' || *letter == '\0';
}

static void import(Compiler *c, const Node *call)
{
    Symbol *callee = call->symbol;
    if (callee->index > 0) return;
    GN_ASSERT(call->type != TYPE_BROKEN &&
              strlen(callee->signature) - 2 - !!strchr(callee->signature, '|') <=
                  GN_SUN_MAX_HOST_ARGUMENTS);
    const GnSunBinding *found = gn_sun_host_lookup(c->host, callee->name->key);
    if (found != callee->binding) {
        gn_sun_complain(c, call->place, "the host's '%s' and '%s' have the same checksum",
                        callee->name->text, found->name);
    }
    gn_list_push(&c->imports,
                 (GnSunImport){gn_sun_string_of(c, callee->name), callee->name->key, call->type});
    callee->index = (uint32_t)c->imports.count;
}

void gn_sun_check_call(Compiler *c, Node *call)
{
    size_t count = 0;
    for (Node *argument = call->a; argument; argument = argument->next, count++)
        gn_sun_check_value(c, argument);
    const Symbol *callee = call->symbol = gn_sun_resolve(c, call);
    call->type = TYPE_BROKEN;
    if (!callee) return;

    if (!match_arguments(c, call)) {
        char *wanted = describe(callee);
        gn_sun_complain(c, call->place, "%s cannot take %zu argument%s", wanted, count,
                        count == 1 ? "" : "s");
        free(wanted);
        return;
    }
    call->type = type_of_letter(callee->signature[0]);
    if (callee->kind == SYMBOL_HOST) import(c, call);
    if (callee->kind == SYMBOL_BUILT_IN && call->a) {
        call->op = callee->op;
        call->b = call->a->next;
        call->a->next = NULL;
        call->kind = call->b ? NODE_BINARY : NODE_UNARY;
        gn_sun_check_operator(c, call);
    }
}
