/* The host's heap. Readers hold sizes to stated limits before they allocate, so a failure here
 * means that the machine is out of memory: it says so and exits with status 2. */
#ifndef GN_SUPPORT_HEAP_H
#define GN_SUPPORT_HEAP_H

#include <stdlib.h>

#include "gnista/base.h"

/* `count` zeroed items of `size` bytes, for free(). Never NULL. */
void *gn_heap_alloc(size_t count, size_t size) __attribute__((returns_nonnull, malloc));

/* realloc for `count` items of `size` bytes. Never NULL. */
void *gn_heap_resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));

/* `size` bytes, not zeroed, that are about to be written whole; for free(). A large block asks for
 * huge pages, since faulting in small ones would take longer than filling them. Never NULL. */
void *gn_heap_alloc_dense(size_t size) __attribute__((returns_nonnull, malloc));

/* A formatted string, for free(). Never NULL. */
char *gn_heap_format(const char *format, ...) GN_PRINTF(1, 2) __attribute__((returns_nonnull));

/* Makes room for one more item after `count`, doubling *capacity when needed. Returns the items. */
void *gn_heap_grow(void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));

/* A growing array. All zeros is empty; free(list.items) releases it. */
#define GN_LIST(Type)           \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

/* Appends a value to the GN_LIST that `list` points to. */
#define gn_list_push(list, ...)                                                                \
    ((list)->items =                                                                           \
         gn_heap_grow((list)->items, (list)->count, &(list)->capacity, sizeof *(list)->items), \
     (list)->items[(list)->count] = (__VA_ARGS__), (void)(list)->count++)

/* A list that owns its strings. */
typedef GN_LIST(char *) GnStrings;

/* Frees the strings and the list, and leaves it empty. */
void gn_strings_free(GnStrings *strings);

#endif
