/* Runs the passes in turn, and owns their memory. */
#include "support/decode.h"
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
    if (node->depth == GN_SUN_MAX_DEPTH + 1 && !c->tree) {
        gn_sun_complain(c, place, "this is nested more than %d deep", GN_SUN_MAX_DEPTH);
        c->unparsed = true;
    }
    return node;
}

Node *gn_sun_constant(Compiler *c, Place place, GnSunType type, GnSunValue value)
{
    Node *node = gn_sun_node(c, NODE_CONSTANT, place, NULL, NULL, NULL, NULL);
    node->type = type;
    node->value = value;
    return node;
}

static int compare_literals(const void *first, const void *second)
{
    const GnSunLiteral *a = first, *b = second;
    return a->line != b->line ? a->line - b->line : a->column - b->column;
}

static void release(Compiler *c)
{
    for (size_t i = 0; i < c->owned.count; i++) free(c->owned.items[i]);
    free(c->owned.items);
    free(c->mentions.items);
    free(c->code.items);
    free(c->lines.items);
    free(c->functions.items);
    free(c->imports.items);
    free(c->publics.items);
    gn_buffer_free(&c->data);
    gn_buffer_free(&c->strings);
    gn_buffer_free(&c->source);
}

bool gn_sun_compile(const char *path, GnBytes source, const GnSunHost *host, GnSunProgram *program)
{
    *program = (GnSunProgram){0};
    Compiler c = {.path = path, .host = host, .program = program};
    GnError err;
    if (source.size > GN_SUN_MAX_SOURCE_SIZE) {
        gn_buffer_format(&program->errors, "%s: a script may have at most %zu bytes\n", path,
                         GN_SUN_MAX_SOURCE_SIZE);
        return false;
    }
    if (!gn_text_decode(path, source, &c.source, &err)) {
        gn_buffer_format(&program->errors, "%s\n", err.message);
        return false;
    }

    gn_sun_open_names(&c);
    gn_sun_parse(&c);
    if (!c.unparsed) gn_sun_check_program(&c);
    if (c.complaints.count == 0) gn_sun_emit_program(&c);
    bool compiled = c.complaints.count == 0;
    if (compiled) gn_sun_assemble(&c);
    gn_sun_write_complaints(&c);
    if (program->literals.count > 1) {
        qsort(program->literals.items, program->literals.count, sizeof(GnSunLiteral),
              compare_literals);
    }
    release(&c);
    return compiled;
}

void gn_sun_program_free(GnSunProgram *program)
{
    for (size_t i = 0; i < program->literals.count; i++) free(program->literals.items[i].text);
    free(program->literals.items);
    gn_buffer_free(&program->bytecode);
    gn_buffer_free(&program->errors);
    *program = (GnSunProgram){0};
}
