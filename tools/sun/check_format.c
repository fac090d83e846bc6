/* A formatted string's text lies in its caller's frame, and lasts only as long as the call that it
 * is passed to. So it may go to the host, and to a parameter that is only ever shown: passed on to
 * the host, to another such parameter, or to a hole. Then no script can keep one, and none needs a
 * heap. */
#include "tools/sun/compiler_internal.h"

/* Hexadecimal needs these of a font, beyond what any number does. */
static void note_hex_digits(Compiler *c, Place place)
{
    Node *digits = gn_sun_node(c, NODE_STRING, place, NULL, NULL, NULL, NULL);
    digits->name = gn_sun_name(c, "abcdef");
    gn_sun_check_value(c, digits);
}

static void check_piece(Compiler *c, Node *piece)
{
    Node *value = piece->a;
    uint32_t style = (uint32_t)piece->value;
    bool has_decimals = style >> GN_SUN_STYLE_DECIMALS_SHIFT & 15;
    gn_sun_check_value(c, value);
    if (has_decimals) gn_sun_coerce(c, value, GN_SUN_FLOAT);
    bool is_number = value->type == GN_SUN_INT || value->type == GN_SUN_FLOAT;
    if (value->type == TYPE_BROKEN) return;

    if (gn_sun_struct(c, value->type)) {
        gn_sun_complain(c, value->place, "%s cannot be shown whole; pick a field",
                        gn_sun_a_type(c, value->type));
    } else if ((style & GN_SUN_STYLE_HEX)
                   ? value->type != GN_SUN_INT
                   : !is_number && (has_decimals || (style & GN_SUN_STYLE_ZEROS))) {
        gn_sun_complain(c, value->place, "this style does not suit %s",
                        gn_sun_a_type(c, value->type));
    }
    if (style & GN_SUN_STYLE_HEX) note_hex_digits(c, value->place);
    if (value->type == GN_SUN_STRING) gn_sun_pass_string(c, value, NULL);
    if (!is_number && !(style & STYLE_RIGHT)) style |= GN_SUN_STYLE_LEFT;
    piece->value = (style & ~STYLE_RIGHT) | (value->type & GN_SUN_STYLE_TYPE);
}

void gn_sun_check_format(Compiler *c, Node *node)
{
    for (Node *piece = node->a; piece; piece = piece->next) check_piece(c, piece);
    node->type = GN_SUN_STRING;
    node->value = (GnSunValue)c->formats.count;
    gn_list_push(&c->formats, (FormatUse){.place = node->place});
}

void gn_sun_pass_string(Compiler *c, const Node *string, const Node *parameter)
{
    if (string->kind == NODE_CHOICE) {
        gn_sun_pass_string(c, string->b, parameter);
        gn_sun_pass_string(c, string->c, parameter);
    } else if (string->kind == NODE_FORMAT) {
        c->formats.items[string->value] = (FormatUse){string->place, true, parameter};
    } else if (string->kind == NODE_VARIABLE && string->symbol && string->symbol->is_parameter) {
        string->symbol->node->marks--;
        if (parameter) gn_list_push(&c->reliances, (Reliance){string->symbol->node, parameter});
    }
}

void gn_sun_check_format_uses(Compiler *c)
{
    for (size_t i = 0; i < c->formats.count; i++) {
        FormatUse use = c->formats.items[i];
        if (!use.passed) {
            gn_sun_complain(
                c, use.place,
                "a formatted string cannot be kept or compared; pass it straight to a function");
        } else if (use.parameter && use.parameter->marks > 0) {
            gn_sun_complain(c, use.place,
                            "a formatted string can only be shown, and the parameter '%s' on line "
                            "%d is also kept, changed or compared",
                            use.parameter->name->text, use.parameter->place.line);
        }
    }
}
