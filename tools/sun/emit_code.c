/* Instructions, registers and labels, and the limits on them. */
#include "tools/sun/emit_internal.h"

void gn_sun_emit(Emitter *e, const Node *node, GnSunOp op, Register a, uint32_t b, uint32_t third,
                 int32_t k)
{
    gn_list_push(&e->c->code,
                 (GnSunInstruction){(uint16_t)op, (uint16_t)a, (uint16_t)b, (uint16_t)third, k});
    gn_list_push(&e->c->lines, (uint32_t)node->place.line | node->place.file << GN_SUN_FILE_SHIFT);
}

bool gn_sun_fits_n(GnSunValue value)
{
    /* One is left spare at each end, so a value that fits can be negated. */
    const GnSunValue limit = ((GnSunValue)1 << 47) - 1;
    return value > -limit && value < limit;
}

void gn_sun_emit_n(Emitter *e, const Node *node, GnSunOp op, Register a, uint32_t b, GnSunValue n)
{
    gn_sun_emit(e, node, op, a, b, (uint32_t)n, (int32_t)(n >> 16));
}

void gn_sun_emit_set(Emitter *e, const Node *node, Register to, GnSunValue value)
{
    gn_sun_emit_n(e, node, GN_SUN_OP_SET, to, (uint32_t)value, value >> 16);
}

/* Whether the last instruction is `counter += 1`, and is the only way to get past it. */
static bool just_counted(const Emitter *e, Register counter)
{
    if (e->landing == e->c->code.count) return false;
    const GnSunInstruction *last = &e->c->code.items[e->c->code.count - 1];
    return last->op == GN_SUN_OP_ADD_K && last->a == counter && last->b == counter && last->k == 1;
}

void gn_sun_emit_jump(Emitter *e, const Node *node, GnSunOp op, Register a, int32_t other,
                      Label label)
{
    if ((op == GN_SUN_OP_IF_LT || op == GN_SUN_OP_IF_LT_K) && just_counted(e, a)) {
        e->c->code.count--;
        e->c->lines.count--;
        op = op == GN_SUN_OP_IF_LT ? GN_SUN_OP_NEXT : GN_SUN_OP_NEXT_K;
    }
    gn_list_push(&e->jumps, (Jump){e->c->code.count, label});
    gn_sun_emit(e, node, op, a, (uint32_t)other, (uint32_t)other >> 16, 0);
}

void gn_sun_emit_move(Emitter *e, const Node *node, Register to, Register from)
{
    if (to != from) gn_sun_emit(e, node, GN_SUN_OP_MOVE, to, from, 0, 0);
}

Register gn_sun_take(Emitter *e, const Node *node, uint32_t count)
{
    if (e->slots > GN_SUN_MAX_SLOTS) return 0;
    Register first = e->free;
    e->free += count;
    if (e->free > e->slots) e->slots = e->free;
    if (e->slots > GN_SUN_MAX_SLOTS) {
        gn_sun_complain(e->c, node->place, "the variables of %s may take at most %zu bytes",
                        e->top_level ? "the top level" : "one function",
                        GN_SUN_MAX_SLOTS * sizeof(GnSunValue));
    }
    return first;
}

Label gn_sun_label(Emitter *e)
{
    gn_list_push(&e->labels, 0);
    return (Label)e->labels.count - 1;
}

void gn_sun_put_label(Emitter *e, Label label)
{
    e->landing = e->labels.items[label] = e->c->code.count;
}

static void aim_jumps(const Emitter *e)
{
    GnSunInstruction *code = e->c->code.items;
    for (size_t i = 0; i < e->jumps.count; i++) {
        Jump jump = e->jumps.items[i];
        code[jump.at].k =
            (int32_t)(e->labels.items[jump.label] - jump.at) * GN_SUN_INSTRUCTION_SIZE;
    }

    /* A jump to a jump goes straight on, as from the sleep at the end of a loop. */
    for (size_t i = e->jumps.count; i > 0; i--) {
        GnSunInstruction *jump = &code[e->jumps.items[i - 1].at];
        const GnSunInstruction *target = jump + jump->k / GN_SUN_INSTRUCTION_SIZE;
        if (target->op == GN_SUN_OP_JUMP) jump->k += target->k;
    }
}

void gn_sun_close_function(Emitter *e, const Node *node, size_t entry)
{
    Compiler *c = e->c;
    aim_jumps(e);
    if (entry <= GN_SUN_MAX_INSTRUCTIONS && c->code.count > GN_SUN_MAX_INSTRUCTIONS) {
        gn_sun_complain(c, node->place, "a script may have at most %d instructions",
                        GN_SUN_MAX_INSTRUCTIONS);
    }
    uint32_t name = node->name ? gn_sun_string_of(c, node->name) : 0;
    gn_list_push(&c->functions, (GnSunFunctionRecord){name, (uint32_t)entry, e->slots});
    free(e->labels.items);
    free(e->jumps.items);
}
