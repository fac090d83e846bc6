/* Statements and functions. A loop tests at its bottom, so each turn takes one jump. */
#include "tools/sun/emit_internal.h"

/* A switch tries up to this many cases in turn, and halves any more. */
#define FEW_CASES 4

static void emit_list(Emitter *e, Node *first);

static void emit_variable(Emitter *e, const Node *node)
{
    Symbol *variable = node->symbol;
    if (variable->kind == SYMBOL_CONSTANT || gn_sun_is_preset(node)) return;
    uint32_t slots = gn_sun_slots(e->c, variable->type, variable->length);
    if (!variable->top_level) variable->index = gn_sun_take(e, node, slots);
    if (node->b && !variable->length) {
        gn_sun_emit_into(e, node->b, variable->index);
    } else if (!variable->top_level && slots == 1) {
        gn_sun_emit_set(e, node, variable->index, 0);
    } else if (!variable->top_level) {
        gn_sun_emit(e, node, GN_SUN_OP_CLEAR, variable->index, 0, 0, (int32_t)slots);
    }
    e->variables = e->free;
    if (node->b && variable->length) gn_sun_emit_list(e, node->b, variable->index);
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

/* Jumps to the case that a value has. Each case's label is in its `value`. */
static void emit_dispatch(Emitter *e, Register subject, Node *const *cases, size_t count,
                          Label otherwise)
{
    if (count > FEW_CASES) {
        size_t half = count / 2;
        Label upper = gn_sun_label(e);
        gn_sun_emit_jump(e, cases[half], GN_SUN_OP_IF_GE_K, subject, (int32_t)cases[half]->a->value,
                         upper);
        emit_dispatch(e, subject, cases, half, otherwise);
        gn_sun_put_label(e, upper);
        emit_dispatch(e, subject, cases + half, count - half, otherwise);
        return;
    }
    for (size_t i = 0; i < count; i++)
        gn_sun_emit_jump(e, cases[i], GN_SUN_OP_IF_EQ_K, subject, (int32_t)cases[i]->a->value,
                         (Label)cases[i]->value);
    if (count > 0) gn_sun_emit_jump(e, cases[0], GN_SUN_OP_JUMP, 0, 0, otherwise);
}

static void emit_switch(Emitter *e, const Node *node)
{
    Label outer_break = e->on_break, otherwise = e->on_break = gn_sun_label(e);
    for (Node *it = node->b; it; it = it->next) {
        it->value = gn_sun_label(e);
        if (!it->a) otherwise = (Label)it->value;
    }
    emit_dispatch(e, gn_sun_emit_value(e, node->a), node->cases, (size_t)node->value, otherwise);
    e->free = e->variables;
    for (const Node *it = node->b; it; it = it->next) {
        gn_sun_put_label(e, (Label)it->value);
        emit_in_scope(e, it->b);
    }
    gn_sun_put_label(e, e->on_break);
    e->on_break = outer_break;
}

/* A struct is made apart and then moved to the start of the frame, as making it may read what is
 * there. */
static void emit_return(Emitter *e, const Node *node, Node *value)
{
    Register result = 0;
    if (value && gn_sun_struct(e->c, value->type)) {
        uint32_t slots = gn_sun_slots(e->c, value->type, 0);
        Register made = gn_sun_take(e, node, slots);
        gn_sun_emit_into(e, value, made);
        gn_sun_emit_copy(e, node, gn_sun_in_frame(0), gn_sun_in_frame(made), slots);
    } else if (value) {
        result = gn_sun_emit_value(e, value);
    }
    gn_sun_emit(e, node, e->top_level ? GN_SUN_OP_END : GN_SUN_OP_RETURN, result, 0, 0, 0);
    e->free = e->variables;
}

/* Only a public function needs to know which slots a sleeping script has in use. */
static void emit_one_sleep(Emitter *e, const Node *node)
{
    Label awake = gn_sun_label(e);
    gn_sun_emit_jump(e, node, GN_SUN_OP_SLEEP, e->c->entries.count > 0 ? e->free : 0, 0, awake);
    gn_sun_put_label(e, awake);
}

static void emit_sleep(Emitter *e, const Node *node)
{
    if (!node->a) {
        emit_one_sleep(e, node);
        return;
    }
    Label again = gn_sun_label(e), end = gn_sun_label(e);
    Register left = gn_sun_take(e, node, 1);
    gn_sun_emit_into(e, node->a, left);
    gn_sun_emit_jump(e, node, GN_SUN_OP_IF_GE_K, left, 1, again);
    gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, end);
    gn_sun_put_label(e, again);
    emit_one_sleep(e, node);
    gn_sun_emit(e, node, GN_SUN_OP_ADD_K, left, left, 0, -1);
    gn_sun_emit_jump(e, node, GN_SUN_OP_IF_GE_K, left, 1, again);
    gn_sun_put_label(e, end);
    e->free = e->variables;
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
        case NODE_SWITCH: emit_switch(e, node); break;
        case NODE_BREAK: gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, e->on_break); break;
        case NODE_CONTINUE: gn_sun_emit_jump(e, node, GN_SUN_OP_JUMP, 0, 0, e->on_continue); break;
        case NODE_RETURN: emit_return(e, node, node->a); break;
        case NODE_SLEEP: emit_sleep(e, node); break;
        default: break;
        }
    }
}

static void emit_function(Compiler *c, const Node *function)
{
    /* Register 0 always exists, as it receives the result. */
    size_t entry = c->code.count;
    Emitter e = {.c = c, .slots = 1, .landing = entry};
    for (const Node *parameter = function->a; parameter; parameter = parameter->next) {
        Symbol *symbol = parameter->symbol;
        symbol->index =
            gn_sun_take(&e, parameter, symbol->by_reference ? 1 : gn_sun_slots(c, symbol->type, 0));
    }
    e.variables = e.free;
    emit_list(&e, function->b->a);
    if (e.landing == c->code.count || c->code.items[c->code.count - 1].op != GN_SUN_OP_RETURN)
        emit_return(&e, function->b, NULL);
    gn_sun_close_function(&e, function, entry);
}

void gn_sun_emit_program(Compiler *c)
{
    Emitter e = {.c = c, .top_level = true};
    gn_sun_lay_out_top_level(&e);
    emit_list(&e, c->tree->a);
    emit_return(&e, &(Node){.place = c->in.after_previous_token}, NULL);
    gn_sun_close_function(&e, c->tree, 0);
    for (const Node *node = c->tree->a; node; node = node->next) {
        if (node->kind == NODE_FUNCTION) emit_function(c, node);
    }
}
