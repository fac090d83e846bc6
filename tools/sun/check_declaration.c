/* Declarations: variables, structs, enums, and the heads of functions. */
#include "core/sun/integer.h"
#include "tools/sun/compiler_internal.h"

static int64_t count_of(const Node *list)
{
    int64_t count = 0;
    for (; list; list = list->next) count++;
    return count;
}

/* Whether an expression is a constant int. If not, `complaint` is an error. */
static bool check_constant_int(Compiler *c, Node *node, const char *complaint)
{
    gn_sun_check_value(c, node);
    gn_sun_fold(node);
    if (node->kind == NODE_CONSTANT && node->type == GN_SUN_INT) return true;
    if (node->type != TYPE_BROKEN) gn_sun_complain(c, node->place, "%s", complaint);
    return false;
}

/* The length of a declarator: 0 unless it is an array. After an error, all that is listed fits. */
static uint32_t check_length(Compiler *c, const Node *array)
{
    if (!(array->flags & FLAG_ARRAY)) return 0;
    Node *size = array->a;
    int64_t listed = !array->b ? 0 : array->b->kind == NODE_LIST ? count_of(array->b->a) : 1;
    uint32_t fallback = gn_clamp(listed, 1, INT32_MAX);
    if (size && !check_constant_int(c, size, "an array's length must be a constant int"))
        return fallback;
    int64_t length = size ? size->value : listed;
    if (length >= 1 && length <= GN_SUN_MAX_ARRAY_LENGTH) return (uint32_t)length;
    gn_sun_complain(c, (size ? size : array)->place, "an array has from 1 to %d items, not %d",
                    GN_SUN_MAX_ARRAY_LENGTH, (int32_t)length);
    return fallback;
}

static void check_type(Compiler *c, Node *node)
{
    if (node->type == GN_SUN_VOID) gn_sun_complain(c, node->place, "a variable cannot be void");
    if (node->type == GN_SUN_VOID || !gn_sun_require_complete(c, node->type, node->place))
        node->type = TYPE_BROKEN;
}

static void check_public(Compiler *c, const Node *node)
{
    if (c->scope != TOP_SCOPE)
        gn_sun_complain(c, node->place, "only a top-level variable can be public");
    else if (node->flags & FLAG_CONST)
        gn_sun_complain(c, node->place, "a public variable cannot be const");
    else
        gn_sun_key_of(c, node->name, node->place);
}

/* The name is declared last, so its initial value still sees what it hides. */
static void check_variable(Compiler *c, Node *node)
{
    check_type(c, node);
    if (node->flags & FLAG_PUBLIC) check_public(c, node);
    if (node->flags & FLAG_REF) gn_sun_complain(c, node->place, "only a parameter can be ref");
    if ((node->flags & FLAG_CONST) && !node->b)
        gn_sun_complain(c, node->place, "the const '%s' needs a value", node->name->text);
    uint32_t length = check_length(c, node);
    if (node->b) {
        if (gn_sun_is_bare_list(c, node->b)) node->b->place = node->place;
        gn_sun_check_stored(c, node->b, node->type, length, node->name->text);
        gn_sun_fold(node->b);
    }

    bool known = (node->flags & FLAG_CONST) && node->b && node->b->kind == NODE_CONSTANT;
    Symbol *symbol = gn_sun_declare(c, known ? SYMBOL_CONSTANT : SYMBOL_VARIABLE, node);
    symbol->length = length;
    symbol->top_level = c->scope == TOP_SCOPE;
    if (known) symbol->value = node->b->value;
}

void gn_sun_check_declaration(Compiler *c, const Node *node)
{
    for (Node *variable = node->a; variable; variable = variable->next) {
        variable->type = node->type;
        variable->flags |= node->flags;
        check_variable(c, variable);
    }
}

static Symbol *check_field(Compiler *c, Struct *owner, const Node *declaration, Node *node)
{
    node->type = declaration->type;
    check_type(c, node);
    if (declaration->flags || node->b) {
        gn_sun_complain(c, node->place, "a field %s",
                        node->b ? "starts as zero; give values where a struct is made"
                                : "cannot be const, public or ref");
    }
    if (gn_sun_field(owner, node->name))
        gn_sun_complain(c, node->place, "'%s' has two fields '%s'", owner->name->text,
                        node->name->text);
    const Struct *inner = gn_sun_struct(c, node->type);
    if (inner && inner->depth >= owner->depth) owner->depth = inner->depth + 1;

    Symbol *field = gn_sun_own(c, sizeof *field);
    *field = (Symbol){.name = node->name, .type = node->type, .length = check_length(c, node)};
    return field;
}

void gn_sun_check_struct(Compiler *c, const Node *node)
{
    Struct *layout = gn_sun_struct(c, node->type);
    Symbol **link = &layout->fields;
    uint32_t slots = 0, count = 0;
    layout->depth = 1;
    for (const Node *declaration = node->a; declaration; declaration = declaration->next) {
        for (Node *it = declaration->a; it && count++ < GN_SUN_MAX_FIELDS; it = it->next) {
            Symbol *field = *link = check_field(c, layout, declaration, it);
            field->index = slots;
            slots += gn_sun_slots(c, field->type, field->length);
            link = &field->next_field;
        }
    }
    layout->slots = gn_clamp(slots, 1, GN_SUN_MAX_SLOTS);

    if (c->scope != TOP_SCOPE) gn_sun_complain(c, node->place, "a struct belongs at the top level");
    if (count == 0 || count > GN_SUN_MAX_FIELDS)
        gn_sun_complain(c, node->place, "a struct has from 1 to %d fields", GN_SUN_MAX_FIELDS);
    if (slots > GN_SUN_MAX_SLOTS)
        gn_sun_complain(c, node->place, "a struct may take at most %zu bytes",
                        GN_SUN_MAX_SLOTS * sizeof(GnSunValue));
    if (layout->depth == GN_SUN_MAX_STRUCT_DEPTH + 1)
        gn_sun_complain(c, node->place, "structs may nest at most %d deep",
                        GN_SUN_MAX_STRUCT_DEPTH);
}

void gn_sun_check_enum(Compiler *c, const Node *node)
{
    int32_t value = 0;
    for (Node *item = node->a; item; item = item->next, value = gn_sun_add(value, 1)) {
        if (item->b && check_constant_int(c, item->b, "an enum's value must be a constant int"))
            value = (int32_t)item->b->value;
        item->type = GN_SUN_INT;
        gn_sun_declare(c, SYMBOL_CONSTANT, item)->value = value;
    }
}

/* What crosses between scripts is numbers and bools, by value. */
static void check_public_function(Compiler *c, const Node *function)
{
    gn_sun_key_of(c, function->name, function->place);
    if (function->type >= GN_SUN_STRING && function->type != GN_SUN_VOID)
        gn_sun_complain(c, function->place,
                        "a public function returns an int, a float, a bool or nothing");
    if (count_of(function->a) > GN_SUN_MAX_PUBLIC_PARAMETERS)
        gn_sun_complain(c, function->place, "a public function has at most %d parameters",
                        GN_SUN_MAX_PUBLIC_PARAMETERS);
    for (const Node *parameter = function->a; parameter; parameter = parameter->next) {
        if (parameter->type < GN_SUN_STRING && !(parameter->flags & (FLAG_ARRAY | FLAG_REF)))
            continue;
        gn_sun_complain(c, parameter->place,
                        "a public function takes ints, floats and bools, by value%s",
                        parameter->type == GN_SUN_STRING ? "; pass a @\"key\"" : "");
    }
}

void gn_sun_declare_function(Compiler *c, Node *function, uint32_t number)
{
    if (function->flags & (FLAG_CONST | FLAG_REF))
        gn_sun_complain(c, function->place, "a function cannot be const or ref");
    if (function->flags & FLAG_PUBLIC) check_public_function(c, function);
    if (number == GN_SUN_MAX_FUNCTIONS) {
        gn_sun_complain(c, function->place, "a script may have at most %d functions",
                        GN_SUN_MAX_FUNCTIONS - 1);
    }
    Symbol *symbol = gn_sun_declare(c, SYMBOL_FUNCTION, function);
    symbol->index = number;
    symbol->parameter_count = symbol->required_count = (uint32_t)count_of(function->a);
    Parameter *parameter = symbol->parameters =
        gn_sun_own(c, (symbol->parameter_count + 1) * sizeof *parameter);
    for (Node *node = function->a; node; node = node->next)
        *parameter++ =
            (Parameter){node->type == GN_SUN_VOID ? TYPE_BROKEN : node->type, node->flags, node};
}

void gn_sun_declare_parameters(Compiler *c, const Node *function)
{
    for (Node *node = function->a; node; node = node->next) {
        check_type(c, node);
        if (node->flags & FLAG_PUBLIC) check_public(c, node);
        if (node->b) gn_sun_complain(c, node->place, "a parameter cannot have a default");
        if (node->a) {
            gn_sun_complain(c, node->a->place,
                            "an array parameter takes any length: write %s[], and ask length(%s)",
                            node->name->text, node->name->text);
        }
        Symbol *symbol = gn_sun_declare(c, SYMBOL_VARIABLE, node);
        symbol->is_parameter = true;
        symbol->by_reference = node->flags & (FLAG_ARRAY | FLAG_REF);
        symbol->length = node->flags & FLAG_ARRAY ? OPEN_LENGTH : 0;
    }
}
