/* A call to a built-in function becomes an operator, or a few. */
#include "tools/sun/compiler_internal.h"

/* `a op b`, checked. */
static Node *operation(Compiler *c, Operator op, Node *a, Node *b)
{
    Node *node = gn_sun_node(c, b ? NODE_BINARY : NODE_UNARY, a->place, a, b, NULL, NULL);
    node->op = op;
    gn_sun_check_operator(c, node);
    return node;
}

/* An int is held as a count of ones and a float as a count of steps, so the same bounds serve both.
 */
static Node *sign_of(Compiler *c, Node *x)
{
    Node *low = operation(c, OP_MAX, x, gn_sun_constant(c, x->place, x->type, -1));
    Node *sign = operation(c, OP_MIN, low, gn_sun_constant(c, x->place, x->type, 1));
    sign->type = GN_SUN_INT;
    sign->flags &= ~FLAG_DIVIDES;
    return sign;
}

static Node *ceiling_of(Compiler *c, Node *x)
{
    Node *nearly_one = gn_sun_constant(c, x->place, GN_SUN_FLOAT, GN_FIXED_ONE - 1);
    return operation(c, OP_FLOOR, operation(c, OP_ADD, x, nearly_one), NULL);
}

static Node *length_of(Compiler *c, Node *array)
{
    if (array->length == 0 && array->type != TYPE_BROKEN)
        gn_sun_complain(c, array->place, "'length' works on an array, not on %s",
                        gn_sun_a_type(c, array->type));
    if (array->length != OPEN_LENGTH)
        return gn_sun_constant(c, array->place, array->length ? GN_SUN_INT : TYPE_BROKEN,
                               array->length);
    Node *length = gn_sun_node(c, NODE_LENGTH, array->place, array, NULL, NULL, NULL);
    length->type = GN_SUN_INT;
    return length;
}

/* These convert their arguments first, if any of them or the function itself asks for a float. */
static Node *rewrite(Compiler *c, const Node *call, Node *values[3], size_t count)
{
    Operator op = call->symbol->op;
    bool real = op == OP_LERP || op == OP_CEIL;
    for (size_t i = 0; i < count; i++) {
        Type type = values[i]->type;
        real |= type == GN_SUN_FLOAT;
        if (type == GN_SUN_INT || type == GN_SUN_FLOAT) continue;
        if (type != TYPE_BROKEN)
            gn_sun_complain(c, call->place, "'%s' does not work on %s", gn_sun_spelling(op),
                            gn_sun_a_type(c, type));
        return gn_sun_constant(c, call->place, TYPE_BROKEN, 0);
    }
    for (size_t i = 0; real && i < count; i++) gn_sun_coerce(c, values[i], GN_SUN_FLOAT);
    if (op == OP_SIGN) return sign_of(c, values[0]);
    if (op == OP_CEIL) return ceiling_of(c, values[0]);
    if (op == OP_CLAMP)
        return operation(c, OP_MIN, operation(c, OP_MAX, values[0], values[1]), values[2]);
    Node *lerp = gn_sun_node(c, NODE_LERP, call->place, values[0], values[1], values[2], NULL);
    lerp->type = GN_SUN_FLOAT;
    return lerp;
}

void gn_sun_check_built_in(Compiler *c, Node *call)
{
    if (!call->a) return;
    Node *values[3] = {call->a, call->a, call->a};
    size_t count = 0;
    for (Node *value = call->a; value && count < GN_COUNT(values); value = value->next)
        values[count++] = value;
    for (size_t i = 0; i < count; i++) values[i]->next = NULL;

    Operator op = call->symbol->op;
    if (op < OP_CEIL) {
        call->op = op;
        call->b = count > 1 ? values[1] : NULL;
        call->kind = call->b ? NODE_BINARY : NODE_UNARY;
        gn_sun_check_operator(c, call);
        return;
    }
    Node *result = op == OP_LENGTH ? length_of(c, values[0]) : rewrite(c, call, values, count);
    result->place = call->place;
    result->next = call->next;
    *call = *result;
}
