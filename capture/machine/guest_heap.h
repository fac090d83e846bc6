/* The program's heap, as moonshot hands it out: upward in multiples of 8, and where the release can
 * free, first fit with freed neighbours merged. The bookkeeping lies outside the heap. */
#ifndef GN_CAPTURE_MACHINE_GUEST_HEAP_H
#define GN_CAPTURE_MACHINE_GUEST_HEAP_H

#include "gnista/base.h"

#define GN_GUEST_BLOCK_LIMIT 174000

typedef struct GnGuestBlock {
    uint32_t offset;
    uint32_t size : 31;
    uint32_t is_free : 1;
} GnGuestBlock;

/* Hands the program its blocks at other addresses, without changing which allocations succeed. */
typedef struct GnGuestPlacer {
    void *user;
    /* The zeroed memory to give out for a new block, which may be the block itself. */
    uint8_t *(*place)(void *user, uint8_t *block, size_t size);
    /* Takes back what was given out at `address`, and returns its block; or else `address`. */
    uint64_t (*release)(void *user, uint64_t address);
    /* Whether these bytes lie in the pages of something that it has given out. */
    bool (*holds)(void *user, uint64_t address, uint64_t size);
} GnGuestPlacer;

typedef struct GnGuestHeap {
    uint8_t *base;
    size_t capacity;
    size_t mark; /* The high-water mark. Memory above it has never been handed out. */
    bool can_free;
    GnGuestBlock *blocks; /* In address order; room for GN_GUEST_BLOCK_LIMIT. */
    size_t block_count, free_count;
    size_t live_bytes;
    GnGuestPlacer placer; /* All zeros for none. */
} GnGuestHeap;

/* A block, or NULL. No memory is touched: the caller maps what is new, and zeroes what is not. */
uint8_t *gn_guest_heap_alloc(GnGuestHeap *heap, int64_t size);

/* Frees the block that starts at `address`; false if no live one does. */
bool gn_guest_heap_free(GnGuestHeap *heap, uint64_t address);

/* The block that holds `address`, or NULL. */
GnGuestBlock *gn_guest_heap_find(const GnGuestHeap *heap, uint64_t address);

#endif
