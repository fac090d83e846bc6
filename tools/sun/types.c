/* Types and their sizes. A plain value takes a slot of 8 bytes, except as an item of an array. */
#include <string.h>

#include "tools/sun/compiler_internal.h"

Type gn_sun_add_struct(Compiler *c, Name *name)
{
    char *a_name =
        gn_heap_format("%s %s", strchr("AEIOUaeiou", name->text[0]) ? "an" : "a", name->text);
    gn_list_push(&c->owned, a_name);
    name->is_type = true;
    name->type = TYPE_FIRST_STRUCT + (Type)c->structs.count;
    gn_list_push(&c->structs, (Struct){.name = name, .a_name = a_name});
    return name->type;
}

void gn_sun_add_enum(Name *name)
{
    name->is_type = true;
    name->type = GN_SUN_INT;
}

Struct *gn_sun_struct(const Compiler *c, Type type)
{
    return type >= TYPE_FIRST_STRUCT ? &c->structs.items[type - TYPE_FIRST_STRUCT] : NULL;
}

const char *gn_sun_a_type(const Compiler *c, Type type)
{
    static const char *const names[] = {"an int",   "a float", "a bool",
                                        "a string", "nothing", "a plain value"};
    return type < GN_COUNT(names) ? names[type] : gn_sun_struct(c, type)->a_name;
}

const char *gn_sun_type_name(const Compiler *c, Type type)
{
    static const char *const names[] = {"int", "float", "bool", "string", "void", "value"};
    return type < GN_COUNT(names) ? names[type] : gn_sun_struct(c, type)->name->text;
}

uint32_t gn_sun_item_size(const Compiler *c, Type type)
{
    const Struct *layout = gn_sun_struct(c, type);
    if (layout) return layout->slots * (uint32_t)sizeof(GnSunValue);
    return type == GN_SUN_BOOL ? 1 : type == GN_SUN_FLOAT ? 8 : 4;
}

uint32_t gn_sun_slots(const Compiler *c, Type type, uint32_t length)
{
    int64_t size = (int64_t)gn_sun_item_size(c, type) * (length ? length : 1);
    return gn_clamp((size + 7) / 8, 1, GN_SUN_MAX_SLOTS + 1);
}

Symbol *gn_sun_field(const Struct *owner, const Name *name)
{
    Symbol *field = owner->fields;
    while (field && field->name != name) field = field->next_field;
    return field;
}

bool gn_sun_require_complete(Compiler *c, Type type, Place place)
{
    const Struct *layout = gn_sun_struct(c, type);
    if (!layout || layout->slots > 0) return true;
    gn_sun_complain(c, place, "the struct '%s' is used before the end of its declaration",
                    layout->name->text);
    return false;
}
