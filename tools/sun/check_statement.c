/* Declarations, scopes and the flow of control. Functions are declared first and checked last, so
 * each sees every other function and every top-level variable. */
#include "tools/sun/compiler_internal.h"

#define TOP_SCOPE 1

typedef struct Loop {
    bool breaks, continues;
} Loop;

/* What encloses a statement; either may be NULL. */
typedef struct Context {
    const Node *function;
    Loop *loop;
} Context;

static bool check_statement(Compiler *c, Context context, Node *node);

static void check_initial_value(Compiler *c, const Node *variable, Node *value)
{
    gn_sun_check_value(c, value);
    if (!gn_sun_coerce(c, value, variable->type)) {
        gn_sun_complain(c, value->place, "'%s' holds %s, not %s", variable->name->text,
                        gn_sun_a_type(variable->type), gn_sun_a_type(value->type));
    }
    gn_sun_fold(value);
}

static uint32_t check_length(Compiler *c, const Node *array, int64_t listed)
{
    Node *size = array->a;
    int64_t length = listed;
    if (size) {
        gn_sun_check_value(c, size);
        gn_sun_fold(size);
        if (size->type == TYPE_BROKEN) return 1;
        if (size->kind != NODE_CONSTANT || size->type != GN_SUN_INT) {
            gn_sun_complain(c, size->place, "an array's length must be a constant int");
            return 1;
        }
        length = size->value;
    }
    if (length < 1 || length > GN_SUN_MAX_ARRAY_LENGTH) {
        gn_sun_complain(c, (size ? size : array)->place, "an array has from 1 to %d items, not %d",
                        GN_SUN_MAX_ARRAY_LENGTH, (int32_t)length);
        return 1;
    }
    if (listed > length) {
        gn_sun_complain(c, array->place, "'%s' has room for %d items, but %d are listed",
                        array->name->text, (int32_t)length, (int32_t)listed);
    }
    return (uint32_t)length;
}

static void check_public(Compiler *c, const Node *node)
{
    if (c->scope != TOP_SCOPE)
        gn_sun_complain(c, node->place, "only a top-level variable can be public");
    else if (node->flags & (FLAG_ARRAY | FLAG_CONST))
        gn_sun_complain(c, node->place, "a public variable can be neither an array nor const");
    else
        gn_sun_key_of(c, node->name, node->place);
}

/* The name is declared last, so its initial value still sees what it hides. */
static void check_variable(Compiler *c, Node *node)
{
    if (node->type == GN_SUN_VOID) {
        gn_sun_complain(c, node->place, "a variable cannot be void");
        node->type = TYPE_BROKEN;
    }
    if (node->flags & FLAG_PUBLIC) check_public(c, node);
    int64_t listed = 0;
    for (Node *value = node->b; value; value = value->next, listed++)
        check_initial_value(c, node, value);
    uint32_t length = node->flags & FLAG_ARRAY ? check_length(c, node, listed) : 0;

    bool known = (node->flags & FLAG_CONST) && !length && node->b && node->b->kind == NODE_CONSTANT;
    Symbol *symbol = gn_sun_declare(c, known ? SYMBOL_CONSTANT : SYMBOL_VARIABLE, node);
    symbol->length = length;
    symbol->top_level = c->scope == TOP_SCOPE;
    if (known) symbol->value = node->b->value;
}

static void check_declaration(Compiler *c, const Node *declaration)
{
    for (Node *node = declaration->a; node; node = node->next) {
        node->type = declaration->type;
        node->flags |= declaration->flags;
        if ((node->flags & FLAG_CONST) && !node->b)
            gn_sun_complain(c, node->place, "the const '%s' needs a value", node->name->text);
        check_variable(c, node);
    }
}

static bool check_list(Compiler *c, Context context, Node *first)
{
    bool goes_on = true;
    for (Node *node = first; node; node = node->next) goes_on &= check_statement(c, context, node);
    return goes_on;
}

static bool check_in_scope(Compiler *c, Context context, Node *first)
{
    gn_sun_enter_scope(c);
    bool goes_on = check_list(c, context, first);
    gn_sun_leave_scope(c);
    return goes_on;
}

static void check_condition(Compiler *c, Node *condition)
{
    gn_sun_check_condition(c, condition);
    gn_sun_fold(condition);
}

static bool check_loop(Compiler *c, Context context, const Node *node)
{
    Loop loop = {0};
    gn_sun_enter_scope(c);
    check_list(c, context, node->a);
    if (node->b) check_condition(c, node->b);
    check_list(c, context, node->c);
    bool body_goes_on = check_in_scope(c, (Context){context.function, &loop}, node->d);
    gn_sun_leave_scope(c);

    bool endless = !node->b || (node->b->kind == NODE_CONSTANT && node->b->value);
    bool tested = node->kind == NODE_FOR || body_goes_on || loop.continues;
    return loop.breaks || (tested && !endless);
}

static void check_return(Compiler *c, const Node *function, const Node *node)
{
    GnSunType wanted = function ? function->type : GN_SUN_VOID;
    if (node->a) gn_sun_check_value(c, node->a);
    if (node->a ? !gn_sun_coerce(c, node->a, wanted) : wanted != GN_SUN_VOID) {
        gn_sun_complain(c, (node->a ? node->a : node)->place, "%s returns %s, not %s",
                        function ? function->name->text : "top-level code", gn_sun_a_type(wanted),
                        gn_sun_a_type(node->a ? node->a->type : GN_SUN_VOID));
    }
    if (node->a) gn_sun_fold(node->a);
}

static void check_leap(Compiler *c, Loop *loop, const Node *node)
{
    bool breaks = node->kind == NODE_BREAK;
    if (loop)
        *(breaks ? &loop->breaks : &loop->continues) = true;
    else
        gn_sun_complain(c, node->place, "'%s' is outside any loop", breaks ? "break" : "continue");
}

/* Returns whether the next statement can be reached through this one. */
static bool check_statement(Compiler *c, Context context, Node *node)
{
    switch (node->kind) {
    case NODE_EFFECTS:
        for (Node *effect = node->a; effect; effect = effect->next) {
            gn_sun_check_effect(c, effect);
            gn_sun_fold(effect);
        }
        return true;
    case NODE_DECLARATION: check_declaration(c, node); return true;
    case NODE_FUNCTION:
        if (c->scope != TOP_SCOPE)
            gn_sun_complain(c, node->place,
                            "a function belongs at the top level; is a '}' missing?");
        return true;
    case NODE_BLOCK: return check_in_scope(c, context, node->a);
    case NODE_IF: {
        check_condition(c, node->a);
        bool goes_on = check_in_scope(c, context, node->b);
        return check_in_scope(c, context, node->c) || goes_on;
    }
    case NODE_FOR:
    case NODE_DO: return check_loop(c, context, node);
    case NODE_BREAK:
    case NODE_CONTINUE: check_leap(c, context.loop, node); return false;
    case NODE_RETURN: check_return(c, context.function, node); return false;
    case NODE_SKIPPED: return false; /* It may have been a return. */
    default: return true;
    }
}

static void declare_function(Compiler *c, Node *function, uint32_t number)
{
    if (function->flags)
        gn_sun_complain(c, function->place, "a function cannot be public or const");
    if (number == GN_SUN_MAX_FUNCTIONS) {
        gn_sun_complain(c, function->place, "a script may have at most %d functions",
                        GN_SUN_MAX_FUNCTIONS - 1);
    }
    GnBuffer signature = {0};
    gn_buffer_format(&signature, "%c:", gn_sun_type_letter(function->type));
    for (const Node *parameter = function->a; parameter; parameter = parameter->next) {
        bool sound = parameter->type != GN_SUN_VOID && !(parameter->flags & FLAG_ARRAY);
        gn_buffer_format(&signature, "%c", sound ? gn_sun_type_letter(parameter->type) : 'a');
    }
    gn_list_push(&c->owned, signature.data);
    Symbol *symbol = gn_sun_declare(c, SYMBOL_FUNCTION, function);
    symbol->signature = signature.data;
    symbol->index = number;
}

static void check_function(Compiler *c, const Node *function)
{
    gn_sun_enter_scope(c);
    for (Node *parameter = function->a; parameter; parameter = parameter->next) {
        if (parameter->b || (parameter->flags & FLAG_ARRAY)) {
            gn_sun_complain(c, parameter->place, "a parameter cannot %s",
                            parameter->b ? "have a default" : "be an array; use a top-level one");
            parameter->type = TYPE_BROKEN;
            parameter->flags = 0;
        }
        check_variable(c, parameter);
    }
    if (check_list(c, (Context){function, NULL}, function->b->a) && function->type != GN_SUN_VOID) {
        gn_sun_complain(c, function->b->place, "'%s' can end without returning %s",
                        function->name->text, gn_sun_a_type(function->type));
    }
    gn_sun_leave_scope(c);
}

void gn_sun_check_program(Compiler *c)
{
    gn_sun_enter_scope(c);
    uint32_t functions = 0;
    for (Node *node = c->tree->a; node; node = node->next) {
        if (node->kind == NODE_FUNCTION) declare_function(c, node, ++functions);
        if (node->kind != NODE_DECLARATION) continue;
        for (const Node *variable = node->a; variable; variable = variable->next)
            variable->name->top_level = variable;
    }
    check_list(c, (Context){0}, c->tree->a);
    for (const Node *node = c->tree->a; node; node = node->next) {
        if (node->kind == NODE_FUNCTION) check_function(c, node);
    }
}
