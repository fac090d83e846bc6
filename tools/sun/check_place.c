/* Places, which are variables and their items and fields, and the lists that fill them. */
#include <string.h>

#include "support/nearest.h"
#include "tools/sun/compiler_internal.h"

static void check_variable(Compiler *c, Node *node)
{
    Symbol *symbol = node->symbol = gn_sun_resolve(c, node);
    if (!symbol || symbol->type == TYPE_BROKEN) return;
    node->type = symbol->type;
    node->length = symbol->length;
    if (symbol->is_parameter) symbol->node->marks++;
    if (symbol->kind == SYMBOL_CONSTANT) node->kind = NODE_CONSTANT, node->value = symbol->value;
}

static void check_item(Compiler *c, Node *node)
{
    const Node *array = node->a, *index = node->b;
    gn_sun_check_any(c, node->a);
    gn_sun_check_value(c, node->b);
    if (index->type != GN_SUN_INT && index->type != TYPE_BROKEN) {
        gn_sun_complain(c, index->place, "an index must be an int, not %s%s",
                        gn_sun_a_type(c, index->type),
                        index->type < GN_SUN_STRING ? "; use int( )" : "");
    }
    node->name = array->name;
    if (array->length > 0)
        node->type = array->type;
    else if (array->type == TYPE_BROKEN)
        return;
    else if (array->kind == NODE_ITEM)
        gn_sun_complain(c, index->place, "an array has one dimension; use a[y * WIDTH + x]");
    else
        gn_sun_complain(c, node->place, "'%s' is not an array",
                        array->name ? array->name->text : "this");
}

static void complain_of_field(Compiler *c, const Struct *owner, const Node *node)
{
    GnNearest nearest = {.word = node->name->text};
    for (const Symbol *field = owner->fields; field && !c->complained_more;
         field = field->next_field)
        gn_nearest_offer(&nearest, field->name->text);
    if (gn_nearest_is_close(&nearest) && nearest.distance < strlen(nearest.word)) {
        gn_sun_complain(c, node->place, "%s has no field '%s'; did you mean '%s'?", owner->a_name,
                        nearest.word, nearest.best);
    } else {
        gn_sun_complain(c, node->place, "%s has no field '%s'", owner->a_name, nearest.word);
    }
}

static void check_field(Compiler *c, Node *node)
{
    gn_sun_check_value(c, node->a);
    Type type = node->a->type;
    if (type == TYPE_BROKEN || !gn_sun_require_complete(c, type, node->place)) return;
    const Struct *owner = gn_sun_struct(c, type);
    node->symbol = owner ? gn_sun_field(owner, node->name) : NULL;
    if (node->symbol) {
        node->type = node->symbol->type;
        node->length = node->symbol->length;
    } else if (owner) {
        complain_of_field(c, owner, node);
    } else {
        gn_sun_complain(c, node->place, "%s has no fields", gn_sun_a_type(c, type));
    }
}

void gn_sun_check_place(Compiler *c, Node *node)
{
    node->type = TYPE_BROKEN;
    if (node->kind == NODE_VARIABLE)
        check_variable(c, node);
    else if (node->kind == NODE_ITEM)
        check_item(c, node);
    else
        check_field(c, node);
}

const Node *gn_sun_root(const Node *node)
{
    while (node->kind == NODE_ITEM || node->kind == NODE_FIELD) node = node->a;
    return node;
}

bool gn_sun_require_place(Compiler *c, const Node *node, bool changes)
{
    const Node *root = gn_sun_root(node);
    bool named_constant = root->kind == NODE_CONSTANT && root->symbol;
    bool is_const =
        named_constant || (root->kind == NODE_VARIABLE && (root->symbol->node->flags & FLAG_CONST));
    if (changes && is_const) {
        gn_sun_complain(c, root->place, "'%s' is const and cannot change", root->name->text);
        return false;
    }
    if (root->kind != NODE_VARIABLE) {
        gn_sun_complain(c, root->place, "a variable is needed here, and this is only a value");
        return false;
    }
    const Node *function = c->function;
    if (changes && function && (function->flags & FLAG_PUBLIC) &&
        strcmp(function->name->text, "init") == 0)
        root->symbol->set_by_init = true;
    return true;
}

bool gn_sun_is_bare_list(const Compiler *c, const Node *node)
{
    return node->kind == NODE_LIST && !gn_sun_struct(c, node->type);
}

void gn_sun_check_list(Compiler *c, Node *list, Type type, uint32_t length, const char *name)
{
    if (!gn_sun_require_complete(c, type, list->place)) type = TYPE_BROKEN;
    const Struct *layout = length ? NULL : gn_sun_struct(c, type);
    if (!layout && !length && type != TYPE_BROKEN) {
        gn_sun_complain(c, list->place, "'%s' holds %s, not a list", name, gn_sun_a_type(c, type));
        type = TYPE_BROKEN;
    }
    list->type = type;
    list->length = length;

    const Symbol *field = layout ? layout->fields : NULL;
    uint32_t listed = 0, fields = 0;
    for (Node *value = list->a; value; value = value->next, listed++) {
        if (field) {
            gn_sun_check_stored(c, value, field->type, field->length, field->name->text);
            field = field->next_field, fields++;
        } else {
            gn_sun_check_stored(c, value, layout ? TYPE_BROKEN : type, 0, name);
        }
    }
    if (layout && listed > fields) {
        gn_sun_complain(c, list->place, "%s has %u field%s, but %u are listed", layout->a_name,
                        fields, fields == 1 ? "" : "s", listed);
    } else if (length && listed > length) {
        gn_sun_complain(c, list->place, "'%s' has room for %u items, but %u are listed", name,
                        length, listed);
    }
}

void gn_sun_check_stored(Compiler *c, Node *value, Type type, uint32_t length, const char *name)
{
    if (gn_sun_is_bare_list(c, value)) {
        gn_sun_check_list(c, value, type, length, name);
        return;
    }
    gn_sun_check_value(c, value);
    if (length && value->type != TYPE_BROKEN) {
        gn_sun_complain(c, value->place, "'%s' is an array; list its items in { }", name);
    } else if (!gn_sun_coerce(c, value, type)) {
        gn_sun_complain(c, value->place, "'%s' holds %s, not %s", name, gn_sun_a_type(c, type),
                        gn_sun_a_type(c, value->type));
    }
}
