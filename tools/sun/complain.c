/* Errors and warnings are kept in source order. An error is shown with its line and a caret. */
#include <stdarg.h>
#include <stdio.h>

#include "core/utf8.h"
#include "tools/sun/compiler_internal.h"

/* Of a long line, this many characters are shown on each side of the caret. */
#define SHOWN_AROUND 100

static void insert(Complaints *list, Complaint complaint, const char *format, va_list arguments)
{
    char message[GN_ERROR_CAPACITY];
    vsnprintf(message, sizeof message, format, arguments);
    complaint.message = gn_heap_format("%s", message);
    gn_list_push(list, complaint);
    Complaint *items = list->items;
    size_t at = list->count - 1;
    for (; at > 0 && items[at - 1].place.rank > complaint.place.rank; at--)
        items[at] = items[at - 1];
    items[at] = complaint;
}

void gn_sun_complain(Compiler *c, Place place, const char *format, ...)
{
    if (c->complaints.count == GN_SUN_MAX_ERRORS) {
        c->complained_more = true;
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    insert(&c->complaints, (Complaint){.place = place}, format, arguments);
    va_end(arguments);
}

void gn_sun_warn(Compiler *c, GnSunWarningKind kind, Place place, const Name *name,
                 const char *format, ...)
{
    if (c->warnings.count == GN_SUN_MAX_WARNINGS) return;
    va_list arguments;
    va_start(arguments, format);
    insert(&c->warnings, (Complaint){place, NULL, kind, name ? name->key : 0}, format, arguments);
    va_end(arguments);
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

static void write_warnings(Compiler *c)
{
    for (size_t i = 0; i < c->warnings.count; i++) {
        Complaint warning = c->warnings.items[i];
        if (c->complaints.count > 0) {
            free(warning.message);
            continue;
        }
        gn_list_push(&c->program->warnings,
                     (GnSunWarning){warning.kind, c->program->files.items[warning.place.file],
                                    warning.place.line, warning.place.column, warning.key,
                                    warning.message});
    }
    free(c->warnings.items);
}

void gn_sun_write_complaints(Compiler *c)
{
    write_warnings(c);
    GnBuffer *out = &c->program->errors;
    char *const *files = c->program->files.items;
    for (size_t i = 0; i < c->complaints.count; i++) {
        Complaint complaint = c->complaints.items[i];
        Place place = complaint.place;
        gn_buffer_format(out, "%s:%d:%d: %s\n", files[place.file], place.line, place.column,
                         complaint.message);
        show_line(out, gn_buffer_text(&c->sources.items[place.file].text), place);
        free(complaint.message);
    }
    if (c->complained_more)
        gn_buffer_format(out, "%s: stopped after %d errors\n", files[0], GN_SUN_MAX_ERRORS);
    free(c->complaints.items);
}

const char *gn_sun_spelling(Operator op)
{
    static const char *const spellings[OP_COUNT] = {
        [OP_NONE] = "=",      [OP_ADD] = "+",        [OP_SUB] = "-",     [OP_MUL] = "*",
        [OP_DIV] = "/",       [OP_MOD] = "%",        [OP_AND] = "&",     [OP_OR] = "|",
        [OP_XOR] = "^",       [OP_SHL] = "<<",       [OP_SHR] = ">>",    [OP_MIN] = "min",
        [OP_MAX] = "max",     [OP_ATAN2] = "atan2",  [OP_EQ] = "==",     [OP_NE] = "!=",
        [OP_LT] = "<",        [OP_GE] = ">=",        [OP_GT] = ">",      [OP_LE] = "<=",
        [OP_BOTH] = "&&",     [OP_EITHER] = "||",    [OP_PLUS] = "+",    [OP_NEGATE] = "-",
        [OP_INVERT] = "~",    [OP_NOT] = "!",        [OP_ABS] = "abs",   [OP_FLOOR] = "floor",
        [OP_SQRT] = "sqrt",   [OP_SIN] = "sin",      [OP_COS] = "cos",   [OP_POW] = "pow",
        [OP_ROUND] = "round", [OP_CEIL] = "ceil",    [OP_SIGN] = "sign", [OP_CLAMP] = "clamp",
        [OP_LERP] = "lerp",   [OP_LENGTH] = "length"};
    return spellings[op];
}
