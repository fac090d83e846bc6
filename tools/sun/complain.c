/* Errors are kept in source order, and each is shown with its line and a caret. */
#include <stdarg.h>
#include <stdio.h>

#include "core/utf8.h"
#include "tools/sun/compiler_internal.h"

/* Of a long line, this many characters are shown on each side of the caret. */
#define SHOWN_AROUND 100

void gn_sun_complain(Compiler *c, Place place, const char *format, ...)
{
    if (c->complaints.count == GN_SUN_MAX_ERRORS) {
        c->complained_more = true;
        return;
    }
    char message[GN_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    Complaint complaint = {place, gn_heap_format("%s", message)};
    gn_list_push(&c->complaints, complaint);
    Complaint *items = c->complaints.items;
    size_t at = c->complaints.count - 1;
    for (; at > 0 && items[at - 1].place.offset > place.offset; at--) items[at] = items[at - 1];
    items[at] = complaint;
}

/* Whether a terminal gives a character two cells: East Asian scripts and emoji, roughly. */
static bool is_wide(uint32_t code)
{
    return (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xFF01 && code <= 0xFF60) ||
           code >= 0x1F300;
}

static void show_line(GnBuffer *out, const char *source, Place place)
{
    const char *caret = source + place.offset, *at = caret;
    for (int32_t shown = 0; at > source && at[-1] != '\n' && shown < SHOWN_AROUND;)
        shown += (*--at & 0xC0) != 0x80;

    GnBuffer margin = {0};
    for (int32_t after = 0; *at && *at != '\n' && after < SHOWN_AROUND;) {
        bool before = at < caret;
        uint32_t code = gn_utf8_next(&at);
        if ((code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0)) code = GN_UTF8_INVALID;
        char bytes[4];
        gn_buffer_add(out, bytes, gn_utf8_encode(code, bytes));
        if (before)
            gn_buffer_format(&margin, "%s", code == '\t' ? "\t" : is_wide(code) ? "  " : " ");
        after += !before;
    }
    gn_buffer_format(out, "\n%s^\n", gn_buffer_text(&margin));
    gn_buffer_free(&margin);
}

void gn_sun_write_complaints(Compiler *c)
{
    GnBuffer *out = &c->program->errors;
    for (size_t i = 0; i < c->complaints.count; i++) {
        Complaint complaint = c->complaints.items[i];
        gn_buffer_format(out, "%s:%d:%d: %s\n", c->path, complaint.place.line,
                         complaint.place.column, complaint.message);
        show_line(out, gn_buffer_text(&c->source), complaint.place);
        free(complaint.message);
    }
    if (c->complained_more)
        gn_buffer_format(out, "%s: stopped after %d errors\n", c->path, GN_SUN_MAX_ERRORS);
    free(c->complaints.items);
}

const char *gn_sun_a_type(GnSunType type)
{
    static const char *const names[] = {"an int", "a float", "a bool", "a string"};
    return type < GN_COUNT(names) ? names[type] : "nothing";
}

const char *gn_sun_spelling(Operator op)
{
    static const char *const spellings[OP_COUNT] = {
        [OP_NONE] = "=",    [OP_ADD] = "+",       [OP_SUB] = "-",   [OP_MUL] = "*",
        [OP_DIV] = "/",     [OP_MOD] = "%",       [OP_AND] = "&",   [OP_OR] = "|",
        [OP_XOR] = "^",     [OP_SHL] = "<<",      [OP_SHR] = ">>",  [OP_MIN] = "min",
        [OP_MAX] = "max",   [OP_ATAN2] = "atan2", [OP_EQ] = "==",   [OP_NE] = "!=",
        [OP_LT] = "<",      [OP_GE] = ">=",       [OP_GT] = ">",    [OP_LE] = "<=",
        [OP_BOTH] = "&&",   [OP_EITHER] = "||",   [OP_PLUS] = "+",  [OP_NEGATE] = "-",
        [OP_INVERT] = "~",  [OP_NOT] = "!",       [OP_ABS] = "abs", [OP_FLOOR] = "floor",
        [OP_SQRT] = "sqrt", [OP_SIN] = "sin",     [OP_COS] = "cos"};
    return spellings[op];
}
