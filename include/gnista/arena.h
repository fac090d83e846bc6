/* An arena hands out one block of memory from both ends. Lasting memory grows from the near end
 * and scratch memory from the far end, so dropping the scratch leaves no hole. Nothing is freed
 * singly: take a mark, and rewind to it. Running out is an ordinary result. */
#ifndef GNISTA_ARENA_H
#define GNISTA_ARENA_H

#include "base.h"

GN_BEGIN_C

#define GN_ARENA_ALIGNMENT 16

typedef struct GnArenaSite GnArenaSite;

typedef struct GnArena {
    uint8_t *base;
    size_t capacity;
    size_t used, scratch_used; /* Bytes taken from the near and the far end. */
    size_t peak;               /* The most that was ever in use at once. */
    GnArenaSite *sites;        /* The newest record of who took what; debug builds only. */
} GnArena;

/* A moment in an arena's life, at both ends. */
typedef struct GnMark {
    size_t used, scratch_used;
} GnMark;

/* An arena over `size` bytes that the caller owns. With NULL memory it is always full. */
GnArena gn_arena_over(void *memory, size_t size);

/* `count` zeroed items of `size` bytes each, aligned to GN_ARENA_ALIGNMENT, or NULL if they do not
 * fit. `site` names the caller in the usage report, and may be NULL. */
void *gn_arena_alloc_at(GnArena *arena, size_t count, size_t size, const char *site);

/* Like gn_arena_alloc, from the far end. It lasts until a rewind or gn_arena_drop_scratch. */
void *gn_arena_scratch(GnArena *arena, size_t size);

/* An arena of `size` bytes inside `parent`, or NULL if it does not fit. */
GnArena *gn_arena_nest(GnArena *parent, size_t size);

/* The present moment. */
GnMark gn_arena_mark(const GnArena *arena);

/* Gives back all that was taken since `mark`, at both ends. */
void gn_arena_rewind(GnArena *arena, GnMark mark);

/* Gives back the scratch memory taken since `mark`, and keeps the rest. */
void gn_arena_drop_scratch(GnArena *arena, GnMark mark);

/* Writes a line of totals and, in a build with GN_DEBUG, a line for each call site that holds
 * memory. Returns the length, as gn_format does. */
size_t gn_arena_report(const GnArena *arena, char *out, size_t capacity);

#ifdef GN_DEBUG
#define GN_QUOTE_(text) #text
#define GN_QUOTE(text) GN_QUOTE_(text)
#define GN_SITE __FILE__ ":" GN_QUOTE(__LINE__)
#else
#define GN_SITE NULL
#endif

/* `size` zeroed bytes, or NULL if they do not fit. */
#define gn_arena_alloc(arena, size) gn_arena_alloc_at(arena, 1, size, GN_SITE)

/* `count` zeroed values of a type, or NULL if they do not fit. */
#define gn_arena_new(arena, Type, count) \
    ((Type *)gn_arena_alloc_at(arena, count, sizeof(Type), GN_SITE))

GN_END_C

#endif
