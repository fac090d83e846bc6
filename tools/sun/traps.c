/* Warnings, for what compiles but most likely does not do what was meant. */
#include <ctype.h>
#include <string.h>

#include "tools/sun/compiler_internal.h"

/* How far down two expressions are compared. */
#define SHAPE_DEPTH 4
/* How many lines from a scaled division its remainder may stand. */
#define TWIN_REACH 3

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ hash >> 29;
}

/* A hash of how an expression is written. It notes whether that names a variable or calls. */
static uint64_t shape_of(const Node *node, int32_t depth, bool *varies)
{
    if (!node || depth == 0) return 0;
    if (node->kind == NODE_CONSTANT) return mix(1, node->value);
    *varies |= node->name != NULL;
    uint64_t hash = mix(mix(node->kind, node->op), node->name ? node->name->key : 0);
    hash = mix(hash, shape_of(node->a, depth - 1, varies));
    return mix(hash, shape_of(node->b, depth - 1, varies));
}

static Division division_of(const Node *node, bool *varies)
{
    uint64_t dividend = shape_of(node->a, SHAPE_DEPTH, varies);
    return (Division){node->place, mix(dividend, shape_of(node->b, SHAPE_DEPTH, varies)), false};
}

static void warn_of_division(Compiler *c, Place place)
{
    gn_sun_warn(c, GN_SUN_WARNING_DIVISION, place, NULL,
                "this division of ints is exact, since a float is wanted here: 1 / 4 is 0.25; "
                "write int(a / b) for the whole part, or float(a) / b to keep the fraction");
}

/* An exact division is often just what is wanted, as in `hp / MAX * 40`. It is taken for a slip
 * where it snaps to a grid, as `x / 8 * 8` does; where it makes rows of a loop's counter; and where
 * the remainder of the same operands stands nearby. */
void gn_sun_note_division(Compiler *c, const Node *division, const Node *factor)
{
    bool varies = false, unused = false;
    Division noted = division_of(division, &varies);
    if (!varies) return;
    const Node *a = division->a, *b = division->b;
    bool snaps =
        factor && shape_of(factor, SHAPE_DEPTH, &unused) == shape_of(b, SHAPE_DEPTH, &unused);
    bool makes_rows = factor && a->kind == NODE_VARIABLE && b->kind == NODE_CONSTANT &&
                      b->value > 1 && a->symbol->value > b->value + 1;
    noted.scaled = factor != NULL;
    if (snaps || makes_rows)
        warn_of_division(c, division->place);
    else
        gn_list_push(&c->divisions, noted);
}

/* A remainder that is only tested, as in `frame() % 30 == 0`, says nothing about a division. */
void gn_sun_note_remainder(Compiler *c, const Node *node)
{
    bool varies = false, tests = node->op >= OP_EQ && node->op <= OP_LE && node->a->op == OP_MOD;
    size_t count = c->remainders.count;
    if (node->op == OP_MOD)
        gn_list_push(&c->remainders, division_of(node, &varies));
    else if (tests && count > 0 && c->remainders.items[count - 1].place.rank == node->a->place.rank)
        c->remainders.count--;
}

static int compare_divisions(const void *first, const void *second)
{
    const Division *a = first, *b = second;
    if (a->operands != b->operands) return a->operands < b->operands ? -1 : 1;
    if (a->place.file != b->place.file) return a->place.file < b->place.file ? -1 : 1;
    return a->place.line - b->place.line;
}

static void find_staircases(Compiler *c)
{
    if (c->remainders.count == 0) return;
    qsort(c->remainders.items, c->remainders.count, sizeof(Division), compare_divisions);
    for (size_t i = 0; i < c->divisions.count; i++) {
        Division division = c->divisions.items[i], twin = division;
        int32_t reach = division.scaled ? TWIN_REACH : 1;
        bool found = false;
        for (int32_t away = -reach; !found && away <= reach; away++) {
            twin.place.line = division.place.line + away;
            found = bsearch(&twin, c->remainders.items, c->remainders.count, sizeof twin,
                            compare_divisions);
        }
        if (found) warn_of_division(c, division.place);
    }
}

/* The length of a printf conversion at `at`, or 0. "50%off" has none. */
static int conversion_length(const char *at)
{
    if (*at != '%') return 0;
    size_t length = 1 + strspn(at + 1, "-0123456789.l");
    return at[length] && strchr("dfisux", at[length]) && !isalpha((uint8_t)at[length + 1])
               ? (int)length + 1
               : 0;
}

/* The length of `{name}` at `at`, or 0 unless that names a variable. */
static int hole_length(Compiler *c, const char *at)
{
    if (*at != '{') return 0;
    char word[64] = "";
    int length = 1;
    for (; length < (int)sizeof word && (isalnum((uint8_t)at[length]) || at[length] == '_');
         length++)
        word[length - 1] = at[length];
    if (at[length] != '}' && at[length] != ':') return 0;
    const Symbol *symbol = gn_sun_name(c, word)->symbol;
    return symbol && symbol->kind == SYMBOL_VARIABLE ? length + 1 : 0;
}

void gn_sun_note_shown(Compiler *c, const Node *string, const Name *callee)
{
    if (string->kind == NODE_CHOICE) {
        gn_sun_note_shown(c, string->b, callee);
        gn_sun_note_shown(c, string->c, callee);
    }
    if (!string->literal || string->type != GN_SUN_STRING) return;
    for (const char *at = string->name->text; *at; at++) {
        int conversion = conversion_length(at),
            length = conversion ? conversion : hole_length(c, at);
        if (length == 0) continue;
        gn_sun_warn(c, GN_SUN_WARNING_NOT_A_FORMAT, string->place, NULL,
                    "%s shows '%.*s' as it stands; to fill in a value, write %s", callee->text,
                    length, at, conversion ? "f\"SCORE {score}\"" : "an f before the string");
        return;
    }
}

/* Whether a top-level statement does anything when the script runs. */
static bool runs(const Node *node)
{
    if (node->kind == NODE_FUNCTION || node->kind == NODE_STRUCT || node->kind == NODE_ENUM)
        return false;
    if (node->kind != NODE_DECLARATION) return node->kind != NODE_EFFECTS || node->a;
    for (const Node *variable = node->a; variable; variable = variable->next) {
        if (variable->b && variable->b->kind == NODE_CALL &&
            variable->b->symbol->kind == SYMBOL_FUNCTION)
            return true;
    }
    return false;
}

static bool starts_elsewhere(const char *name)
{
    static const char *const names[] = {"main", "_init", "_update", "_update60", "_draw"};
    for (size_t i = 0; i < GN_COUNT(names); i++) {
        if (strcmp(names[i], name) == 0) return true;
    }
    return false;
}

/* A function with one of those names, and in a script that does nothing at all, any function. */
static void find_idle_functions(Compiler *c)
{
    bool acts = false;
    for (const Node *node = c->tree->a; node; node = node->next)
        acts |= runs(node) || (node->kind == NODE_FUNCTION && (node->flags & FLAG_PUBLIC));
    for (const Node *node = c->tree->a; node; node = node->next) {
        if (node->kind != NODE_FUNCTION || node->symbol->called || (node->flags & FLAG_PUBLIC))
            continue;
        const char *name = node->name->text;
        if (!starts_elsewhere(name) && (acts || node->place.file != 0)) continue;
        bool each_frame = strstr(name, "update") || strstr(name, "draw");
        gn_sun_warn(c, GN_SUN_WARNING_NEVER_CALLED, node->place, NULL,
                    "nothing calls '%s', as a script just runs from its top; add %s%s();%s", name,
                    each_frame ? "while (true) { " : "", name, each_frame ? " sleep; }" : "");
    }
}

static void find_overwrites(Compiler *c, const Node *declaration)
{
    for (const Node *node = declaration->a; node; node = node->next) {
        bool is_public = node->flags & FLAG_PUBLIC;
        if (!node->b || gn_sun_is_constant(node->b) || !(is_public || node->symbol->set_by_init))
            continue;
        gn_sun_warn(c, GN_SUN_WARNING_OVERWRITES, node->place, node->name,
                    "this value is worked out when the script starts, and overwrites what %s has "
                    "set '%s' to; "
                    "give it a constant here, and work it out below if it still has that",
                    is_public ? "its spawner" : "init", node->name->text);
    }
}

void gn_sun_find_traps(Compiler *c)
{
    find_staircases(c);
    find_idle_functions(c);
    for (const Node *node = c->tree->a; node; node = node->next) {
        if (node->kind == NODE_DECLARATION) find_overwrites(c, node);
    }
}
