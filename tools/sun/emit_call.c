/* Calls. The arguments go in a row at the top of the frame, where the callee's frame then starts.
 * The text of a formatted argument lies just below them. */
#include <string.h>

#include "tools/sun/emit_internal.h"

/* What a hole allows for a string parameter, which may be a formatted string of any caller's. */
#define PASSED_TEXT 256

/* The most bytes that a value of a hole can take. */
static size_t longest_text(const Compiler *c, const Node *value)
{
    if (value->type != GN_SUN_STRING)
        return value->type == GN_SUN_FLOAT ? GN_SUN_NUMBER_CAPACITY : strlen("-2147483648");
    if (value->kind == NODE_CONSTANT) return strlen(c->strings.data + value->value);
    if (value->kind == NODE_CHOICE) {
        size_t yes = longest_text(c, value->b), no = longest_text(c, value->c);
        return yes > no ? yes : no;
    }
    bool passed = value->kind == NODE_VARIABLE && value->symbol->is_parameter;
    return c->longest_string + (passed ? PASSED_TEXT : 0);
}

static uint32_t text_slots(const Compiler *c, const Node *format)
{
    size_t size = 1;
    for (const Node *piece = format->a; piece && size < GN_SUN_MAX_TEXT; piece = piece->next)
        size += longest_text(c, piece->a) + ((size_t)piece->value >> GN_SUN_STYLE_WIDTH_SHIFT);
    return ((uint32_t)gn_clamp((int64_t)size, 1, GN_SUN_MAX_TEXT) + SLOT_SIZE - 1) / SLOT_SIZE;
}

static void set_text_aside(Emitter *e, Node *argument)
{
    if (argument->kind == NODE_FORMAT)
        argument->value = gn_sun_take(e, argument, text_slots(e->c, argument));
    if (argument->kind != NODE_CHOICE) return;
    set_text_aside(e, argument->b);
    set_text_aside(e, argument->c);
}

void gn_sun_emit_format(Emitter *e, const Node *node, Register to)
{
    Register text = (Register)node->value, mark = e->free;
    int32_t slots = (int32_t)text_slots(e->c, node);
    gn_sun_emit_set(e, node, text, 0);
    for (const Node *piece = node->a; piece; piece = piece->next, e->free = mark) {
        Register value = gn_sun_emit_operand(e, piece->a, NULL, to);
        gn_sun_emit(e, piece, GN_SUN_OP_APPEND, text, value, (uint32_t)piece->value, slots);
    }
    gn_sun_emit(e, node, GN_SUN_OP_REF, to, 0, 1, (int32_t)(text * SLOT_SIZE));
}

void gn_sun_emit_call(Emitter *e, Node *call, Register to)
{
    for (Node *argument = call->a; argument; argument = argument->next) set_text_aside(e, argument);
    uint32_t result_slots = gn_sun_slots(e->c, call->type, 0), count = 0, types = 0;
    bool in_place = to >= e->variables && to + result_slots == e->free;
    Register first = in_place ? to : gn_sun_take(e, call, result_slots);
    e->free = first;
    for (Node *argument = call->a; argument; argument = argument->next, count++) {
        gn_sun_emit_into(e, argument,
                         gn_sun_take(e, argument, gn_sun_slots(e->c, argument->type, 0)));
        if (count < GN_SUN_MAX_HOST_ARGUMENTS) types |= argument->type << (2 * count);
    }
    if (call->symbol->kind == SYMBOL_HOST)
        gn_sun_emit(e, call, GN_SUN_OP_HOST, first, count, call->symbol->index - 1, (int32_t)types);
    else
        gn_sun_emit(e, call, GN_SUN_OP_CALL, first, 0, call->symbol->index, 0);
    e->free = first + result_slots;
    gn_sun_emit_copy(e, call, gn_sun_in_frame(to), gn_sun_in_frame(first), result_slots);
}
