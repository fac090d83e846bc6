/* An allocation with a named site is preceded by a record of it. The records form a list from the
 * newest back, so a rewind only has to drop those past the mark. */
#include "gnista/arena.h"

#include "core/mem.h"
#include "gnista/format.h"

struct GnArenaSite {
    _Alignas(GN_ARENA_ALIGNMENT) GnArenaSite *older;
    const char *name;
    size_t size;
};

/* Moves one end inward by `size` bytes, rounded up, if there is room. */
static bool take(GnArena *arena, size_t *end, size_t size)
{
    if (!arena->base || size > arena->capacity - arena->used - arena->scratch_used) return false;
    *end += gn_align_up(size, GN_ARENA_ALIGNMENT);
    size_t total = arena->used + arena->scratch_used;
    if (total > arena->peak) arena->peak = total;
    return true;
}

GnArena gn_arena_over(void *memory, size_t size)
{
    size_t skip = gn_align_up((uintptr_t)memory, GN_ARENA_ALIGNMENT) - (uintptr_t)memory;
    if (!memory || size < skip) return (GnArena){0};
    return (GnArena){.base = (uint8_t *)memory + skip,
                     .capacity = (size - skip) & ~(size_t)(GN_ARENA_ALIGNMENT - 1)};
}

void *gn_arena_alloc_at(GnArena *arena, size_t count, size_t size, const char *site)
{
    size_t header = site ? sizeof(GnArenaSite) : 0, start = arena->used, bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > arena->capacity) return NULL;
    if (!take(arena, &arena->used, header + bytes)) return NULL;
    if (site) {
        GnArenaSite *record = (GnArenaSite *)(arena->base + start);
        *record = (GnArenaSite){arena->sites, site, bytes};
        arena->sites = record;
    }
    return memset(arena->base + start + header, 0, bytes);
}

void *gn_arena_scratch(GnArena *arena, size_t size)
{
    if (!take(arena, &arena->scratch_used, size)) return NULL;
    return memset(arena->base + arena->capacity - arena->scratch_used, 0, size);
}

GnArena *gn_arena_nest(GnArena *parent, size_t size)
{
    GnMark mark = gn_arena_mark(parent);
    GnArena *arena = gn_arena_new(parent, GnArena, 1);
    size_t start = parent->used;
    if (!arena || !take(parent, &parent->used, size)) {
        gn_arena_rewind(parent, mark);
        return NULL;
    }
    *arena = gn_arena_over(parent->base + start, parent->used - start);
    return arena;
}

GnMark gn_arena_mark(const GnArena *arena)
{
    return (GnMark){arena->used, arena->scratch_used};
}

void gn_arena_drop_scratch(GnArena *arena, GnMark mark)
{
    if (mark.scratch_used < arena->scratch_used) arena->scratch_used = mark.scratch_used;
}

void gn_arena_rewind(GnArena *arena, GnMark mark)
{
    GN_ASSERT(mark.used <= arena->used);
    arena->used = mark.used;
    gn_arena_drop_scratch(arena, mark);
    while (arena->sites && (uint8_t *)arena->sites >= arena->base + mark.used)
        arena->sites = arena->sites->older;
}

size_t gn_arena_report(const GnArena *arena, char *out, size_t capacity)
{
    size_t length = gn_format(out, capacity, "%zu of %zu bytes in use, %zu at the peak\n",
                              arena->used + arena->scratch_used, arena->capacity, arena->peak);
    for (const GnArenaSite *site = arena->sites; site; site = site->older) {
        const GnArenaSite *newest = arena->sites;
        while (newest->name != site->name) newest = newest->older;
        if (newest != site) continue;

        size_t bytes = 0, count = 0;
        for (const GnArenaSite *same = site; same; same = same->older) {
            if (same->name == site->name) bytes += same->size, count++;
        }
        length += gn_format(out + length, capacity - length, "%10zu bytes in %zu from %s\n", bytes,
                            count, site->name);
    }
    return length;
}
