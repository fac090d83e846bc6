/* Seeded random programs of structs, references, arrays, enums, switches, includes and formatted
 * strings. Each is run as it is written: the writer keeps every variable in plain cells, so it
 * knows what each statement must print. Every function is written for one call, with that call's
 * aliases. At each sleep the host calls a public function, which must disturb nothing. */
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "core/crc32.h"
#include "support/file.h"
#include "support/path.h"
#include "tests/support/sun.h"
#include "tests/support/test.h"

#define PROGRAMS 1500
#define STRUCTS 3
#define FIELDS 3
#define ONE ((int64_t)1 << 32)

enum { INT, FLOAT, BOOL, FIRST_STRUCT, TYPES = FIRST_STRUCT + STRUCTS };

typedef struct Shape {
    int32_t type, length; /* The length is 0 unless it is an array. */
} Shape;

typedef struct Variable {
    Shape shape;
    int64_t *cells;
    int32_t number;
} Variable;

typedef struct Writer {
    uint64_t seed;
    Shape fields[STRUCTS][FIELDS];
    GnBuffer library, *out, expected;
    Variable variables[256];
    int32_t top_count, first_own,
        count; /* In scope: the top level's, and those from `first_own` on. */
    int32_t names, sleeps;
    size_t used;
    int64_t cells[1 << 20];
} Writer;

static const char *const type_names[] = {"int", "float", "bool", "S0", "S1", "S2"};

static int32_t roll(Writer *w, int32_t count)
{
    return (int32_t)test_random(&w->seed, 0, count - 1);
}

#define PUT(w, ...) gn_buffer_format((w)->out, __VA_ARGS__)

static size_t size_of(const Writer *w, Shape shape)
{
    size_t size = shape.type < FIRST_STRUCT;
    for (int32_t i = 0; shape.type >= FIRST_STRUCT && i < FIELDS; i++)
        size += size_of(w, w->fields[shape.type - FIRST_STRUCT][i]);
    return size * (size_t)gn_max(shape.length, 1);
}

static int64_t *new_cells(Writer *w, Shape shape)
{
    size_t size = size_of(w, shape);
    GN_ASSERT(w->used + size <= GN_COUNT(w->cells));
    w->used += size;
    return memset(w->cells + w->used - size, 0, size * sizeof(int64_t));
}

static int64_t *copy_of(Writer *w, Shape shape, const int64_t *cells)
{
    return memcpy(new_cells(w, shape), cells, size_of(w, shape) * sizeof *cells);
}

static Shape any_shape(Writer *w, int32_t types)
{
    return (Shape){roll(w, types), roll(w, 3) ? 0 : 1 + roll(w, 3)};
}

/* Whether a value of one shape is, or holds, one of the other. Any length will do for an array. */
static bool holds(const Writer *w, Shape outer, Shape inner)
{
    if (outer.type == inner.type) return outer.length > 0 || inner.length == 0;
    for (int32_t i = 0; outer.type >= FIRST_STRUCT && i < FIELDS; i++) {
        if (holds(w, w->fields[outer.type - FIRST_STRUCT][i], inner)) return true;
    }
    return false;
}

static int64_t *value(Writer *w, int32_t type, int32_t depth);
static void statements(Writer *w, int32_t count, int32_t depth);

static int32_t pick_index(Writer *w, int32_t length, int32_t depth)
{
    static const char *const names[] = {"ZERO", "FIRST", "SECOND"};
    int32_t index = roll(w, length);
    if (depth <= 0 || roll(w, 3) == 0) return PUT(w, "[%s]", names[index]), index;
    PUT(w, "[abs((");
    index = abs((int32_t)*value(w, INT, depth - 1) % length);
    PUT(w, ") %% %d)]", length);
    return index;
}

/* Goes down from a variable or a value to a part of it. */
static Variable descend(Writer *w, Variable at, Shape wanted, int32_t depth)
{
    while (at.shape.type != wanted.type || (at.shape.length > 0) != (wanted.length > 0)) {
        if (at.shape.length > 0) {
            int32_t index = pick_index(w, at.shape.length, depth);
            at.shape.length = 0;
            at.cells += index * size_of(w, at.shape);
            continue;
        }
        const Shape *fields = w->fields[at.shape.type - FIRST_STRUCT];
        int32_t field = roll(w, FIELDS);
        while (!holds(w, fields[field], wanted)) field = (field + 1) % FIELDS;
        PUT(w, ".f%d", field);
        for (int32_t i = 0; i < field; i++) at.cells += size_of(w, fields[i]);
        at.shape = fields[field];
    }
    return at;
}

/* The top level has an array of each type, so there always is one. */
static Variable place(Writer *w, Shape wanted, int32_t depth)
{
    for (;;) {
        bool own = w->count > w->first_own && roll(w, 3);
        Variable at = w->variables[own ? w->first_own + roll(w, w->count - w->first_own)
                                       : roll(w, w->top_count)];
        if (!holds(w, at.shape, wanted)) continue;
        PUT(w, "v%d", at.number);
        return descend(w, at, wanted, depth);
    }
}

/* A list, which may stop short. With a depth below 0 it is constant. */
static int64_t *list(Writer *w, Shape shape, int32_t depth)
{
    int64_t *cells = new_cells(w, shape), *at = cells;
    int32_t room = shape.length ? shape.length : FIELDS, count = roll(w, 3) ? room : roll(w, room);
    PUT(w, "{");
    for (int32_t i = 0; i < count; i++) {
        Shape part =
            shape.length ? (Shape){shape.type, 0} : w->fields[shape.type - FIRST_STRUCT][i];
        bool nests = part.length || (part.type >= FIRST_STRUCT && (depth < 0 || roll(w, 4) == 0));
        memcpy(at, nests ? list(w, part, depth - 1) : value(w, part.type, depth - 1),
               size_of(w, part) * sizeof *at);
        at += size_of(w, part);
        PUT(w, ", ");
    }
    PUT(w, "}");
    return cells;
}

static int64_t *call(Writer *w, int32_t type, int32_t depth)
{
    GnBuffer function = {0}, *caller = w->out;
    Variable parameters[3];
    int32_t number = w->names++, count = roll(w, 4), first_own = w->first_own, scope = w->count;
    PUT(w, "g%d(", number);
    gn_buffer_format(&function, "%s g%d(", type_names[type], number);
    for (int32_t i = 0; i < count; i++) {
        Shape shape = any_shape(w, TYPES);
        bool by_reference = !shape.length && roll(w, 2);
        PUT(w, "%s%s", i ? ", " : "", by_reference && roll(w, 2) ? "ref " : "");
        parameters[i] = by_reference || shape.length
                            ? place(w, shape, depth - 1)
                            : (Variable){shape, value(w, shape.type, depth - 1), 0};
        parameters[i].number = w->names++;
        gn_buffer_format(&function, "%s%s%s v%d%s", i ? ", " : "", by_reference ? "ref " : "",
                         type_names[shape.type], parameters[i].number, shape.length ? "[]" : "");
    }
    PUT(w, ")");
    w->out = &function;
    w->first_own = w->count;
    for (int32_t i = 0; i < count; i++) w->variables[w->count++] = parameters[i];
    PUT(w, ") {\n");
    statements(w, 1 + roll(w, 3), depth - 1);
    PUT(w, "return ");
    int64_t *result = type >= FIRST_STRUCT && roll(w, 3) == 0 ? list(w, (Shape){type, 0}, depth)
                                                              : value(w, type, depth - 1);
    gn_buffer_format(&w->library, "%s;\n}\n", function.data);
    gn_buffer_free(&function);
    w->out = caller, w->first_own = first_own, w->count = scope;
    return result;
}

static int64_t wrapped(int64_t a, int64_t b, int32_t type)
{
    return type == INT    ? (int32_t)(a + b)
           : type == BOOL ? a ^ b
                          : (int64_t)((uint64_t)a + (uint64_t)b);
}

static int64_t *assignment(Writer *w, int32_t type, int32_t depth)
{
    Variable target = place(w, (Shape){type, 0}, depth - 1);
    bool adds = type < FIRST_STRUCT && roll(w, 2);
    int64_t before = *target.cells;
    PUT(w, " %s= ", !adds ? "" : type == BOOL ? "^" : "+");
    int64_t *result = value(w, type, depth - 1);
    if (adds) *result = wrapped(before, *result, type);
    memcpy(target.cells, result, size_of(w, target.shape) * sizeof *result);
    return result;
}

static int64_t operand(Writer *w, const char *before, int32_t type, int32_t depth)
{
    PUT(w, "%s", before);
    return *value(w, type, depth - 1);
}

/* The floats here are small multiples of a quarter, so a double holds each result exactly. */
static int64_t built_in(Writer *w, int32_t type, int32_t depth)
{
    int64_t result;
    int32_t choice = roll(w, type == INT ? 2 : 5);
    if (choice == 0) {
        int64_t x = operand(w, "clamp(", type, depth), low = operand(w, ", ", type, depth);
        int64_t high = operand(w, ", ", type, depth);
        result = x < low ? low : x;
        result = result > high ? high : result;
    } else if (type == INT) {
        int64_t x = operand(w, "sign(", roll(w, 2), depth);
        result = (x > 0) - (x < 0);
    } else if (choice == 1) {
        int64_t a = operand(w, "lerp(", FLOAT, depth), b = operand(w, ", ", FLOAT, depth);
        result = a + (b - a) * operand(w, ", int(", BOOL, depth) * 2;
        PUT(w, ") * 2");
    } else if (choice == 2) {
        result = (int64_t)pow((double)(operand(w, "pow((", INT, depth) % 9), 3) * ONE;
        PUT(w, ") %% 9, 3");
    } else {
        double x = (double)operand(w, choice == 3 ? "round(" : "ceil(", FLOAT, depth) / ONE;
        result = (int64_t)(choice == 3 ? round(x) : ceil(x)) * ONE;
    }
    PUT(w, ")");
    return result;
}

static int64_t literal(Writer *w, int32_t type)
{
    int32_t number = roll(w, 41) - 20;
    if (type == INT) PUT(w, "%d", number);
    if (type == FLOAT) PUT(w, "%.2f", number / 4.0);
    if (type == BOOL) PUT(w, "%s", number & 1 ? "true" : "false");
    return type == INT ? number : type == FLOAT ? number * (ONE / 4) : number & 1;
}

/* Writes an expression, and returns a copy of its value. Below a depth of 0 a plain one is a
 * literal. */
static int64_t *value(Writer *w, int32_t type, int32_t depth)
{
    Shape shape = {type, 0}, whole = {FIRST_STRUCT + roll(w, STRUCTS), 0};
    int32_t choice = depth < 0 ? 0 : depth == 0 ? roll(w, 4) : roll(w, 11);
    int64_t *result = new_cells(w, shape);
    if (choice == 0 && type < FIRST_STRUCT) {
        *result = literal(w, type);
    } else if (choice == 4 || choice == 5) {
        result = call(w, type, depth);
    } else if (choice == 6) {
        PUT(w, "("), result = assignment(w, type, depth), PUT(w, ")");
    } else if (choice == 7 && holds(w, whole, shape)) {
        result =
            descend(w, (Variable){whole, call(w, whole.type, depth), 0}, shape, depth - 1).cells;
    } else if (choice == 8) {
        bool first = operand(w, "((", BOOL, depth);
        PUT(w, ") ? "), result = first ? value(w, type, depth - 1) : (place(w, shape, 0), result);
        PUT(w, " : "), result = first ? (place(w, shape, 0), result) : value(w, type, depth - 1);
        PUT(w, ")");
    } else if (choice == 9 && type < FIRST_STRUCT) {
        int64_t a = operand(w, "(", type, depth);
        *result = wrapped(a, operand(w, type == BOOL ? " ^ " : " + ", type, depth), type);
        PUT(w, ")");
    } else if (choice == 10 && type < BOOL) {
        *result = built_in(w, type, depth);
    } else {
        result = copy_of(w, shape, place(w, shape, depth).cells);
    }
    return result;
}

static void declare(Writer *w, Shape shape, int32_t depth)
{
    Variable variable = {shape, new_cells(w, shape), w->names++};
    PUT(w, "%s v%d", type_names[shape.type], variable.number);
    if (shape.length) PUT(w, "[%d]", shape.length);
    if (roll(w, 4)) {
        PUT(w, " = ");
        bool listed = shape.length || (shape.type >= FIRST_STRUCT && (depth < 0 || roll(w, 2)));
        variable.cells = listed ? list(w, shape, depth) : value(w, shape.type, depth);
    }
    PUT(w, ";\n");
    w->variables[w->count++] = variable;
}

/* C's printf is the reference for the styles. */
static void show(Writer *w, int32_t depth)
{
    int32_t width = 1 + roll(w, 9);
    int64_t whole = operand(w, "log(f\"{", INT, depth + 1);
    PUT(w, ":0%d} ", width);
    int64_t real = operand(w, "{", FLOAT, depth + 1);
    PUT(w, ":<%d.2} ", width);
    bool truth = operand(w, "{", BOOL, depth + 1);
    PUT(w, "} {length(");
    int32_t length = place(w, (Shape){roll(w, TYPES), 1}, 0).shape.length;
    PUT(w, ")}\");\n");
    gn_buffer_format(&w->expected, "%0*" PRId64 " %-*.2f %s %d\n", width, whole, width,
                     (double)real / ONE, truth ? "true" : "false", length);
}

static void write_switch(Writer *w, int32_t depth)
{
    int64_t subject = operand(w, "switch ((", INT, depth + 1) % 7;
    int32_t count = 1 + roll(w, 12), shift = roll(w, 13), fallback = roll(w, count + 3),
            start = fallback;
    for (int32_t i = 0; i < count; i++) {
        if (i != fallback && (i * 5 + shift) % 13 - 6 == subject) start = i;
    }
    PUT(w, ") %% 7) {\n");
    int32_t scope = w->count;
    bool running = false;
    for (int32_t i = 0; i < count; i++) {
        running |= i == start;
        i == fallback ? PUT(w, "default: ") : PUT(w, "case %d: ", (i * 5 + shift) % 13 - 6);
        running ? statements(w, 1, depth - 1) : PUT(w, "log(\"not this case\");\n");
        w->count = scope;
        if (roll(w, 3)) PUT(w, "break;\n"), running = false;
    }
    PUT(w, "}\n");
}

static void statements(Writer *w, int32_t count, int32_t depth)
{
    for (int32_t i = 0; i < count; i++) {
        int32_t choice = roll(w, depth > 0 ? 10 : 9);
        if (choice < 2) {
            declare(w, any_shape(w, TYPES), depth);
        } else if (choice < 5) {
            assignment(w, roll(w, TYPES), depth + 1), PUT(w, ";\n");
        } else if (choice < 8) {
            show(w, depth);
        } else if (choice == 8) {
            w->sleeps += gn_max((int32_t)operand(w, "sleep((", INT, depth + 1) % 3, 0);
            PUT(w, ") %% 3); log(frame());\n");
            gn_buffer_format(&w->expected, "%d\n", w->sleeps);
        } else {
            write_switch(w, depth);
        }
    }
}

static void write_program(Writer *w, const char *library_path)
{
    gn_buffer_format(&w->library, "enum Index { ZERO, FIRST, SECOND };\n"
                                  "public int scribble(int n) { int junk[9] = {n, n, n, n, n, n, "
                                  "n, n, n}; return junk[8] + 1; }\n");
    for (int32_t i = 0; i < STRUCTS; i++) {
        gn_buffer_format(&w->library, "struct S%d {", i);
        for (int32_t field = 0; field < FIELDS; field++) {
            Shape shape = w->fields[i][field] = any_shape(w, FIRST_STRUCT + i);
            gn_buffer_format(&w->library, " %s f%d", type_names[shape.type], field);
            gn_buffer_format(&w->library, shape.length ? "[%d];" : ";", shape.length);
        }
        gn_buffer_format(&w->library, " };\n");
    }
    PUT(w, "include \"%s\";\n", library_path);
    for (int32_t type = 0; type < 2 * TYPES; type++)
        declare(w, (Shape){type / 2, type % 2 * (1 + roll(w, 3))}, -1);
    w->top_count = w->first_own = w->count;
    PUT(w, "{\n");
    statements(w, 10, 2);
    PUT(w, "}\n");
}

static void check_program(Writer *w, uint64_t seed, const char *library_path)
{
    GnBuffer source = {0};
    memset(w, 0, offsetof(Writer, cells));
    w->seed = seed;
    w->out = &source;
    write_program(w, library_path);
    assert_true(gn_file_write(library_path, gn_buffer_bytes(&w->library), NULL));

    SunRun *run = sun_start(source.data);
    while (gn_sun_resume(run->instance, SUN_LIMIT, &run->err) == GN_SUN_SLEEPING) {
        GnSunTyped given = {GN_SUN_INT, run->frame++}, result;
        GnSunFailure failure;
        assert_true(gn_sun_call(run->instance, gn_name_key("scribble"), &given, SUN_LIMIT, &result,
                                &failure));
        assert_int_equal(result.value, run->frame);
    }
    if (run->err.message[0] ||
        strcmp(gn_buffer_text(&run->output), gn_buffer_text(&w->expected)) != 0) {
        fprintf(stderr, "%s%s\ngot\n%s%s\nexpected\n%s\n", w->library.data, source.data,
                gn_buffer_text(&run->output), run->err.message, gn_buffer_text(&w->expected));
        fail_msg("seed %" PRIu64, seed);
    }
    sun_close(run);
    gn_buffer_free(&source);
    gn_buffer_free(&w->library);
    gn_buffer_free(&w->expected);
}

TEST(random_programs_with_data_print_what_their_writer_expects)
{
    static Writer writer;
    char *folder = gn_folder_make_temporary(NULL), *path = gn_path_join(folder, "library.sun");
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) check_program(&writer, seed, path);
    assert_true(gn_path_remove(folder, NULL));
    free(path);
    free(folder);
}
