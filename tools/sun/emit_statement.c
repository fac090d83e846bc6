/* Statements, functions and the layout of the top-level variables. A loop tests at its bottom, so
 * each turn takes one jump. */
#include <string.h>

#include "tools/sun/emit_internal.h"

static void emit_list(Emitter *e, Node *first);

static uint32_t slots_of(const Symbol *variable)
{
    size_t size = (size_t)variable->length * gn_sun_item_size(variable->type);
    return variable->length ? (uint32_t)((size + sizeof(GnSunValue) - 1) / sizeof(GnSunValue)) : 1;
}

/* Whether a top-level variable's initial value is stored in the file, rather than computed. */
static bool is_preset(const Node *declarator)
{
    for (const Node *value = declarator->b; value; value = value->next) {
        if (value->kind != NODE_CONSTANT) return false;
    }
    return declarator->symbol->top_level && declarator->b;
}

static void emit_variable(Emitter *e, const Node *node)
{
    Symbol *variable = node->symbol;
    if (variable->kind == SYMBOL_CONSTANT || is_preset(node)) return;
    if (!variable->top_level) variable->index = gn_sun_take(e, node, slots_of(variable));
    if (!variable->length) {
        if (node->b) gn_sun_emit_into(e, node->b, variable->index);
        if (!node->b && !variable->top_level) gn_sun_emit_set(e, node, variable->index, 0);
        e->variables = e->free;
        return;
    }

    e->variables = e->free;
    if (!variable->top_level)
        gn_sun_emit(e, node, GN_SUN_OP_CLEAR, variable->index, 0, 0, (int32_t)slots_of(variable));
    GnSunValue position = 0;
    for (Node *value = node->b; value; value = value->next) {
        Register item = gn_sun_emit_value(e, value), index = gn_sun_take(e, value, 1);
        gn_sun_emit_set(e, value, index, position++);
        gn_sun_emit_item(e, value, GN_SUN_OP_STORE1, variable, item, index);
        e->free = e->variables;
    }
}

static void emit_in_scope(Emitter *e, Node *first)
{
    Register mark = e->free;
    emit_list(e, first);
    e->free = e->variables = mark;
}

static void emit_if(Emitter *e, const Node *node)
{
    if (!node->c && (node->b->kind == NODE_BREAK || node->b->kind == NODE_CONTINUE)) {
        gn_sun_emit_branch(e, node->a, true,
                           node->b->kind == NODE_BREAK ? e->on_break : e->on_continue);
        return;
    }
    Label otherwise = gn_sun_label(e), end = gn_sun_label(e);
    gn_sun_emit_branch(e, node->a, false, otherwise);
    emit_in_scope(e, node->b);
    if (node->c) gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, end);
    gn_sun_put_label(e, otherwise);
    emit_in_scope(e, node->c);
    gn_sun_put_label(e, end);
}

static void emit_loop(Emitter *e, const Node *node)
{
    Register mark = e->free;
    Label outer_break = e->on_break, outer_continue = e->on_continue, body = gn_sun_label(e);
    e->on_break = gn_sun_label(e);
    e->on_continue = gn_sun_label(e);

    emit_list(e, node->a);
    if (node->kind == NODE_FOR && node->b) gn_sun_emit_branch(e, node->b, false, e->on_break);
    gn_sun_put_label(e, body);
    emit_in_scope(e, node->d);
    gn_sun_put_label(e, e->on_continue);
    emit_list(e, node->c);
    if (node->b)
        gn_sun_emit_branch(e, node->b, true, body);
    else
        gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, body);
    gn_sun_put_label(e, e->on_break);

    e->on_break = outer_break;
    e->on_continue = outer_continue;
    e->free = e->variables = mark;
}

static void emit_return(Emitter *e, const Node *node, Node *value)
{
    Register result = value ? gn_sun_emit_value(e, value) : 0;
    gn_sun_emit(e, node, e->top_level ? GN_SUN_OP_END : GN_SUN_OP_RETURN, result, 0, 0, 0);
    e->free = e->variables;
}

static void emit_sleep(Emitter *e, const Node *node)
{
    Label awake = gn_sun_label(e);
    gn_sun_emit_jump(e, node, GN_SUN_OP_SLEEP, 0, 0, awake);
    gn_sun_put_label(e, awake);
}

static void emit_list(Emitter *e, Node *first)
{
    for (Node *node = first; node; node = node->next) {
        switch (node->kind) {
        case NODE_EFFECTS:
            for (Node *effect = node->a; effect; effect = effect->next)
                gn_sun_emit_effect(e, effect);
            break;
        case NODE_DECLARATION: emit_list(e, node->a); break;
        case NODE_DECLARATOR: emit_variable(e, node); break;
        case NODE_BLOCK: emit_in_scope(e, node->a); break;
        case NODE_IF: emit_if(e, node); break;
        case NODE_FOR:
        case NODE_DO: emit_loop(e, node); break;
        case NODE_BREAK: gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, e->on_break); break;
        case NODE_CONTINUE: gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, e->on_continue); break;
        case NODE_RETURN: emit_return(e, node, node->a); break;
        case NODE_SLEEP: emit_sleep(e, node); break;
        default: break;
        }
    }
}

static void place_top_level(Emitter *e, const Node *node)
{
    Compiler *c = e->c;
    Symbol *variable = node->symbol;
    variable->index = gn_sun_take(e, node, slots_of(variable));
    if (node->flags & FLAG_PUBLIC) {
        gn_list_push(&c->publics, (GnSunPublic){gn_sun_string_of(c, node->name), node->name->key,
                                                variable->type, variable->index});
    }
    if (!is_preset(node) || e->slots > GN_SUN_MAX_SLOTS) return;

    size_t size = slots_of(variable) * sizeof(GnSunValue);
    size_t item_size = variable->length ? gn_sun_item_size(variable->type) : size;
    char *at = memset(gn_buffer_extend(&c->data, size), 0, size);
    for (const Node *value = node->b; value; value = value->next, at += item_size)
        memcpy(at, &value->value, item_size);
}

/* The preset variables go first, so that the file need not store the others' zeros. */
static void lay_out_top_level(Emitter *e, bool preset)
{
    for (const Node *statement = e->c->tree->a; statement; statement = statement->next) {
        if (statement->kind != NODE_DECLARATION) continue;
        for (const Node *node = statement->a; node; node = node->next) {
            if (node->symbol->kind == SYMBOL_VARIABLE && is_preset(node) == preset)
                place_top_level(e, node);
        }
    }
}

static void emit_function(Compiler *c, const Node *function)
{
    /* Register 0 always exists, as it receives the result. */
    size_t entry = c->code.count;
    Emitter e = {.c = c, .slots = 1, .landing = entry};
    for (const Node *parameter = function->a; parameter; parameter = parameter->next)
        parameter->symbol->index = gn_sun_take(&e, parameter, 1);
    e.variables = e.free;
    emit_list(&e, function->b->a);
    if (e.landing == c->code.count || c->code.items[c->code.count - 1].op != GN_SUN_OP_RETURN)
        emit_return(&e, function->b, NULL);
    gn_sun_close_function(&e, function, entry);
}

void gn_sun_emit_program(Compiler *c)
{
    Emitter e = {.c = c, .top_level = true};
    lay_out_top_level(&e, true);
    lay_out_top_level(&e, false);
    c->top_slots = e.variables = e.free;
    emit_list(&e, c->tree->a);
    emit_return(&e, &(Node){.place = c->after_previous_token}, NULL);
    gn_sun_close_function(&e, c->tree, 0);
    for (const Node *node = c->tree->a; node; node = node->next) {
        if (node->kind == NODE_FUNCTION) emit_function(c, node);
    }
}
