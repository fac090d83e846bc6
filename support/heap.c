/* Allocation that either works or ends the process with a message. */
#include "support/heap.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/mman.h>

#define HUGE_PAGE_BYTES ((size_t)2 << 20)

static void *need(void *memory)
{
    if (memory) return memory;
    fputs("gnista: out of memory\n", stderr);
    exit(2);
}

void *gn_heap_alloc(size_t count, size_t size)
{
    return need(calloc(count ? count : 1, size ? size : 1));
}

void *gn_heap_resize(void *items, size_t count, size_t size)
{
    return need(reallocarray(items, count ? count : 1, size ? size : 1));
}

void *gn_heap_alloc_dense(size_t size)
{
    if (size < HUGE_PAGE_BYTES) return gn_heap_resize(NULL, size, 1);
    size = gn_align_up(size, HUGE_PAGE_BYTES);
    void *block = need(aligned_alloc(HUGE_PAGE_BYTES, size));
    madvise(block, size, MADV_HUGEPAGE);
    return block;
}

char *gn_heap_format(const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return need(length < 0 ? NULL : text);
}

void *gn_heap_grow(void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity) return items;
    *capacity = count < 8 ? 16 : count * 2;
    return gn_heap_resize(items, *capacity, size);
}

void gn_strings_free(GnStrings *strings)
{
    for (size_t i = 0; i < strings->count; i++) free(strings->items[i]);
    free(strings->items);
    *strings = (GnStrings){0};
}
