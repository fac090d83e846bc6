/* Runs the passes in turn, and owns their memory. */
#include "tools/sun/compiler_internal.h"

void *gn_sun_own(Compiler *c, size_t size)
{
    void *memory = gn_heap_alloc(1, size);
    gn_list_push(&c->owned, memory);
    return memory;
}

static uint32_t deepest(const Node *list, uint32_t depth)
{
    for (; list; list = list->next) {
        if (list->depth > depth) depth = list->depth;
    }
    return depth;
}

Node *gn_sun_node(Compiler *c, NodeKind kind, Place place, Node *a, Node *b, Node *third,
                  Node *fourth)
{
    Node *node = gn_sun_own(c, sizeof *node);
    *node = (Node){.kind = kind, .place = place, .a = a, .b = b, .c = third, .d = fourth};
    node->depth = 1 + deepest(a, deepest(b, deepest(third, deepest(fourth, 0))));
    /* The script itself is a node, and no level. */
    if (node->depth == GN_SUN_MAX_DEPTH + 2 && !c->tree) {
        gn_sun_complain(c, place, "this is nested more than %d deep", GN_SUN_MAX_DEPTH);
        c->unparsed = true;
    }
    return node;
}

Node *gn_sun_constant(Compiler *c, Place place, Type type, GnSunValue value)
{
    Node *node = gn_sun_node(c, NODE_CONSTANT, place, NULL, NULL, NULL, NULL);
    node->type = type;
    node->value = value;
    return node;
}

static size_t file_number(const GnSunProgram *program, const char *file)
{
    size_t number = 0;
    while (program->files.items[number] != file) number++;
    return number;
}

static int compare_literals(const void *first, const void *second, void *program)
{
    const GnSunLiteral *a = first, *b = second;
    if (a->file != b->file)
        return file_number(program, a->file) < file_number(program, b->file) ? -1 : 1;
    return a->line != b->line ? a->line - b->line : a->column - b->column;
}

static void release(Compiler *c)
{
    for (size_t i = 0; i < c->owned.count; i++) free(c->owned.items[i]);
    for (size_t i = 0; i < c->sources.count; i++) gn_buffer_free(&c->sources.items[i].text);
    void *const lists[] = {c->owned.items,     c->sources.items,    c->mentions.items,
                           c->structs.items,   c->reliances.items,  c->formats.items,
                           c->divisions.items, c->remainders.items, c->code.items,
                           c->lines.items,     c->functions.items,  c->imports.items,
                           c->publics.items,   c->arrays.items,     c->entries.items};
    for (size_t i = 0; i < GN_COUNT(lists); i++) free(lists[i]);
    gn_buffer_free(&c->data);
    gn_buffer_free(&c->strings);
}

static bool run_passes(Compiler *c)
{
    gn_sun_open_names(c);
    gn_sun_parse(c);
    if (!c->unparsed) gn_sun_check_program(c);
    if (c->complaints.count > 0) return false;
    gn_sun_find_traps(c);
    gn_sun_emit_program(c);
    if (c->complaints.count > 0) return false;
    gn_sun_assemble(c);
    return true;
}

bool gn_sun_compile_within(const char *folder, const char *path, GnBytes source,
                           const GnSunHost *host, GnSunProgram *program)
{
    *program = (GnSunProgram){0};
    program->computed_arguments = gn_heap_alloc(host->binding_count + 1, sizeof(uint16_t));
    Compiler c = {.folder = folder, .host = host, .program = program};
    GnError err;
    bool read = gn_sun_add_source(&c, path, source, &err), compiled = read && run_passes(&c);
    if (!read) gn_buffer_format(&program->errors, "%s\n", err.message);
    gn_sun_write_complaints(&c);
    if (program->literals.count > 1) {
        qsort_r(program->literals.items, program->literals.count, sizeof(GnSunLiteral),
                compare_literals, program);
    }
    release(&c);
    return compiled;
}

bool gn_sun_compile(const char *path, GnBytes source, const GnSunHost *host, GnSunProgram *program)
{
    return gn_sun_compile_within(NULL, path, source, host, program);
}

void gn_sun_program_free(GnSunProgram *program)
{
    for (size_t i = 0; i < program->literals.count; i++) free(program->literals.items[i].text);
    for (size_t i = 0; i < program->warnings.count; i++) free(program->warnings.items[i].text);
    for (size_t i = 0; i < program->files.count; i++) free(program->files.items[i]);
    free(program->literals.items);
    free(program->warnings.items);
    free(program->files.items);
    free(program->computed_arguments);
    gn_buffer_free(&program->bytecode);
    gn_buffer_free(&program->errors);
    *program = (GnSunProgram){0};
}
