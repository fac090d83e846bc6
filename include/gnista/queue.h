/* A draw queue puts calls off until the frame is drawn, and then makes them by layer. Calls on one
 * layer keep the order in which they were added. Any number is a layer, so an actor's y is one. */
#ifndef GNISTA_QUEUE_H
#define GNISTA_QUEUE_H

#include "arena.h"

GN_BEGIN_C

/* Gets the `target` given to gn_queue_run, and the data that gn_queue_add returned. */
typedef void (*GnDrawCall)(void *target, void *data);

typedef struct GnQueue GnQueue;

/* The bytes of an arena that gn_queue_make takes. */
size_t gn_queue_size(size_t capacity);

/* A queue with `capacity` bytes for calls and their data, which lives until `arena` rewinds. NULL
 * if it does not fit. */
GnQueue *gn_queue_make(GnArena *arena, size_t capacity);

/* Adds a call, and returns `size` zeroed bytes for its data. NULL if the queue is full. */
void *gn_queue_add(GnQueue *queue, int32_t layer, GnDrawCall call, size_t size);

/* The queue's own arena, for data that calls share. It is emptied with the queue. */
GnArena *gn_queue_arena(GnQueue *queue);

/* Makes the calls, from the lowest layer up. They stay in the queue, and must not change it. */
void gn_queue_run(GnQueue *queue, void *target);

/* Drops all calls and their data. */
void gn_queue_clear(GnQueue *queue);

GN_END_C

#endif
