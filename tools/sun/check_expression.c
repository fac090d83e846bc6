/* Types flow up from the operands. One thing flows down: where an int is wanted as a float, the
 * divisions in it become exact. Afterwards every conversion is a node, both operands of an operator
 * have one type, and `=` is the only assignment. */
#include "tools/sun/compiler_internal.h"

static bool is_number(GnSunType type)
{
    return type == GN_SUN_INT || type == GN_SUN_FLOAT;
}

static Node *copy_of(Compiler *c, const Node *node)
{
    Node *copy = gn_sun_own(c, sizeof *copy);
    *copy = *node;
    copy->next = NULL;
    return copy;
}

/* Puts a new node in `node`'s place, with the old one as its first child. */
static void wrap(Compiler *c, Node *node, NodeKind kind, GnSunType type)
{
    Node *inner = copy_of(c, node);
    *node =
        (Node){.kind = kind, .type = type, .place = inner->place, .a = inner, .next = node->next};
}

static void widen(Compiler *c, Node *node)
{
    if (!(node->flags & FLAG_DIVIDES)) {
        wrap(c, node, NODE_CONVERT, GN_SUN_FLOAT);
        return;
    }
    node->flags &= ~FLAG_DIVIDES;
    node->type = GN_SUN_FLOAT;
    widen(c, node->kind == NODE_CHOICE ? node->c : node->a);
    if (node->b) widen(c, node->b);
}

bool gn_sun_coerce(Compiler *c, Node *node, GnSunType type)
{
    if (node->type == type || node->type == TYPE_BROKEN || type == TYPE_BROKEN) return true;
    if (!is_number(node->type) || !is_number(type)) return false;
    if (type == GN_SUN_FLOAT)
        widen(c, node);
    else
        wrap(c, node, NODE_CONVERT, GN_SUN_INT);
    return true;
}

/* Gives two values one type, if they can have one, and returns whether they do. */
static bool balance(Compiler *c, Node *a, Node *b)
{
    if (a->type == GN_SUN_INT && b->type == GN_SUN_FLOAT) widen(c, a);
    if (a->type == GN_SUN_FLOAT && b->type == GN_SUN_INT) widen(c, b);
    return a->type == b->type;
}

/* Whether an operator works on operands of this type. */
static bool applies(Operator op, GnSunType type)
{
    switch (op) {
    case OP_EQ:
    case OP_NE: return true;
    case OP_AND:
    case OP_OR:
    case OP_XOR: return type == GN_SUN_INT || type == GN_SUN_BOOL;
    case OP_SHL:
    case OP_SHR:
    case OP_INVERT: return type == GN_SUN_INT;
    default: return is_number(type);
    }
}

/* Whether the wish for a float passes through an operator to its operands. */
static bool passes_floats_down(Operator op)
{
    return (op >= OP_ADD && op <= OP_DIV) || op == OP_MIN || op == OP_MAX || op == OP_PLUS ||
           op == OP_NEGATE || op == OP_ABS;
}

void gn_sun_check_operator(Compiler *c, Node *node)
{
    Operator op = node->op;
    Node *a = node->a, *b = node->b ? node->b : a;
    GnSunType left = a->type, right = b->type;
    node->type = TYPE_BROKEN;
    if (left == TYPE_BROKEN || right == TYPE_BROKEN) return;
    if (op == OP_ATAN2 || op >= OP_FLOOR) gn_sun_coerce(c, a, GN_SUN_FLOAT);
    if (!balance(c, a, b) || !applies(op, a->type)) {
        gn_sun_complain(c, node->place, "'%s' does not work on %s%s%s", gn_sun_spelling(op),
                        gn_sun_a_type(left), node->b ? " and " : "",
                        node->b ? gn_sun_a_type(right) : "");
        return;
    }
    node->type = op >= OP_EQ && op <= OP_LE ? GN_SUN_BOOL : a->type;
    if (node->type == GN_SUN_INT && passes_floats_down(op))
        node->flags |= op == OP_DIV ? FLAG_DIVIDES : (a->flags | b->flags) & FLAG_DIVIDES;
}

static void check_operation(Compiler *c, Node *node)
{
    bool logic = node->op == OP_BOTH || node->op == OP_EITHER || node->op == OP_NOT;
    void (*check)(Compiler *, Node *) = logic ? gn_sun_check_condition : gn_sun_check_value;
    check(c, node->a);
    if (node->b) check(c, node->b);
    if (logic)
        node->type = GN_SUN_BOOL;
    else
        gn_sun_check_operator(c, node);
}

static void check_literal(Compiler *c, Node *node)
{
    bool is_key = node->kind == NODE_KEY;
    gn_list_push(&c->program->literals,
                 (GnSunLiteral){.text = gn_heap_format("%s", node->name->text),
                                .is_key = is_key,
                                .line = node->place.line,
                                .column = node->place.column});
    node->kind = NODE_CONSTANT;
    node->literal = c->program->literals.count;
    node->type = is_key ? GN_SUN_INT : GN_SUN_STRING;
    node->value = (int32_t)(is_key ? gn_sun_key_of(c, node->name, node->place)
                                   : gn_sun_string_of(c, node->name));
}

static void check_variable(Compiler *c, Node *node)
{
    bool item = node->kind == NODE_ITEM;
    if (item) gn_sun_check_value(c, node->a);
    if (item && node->a->type != GN_SUN_INT && node->a->type != TYPE_BROKEN) {
        gn_sun_complain(c, node->a->place, "an index must be an int, not %s%s",
                        gn_sun_a_type(node->a->type),
                        node->a->type == GN_SUN_STRING ? "" : "; use int( )");
    }
    Symbol *symbol = node->symbol = gn_sun_resolve(c, node);
    node->type = TYPE_BROKEN;
    if (!symbol || symbol->type == TYPE_BROKEN) return;
    if (item != (symbol->length > 0)) {
        gn_sun_complain(c, node->place, "'%s' is %s", node->name->text,
                        item ? "not an array" : "an array; pick an item with [ ]");
        return;
    }
    node->type = symbol->type;
    if (symbol->kind == SYMBOL_CONSTANT) node->kind = NODE_CONSTANT, node->value = symbol->value;
}

static void check_conversion(Compiler *c, Node *node)
{
    gn_sun_check_value(c, node->a);
    if (node->type == GN_SUN_FLOAT) gn_sun_coerce(c, node->a, GN_SUN_FLOAT);
    if (node->a->type != TYPE_BROKEN) {
        if (node->a->type < GN_SUN_STRING && node->type < GN_SUN_STRING) return;
        gn_sun_complain(c, node->place, "%s cannot be converted to %s",
                        gn_sun_a_type(node->a->type), gn_sun_a_type(node->type));
    }
    node->type = TYPE_BROKEN;
}

static void check_choice(Compiler *c, Node *node)
{
    gn_sun_check_condition(c, node->a);
    gn_sun_check_value(c, node->b);
    gn_sun_check_value(c, node->c);
    node->type = TYPE_BROKEN;
    if (balance(c, node->b, node->c)) {
        node->type = node->b->type;
        node->flags |= (node->b->flags | node->c->flags) & FLAG_DIVIDES;
    } else if (node->b->type != TYPE_BROKEN && node->c->type != TYPE_BROKEN) {
        gn_sun_complain(c, node->place, "one arm of this choice is %s, the other %s",
                        gn_sun_a_type(node->b->type), gn_sun_a_type(node->c->type));
    }
}

static void check_assignment(Compiler *c, Node *node)
{
    Node *target = node->a;
    check_variable(c, target);
    gn_sun_check_value(c, node->b);
    node->type = target->type;
    if (node->type == TYPE_BROKEN) return;
    if (target->kind == NODE_CONSTANT || (target->symbol->node->flags & FLAG_CONST))
        gn_sun_complain(c, target->place, "'%s' is const and cannot change", target->name->text);

    if (node->op != OP_NONE) {
        Node *current = copy_of(c, target);
        if (target->kind == NODE_ITEM)
            current->kind = NODE_CURRENT, current->target = target, current->a = NULL;
        node->b = gn_sun_node(c, NODE_BINARY, node->place, current, node->b, NULL, NULL);
        node->b->op = node->op;
        node->op = OP_NONE;
        gn_sun_check_operator(c, node->b);
    }
    if (!gn_sun_coerce(c, node->b, node->type)) {
        gn_sun_complain(c, node->b->place, "'%s' holds %s, not %s", target->name->text,
                        gn_sun_a_type(node->type), gn_sun_a_type(node->b->type));
    }
}

/* Since numbers wrap, a++ is exactly (a += 1) - 1. */
static void check_postfix(Compiler *c, Node *node)
{
    Operator undo = node->op == OP_ADD ? OP_SUB : OP_ADD;
    node->kind = NODE_ASSIGN;
    check_assignment(c, node);
    if (!is_number(node->type)) return;
    wrap(c, node, NODE_BINARY, node->type);
    node->op = undo;
    node->b = gn_sun_constant(c, node->place, GN_SUN_INT, 1);
    gn_sun_check_operator(c, node);
}

static void check(Compiler *c, Node *node)
{
    switch (node->kind) {
    case NODE_STRING:
    case NODE_KEY: check_literal(c, node); break;
    case NODE_VARIABLE:
    case NODE_ITEM: check_variable(c, node); break;
    case NODE_CALL: gn_sun_check_call(c, node); break;
    case NODE_CONVERT: check_conversion(c, node); break;
    case NODE_UNARY:
    case NODE_BINARY: check_operation(c, node); break;
    case NODE_CHOICE: check_choice(c, node); break;
    case NODE_ASSIGN: check_assignment(c, node); break;
    case NODE_POSTFIX: check_postfix(c, node); break;
    default: break;
    }
}

void gn_sun_check_value(Compiler *c, Node *node)
{
    check(c, node);
    if (node->type != GN_SUN_VOID) return;
    gn_sun_complain(c, node->place, "'%s' returns nothing, but a value is needed",
                    node->name->text);
    node->type = TYPE_BROKEN;
}

void gn_sun_check_effect(Compiler *c, Node *node)
{
    if (node->kind == NODE_POSTFIX) node->kind = NODE_ASSIGN;
    check(c, node);
}

void gn_sun_check_condition(Compiler *c, Node *node)
{
    if (node->kind == NODE_ASSIGN && node->op == OP_NONE && !(node->flags & FLAG_GROUPED))
        gn_sun_complain(c, node->place, "compare with '==', or put this assignment in parentheses");
    gn_sun_check_value(c, node);
    if (is_number(node->type)) wrap(c, node, NODE_CONVERT, GN_SUN_BOOL);
    if (node->type == GN_SUN_STRING)
        gn_sun_complain(c, node->place, "a condition must be a bool or a number, not a string");
}
