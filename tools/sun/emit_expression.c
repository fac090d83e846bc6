/* Expressions, strictly from left to right. A variable is used in its own register unless something
 * to its right may change it, and a constant on the right goes into the instruction. */
#include "tools/sun/emit_internal.h"

/* An operator's instructions, on ints (or bools) and on floats. 0, a MOVE, stands for none. */
typedef struct Instructions {
    GnSunOp whole, whole_k, real, real_k;
    bool commutes;
} Instructions;

static const Instructions instructions[OP_COUNT] = {
    [OP_ADD] = {GN_SUN_OP_ADD, GN_SUN_OP_ADD_K, GN_SUN_OP_FADD, GN_SUN_OP_FADD_K, true},
    [OP_SUB] = {GN_SUN_OP_SUB, GN_SUN_OP_ADD_K, GN_SUN_OP_FSUB, GN_SUN_OP_FADD_K, false},
    [OP_MUL] = {GN_SUN_OP_MUL, GN_SUN_OP_MUL_K, GN_SUN_OP_FMUL, GN_SUN_OP_FMUL_K, true},
    [OP_DIV] = {GN_SUN_OP_DIV, GN_SUN_OP_DIV_K, GN_SUN_OP_FDIV, GN_SUN_OP_FDIV_K, false},
    [OP_MOD] = {GN_SUN_OP_MOD, GN_SUN_OP_MOD_K, .real = GN_SUN_OP_FMOD},
    [OP_AND] = {GN_SUN_OP_AND, GN_SUN_OP_AND_K, .commutes = true},
    [OP_OR] = {GN_SUN_OP_OR, GN_SUN_OP_OR_K, .commutes = true},
    [OP_XOR] = {GN_SUN_OP_XOR, GN_SUN_OP_XOR_K, .commutes = true},
    [OP_SHL] = {.whole = GN_SUN_OP_SHL, .whole_k = GN_SUN_OP_SHL_K},
    [OP_SHR] = {.whole = GN_SUN_OP_SHR, .whole_k = GN_SUN_OP_SHR_K},
    [OP_MIN] = {GN_SUN_OP_MIN, .real = GN_SUN_OP_MIN},
    [OP_MAX] = {GN_SUN_OP_MAX, .real = GN_SUN_OP_MAX},
    [OP_ATAN2] = {.real = GN_SUN_OP_ATAN2},
    [OP_POW] = {.real = GN_SUN_OP_POW},
    [OP_ABS] = {GN_SUN_OP_ABS, .real = GN_SUN_OP_FABS},
    [OP_FLOOR] = {.real = GN_SUN_OP_FLOOR},
    [OP_SQRT] = {.real = GN_SUN_OP_SQRT},
    [OP_SIN] = {.real = GN_SUN_OP_SIN},
    [OP_COS] = {.real = GN_SUN_OP_COS},
};

Register gn_sun_emit_operand(Emitter *e, Node *node, const Node *later, Register spare)
{
    Register own = gn_sun_register_of(e, node);
    if (own != NO_REGISTER) {
        uint32_t dangers = FLAG_ASSIGNS | (gn_sun_root(node)->symbol->top_level ? FLAG_CALLS : 0);
        if (!later || !(later->flags & dangers)) return own;
    }
    if (spare == NO_REGISTER || spare < e->variables) spare = gn_sun_take(e, node, 1);
    gn_sun_emit_into(e, node, spare);
    return spare;
}

Register gn_sun_emit_value(Emitter *e, Node *node)
{
    return gn_sun_emit_operand(e, node, NULL, NO_REGISTER);
}

/* Emits `a op constant` as one instruction, if there is one for it. */
static bool emit_with_constant(Emitter *e, const Node *node, Node *a, GnSunValue constant,
                               Register to)
{
    Instructions choice = instructions[node->op];
    bool real = node->type == GN_SUN_FLOAT, divides = node->op == OP_DIV || node->op == OP_MOD;
    GnSunOp op = real ? choice.real_k : choice.whole_k;
    if (real && divides) { /* A divisor is held as an int. */
        if (constant != gn_fixed_floor(constant)) return false;
        constant = gn_fixed_to_int(constant);
    }
    if (!op || !gn_sun_fits_n(constant) || (divides && constant <= 0)) return false;
    if (node->op == OP_SUB) constant = -constant;
    Register from = gn_sun_emit_operand(e, a, NULL, to);
    if (real && !divides)
        gn_sun_emit_n(e, node, op, to, from, constant);
    else
        gn_sun_emit(e, node, op, to, from, 0, (int32_t)constant);
    return true;
}

/* Whether a term is a product that an addition can take in, as in `y * WIDTH + x` or `x += v * t`.
 */
static bool is_fusable(const Node *term)
{
    if (term->op != OP_MUL) return false;
    bool scaled = term->a->kind == NODE_CONSTANT || term->b->kind == NODE_CONSTANT;
    return scaled == (term->type == GN_SUN_INT);
}

/* Emits a sum with a product in it as one instruction, if there is one for it. */
static bool emit_fused(Emitter *e, const Node *sum, Register to)
{
    bool product_first = is_fusable(sum->a);
    Node *product = product_first ? sum->a : sum->b, *addend = product_first ? sum->b : sum->a;
    if (!is_fusable(product) || addend->kind == NODE_CONSTANT) return false;
    Node *a = product->a, *b = product->b;
    if (a->kind == NODE_CONSTANT) a = product->b, b = product->a;

    Register plus = product_first ? NO_REGISTER : gn_sun_emit_operand(e, addend, product, to);
    Register left = gn_sun_emit_operand(e, a, sum, product_first ? to : NO_REGISTER);
    Register right = b->kind == NODE_CONSTANT ? 0 : gn_sun_emit_operand(e, b, sum, NO_REGISTER);
    if (product_first) plus = gn_sun_emit_value(e, addend);
    if (b->kind == NODE_CONSTANT)
        gn_sun_emit(e, sum, GN_SUN_OP_MUL_K_ADD, to, left, plus, (int32_t)b->value);
    else
        gn_sun_emit(e, sum, GN_SUN_OP_FMUL_ADD, to, left, right, (int32_t)plus);
    return true;
}

static void emit_arithmetic(Emitter *e, const Node *node, Register to)
{
    if (node->op == OP_ADD && emit_fused(e, node, to)) return;
    Instructions choice = instructions[node->op];
    Node *a = node->a, *b = node->b;
    if (choice.commutes && a->kind == NODE_CONSTANT) a = node->b, b = node->a;
    if (b->kind == NODE_CONSTANT && emit_with_constant(e, node, a, b->value, to)) return;
    Register left = gn_sun_emit_operand(e, a, b, to);
    Register right = gn_sun_emit_operand(e, b, NULL, left == to ? NO_REGISTER : to);
    gn_sun_emit(e, node, node->type == GN_SUN_FLOAT ? choice.real : choice.whole, to, left, right,
                0);
}

static void emit_unary(Emitter *e, const Node *node, Register to)
{
    bool real = node->type == GN_SUN_FLOAT;
    Register from = gn_sun_emit_operand(e, node->a, NULL, to);
    if (node->op == OP_NOT || node->op == OP_INVERT) {
        gn_sun_emit(e, node, GN_SUN_OP_XOR_K, to, from, 0, node->op == OP_NOT ? 1 : -1);
    } else if (node->op == OP_NEGATE && real) {
        gn_sun_emit_n(e, node, GN_SUN_OP_FMUL_K, to, from, -GN_FIXED_ONE);
    } else if (node->op == OP_NEGATE) {
        gn_sun_emit(e, node, GN_SUN_OP_MUL_K, to, from, 0, -1);
    } else if (node->op == OP_PLUS) {
        gn_sun_emit_move(e, node, to, from);
    } else {
        Instructions choice = instructions[node->op];
        gn_sun_emit(e, node, real ? choice.real : choice.whole, to, from, 0, 0);
    }
}

/* Emits a jump on `left op constant` as one instruction, if there is one for it. */
static bool compare_with_constant(Emitter *e, const Node *node, Operator op, Register left,
                                  GnSunValue constant, Label label)
{
    /* a > k is a >= k + 1, and a <= k is a < k + 1. */
    GnSunValue bound = gn_fixed_add(constant, op >= OP_GT), coarse = constant >> 16;
    if (bound == (int32_t)bound) {
        if (op >= OP_GT) op = op == OP_GT ? OP_GE : OP_LT;
        gn_sun_emit_jump(e, node, GN_SUN_OP_IF_EQ_K + (op - OP_EQ), left, (int32_t)bound, label);
        return true;
    }
    if (op < OP_LT || (uint16_t)constant != 0 || coarse != (int32_t)coarse) return false;
    gn_sun_emit_jump(e, node, GN_SUN_OP_IF_FLT_K + (op - OP_LT), left, (int32_t)coarse, label);
    return true;
}

static void emit_comparison(Emitter *e, const Node *node, bool when, Label label)
{
    /* Opposites are neighbours, in the operators as in the instructions. */
    Operator op = when ? node->op : OP_EQ + ((node->op - OP_EQ) ^ 1);
    static const Operator mirrored[] = {OP_EQ, OP_NE, OP_GT, OP_LE, OP_LT, OP_GE};
    Node *a = node->a, *b = node->b;
    if (a->kind == NODE_CONSTANT) a = node->b, b = node->a, op = mirrored[op - OP_EQ];

    Register left = gn_sun_emit_operand(e, a, b, NO_REGISTER);
    if (b->kind == NODE_CONSTANT && compare_with_constant(e, node, op, left, b->value, label))
        return;
    Register right = gn_sun_emit_value(e, b);
    bool swap = op >= OP_GT;
    if (swap) op = mirrored[op - OP_EQ];
    gn_sun_emit_jump(e, node, GN_SUN_OP_IF_EQ + (op - OP_EQ), swap ? right : left,
                     (int32_t)(swap ? left : right), label);
}

void gn_sun_emit_branch(Emitter *e, Node *node, bool when, Label label)
{
    Register mark = e->free;
    if (node->kind == NODE_CONSTANT) {
        if ((node->value != 0) == when) gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, label);
    } else if (node->op == OP_NOT) {
        gn_sun_emit_branch(e, node->a, !when, label);
    } else if (node->op == OP_BOTH || node->op == OP_EITHER) {
        bool decisive = node->op == OP_EITHER;
        Label past = gn_sun_label(e);
        gn_sun_emit_branch(e, node->a, decisive, decisive == when ? label : past);
        gn_sun_emit_branch(e, node->b, when, label);
        gn_sun_put_label(e, past);
    } else if (node->op >= OP_EQ && node->op <= OP_LE) {
        emit_comparison(e, node, when, label);
    } else {
        Register value = gn_sun_emit_value(e, node->kind == NODE_CONVERT ? node->a : node);
        gn_sun_emit_jump(e, node, when ? GN_SUN_OP_IF_NE_K : GN_SUN_OP_IF_EQ_K, value, 0, label);
    }
    e->free = mark;
}

void gn_sun_emit_choice(Emitter *e, Node *condition, Node *yes, Node *no, Register to)
{
    Label otherwise = gn_sun_label(e), end = gn_sun_label(e);
    gn_sun_emit_branch(e, condition, false, otherwise);
    gn_sun_emit_into(e, yes, to);
    gn_sun_emit_jump(e, yes, GN_SUN_OP_JUMP, 0, 0, end);
    gn_sun_put_label(e, otherwise);
    gn_sun_emit_into(e, no, to);
    gn_sun_put_label(e, end);
}

static void emit_truth(Emitter *e, Node *condition, Register to)
{
    Node yes = {.kind = NODE_CONSTANT, .place = condition->place, .value = 1};
    Node no = {.kind = NODE_CONSTANT, .place = condition->place};
    gn_sun_emit_choice(e, condition, &yes, &no, to);
}

static void emit_conversion(Emitter *e, Node *node, Register to)
{
    bool from_float = node->a->type == GN_SUN_FLOAT, to_float = node->type == GN_SUN_FLOAT;
    if (node->type == GN_SUN_BOOL) {
        emit_truth(e, node, to);
    } else if (from_float == to_float) {
        gn_sun_emit_into(e, node->a, to);
    } else {
        Register from = gn_sun_emit_operand(e, node->a, NULL, to);
        gn_sun_emit(e, node, to_float ? GN_SUN_OP_TO_FLOAT : GN_SUN_OP_TO_INT, to, from, 0, 0);
    }
}

/* Halves go away from zero: below zero, one step less than a half is added before rounding down. */
static void emit_round(Emitter *e, const Node *node, Register to)
{
    Register x = gn_sun_emit_value(e, node->a), sum = gn_sun_take(e, node, 1);
    Label add = gn_sun_label(e);
    gn_sun_emit_set(e, node, sum, GN_FIXED_ONE / 2);
    gn_sun_emit_jump(e, node, GN_SUN_OP_IF_GE_K, x, 0, add);
    gn_sun_emit_set(e, node, sum, GN_FIXED_ONE / 2 - 1);
    gn_sun_put_label(e, add);
    gn_sun_emit(e, node, GN_SUN_OP_FADD, sum, sum, x, 0);
    gn_sun_emit(e, node, GN_SUN_OP_FLOOR, to, sum, 0, 0);
}

static void emit_lerp(Emitter *e, const Node *node, Register to)
{
    Register from = gn_sun_emit_operand(e, node->a, node, NO_REGISTER),
             span = gn_sun_take(e, node, 1);
    gn_sun_emit(e, node, GN_SUN_OP_FSUB, span, gn_sun_emit_operand(e, node->b, NULL, span), from,
                0);
    gn_sun_emit(e, node, GN_SUN_OP_FMUL_ADD, to, span, gn_sun_emit_value(e, node->c),
                (int32_t)from);
}

/* The whole part of an array's reference, read as a float, is its tag: the last index. */
static void emit_length(Emitter *e, const Node *node, Register to)
{
    gn_sun_emit(e, node, GN_SUN_OP_TO_INT, to, node->a->symbol->index, 0, 0);
    gn_sun_emit(e, node, GN_SUN_OP_ADD_K, to, to, 0, 1);
}

/* Emits `array[index] = constant` as one instruction, if there is one for it. */
static bool emit_fill(Emitter *e, const Node *target, const Node *value)
{
    if (target->location->length == 0 || value->kind != NODE_CONSTANT) return false;
    bool real = value->type == GN_SUN_FLOAT;
    int16_t small = (int16_t)(real ? gn_fixed_to_int(value->value) : value->value);
    if (value->value != (real ? gn_fixed_from_int(small) : small)) return false;
    gn_sun_emit_item(e, target, GN_SUN_OP_FILL1, *target->location, (uint16_t)small);
    return true;
}

/* Assigns a plain value. Returns a register with it, if it is `needed`. */
static Register emit_assignment(Emitter *e, const Node *node, bool needed)
{
    Node *target = node->a;
    Register value = gn_sun_register_of(e, target);
    if (value != NO_REGISTER) {
        gn_sun_emit_into(e, node->b, value);
        return value;
    }
    target->location = gn_sun_own(e->c, sizeof(Location));
    *target->location = gn_sun_locate(e, target, node->b, NO_REGISTER);
    if (!needed && emit_fill(e, target, node->b)) return NO_REGISTER;
    value = gn_sun_emit_value(e, node->b);
    gn_sun_emit_store(e, target, *target->location, value);
    return value;
}

static void emit_plain(Emitter *e, Node *node, Register to)
{
    switch (node->kind) {
    case NODE_CONSTANT: gn_sun_emit_set(e, node, to, node->value); break;
    case NODE_VARIABLE:
    case NODE_ITEM:
    case NODE_FIELD: gn_sun_emit_load(e, node, gn_sun_locate(e, node, NULL, to), to); break;
    case NODE_CURRENT: gn_sun_emit_load(e, node, *node->target->location, to); break;
    case NODE_REFERENCE:
        gn_sun_emit_reference(e, node->a, gn_sun_locate(e, node->a, NULL, to), node->a->length, to);
        break;
    case NODE_LENGTH: emit_length(e, node, to); break;
    case NODE_LERP: emit_lerp(e, node, to); break;
    case NODE_FORMAT: gn_sun_emit_format(e, node, to); break;
    case NODE_CALL: gn_sun_emit_call(e, node, to); break;
    case NODE_CONVERT: emit_conversion(e, node, to); break;
    case NODE_UNARY: (node->op == OP_ROUND ? emit_round : emit_unary)(e, node, to); break;
    case NODE_CHOICE: gn_sun_emit_choice(e, node->a, node->b, node->c, to); break;
    case NODE_ASSIGN: gn_sun_emit_move(e, node, to, emit_assignment(e, node, true)); break;
    default:
        if (node->op >= OP_EQ)
            emit_truth(e, node, to);
        else
            emit_arithmetic(e, node, to);
    }
}

void gn_sun_emit_into(Emitter *e, Node *node, Register to)
{
    Register mark = e->free;
    if (gn_sun_struct(e->c, node->type))
        gn_sun_emit_struct(e, node, to);
    else
        emit_plain(e, node, to);
    e->free = mark;
}

void gn_sun_emit_effect(Emitter *e, Node *node)
{
    Register mark = e->free;
    if (gn_sun_struct(e->c, node->type))
        gn_sun_locate(e, node, NULL, NO_REGISTER);
    else if (node->kind == NODE_ASSIGN)
        emit_assignment(e, node, false);
    else
        gn_sun_emit_value(e, node);
    e->free = mark;
}
