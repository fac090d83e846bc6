/* A sorted array: a game has few names, and declares them again and again. */
#include "capture/run/declared.h"

#include <inttypes.h>
#include <string.h>

#include "support/words.h"

static int compare_name(const void *name, const void *entry)
{
    return strcmp(name, ((const GnDeclared *)entry)->name);
}

GnDeclared *gn_declared_find(const GnDeclaredValues *values, const char *name)
{
    if (values->count == 0) return NULL;
    return bsearch(name, values->items, values->count, sizeof(GnDeclared), compare_name);
}

void gn_declared_set(GnDeclaredValues *values, const char *name, int64_t value)
{
    GnDeclared *slot = gn_declared_find(values, name);
    if (!slot) {
        gn_list_push(values, (GnDeclared){0});
        slot = &values->items[values->count - 1];
        for (; slot > values->items && compare_name(name, slot - 1) < 0; slot--) slot[0] = slot[-1];
        slot->name = gn_heap_format("%s", name);
    }
    slot->value = value;
}

void gn_declared_format(const GnDeclaredValues *values, GnBuffer *out)
{
    size_t start = out->size;
    for (size_t i = 0; i < values->count; i++) {
        gn_buffer_add(out, " ", 1);
        gn_words_quote(out, values->items[i].name);
        gn_buffer_format(out, "=%" PRId64, values->items[i].value);
    }
    for (size_t i = start; i < out->size; i++) {
        if ((uint8_t)out->data[i] < ' ') out->data[i] = '?';
    }
}

void gn_declared_free(GnDeclaredValues *values)
{
    for (size_t i = 0; i < values->count; i++) free(values->items[i].name);
    free(values->items);
    *values = (GnDeclaredValues){0};
}
