/* Scopes and the flow of control. Functions are declared first and checked last, so each sees every
 * other function and every top-level variable. */
#include "tools/sun/compiler_internal.h"

/* Where to note a break and a continue; NULL where one has nothing to leave. */
typedef struct Context {
    bool *breaks, *continues;
} Context;

static bool check_statement(Compiler *c, Context context, Node *node);

static bool check_list(Compiler *c, Context context, Node *first)
{
    bool goes_on = true;
    for (Node *node = first; node; node = node->next) goes_on &= check_statement(c, context, node);
    return goes_on;
}

static bool check_in_scope(Compiler *c, Context context, Node *first)
{
    gn_sun_enter_scope(c);
    bool goes_on = check_list(c, context, first);
    gn_sun_leave_scope(c);
    return goes_on;
}

static void check_condition(Compiler *c, Node *condition)
{
    gn_sun_check_condition(c, condition);
    gn_sun_fold(condition);
}

/* Gives the counter of `for (int i = ...; i < 16; ...)` its bound. */
static void note_counter(const Node *loop)
{
    const Node *test = loop->b;
    if (!loop->a || loop->a->kind != NODE_DECLARATION || !test ||
        (test->op != OP_LT && test->op != OP_LE))
        return;
    Symbol *counter = loop->a->a->symbol;
    if (test->a->kind == NODE_VARIABLE && test->a->symbol == counter &&
        test->b->kind == NODE_CONSTANT)
        counter->value = test->b->value;
}

static bool check_loop(Compiler *c, Context context, const Node *node)
{
    bool breaks = false, continues = false;
    gn_sun_enter_scope(c);
    check_list(c, context, node->a);
    if (node->b) check_condition(c, node->b);
    note_counter(node);
    check_list(c, context, node->c);
    bool body_goes_on = check_in_scope(c, (Context){&breaks, &continues}, node->d);
    gn_sun_leave_scope(c);

    bool endless = !node->b || (node->b->kind == NODE_CONSTANT && node->b->value);
    bool tested = node->kind == NODE_FOR || body_goes_on || continues;
    return breaks || (tested && !endless);
}

static int compare_cases(const void *first, const void *second)
{
    const Node *a = *(Node *const *)first, *b = *(Node *const *)second;
    if (a->a->value != b->a->value) return a->a->value < b->a->value ? -1 : 1;
    return a->place.rank < b->place.rank ? -1 : 1;
}

/* Returns whether the label is a constant of the switch's type. */
static bool check_label(Compiler *c, Node *label, Type type)
{
    gn_sun_check_value(c, label);
    gn_sun_fold(label);
    if (label->type == TYPE_BROKEN || type == TYPE_BROKEN) return false;
    if (label->type != type)
        gn_sun_complain(c, label->place, "this case is %s, but the switch is on %s",
                        gn_sun_a_type(c, label->type), gn_sun_a_type(c, type));
    else if (label->kind != NODE_CONSTANT)
        gn_sun_complain(c, label->place, "a case must be a constant");
    return label->type == type && label->kind == NODE_CONSTANT;
}

/* Sorts the labels into `cases`, and returns whether there is a default. */
static bool check_labels(Compiler *c, Node *node)
{
    GN_LIST(Node *) cases = {0};
    bool has_default = false;
    for (Node *it = node->b; it; it = it->next) {
        if (!it->a && has_default) gn_sun_complain(c, it->place, "a switch has only one default");
        has_default |= !it->a;
        if (it->a && check_label(c, it->a, node->a->type))
            gn_list_push(&cases, it); /* NOLINT(bugprone-sizeof-expression) */
    }
    if (cases.count > 1) qsort(cases.items, cases.count, sizeof(Node *), compare_cases);
    for (size_t i = 1; i < cases.count; i++) {
        const Node *first = cases.items[i - 1]->a, *second = cases.items[i]->a;
        if (first->value == second->value)
            gn_sun_complain(c, second->place, "this value has a case already, on line %d",
                            first->place.line);
    }
    gn_list_push(&c->owned, cases.items);
    node->cases = cases.items;
    node->value = (GnSunValue)cases.count;
    return has_default;
}

/* Each case is a scope of its own, so no jump can pass a declaration and then use it. */
static bool check_switch(Compiler *c, Context context, Node *node)
{
    Node *subject = node->a;
    gn_sun_check_value(c, subject);
    gn_sun_fold(subject);
    if (subject->type == GN_SUN_FLOAT || gn_sun_struct(c, subject->type)) {
        gn_sun_complain(c, subject->place, "a switch is on an int, a bool or a string, not %s",
                        gn_sun_a_type(c, subject->type));
        subject->type = TYPE_BROKEN;
    }
    bool has_default = check_labels(c, node), breaks = false, goes_on = true;
    for (Node *it = node->b; it; it = it->next)
        goes_on = check_in_scope(c, (Context){&breaks, context.continues}, it->b);
    return goes_on || breaks || !has_default;
}

static void check_sleep(Compiler *c, const Node *node)
{
    Node *frames = node->a;
    if (c->function) c->function->marks++;
    if (!frames) return;
    gn_sun_check_value(c, frames);
    gn_sun_fold(frames);
    if (frames->kind == NODE_CONSTANT && frames->type == GN_SUN_FLOAT &&
        frames->value != gn_fixed_floor(frames->value)) {
        gn_sun_warn(c, GN_SUN_WARNING_SLEEP, frames->place, NULL,
                    "sleep counts whole frames, not seconds; multiply by the frames in a second");
    }
    if (!gn_sun_coerce(c, frames, GN_SUN_INT))
        gn_sun_complain(c, frames->place, "sleep takes a number of frames, not %s",
                        gn_sun_a_type(c, frames->type));
}

static void check_return(Compiler *c, const Node *node)
{
    const Node *function = c->function;
    Type wanted = function ? function->type : GN_SUN_VOID;
    if (node->a && gn_sun_is_bare_list(c, node->a))
        gn_sun_check_list(c, node->a, wanted, 0, "return");
    else if (node->a)
        gn_sun_check_value(c, node->a);
    if (node->a ? !gn_sun_coerce(c, node->a, wanted) : wanted != GN_SUN_VOID) {
        gn_sun_complain(c, (node->a ? node->a : node)->place, "%s returns %s, not %s",
                        function ? function->name->text : "top-level code",
                        gn_sun_a_type(c, wanted),
                        gn_sun_a_type(c, node->a ? node->a->type : GN_SUN_VOID));
    }
    if (node->a) gn_sun_fold(node->a);
}

static void check_leap(Compiler *c, Context context, const Node *node)
{
    bool breaks = node->kind == NODE_BREAK, *leaps = breaks ? context.breaks : context.continues;
    if (leaps)
        *leaps = true;
    else
        gn_sun_complain(c, node->place, "'%s' is outside any loop", breaks ? "break" : "continue");
}

/* Returns whether the next statement can be reached through this one. */
static bool check_statement(Compiler *c, Context context, Node *node)
{
    switch (node->kind) {
    case NODE_EFFECTS:
        for (Node *effect = node->a; effect; effect = effect->next) {
            gn_sun_check_effect(c, effect);
            gn_sun_fold(effect);
        }
        return true;
    case NODE_DECLARATION: gn_sun_check_declaration(c, node); return true;
    case NODE_STRUCT: gn_sun_check_struct(c, node); return true;
    case NODE_ENUM: gn_sun_check_enum(c, node); return true;
    case NODE_INCLUDE:
        gn_sun_complain(c, node->place, "an include belongs at the top level");
        return true;
    case NODE_SWITCH: return check_switch(c, context, node);
    case NODE_SLEEP: check_sleep(c, node); return true;
    case NODE_FUNCTION:
        if (c->scope != TOP_SCOPE)
            gn_sun_complain(c, node->place,
                            "a function belongs at the top level; is a '}' missing?");
        return true;
    case NODE_BLOCK: return check_in_scope(c, context, node->a);
    case NODE_IF: {
        check_condition(c, node->a);
        bool goes_on = check_in_scope(c, context, node->b);
        return check_in_scope(c, context, node->c) || goes_on;
    }
    case NODE_FOR:
    case NODE_DO: return check_loop(c, context, node);
    case NODE_BREAK:
    case NODE_CONTINUE: check_leap(c, context, node); return false;
    case NODE_RETURN: check_return(c, node); return false;
    case NODE_SKIPPED: return false; /* It may have been a return. */
    default: return true;
    }
}

static void check_function(Compiler *c, Node *function)
{
    c->function = function;
    gn_sun_enter_scope(c);
    gn_sun_declare_parameters(c, function);
    if (check_list(c, (Context){0}, function->b->a) && function->type != GN_SUN_VOID) {
        gn_sun_complain(c, function->b->place, "'%s' can end without returning %s",
                        function->name->text, gn_sun_a_type(c, function->type));
    }
    gn_sun_leave_scope(c);
    c->function = NULL;
}

static void spread_marks(const Compiler *c)
{
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = c->reliances.count; i-- > 0;) {
            Reliance reliance = c->reliances.items[i];
            if (reliance.user->marks > 0 || reliance.used->marks <= 0) continue;
            reliance.user->marks = 1;
            changed = true;
        }
    }
}

void gn_sun_check_program(Compiler *c)
{
    gn_sun_enter_scope(c);
    uint32_t functions = 0;
    for (Node *node = c->tree->a; node; node = node->next) {
        if (node->kind == NODE_FUNCTION) gn_sun_declare_function(c, node, ++functions);
        if (node->kind != NODE_DECLARATION && node->kind != NODE_ENUM) continue;
        for (const Node *variable = node->a; variable; variable = variable->next)
            variable->name->top_level = variable;
    }
    check_list(c, (Context){0}, c->tree->a);
    for (Node *node = c->tree->a; node; node = node->next) {
        if (node->kind == NODE_FUNCTION) check_function(c, node);
    }
    if (c->complaints.count > 0) return;

    spread_marks(c);
    gn_sun_check_format_uses(c);
    for (const Node *node = c->tree->a; node; node = node->next) {
        if (node->kind != NODE_FUNCTION || !(node->flags & FLAG_PUBLIC) || node->marks == 0)
            continue;
        gn_sun_complain(c, node->place,
                        "the public function '%s' can sleep, but runs within its caller's turn; "
                        "let it set a variable that the main loop acts on",
                        node->name->text);
    }
}
