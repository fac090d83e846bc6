/* Works out constant expressions, with the VM's own arithmetic. A division by zero is left for the
 * VM to report, if it is ever reached. */
#include "core/sun/integer.h"
#include "tools/sun/compiler_internal.h"

static GnSunValue operate(Operator op, bool real, GnSunValue a, GnSunValue b)
{
    switch (op) {
    case OP_ADD: return real ? gn_fixed_add(a, b) : gn_sun_add(a, b);
    case OP_SUB: return real ? gn_fixed_sub(a, b) : gn_sun_sub(a, b);
    case OP_MUL: return real ? gn_fixed_mul(a, b) : gn_sun_mul(a, b);
    case OP_DIV: return real ? gn_fixed_div(a, b) : gn_sun_div(a, b);
    case OP_MOD: return real ? gn_fixed_mod(a, b) : gn_sun_mod(a, b);
    case OP_AND:
    case OP_BOTH: return a & b;
    case OP_OR:
    case OP_EITHER: return a | b;
    case OP_XOR: return a ^ b;
    case OP_SHL: return gn_sun_shl(a, b);
    case OP_SHR: return gn_sun_shr(a, b);
    case OP_MIN: return a < b ? a : b;
    case OP_MAX: return a > b ? a : b;
    case OP_ATAN2: return gn_fixed_atan2(a, b);
    case OP_POW: return gn_fixed_pow(a, b);
    case OP_ROUND: return gn_fixed_floor(gn_fixed_add(a, GN_FIXED_ONE / 2 - (a < 0)));
    case OP_EQ: return a == b;
    case OP_NE: return a != b;
    case OP_LT: return a < b;
    case OP_GE: return a >= b;
    case OP_GT: return a > b;
    case OP_LE: return a <= b;
    case OP_NEGATE: return real ? gn_fixed_sub(0, a) : gn_sun_sub(0, a);
    case OP_INVERT: return ~a;
    case OP_NOT: return !a;
    case OP_ABS: return real ? gn_fixed_abs(a) : (int32_t)gn_fixed_abs(a);
    case OP_FLOOR: return gn_fixed_floor(a);
    case OP_SQRT: return gn_fixed_sqrt(a);
    case OP_SIN: return gn_fixed_sin(a);
    case OP_COS: return gn_fixed_cos(a);
    default: return a;
    }
}

static void replace(Node *node, const Node *by)
{
    Node *next = node->next;
    *node = *by;
    node->next = next;
}

static void settle(Node *node, GnSunValue value)
{
    replace(
        node,
        &(Node){.kind = NODE_CONSTANT, .type = node->type, .place = node->place, .value = value});
}

static void fold_parts(Node *node, Node *first)
{
    for (Node *part = first; part; part = part->next) {
        gn_sun_fold(part);
        node->flags |= part->flags & (FLAG_ASSIGNS | FLAG_CALLS);
    }
}

void gn_sun_fold(Node *node)
{
    fold_parts(node, node->a);
    fold_parts(node, node->b);
    fold_parts(node, node->c);
    if (node->kind == NODE_ASSIGN) node->flags |= FLAG_ASSIGNS;
    if (node->kind == NODE_CALL) node->flags |= FLAG_CALLS;

    const Node *a = node->a, *b = node->b ? node->b : a;
    if (node->type == TYPE_BROKEN || !a || a->kind != NODE_CONSTANT) return;
    if (node->kind == NODE_CHOICE && node->c) {
        replace(node, a->value ? b : node->c);
    } else if (node->kind == NODE_CONVERT) {
        settle(node, gn_sun_convert(a->value, a->type, node->type));
    } else if (node->kind == NODE_LERP && node->c && b->kind == NODE_CONSTANT &&
               node->c->kind == NODE_CONSTANT) {
        GnFixed way = gn_fixed_mul(gn_fixed_sub(b->value, a->value), node->c->value);
        settle(node, gn_fixed_add(a->value, way));
    } else if ((node->kind == NODE_UNARY || node->kind == NODE_BINARY) &&
               b->kind == NODE_CONSTANT) {
        if ((node->op == OP_DIV || node->op == OP_MOD) && b->value == 0) return;
        settle(node, operate(node->op, a->type == GN_SUN_FLOAT, a->value, b->value));
    }
}

bool gn_sun_is_constant(const Node *node)
{
    if (node->kind != NODE_LIST) return node->kind == NODE_CONSTANT;
    for (const Node *value = node->a; value; value = value->next) {
        if (!gn_sun_is_constant(value)) return false;
    }
    return true;
}
