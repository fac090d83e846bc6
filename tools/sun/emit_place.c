/* Places and structs. The compiler knows where a variable and its fields lie, so those are plain
 * registers, and a plain array among them takes one instruction to index. The rest is reached
 * through a reference: a parameter that is one, and an item of an array of structs. */
#include "tools/sun/emit_internal.h"

/* A struct of up to this many slots is copied a slot at a time. */
#define SHORT_COPY 4

Location gn_sun_in_frame(Register first)
{
    return (Location){.base = IN_FRAME, .offset = first * SLOT_SIZE};
}

static bool is_register(const Emitter *e, Location place)
{
    return place.length == 0 && (place.base == IN_FRAME || (place.base == AT_TOP && e->top_level));
}

static Location locate_variable(const Node *node)
{
    const Symbol *variable = node->symbol;
    if (variable->by_reference)
        return (Location){.base = BY_REFERENCE, .reference = variable->index, .tagged = true};
    return (Location){.base = variable->top_level ? AT_TOP : IN_FRAME,
                      .offset = variable->index * SLOT_SIZE};
}

Register gn_sun_register_of(const Emitter *e, const Node *node)
{
    uint32_t slot = 0;
    for (; node->kind == NODE_FIELD; node = node->a) slot += node->symbol->index;
    if (node->kind != NODE_VARIABLE || !is_register(e, locate_variable(node))) return NO_REGISTER;
    return node->symbol->index + slot;
}

static Location locate_item(Emitter *e, const Node *node, const Node *later, Register spare)
{
    const Node *array = node->a;
    Node *index = node->b;
    Location place = gn_sun_locate(e, node->a, NULL, NO_REGISTER);
    uint32_t size = gn_sun_item_size(e->c, node->type);
    if (place.base != BY_REFERENCE && !gn_sun_struct(e->c, node->type)) {
        place.length = array->length;
        place.index = gn_sun_emit_operand(e, index, later, spare);
        return place;
    }
    if (place.base != BY_REFERENCE && index->kind == NODE_CONSTANT &&
        (uint64_t)index->value < array->length) {
        place.offset += (uint32_t)index->value * size;
        return place;
    }
    Register item = spare != NO_REGISTER && spare >= e->variables ? spare : gn_sun_take(e, node, 1);
    Register whole = array->length == OPEN_LENGTH ? place.reference : item;
    if (whole == item) gn_sun_emit_reference(e, node, place, array->length, item);
    gn_sun_emit(e, node, GN_SUN_OP_REF_ITEM, item, whole, gn_sun_emit_value(e, index),
                (int32_t)size);
    return (Location){.base = BY_REFERENCE, .reference = item, .tagged = true};
}

static Location assign_struct(Emitter *e, const Node *node)
{
    Location to = gn_sun_locate(e, node->a, node->b, NO_REGISTER);
    Location from = gn_sun_locate(e, node->b, NULL, NO_REGISTER);
    gn_sun_emit_copy(e, node, to, from, gn_sun_slots(e->c, node->type, 0));
    return to;
}

Location gn_sun_locate(Emitter *e, Node *node, const Node *later, Register spare)
{
    if (node->kind == NODE_VARIABLE) return locate_variable(node);
    if (node->kind == NODE_ITEM) return locate_item(e, node, later, spare);
    if (node->kind == NODE_ASSIGN) return assign_struct(e, node);
    if (node->kind == NODE_FIELD) {
        Location place = gn_sun_locate(e, node->a, later, NO_REGISTER);
        place.offset += node->symbol->index * SLOT_SIZE;
        place.tagged = false;
        return place;
    }
    Register first = gn_sun_take(e, node, gn_sun_slots(e->c, node->type, 0));
    gn_sun_emit_struct(e, node, first);
    return gn_sun_in_frame(first);
}

void gn_sun_emit_item(Emitter *e, const Node *node, GnSunOp op, Location item, Register value)
{
    op += gn_sun_item_size(e->c, node->type) / 4;
    if (item.base == AT_TOP) op += GN_SUN_OP_LOAD1_TOP - GN_SUN_OP_LOAD1;
    gn_sun_emit(e, node, op, value, item.index, item.length - 1, (int32_t)item.offset);
}

/* The low bytes of a slot hold all of an int or a bool, so one way of reading suits slots and
 * items. */
void gn_sun_emit_load(Emitter *e, const Node *node, Location from, Register to)
{
    if (from.length > 0) {
        gn_sun_emit_item(e, node, GN_SUN_OP_LOAD1, from, to);
    } else if (is_register(e, from)) {
        gn_sun_emit_move(e, node, to, from.offset / SLOT_SIZE);
    } else if (from.base == AT_TOP) {
        gn_sun_emit(e, node, GN_SUN_OP_GET_TOP, to, from.offset / SLOT_SIZE, 0, 0);
    } else {
        GnSunOp op = from.tagged ? GN_SUN_OP_PEEK1 + gn_sun_item_size(e->c, node->type) / 4
                                 : GN_SUN_OP_PEEK8;
        gn_sun_emit(e, node, op, to, from.reference, 0, (int32_t)from.offset);
    }
}

void gn_sun_emit_store(Emitter *e, const Node *node, Location to, Register from)
{
    if (to.length > 0) {
        gn_sun_emit_item(e, node, GN_SUN_OP_STORE1, to, from);
    } else if (is_register(e, to)) {
        gn_sun_emit_move(e, node, to.offset / SLOT_SIZE, from);
    } else if (to.base == AT_TOP) {
        gn_sun_emit(e, node, GN_SUN_OP_SET_TOP, from, to.offset / SLOT_SIZE, 0, 0);
    } else {
        bool narrow = to.tagged && node->type != GN_SUN_FLOAT;
        gn_sun_emit(e, node, narrow ? GN_SUN_OP_POKE : GN_SUN_OP_POKE8, from, to.reference, 0,
                    (int32_t)to.offset);
    }
}

void gn_sun_emit_reference(Emitter *e, const Node *node, Location place, uint32_t length,
                           Register to)
{
    if (place.tagged) {
        gn_sun_emit_move(e, node, to, place.reference);
        return;
    }
    uint32_t last = place.length ? place.length - 1 : length ? length - 1 : 0;
    Register start = place.length ? gn_sun_take(e, node, 1) : to;
    if (place.base == AT_TOP)
        gn_sun_emit_set(e, node, start, gn_sun_reference(place.offset, last));
    else if (place.base == IN_FRAME)
        gn_sun_emit(e, node, GN_SUN_OP_REF, start, 0, last, (int32_t)place.offset);
    else
        gn_sun_emit(e, node, GN_SUN_OP_REF_FIELD, start, place.reference, last,
                    (int32_t)place.offset);
    if (place.length)
        gn_sun_emit(e, node, GN_SUN_OP_REF_ITEM, to, start, place.index,
                    (int32_t)gn_sun_item_size(e->c, node->type));
}

void gn_sun_emit_copy(Emitter *e, const Node *node, Location to, Location from, uint32_t slots)
{
    Register mark = e->free;
    to.tagged = from.tagged = false;
    if (to.base == from.base && to.reference == from.reference && to.offset == from.offset) return;
    if (slots > SHORT_COPY) {
        Register target = gn_sun_take(e, node, 2);
        gn_sun_emit_reference(e, node, to, 0, target);
        gn_sun_emit_reference(e, node, from, 0, target + 1);
        gn_sun_emit(e, node, GN_SUN_OP_COPY, target, target + 1, 0, (int32_t)(slots * SLOT_SIZE));
        slots = 0;
    }
    for (; slots > 0; slots--, to.offset += SLOT_SIZE, from.offset += SLOT_SIZE) {
        Register via = is_register(e, to)     ? to.offset / SLOT_SIZE
                       : is_register(e, from) ? from.offset / SLOT_SIZE
                                              : gn_sun_take(e, node, 1);
        gn_sun_emit_load(e, node, from, via);
        gn_sun_emit_store(e, node, to, via);
    }
    e->free = mark;
}

static void emit_plain_items(Emitter *e, const Node *list, Register to)
{
    Location item = gn_sun_in_frame(to);
    item.length = list->length;
    Register mark = e->free;
    GnSunValue position = 0;
    for (Node *value = list->a; value; value = value->next, e->free = mark) {
        Register from = gn_sun_emit_value(e, value);
        item.index = gn_sun_take(e, value, 1);
        gn_sun_emit_set(e, value, item.index, position++);
        gn_sun_emit_store(e, value, item, from);
    }
}

void gn_sun_emit_list(Emitter *e, const Node *list, Register to)
{
    if (!gn_sun_struct(e->c, list->type)) {
        emit_plain_items(e, list, to);
        return;
    }
    for (Node *value = list->a; value; value = value->next) {
        if (value->kind == NODE_LIST)
            gn_sun_emit_list(e, value, to);
        else
            gn_sun_emit_into(e, value, to);
        to += gn_sun_slots(e->c, value->type, value->length);
    }
}

/* Whether a list gives each slot of its struct a plain value. */
static bool fills_every_slot(const Node *list, uint32_t slots)
{
    for (const Node *value = list->a; value; value = value->next, slots--) {
        if (value->kind == NODE_LIST) return false;
    }
    return slots == 0;
}

void gn_sun_emit_struct(Emitter *e, Node *node, Register to)
{
    uint32_t slots = gn_sun_slots(e->c, node->type, 0);
    if (node->kind == NODE_CALL) {
        gn_sun_emit_call(e, node, to);
    } else if (node->kind == NODE_CHOICE) {
        gn_sun_emit_choice(e, node->a, node->b, node->c, to);
    } else if (node->kind == NODE_LIST) {
        if (!fills_every_slot(node, slots))
            gn_sun_emit(e, node, GN_SUN_OP_CLEAR, to, 0, 0, (int32_t)slots);
        gn_sun_emit_list(e, node, to);
    } else {
        gn_sun_emit_copy(e, node, gn_sun_in_frame(to), gn_sun_locate(e, node, NULL, NO_REGISTER),
                         slots);
    }
}
