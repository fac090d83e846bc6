/* Seeded random programs. Each is a tree, which is written out as Sun with as few parentheses as
 * C's precedence allows, and also walked by a plain evaluator that shares no code with the compiler
 * or the VM. Both must give the same bits, sleeps and failure. */
#include <inttypes.h>
#include <stdio.h>

#include "tests/support/sun.h"
#include "tests/support/test.h"

#define PROGRAMS 3000
#define FUNCTIONS 3 /* Each may call those before it; the top-level code comes last. */
#define ITEMS 4
#define ONE ((int64_t)1 << 32)

typedef enum Type { INT, FLOAT, BOOL, TYPES } Type;
typedef enum Kind {
    LITERAL,
    VARIABLE,
    UNARY,
    BINARY,
    CHOICE,
    CAST,
    CALL,
    ASSIGN,
    POSTFIX,
    SHOW,
    EFFECT,
    IF,
    LOOP,
    BREAK,
    CONTINUE,
    RETURN,
    SLEEP
} Kind;

/* A VARIABLE's `value` is 1 at the top level and 0 in a function; with an index `a`, it is an item.
 * A function returns the type that its number stands for, and takes one value of each type. */
typedef struct Tree {
    Kind kind;
    Type type;
    const char *op;
    int64_t value;
    struct Tree *a, *b, *c, *next;
} Tree;

typedef struct Maker {
    uint64_t seed;
    int32_t function, loops;
    size_t used;
    Tree trees[1 << 14];
} Maker;

static const char *const type_names[] = {"int", "float", "bool"};

static bool is(const Tree *tree, const char *ops)
{
    char word[8];
    snprintf(word, sizeof word, " %s ", tree->op ? tree->op : "?");
    return strstr(ops, word) != NULL;
}

/* Making. */

static int64_t roll(Maker *m, int64_t count)
{
    return test_random(&m->seed, 0, count - 1);
}

#define PICK(m, ...) \
    ((const char *[]){__VA_ARGS__})[roll(m, GN_COUNT(((const char *[]){__VA_ARGS__})))]

static Tree *make(Maker *m, Kind kind, Type type, const char *op, int64_t value)
{
    GN_ASSERT(m->used < GN_COUNT(m->trees));
    m->trees[m->used] = (Tree){.kind = kind, .type = type, .op = op, .value = value};
    return &m->trees[m->used++];
}

static Tree *make_value(Maker *m, Type type, int32_t depth);

/* Ints and floats can be stored in each other. */
static Tree *make_storable(Maker *m, Type type, int32_t depth)
{
    return make_value(m, type == BOOL || roll(m, 2) ? type : (Type)roll(m, 2), depth);
}

static Tree *make_literal(Maker *m, Type type)
{
    static const int64_t edges[] = {32767, 32768, 65536, INT32_MAX, 1000003, 31, 32};
    int64_t whole = roll(m, 6) ? 1 + roll(m, 9) : roll(m, 4) ? edges[roll(m, GN_COUNT(edges))] : 0;
    int64_t value = type == FLOAT ? whole * ONE + roll(m, 16) * (ONE / 16) : whole;
    if (type == FLOAT && roll(m, 4) == 0) value += roll(m, 16) * (ONE >> 20);
    return make(m, LITERAL, type, NULL, type == BOOL ? roll(m, 2) : value);
}

static Tree *make_variable(Maker *m, Type type, int32_t depth)
{
    Tree *tree = make(m, VARIABLE, type, NULL, roll(m, 2));
    if (roll(m, 3)) return tree;
    tree->a = make(m, BINARY, INT, "&", 0);
    tree->a->a = make_value(m, INT, depth - 1);
    tree->a->b = make(m, LITERAL, INT, NULL, roll(m, 300) ? ITEMS - 1 : ITEMS);
    return tree;
}

static Tree *make_binary(Maker *m, Type type, int32_t depth)
{
    Tree *tree = make(m, BINARY, type, NULL, 0);
    Type left = type, right = type;
    if (type == INT) {
        tree->op = PICK(m, "+", "-", "*", "/", "/", "%", "&", "|", "^", "<<", ">>", "min", "max");
    } else if (type == FLOAT) {
        tree->op = PICK(m, "+", "-", "*", "/", "%", "min", "max");
        if (roll(m, 2)) *(roll(m, 2) ? &left : &right) = INT;
    } else if (roll(m, 3)) {
        tree->op = PICK(m, "<", "<=", ">", ">=", "==", "!=");
        left = (Type)roll(m, 2), right = (Type)roll(m, 2);
    } else {
        tree->op = PICK(m, "&&", "||", "&&", "||", "==", "!=", "&", "|", "^");
    }
    tree->a = make_value(m, left, depth - 1);
    bool safe = is(tree, " / % ") && roll(m, 8);
    tree->b = safe ? make_literal(m, right) : make_value(m, right, depth - 1);
    if (safe && tree->b->value == 0) tree->b->value = right == INT ? 3 : ONE / 2;
    return tree;
}

static Tree *make_assignment(Maker *m, Type type, int32_t depth)
{
    Tree *tree = make(m, ASSIGN, type, "", 0);
    tree->a = make_variable(m, type, depth);
    if (type != BOOL && roll(m, 4) == 0) {
        tree->kind = POSTFIX;
        tree->op = PICK(m, "+", "-");
        tree->b = make(m, LITERAL, INT, NULL, 1);
        return tree;
    }
    if (roll(m, 2)) tree->op = type == BOOL ? PICK(m, "&", "|", "^") : PICK(m, "+", "-", "*");
    tree->b = make_storable(m, type, depth - 1);
    return tree;
}

static Tree *make_value(Maker *m, Type type, int32_t depth)
{
    int64_t choice = depth <= 0 ? roll(m, 3) : roll(m, 14);
    if (choice == 0) return make_literal(m, type);
    if (choice <= 2) return depth < -1 ? make_literal(m, type) : make_variable(m, type, depth);
    if (choice <= 4) return make_assignment(m, type, depth);
    Tree *tree = make(m, CAST, type, NULL, 0);
    if (choice == 5) {
        tree->a = make_value(m, (Type)roll(m, TYPES), depth - 1);
    } else if (choice == 6) {
        tree->kind = UNARY;
        tree->op = type == BOOL ? "!" : PICK(m, "-", "abs", type == INT ? "~" : "floor");
        tree->a = make_value(m, type, depth - 1);
    } else if (choice == 7) {
        tree->kind = CHOICE;
        tree->a = make_value(m, BOOL, depth - 1);
        tree->b = make_value(m, type, depth - 1);
        tree->c = make_value(m, type == FLOAT ? (Type)roll(m, 2) : type, depth - 1);
    } else if (choice == 8 && (int32_t)type < m->function) {
        tree->kind = CALL;
        tree->a = make_storable(m, INT, depth - 1);
        tree->b = make_storable(m, FLOAT, depth - 1);
        tree->c = make_value(m, BOOL, depth - 1);
    } else {
        return make_binary(m, type, depth);
    }
    return tree;
}

static Tree *make_statements(Maker *m, int64_t count, int32_t depth)
{
    if (count == 0) return NULL;
    Tree *tree = make(m, SHOW, (Type)roll(m, TYPES), NULL, 0);
    int64_t choice = roll(m, depth > 0 ? 16 : 11);
    if (choice < 4) {
        tree->kind = EFFECT;
        tree->a = make_assignment(m, tree->type, 3);
    } else if (choice == 4) {
        tree->kind = SLEEP;
    } else if (choice == 5 && m->loops > 0) {
        tree->kind = roll(m, 2) ? BREAK : CONTINUE;
    } else if (choice == 6 && depth < 2 && m->function < FUNCTIONS) {
        tree->kind = RETURN;
        tree->a = make_storable(m, (Type)m->function, 2);
    } else if (choice < 11) {
        tree->a = make_value(m, tree->type, 3);
    } else if (choice < 14) {
        tree->kind = IF;
        tree->a = make_value(m, BOOL, 3);
        tree->b = make_statements(m, 1 + roll(m, 2), depth - 1);
        tree->c = make_statements(m, roll(m, 2), depth - 1);
    } else {
        tree->kind = LOOP;
        tree->value = roll(m, 4);
        m->loops++;
        tree->b = make_statements(m, 1 + roll(m, 3), depth - 1);
        m->loops--;
    }
    tree->next = make_statements(m, count - 1, depth);
    return tree;
}

/* Writing. */

enum { ASSIGNING = 1, CHOOSING = 2, PREFIXED = 13, WHOLE = 14 };

static int32_t precedence(const Tree *tree)
{
    static const char *const levels[] = {" || ",    " && ",        " | ",     " ^ ",   " & ",
                                         " == != ", " < <= > >= ", " << >> ", " + - ", " * / % "};
    if (tree->kind == ASSIGN) return ASSIGNING;
    if (tree->kind == CHOICE) return CHOOSING;
    if (tree->kind == UNARY && is(tree, " - ~ ! ")) return PREFIXED;
    for (int32_t i = 0; tree->kind == BINARY && i < (int32_t)GN_COUNT(levels); i++) {
        if (is(tree, levels[i])) return CHOOSING + 1 + i;
    }
    return WHOLE;
}

static void write_value(GnBuffer *out, const char *before, const Tree *tree, int32_t least);

static void write_whole(GnBuffer *out, const Tree *tree)
{
    if (tree->kind == LITERAL) {
        if (tree->type == INT) gn_buffer_format(out, "%" PRId64, tree->value);
        if (tree->type == BOOL) gn_buffer_format(out, "%s", tree->value ? "true" : "false");
        if (tree->type == FLOAT) gn_buffer_format(out, "%.20f", (double)tree->value / ONE);
    } else if (tree->kind == VARIABLE) {
        gn_buffer_format(out, "%s_%s", tree->value ? "top" : "own", type_names[tree->type]);
        if (tree->a) write_value(out, "s[", tree->a, 0), gn_buffer_format(out, "]");
    } else if (tree->kind == POSTFIX) {
        write_whole(out, tree->a);
        gn_buffer_format(out, "%s%s", tree->op, tree->op);
    } else {
        gn_buffer_format(out, "%s%s", tree->kind == CALL ? "get_" : "",
                         tree->op ? tree->op : type_names[tree->type]);
        write_value(out, "(", tree->a, 0);
        if (tree->b) write_value(out, ", ", tree->b, 0);
        if (tree->c) write_value(out, ", ", tree->c, 0);
        gn_buffer_format(out, ")");
    }
}

static void write_value(GnBuffer *out, const char *before, const Tree *tree, int32_t least)
{
    int32_t level = precedence(tree);
    gn_buffer_format(out, "%s%s", before, level < least ? "(" : "");
    if (level == WHOLE) {
        write_whole(out, tree);
    } else if (level == PREFIXED) {
        write_value(out, tree->op, tree->a, WHOLE);
    } else if (level == CHOOSING) {
        write_value(out, "", tree->a, level + 1);
        write_value(out, " ? ", tree->b, 0);
        write_value(out, " : ", tree->c, level);
    } else {
        write_value(out, "", tree->a, level);
        gn_buffer_format(out, " %s", tree->op);
        write_value(out, level == ASSIGNING ? "= " : " ", tree->b, level + (level != ASSIGNING));
    }
    if (level < least) gn_buffer_format(out, ")");
}

static void write_statements(GnBuffer *out, const Tree *tree);

static void write_body(GnBuffer *out, const Tree *tree)
{
    bool bare = !tree->next && tree->kind != IF && tree->kind != LOOP;
    gn_buffer_format(out, "%s\n", bare ? "" : " {");
    write_statements(out, tree);
    gn_buffer_format(out, "%s", bare ? "" : "}\n");
}

static void write_statements(GnBuffer *out, const Tree *tree)
{
    static const char *const words[] = {[SHOW] = "bits(",
                                        [EFFECT] = "",
                                        [IF] = "if ((",
                                        [BREAK] = "break",
                                        [CONTINUE] = "continue",
                                        [RETURN] = "return ",
                                        [SLEEP] = "sleep; log(frame())"};
    for (; tree; tree = tree->next) {
        if (tree->kind == LOOP) {
            gn_buffer_format(out, "for (int i = 0; i < %" PRId64 "; i++)", tree->value);
            write_body(out, tree->b);
        } else if (tree->kind == IF) {
            write_value(out, words[IF], tree->a, 0);
            gn_buffer_format(out, "))");
            write_body(out, tree->b);
            if (tree->c) gn_buffer_format(out, "else"), write_body(out, tree->c);
        } else if (tree->kind == SLEEP) {
            gn_buffer_format(out, "{ %s; }\n", words[SLEEP]);
        } else {
            gn_buffer_format(out, "%s", words[tree->kind]);
            if (tree->a) write_value(out, "", tree->a, 0);
            gn_buffer_format(out, "%s;\n", tree->kind == SHOW ? ")" : "");
        }
    }
}

static void write_program(GnBuffer *out, Tree *const bodies[])
{
    const char *arrays = "int own_ints[4]; float own_floats[4]; bool own_bools[4];\n";
    gn_buffer_format(out, "int top_int = 7, top_ints[4]; float top_float = 7, top_floats[4];\n"
                          "bool top_bool, top_bools[4];\n");
    for (int32_t i = 0; i < FUNCTIONS; i++) {
        gn_buffer_format(out, "%s get_%s(int own_int, float own_float, bool own_bool) {\n%s",
                         type_names[i], type_names[i], arrays);
        write_statements(out, bodies[i]);
        gn_buffer_format(out, "return own_%s;\n}\n", type_names[i]);
    }
    gn_buffer_format(out, "{\nint own_int; float own_float; bool own_bool; %s", arrays);
    write_statements(out, bodies[FUNCTIONS]);
    gn_buffer_format(out, "}\n");
}

/* Evaluating. */

typedef struct Variables {
    int64_t plain[TYPES], items[TYPES][ITEMS];
} Variables;

typedef struct Model {
    Tree *bodies[FUNCTIONS + 1];
    Variables top, *own;
    int32_t sleeps;
    GnBuffer output;
    const char *failure;
} Model;

static int64_t evaluate(Model *m, const Tree *tree, Type wanted);
static Kind execute(Model *m, const Tree *tree, Type result_type, int64_t *result);

static void note_failure(Model *m, const char *cause)
{
    if (!m->failure) m->failure = cause;
}

static int64_t convert(int64_t value, Type from, Type to)
{
    if (to == BOOL) return value != 0;
    return from == FLOAT ? (to == FLOAT ? value : value / ONE)
                         : (to == FLOAT ? value * ONE : value);
}

static __int128 divide(__int128 a, __int128 b, Type type)
{
    if (type == INT) return a / b;
    __int128 twice = 2 * a * ONE / b;
    return (twice + (twice < 0 ? -1 : 1)) / 2;
}

static __int128 operate(Model *m, const Tree *tree, Type type, __int128 a, __int128 b)
{
    if (is(tree, " / % ") && b == 0) return note_failure(m, "division by zero"), 0;
    if (is(tree, " + ")) return a + b;
    if (is(tree, " - ")) return tree->b ? a - b : -a;
    if (is(tree, " * ")) return type == INT ? a * b : (a * b + ONE / 2) >> 32;
    if (is(tree, " / ")) return divide(a, b, type);
    if (is(tree, " % ")) return a % b;
    if (is(tree, " & ")) return a & b;
    if (is(tree, " | ")) return a | b;
    if (is(tree, " ^ ")) return a ^ b;
    if (is(tree, " << ")) return a * (1LL << (b & 31));
    if (is(tree, " >> ")) return a >> (b & 31);
    if (is(tree, " min max ")) return (a < b) == is(tree, " min ") ? a : b;
    if (is(tree, " abs ")) return a < 0 ? -a : a;
    if (is(tree, " floor ")) return (a >> 32) * ONE;
    if (is(tree, " ~ ! ")) return type == INT ? -a - 1 : !a;
    return is(tree, a < b ? " < <= != " : a > b ? " > >= != " : " <= >= == ");
}

static int64_t wrapped(__int128 value, Type type)
{
    return type == INT ? (int32_t)value : (int64_t)value;
}

static int64_t *locate(Model *m, const Tree *tree)
{
    Variables *variables = tree->value ? &m->top : m->own;
    if (!tree->a) return &variables->plain[tree->type];
    int64_t index = evaluate(m, tree->a, INT);
    return index < ITEMS ? &variables->items[tree->type][index] : NULL;
}

static int64_t load(Model *m, const int64_t *place)
{
    return place ? *place : (note_failure(m, "out of bounds"), 0);
}

static int64_t assign(Model *m, const Tree *tree)
{
    int64_t *place = locate(m, tree->a), old = *tree->op ? load(m, place) : 0;
    Type type = tree->b->type == FLOAT ? FLOAT : tree->type;
    int64_t value = evaluate(m, tree->b, type);
    if (*tree->op)
        value = wrapped(operate(m, tree, type, convert(old, tree->type, type), value), type);
    value = convert(value, type, tree->type);
    load(m, place);
    if (place) *place = value;
    return tree->kind == POSTFIX ? old : value;
}

static int64_t call(Model *m, const Tree *tree)
{
    Variables own = {0}, *callers = m->own;
    own.plain[INT] = evaluate(m, tree->a, INT);
    own.plain[FLOAT] = evaluate(m, tree->b, FLOAT);
    own.plain[BOOL] = evaluate(m, tree->c, BOOL);
    m->own = &own;
    int64_t result = 0;
    if (execute(m, m->bodies[tree->type], tree->type, &result) != RETURN)
        result = own.plain[tree->type];
    m->own = callers;
    return result;
}

static int64_t evaluate_operator(Model *m, const Tree *tree, Type type)
{
    if (tree->a->type == FLOAT || (tree->b && tree->b->type == FLOAT))
        type = FLOAT;
    else if (type == BOOL)
        type = tree->a->type;
    int64_t a = evaluate(m, tree->a, type);
    if (is(tree, " && || ")) return a == is(tree, " || ") ? a : evaluate(m, tree->b, BOOL);
    int64_t b = tree->b ? evaluate(m, tree->b, type) : 0;
    return wrapped(operate(m, tree, type, a, b), type);
}

/* Where a float is wanted, int arithmetic is simply done in floats. */
static int64_t evaluate(Model *m, const Tree *tree, Type wanted)
{
    bool arithmetic = tree->kind == CHOICE || ((tree->kind == UNARY || tree->kind == BINARY) &&
                                               is(tree, " + - * / abs min max "));
    Type type = wanted == FLOAT && tree->type == INT && arithmetic ? FLOAT : tree->type;
    int64_t value;
    switch (tree->kind) {
    case LITERAL: value = tree->value; break;
    case VARIABLE: value = load(m, locate(m, tree)); break;
    case CHOICE: value = evaluate(m, evaluate(m, tree->a, BOOL) ? tree->b : tree->c, type); break;
    case CAST: value = evaluate(m, tree->a, type); break;
    case CALL: value = call(m, tree); break;
    case ASSIGN:
    case POSTFIX: value = assign(m, tree); break;
    default: value = evaluate_operator(m, tree, type);
    }
    return convert(value, type, wanted);
}

/* Returns BREAK, CONTINUE or RETURN if the statements end so, and otherwise EFFECT. */
static Kind execute(Model *m, const Tree *tree, Type result_type, int64_t *result)
{
    Kind end = EFFECT;
    for (; tree && end == EFFECT && !m->failure; tree = tree->next) {
        if (tree->kind == SHOW || tree->kind == EFFECT) {
            int64_t value = evaluate(m, tree->a, tree->type);
            if (tree->kind == SHOW && !m->failure)
                gn_buffer_format(&m->output, "%c%" PRIx64 "\n", "ifb"[tree->type], value);
        } else if (tree->kind == SLEEP) {
            gn_buffer_format(&m->output, "%d\n", ++m->sleeps);
        } else if (tree->kind == IF) {
            end = execute(m, evaluate(m, tree->a, BOOL) ? tree->b : tree->c, result_type, result);
        } else if (tree->kind == LOOP) {
            for (int64_t i = 0; i < tree->value && end != BREAK && end != RETURN; i++)
                end = execute(m, tree->b, result_type, result);
            if (end != RETURN) end = EFFECT;
        } else {
            if (tree->a) *result = evaluate(m, tree->a, result_type);
            end = tree->kind;
        }
    }
    return end;
}

/* Returns whether the program ran to its end. */
static bool check_program(Maker *maker, uint64_t seed)
{
    Variables own = {0};
    Model model = {.top.plain = {7, 7 * ONE}, .own = &own};
    maker->seed = seed;
    maker->used = 0;
    for (maker->function = 0; maker->function <= FUNCTIONS; maker->function++)
        model.bodies[maker->function] =
            make_statements(maker, maker->function < FUNCTIONS ? 3 : 12, 2);
    GnBuffer source = {0};
    write_program(&source, model.bodies);
    int64_t unused;
    execute(&model, model.bodies[FUNCTIONS], INT, &unused);

    SunRun *run = sun_start(source.data);
    GnSunState state = sun_finish(run);
    if (strcmp(gn_buffer_text(&run->output), gn_buffer_text(&model.output)) != 0 ||
        (model.failure ? !strstr(run->err.message, model.failure) : state != GN_SUN_ENDED)) {
        fprintf(stderr, "%s\ngot\n%s%s\nexpected\n%s%s\n", source.data,
                gn_buffer_text(&run->output), run->err.message, gn_buffer_text(&model.output),
                model.failure ? model.failure : "");
        fail_msg("seed %" PRIu64, seed);
    }
    sun_close(run);
    gn_buffer_free(&source);
    gn_buffer_free(&model.output);
    return state == GN_SUN_ENDED;
}

TEST(random_programs_agree_with_a_plain_evaluator)
{
    static Maker maker;
    int32_t ended = 0;
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) ended += check_program(&maker, seed);
    assert_in_range(ended, PROGRAMS / 2, PROGRAMS - PROGRAMS / 50);
}
