/* Calls to the script's functions, the host's and the built-in ones are all held to a list of
 * parameters. */
#include "tools/sun/compiler_internal.h"

/* "pset(int, int, [int])", for free(). */
static char *describe(const Compiler *c, const Symbol *callee)
{
    GnBuffer text = {0};
    gn_buffer_format(&text, "%s(", callee->name->text);
    for (uint32_t i = 0; i < callee->parameter_count && text.size < GN_ERROR_CAPACITY; i++) {
        Parameter parameter = callee->parameters[i];
        gn_buffer_format(
            &text, "%s%s%s%s%s", i > 0 ? ", " : "", i == callee->required_count ? "[" : "",
            parameter.flags & FLAG_REF ? "ref " : "", gn_sun_type_name(c, parameter.type),
            parameter.flags & FLAG_ARRAY ? "[]" : "");
    }
    gn_buffer_format(&text, "%s)", callee->required_count < callee->parameter_count ? "]" : "");
    return text.data;
}

/* Tells the program which host function receives each literal, and which receive other values. */
static void note_literals(Compiler *c, const Node *argument, GnSunLiteral use)
{
    if (argument->kind == NODE_CHOICE) {
        note_literals(c, argument->b, use);
        note_literals(c, argument->c, use);
    } else if (argument->kind == NODE_FORMAT) {
        for (const Node *piece = argument->a; piece; piece = piece->next) {
            if (piece->a->type == GN_SUN_STRING) note_literals(c, piece->a, use);
        }
    } else if (argument->literal) {
        GnSunLiteral *literal = &c->program->literals.items[argument->literal - 1];
        literal->callee = use.callee;
        literal->argument = use.argument;
        literal->argument_count = use.argument_count;
    } else {
        c->program->computed_arguments[use.callee - c->host->bindings] |=
            (uint16_t)(1u << use.argument);
    }
}

static void pass_by_reference(Compiler *c, const Node *call, Node *argument, uint32_t index)
{
    Parameter parameter = call->symbol->parameters[index];
    bool wants_array = parameter.flags & FLAG_ARRAY, is_array = argument->length > 0;
    if (argument->type == TYPE_BROKEN || parameter.type == TYPE_BROKEN) return;
    if (argument->type != parameter.type || wants_array != is_array) {
        gn_sun_complain(c, argument->place, "argument %u of '%s' must be %s%s, not %s%s", index + 1,
                        call->name->text, gn_sun_a_type(c, parameter.type),
                        wants_array ? " array" : "", gn_sun_a_type(c, argument->type),
                        is_array ? " array" : "");
        return;
    }
    bool changes = !(parameter.flags & FLAG_CONST);
    if (!gn_sun_require_place(c, argument, changes)) return;
    gn_sun_wrap(c, argument, NODE_REFERENCE, GN_SUN_INT);
    if (changes) argument->flags |= FLAG_ASSIGNS;
}

static void pass_by_value(Compiler *c, const Node *call, Node *argument, uint32_t index)
{
    const Symbol *callee = call->symbol;
    Parameter parameter = callee->parameters[index];
    if (argument->flags & FLAG_REF)
        gn_sun_complain(c, argument->place, "argument %u of '%s' is not ref", index + 1,
                        call->name->text);
    if (callee->op != OP_LENGTH) gn_sun_require_value(c, argument);
    if (argument->type == GN_SUN_STRING) gn_sun_pass_string(c, argument, parameter.node);
    bool shows = callee->kind == SYMBOL_HOST && parameter.type == TYPE_BROKEN;
    if (shows) gn_sun_note_shown(c, argument, callee->name);
    if (gn_sun_coerce(c, argument, parameter.type) && !(shows && gn_sun_struct(c, argument->type)))
        return;

    bool wants_key = argument->type == GN_SUN_STRING && parameter.type == GN_SUN_INT;
    gn_sun_complain(c, argument->place, "argument %u of '%s' must be %s, not %s%s", index + 1,
                    call->name->text, gn_sun_a_type(c, parameter.type),
                    gn_sun_a_type(c, argument->type),
                    wants_key ? "; a key is written @\"name\"" : "");
}

/* Converts the arguments, and returns whether there are as many as there should be. */
static bool match_arguments(Compiler *c, const Node *call, uint32_t count)
{
    const Symbol *callee = call->symbol;
    uint32_t index = 0;
    for (Node *argument = call->a; argument && index < callee->parameter_count;
         argument = argument->next, index++) {
        if (callee->kind == SYMBOL_HOST)
            note_literals(c, argument,
                          (GnSunLiteral){.callee = callee->binding,
                                         .argument = index,
                                         .argument_count = count});
        if (callee->parameters[index].flags & (FLAG_ARRAY | FLAG_REF))
            pass_by_reference(c, call, argument, index);
        else
            pass_by_value(c, call, argument, index);
    }
    return count >= callee->required_count && count <= callee->parameter_count;
}

static void import(Compiler *c, const Node *call)
{
    Symbol *callee = call->symbol;
    if (callee->index > 0) return;
    GN_ASSERT(call->type != TYPE_BROKEN);
    if (callee->parameter_count > GN_SUN_MAX_HOST_ARGUMENTS)
        gn_sun_complain(c, call->place, "the host's '%s' takes more than the limit of %d arguments",
                        callee->name->text, GN_SUN_MAX_HOST_ARGUMENTS);
    const GnSunBinding *found = gn_sun_host_lookup(c->host, callee->name->key);
    if (found != callee->binding) {
        gn_sun_complain(c, call->place, "the host's '%s' and '%s' have the same checksum",
                        callee->name->text, found->name);
    }
    gn_list_push(&c->imports,
                 (GnSunImport){gn_sun_string_of(c, callee->name), callee->name->key, call->type});
    callee->index = (uint32_t)c->imports.count;
}

/* `callee` is NULL if it is unknown. */
static void check_listed_argument(Compiler *c, Node *list, const Symbol *callee, uint32_t index)
{
    Type type = TYPE_BROKEN;
    if (callee && index < callee->parameter_count) {
        Parameter parameter = callee->parameters[index];
        if (gn_sun_struct(c, parameter.type) && !(parameter.flags & (FLAG_ARRAY | FLAG_REF)))
            type = parameter.type;
        else
            gn_sun_complain(c, list->place, "a list can be passed only as a struct, by value");
    }
    gn_sun_check_list(c, list, type, 0, "");
}

void gn_sun_check_call(Compiler *c, Node *call)
{
    Symbol *callee = call->symbol = gn_sun_resolve(c, call);
    uint32_t count = 0;
    for (Node *argument = call->a; argument; argument = argument->next, count++) {
        if (gn_sun_is_bare_list(c, argument))
            check_listed_argument(c, argument, callee, count);
        else
            gn_sun_check_any(c, argument);
    }
    call->type = TYPE_BROKEN;
    if (!callee) return;

    if (!match_arguments(c, call, count)) {
        char *wanted = describe(c, callee);
        gn_sun_complain(c, call->place, "%s cannot take %u argument%s", wanted, count,
                        count == 1 ? "" : "s");
        free(wanted);
        return;
    }
    call->type = callee->type;
    if (callee->kind == SYMBOL_HOST) import(c, call);
    if (callee->kind == SYMBOL_BUILT_IN) gn_sun_check_built_in(c, call);
    if (callee->kind == SYMBOL_FUNCTION && callee->node != c->function) {
        callee->called = true;
        if (c->function) gn_list_push(&c->reliances, (Reliance){c->function, callee->node});
    }
}
