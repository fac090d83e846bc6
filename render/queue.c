/* Calls form a linked list, which a merge sort orders stably and with no memory of its own. */
#include "gnista/queue.h"

/* Its data follows it. */
typedef struct Entry {
    _Alignas(GN_ARENA_ALIGNMENT) struct Entry *next;
    GnDrawCall call;
    int32_t layer;
} Entry;

struct GnQueue {
    GnArena arena;
    Entry *first, *last;
    size_t descents; /* How many entries have a lower layer than the one before. */
};

/* Takes `count` stretches that are each in order, at least one, off the front of *rest, and returns
 * them in order. */
static Entry *sort(Entry **rest, size_t count)
{
    if (count == 1) {
        Entry *first = *rest, *last = first;
        while (last->next && last->next->layer >= last->layer) last = last->next;
        *rest = last->next;
        last->next = NULL;
        return first;
    }
    Entry *early = sort(rest, count / 2), *late = sort(rest, count - count / 2);
    Entry *first = NULL, **link = &first;
    while (early && late) {
        Entry **from = late->layer < early->layer ? &late : &early;
        *link = *from;
        link = &(*from)->next;
        *from = *link;
    }
    *link = early ? early : late;
    return first;
}

size_t gn_queue_size(size_t capacity)
{
    return gn_align_up(sizeof(GnQueue), GN_ARENA_ALIGNMENT) +
           gn_align_up(capacity, GN_ARENA_ALIGNMENT);
}

GnQueue *gn_queue_make(GnArena *arena, size_t capacity)
{
    if (capacity > arena->capacity) return NULL;
    GnQueue *queue = gn_arena_alloc_at(arena, 1, gn_queue_size(capacity), NULL);
    if (queue) queue->arena = gn_arena_over(queue + 1, gn_queue_size(capacity) - sizeof *queue);
    return queue;
}

void *gn_queue_add(GnQueue *queue, int32_t layer, GnDrawCall call, size_t size)
{
    if (size > queue->arena.capacity) return NULL;
    Entry *entry = gn_arena_alloc_at(&queue->arena, 1, sizeof *entry + size, NULL);
    if (!entry) return NULL;
    *entry = (Entry){NULL, call, layer};
    if (queue->last && layer < queue->last->layer) queue->descents++;
    *(queue->last ? &queue->last->next : &queue->first) = entry;
    queue->last = entry;
    return entry + 1;
}

GnArena *gn_queue_arena(GnQueue *queue)
{
    return &queue->arena;
}

void gn_queue_run(GnQueue *queue, void *target)
{
    if (queue->descents > 0) {
        Entry *rest = queue->first;
        queue->first = sort(&rest, queue->descents + 1);
        queue->descents = 0;
    }
    for (Entry *entry = queue->first; entry; entry = entry->next) {
        entry->call(target, entry + 1);
        queue->last = entry;
    }
}

void gn_queue_clear(GnQueue *queue)
{
    gn_arena_rewind(&queue->arena, (GnMark){0, 0});
    *queue = (GnQueue){.arena = queue->arena};
}
