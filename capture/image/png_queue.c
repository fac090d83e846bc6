/* A ring of slots. Each picture gets a thread, which is joined before its slot is used again: a
 * thread costs far less than a PNG, and nothing is shared that would need a lock. */
#include "capture/image/png_queue.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>

#include "capture/image/png.h"
#include "support/heap.h"
#include "support/process.h"

typedef struct Slot {
    char *path; /* NULL while the slot is free. */
    GnImage image;
    pthread_t thread;
    bool threaded, ok;
    GnError err;
} Slot;

struct GnPngQueue {
    size_t slot_count, added;
    bool failed;
    GnError err;
    Slot slots[GN_PNG_QUEUE_LIMIT];
};

GnPngQueue *gn_png_queue_make(void)
{
    GnPngQueue *queue = gn_heap_alloc(1, sizeof *queue);
    /* Twice the processors, so that none idles while the oldest file is awaited. */
    queue->slot_count = (size_t)gn_clamp(2 * (int64_t)gn_processor_count(), 1, GN_PNG_QUEUE_LIMIT);
    return queue;
}

static void *write_slot(void *user)
{
    Slot *slot = user;
    slot->ok = gn_png_write(slot->path, slot->image, &slot->err);
    return NULL;
}

static Slot *free_oldest(GnPngQueue *queue)
{
    Slot *slot = &queue->slots[queue->added++ % queue->slot_count];
    if (!slot->path) return slot;
    if (slot->threaded) pthread_join(slot->thread, NULL);
    if (!slot->ok && !queue->failed) queue->failed = true, queue->err = slot->err;
    free(slot->path);
    slot->path = NULL;
    return slot;
}

bool gn_png_queue_add(GnPngQueue *queue, const char *path, GnImage image)
{
    Slot *slot = free_oldest(queue);
    if (queue->failed) return false;
    size_t area = gn_image_area(image);
    uint32_t *pixels = gn_heap_resize(slot->image.pixels, area, sizeof *pixels);
    slot->image = (GnImage){image.width, image.height, memcpy(pixels, image.pixels, area * 4)};
    slot->path = gn_heap_format("%s", path);

    /* Signals are for the caller's thread, whose waits they must interrupt. */
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    slot->threaded = pthread_create(&slot->thread, NULL, write_slot, slot) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!slot->threaded) write_slot(slot);
    return true;
}

bool gn_png_queue_finish(GnPngQueue *queue, GnError *err)
{
    for (size_t i = 0; i < queue->slot_count; i++) gn_image_free(&free_oldest(queue)->image);
    bool ok = !queue->failed || gn_fail(err, "%s", queue->err.message);
    free(queue);
    return ok;
}
