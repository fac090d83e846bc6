/* The top-level variables, and the tables of what is public. A public struct is listed field by
 * field, under names such as "body.x"; so is a public array of structs, where each field is an
 * array. */
#include <stdio.h>
#include <string.h>

#include "tools/sun/emit_internal.h"

#define MAX_PUBLIC_NAME 255

bool gn_sun_is_preset(const Node *declarator)
{
    return declarator->symbol->top_level && declarator->b && gn_sun_is_constant(declarator->b);
}

/* `size` is that of a plain value here. */
static void write_constant(const Compiler *c, const Node *node, uint32_t size, char *at)
{
    if (node->kind == NODE_CONSTANT) {
        memcpy(at, &node->value, size);
        return;
    }
    for (const Node *value = node->a; value; value = value->next) {
        size = node->length ? gn_sun_item_size(c, node->type)
                            : gn_sun_slots(c, value->type, value->length) * SLOT_SIZE;
        write_constant(c, value, size, at);
        at += size;
    }
}

/* `place` has the offset, and the length and stride of any array that the part is within. */
static void publish(Compiler *c, const Node *variable, Name *name, const Symbol *part,
                    GnSunArray place)
{
    if (part->length && place.length) return; /* It would take two indexes. */
    if (part->length) {
        place.length = part->length;
        place.stride = gn_sun_item_size(c, part->type);
    }
    const Struct *layout = gn_sun_struct(c, part->type);
    for (const Symbol *field = layout ? layout->fields : NULL; field; field = field->next_field) {
        char text[MAX_PUBLIC_NAME + 1];
        if (snprintf(text, sizeof text, "%s.%s", name->text, field->name->text) > MAX_PUBLIC_NAME) {
            gn_sun_complain(c, variable->place,
                            "a public field's whole name has at most %d letters", MAX_PUBLIC_NAME);
            return;
        }
        GnSunArray inner = place;
        inner.offset += field->index * SLOT_SIZE;
        publish(c, variable, gn_sun_name(c, text), field, inner);
    }
    if (layout) return;

    place.key = gn_sun_key_of(c, name, variable->place);
    place.name = gn_sun_string_of(c, name);
    place.type = part->type;
    place.size = part->length ? place.stride : SLOT_SIZE;
    if (place.length)
        gn_list_push(&c->arrays, place);
    else
        gn_list_push(&c->publics,
                     (GnSunPublic){place.name, place.key, place.type, place.offset / SLOT_SIZE});
}

static void publish_function(Compiler *c, const Node *function)
{
    char signature[GN_SUN_MAX_PUBLIC_PARAMETERS + 3] = {gn_sun_type_letter(function->type), ':'};
    char *letter = signature + 2;
    for (const Node *parameter = function->a; parameter; parameter = parameter->next)
        *letter++ = gn_sun_type_letter(parameter->type);
    GnSunEntry entry = {gn_sun_string_of(c, function->name), function->name->key,
                        function->symbol->index, 0};
    entry.signature = gn_sun_string_of(c, gn_sun_name(c, signature));
    gn_list_push(&c->entries, entry);
}

static void place_variable(Emitter *e, const Node *node)
{
    Compiler *c = e->c;
    Symbol *variable = node->symbol;
    uint32_t slots = gn_sun_slots(c, variable->type, variable->length);
    variable->index = gn_sun_take(e, node, slots);
    if (e->slots > GN_SUN_MAX_SLOTS) return;
    if (node->flags & FLAG_PUBLIC)
        publish(c, node, node->name, variable, (GnSunArray){.offset = variable->index * SLOT_SIZE});
    if (!gn_sun_is_preset(node)) return;
    size_t size = slots * sizeof(GnSunValue);
    write_constant(c, node->b, SLOT_SIZE, memset(gn_buffer_extend(&c->data, size), 0, size));
}

static void place_variables(Emitter *e, bool preset)
{
    for (const Node *statement = e->c->tree->a; statement; statement = statement->next) {
        if (statement->kind != NODE_DECLARATION) continue;
        for (const Node *node = statement->a; node; node = node->next) {
            if (node->symbol->kind == SYMBOL_VARIABLE && gn_sun_is_preset(node) == preset)
                place_variable(e, node);
        }
    }
}

/* The preset variables go first, so that the file need not store the others' zeros. */
void gn_sun_lay_out_top_level(Emitter *e)
{
    place_variables(e, true);
    place_variables(e, false);
    e->c->top_slots = e->variables = e->free;
    for (const Node *node = e->c->tree->a; node; node = node->next) {
        if (node->kind == NODE_FUNCTION && (node->flags & FLAG_PUBLIC))
            publish_function(e->c, node);
    }
}
