/* Types flow up from the operands. One thing flows down: where an int is wanted as a float, the
 * divisions in it become exact. Afterwards every conversion is a node, both operands of an operator
 * have one type, and `=` is the only assignment. */
#include <string.h>

#include "tools/sun/compiler_internal.h"

static bool is_number(Type type)
{
    return type == GN_SUN_INT || type == GN_SUN_FLOAT;
}

Node *gn_sun_copy(Compiler *c, const Node *node)
{
    Node *copy = gn_sun_own(c, sizeof *copy);
    *copy = *node;
    copy->next = NULL;
    return copy;
}

void gn_sun_wrap(Compiler *c, Node *node, NodeKind kind, Type type)
{
    Node *inner = gn_sun_copy(c, node);
    *node =
        (Node){.kind = kind, .type = type, .place = inner->place, .a = inner, .next = node->next};
}

/* `factor` is the int that the node is multiplied by, or NULL. */
static void widen(Compiler *c, Node *node, const Node *factor)
{
    if (!(node->flags & FLAG_DIVIDES)) {
        gn_sun_wrap(c, node, NODE_CONVERT, GN_SUN_FLOAT);
        return;
    }
    if (node->op == OP_DIV) gn_sun_note_division(c, node, factor);
    node->flags &= ~FLAG_DIVIDES;
    node->type = GN_SUN_FLOAT;
    Node *first = node->kind == NODE_CHOICE ? node->c : node->a, written = *first;
    widen(c, first, node->op == OP_MUL ? node->b : NULL);
    if (node->b) widen(c, node->b, node->op == OP_MUL ? &written : NULL);
}

bool gn_sun_coerce(Compiler *c, Node *node, Type type)
{
    if (node->type == type || node->type == TYPE_BROKEN || type == TYPE_BROKEN) return true;
    if (!is_number(node->type) || !is_number(type)) return false;
    if (type == GN_SUN_FLOAT)
        widen(c, node, NULL);
    else
        gn_sun_wrap(c, node, NODE_CONVERT, GN_SUN_INT);
    return true;
}

/* Gives two values one type, if they can have one, and returns whether they do. */
static bool balance(Compiler *c, Node *a, Node *b)
{
    if (a->type == GN_SUN_INT && b->type == GN_SUN_FLOAT) widen(c, a, NULL);
    if (a->type == GN_SUN_FLOAT && b->type == GN_SUN_INT) widen(c, b, NULL);
    return a->type == b->type;
}

/* Whether an operator works on operands of this type. */
static bool applies(Operator op, Type type)
{
    switch (op) {
    case OP_EQ:
    case OP_NE: return type <= GN_SUN_STRING;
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
    Type left = a->type, right = b->type;
    node->type = TYPE_BROKEN;
    if (left == TYPE_BROKEN || right == TYPE_BROKEN) return;
    if (op == OP_ATAN2 || op == OP_POW || op >= OP_FLOOR) gn_sun_coerce(c, a, GN_SUN_FLOAT);
    if (!balance(c, a, b) || !applies(op, a->type)) {
        gn_sun_complain(c, node->place, "'%s' does not work on %s%s%s", gn_sun_spelling(op),
                        gn_sun_a_type(c, left), node->b ? " and " : "",
                        node->b ? gn_sun_a_type(c, right) : "");
        return;
    }
    node->type = op >= OP_EQ && op <= OP_LE ? GN_SUN_BOOL : a->type;
    if (a->type == GN_SUN_INT) gn_sun_note_remainder(c, node);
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
                                .column = node->place.column,
                                .file = c->program->files.items[node->place.file]});
    if (!is_key && strlen(node->name->text) > c->longest_string)
        c->longest_string = strlen(node->name->text);
    node->kind = NODE_CONSTANT;
    node->literal = c->program->literals.count;
    node->type = is_key ? GN_SUN_INT : GN_SUN_STRING;
    node->value = (int32_t)(is_key ? gn_sun_key_of(c, node->name, node->place)
                                   : gn_sun_string_of(c, node->name));
}

static void check_conversion(Compiler *c, Node *node)
{
    if (!node->a || node->a->next) {
        gn_sun_complain(c, node->place, "%s( ) takes one value", gn_sun_type_name(c, node->type));
        *node = (Node){
            .kind = NODE_CONSTANT, .type = TYPE_BROKEN, .place = node->place, .next = node->next};
        return;
    }
    gn_sun_check_value(c, node->a);
    if (node->type == GN_SUN_FLOAT) gn_sun_coerce(c, node->a, GN_SUN_FLOAT);
    if (node->a->type != TYPE_BROKEN) {
        if (node->a->type < GN_SUN_STRING && node->type < GN_SUN_STRING) return;
        gn_sun_complain(c, node->place, "%s cannot be converted to %s",
                        gn_sun_a_type(c, node->a->type), gn_sun_a_type(c, node->type));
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
                        gn_sun_a_type(c, node->b->type), gn_sun_a_type(c, node->c->type));
    }
}

/* Such a place must be worked out only once. */
static bool has_index(const Node *place)
{
    while (place->kind == NODE_FIELD) place = place->a;
    return place->kind == NODE_ITEM;
}

static void check_assignment(Compiler *c, Node *node)
{
    Node *target = node->a;
    gn_sun_check_value(c, target);
    if (gn_sun_is_bare_list(c, node->b))
        gn_sun_check_list(c, node->b, target->type, 0, target->name ? target->name->text : "this");
    else
        gn_sun_check_value(c, node->b);
    node->type = target->type;
    if (node->type == TYPE_BROKEN) return;
    if (!gn_sun_require_place(c, target, true)) return;

    if (node->op != OP_NONE) {
        Node *current = gn_sun_copy(c, target);
        if (has_index(target))
            *current = (Node){.kind = NODE_CURRENT,
                              .type = target->type,
                              .place = target->place,
                              .target = target};
        node->b = gn_sun_node(c, NODE_BINARY, node->place, current, node->b, NULL, NULL);
        node->b->op = node->op;
        node->op = OP_NONE;
        gn_sun_check_operator(c, node->b);
    }
    if (!gn_sun_coerce(c, node->b, node->type)) {
        gn_sun_complain(c, node->b->place, "'%s' holds %s, not %s", target->name->text,
                        gn_sun_a_type(c, node->type), gn_sun_a_type(c, node->b->type));
    }
}

/* Since numbers wrap, a++ is exactly (a += 1) - 1. */
static void check_postfix(Compiler *c, Node *node)
{
    Operator undo = node->op == OP_ADD ? OP_SUB : OP_ADD;
    node->kind = NODE_ASSIGN;
    check_assignment(c, node);
    if (!is_number(node->type)) return;
    gn_sun_wrap(c, node, NODE_BINARY, node->type);
    node->op = undo;
    node->b = gn_sun_constant(c, node->place, GN_SUN_INT, 1);
    gn_sun_check_operator(c, node);
}

void gn_sun_check_any(Compiler *c, Node *node)
{
    switch (node->kind) {
    case NODE_STRING:
    case NODE_KEY: check_literal(c, node); break;
    case NODE_VARIABLE:
    case NODE_ITEM:
    case NODE_FIELD: gn_sun_check_place(c, node); break;
    case NODE_LIST: gn_sun_check_list(c, node, node->type, 0, ""); break;
    case NODE_FORMAT: gn_sun_check_format(c, node); break;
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

void gn_sun_require_value(Compiler *c, Node *node)
{
    if (node->length == 0 && node->type != GN_SUN_VOID) return;
    gn_sun_complain(c, node->place, "'%s' %s", node->name->text,
                    node->length ? "is an array; pick an item with [ ]"
                                 : "returns nothing, but a value is needed");
    node->type = TYPE_BROKEN;
    node->length = 0;
}

void gn_sun_check_value(Compiler *c, Node *node)
{
    gn_sun_check_any(c, node);
    gn_sun_require_value(c, node);
}

void gn_sun_check_effect(Compiler *c, Node *node)
{
    if (node->kind == NODE_POSTFIX) node->kind = NODE_ASSIGN;
    gn_sun_check_any(c, node);
    if (node->length > 0) gn_sun_require_value(c, node);
}

void gn_sun_check_condition(Compiler *c, Node *node)
{
    if (node->kind == NODE_ASSIGN && node->op == OP_NONE && !(node->flags & FLAG_GROUPED))
        gn_sun_complain(c, node->place, "compare with '==', or put this assignment in parentheses");
    gn_sun_check_value(c, node);
    if (is_number(node->type)) gn_sun_wrap(c, node, NODE_CONVERT, GN_SUN_BOOL);
    if (node->type != GN_SUN_BOOL && node->type != TYPE_BROKEN)
        gn_sun_complain(c, node->place, "a condition must be a bool or a number, not %s",
                        gn_sun_a_type(c, node->type));
}
