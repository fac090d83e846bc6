/* Calls form a linked list, in which those that follow each other on one layer make a group. A
 * merge sort orders the groups, stably and with no memory of its own. */
#include "gnista/queue.h"

/* Its data follows it. */
typedef struct Entry {
    _Alignas(GN_ARENA_ALIGNMENT) struct Entry *next;
    struct Entry *last; /* Of its group, if it is the first; otherwise NULL. */
    GnDrawCall call;
    int32_t layer;
} Entry;

struct GnQueue {
    GnArena arena;
    Entry *first, *last_group;
    size_t group_count;
    bool unsorted;
};

/* Takes `count` groups, at least one, off the front of *rest, and returns them in order. */
static Entry *sort(Entry **rest, size_t count)
{
    if (count == 1) {
        Entry *only = *rest;
        *rest = only->last->next;
        only->last->next = NULL;
        return only;
    }
    Entry *early = sort(rest, count / 2), *late = sort(rest, count - count / 2);
    Entry *first = NULL, **link = &first;
    while (early && late) {
        Entry **from = late->layer < early->layer ? &late : &early;
        *link = *from;
        link = &(*from)->last->next;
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
    *entry = (Entry){.call = call, .layer = layer};
    Entry *group = queue->last_group;
    *(group ? &group->last->next : &queue->first) = entry;
    if (!group || layer != group->layer) {
        queue->unsorted |= group && layer < group->layer;
        queue->last_group = entry;
        queue->group_count++;
    }
    queue->last_group->last = entry;
    return entry + 1;
}

GnArena *gn_queue_arena(GnQueue *queue)
{
    return &queue->arena;
}

void gn_queue_run(GnQueue *queue, void *target)
{
    if (queue->unsorted) {
        Entry *rest = queue->first;
        queue->first = sort(&rest, queue->group_count);
        queue->unsorted = false;
    }
    for (Entry *entry = queue->first; entry; entry = entry->next) {
        entry->call(target, entry + 1);
        if (entry->last) queue->last_group = entry;
    }
}

void gn_queue_clear(GnQueue *queue)
{
    gn_arena_rewind(&queue->arena, (GnMark){0, 0});
    *queue = (GnQueue){.arena = queue->arena};
}
