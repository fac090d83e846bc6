/* The program's heap, as moonshot hands it out: upward in multiples of 8, and where the release can
 * free, first fit with freed neighbours merged. The bookkeeping lies outside the heap. */
#ifndef GN_CAPTURE_MACHINE_GUEST_HEAP_H
#define GN_CAPTURE_MACHINE_GUEST_HEAP_H

#include "core/base.h"

#define GN_GUEST_BLOCK_LIMIT 174000

typedef struct GnGuestBlock {
    uint32_t offset;
    uint32_t size : 31;
    uint32_t is_free : 1;
} GnGuestBlock;

typedef struct GnGuestHeap {
    uint8_t *base;
    size_t capacity;
    size_t mark; /* The high-water mark. Memory above it has never been handed out. */
    bool can_free;
    GnGuestBlock *blocks; /* In address order; room for GN_GUEST_BLOCK_LIMIT. */
    size_t block_count, free_count;
} GnGuestHeap;

/* A zeroed block, or NULL. Memory above the old mark is not touched: the caller maps it. */
uint8_t *gn_guest_heap_alloc(GnGuestHeap *heap, int64_t size);

/* Frees the block that starts at `address`; false if no live one does. */
bool gn_guest_heap_free(GnGuestHeap *heap, uint64_t address);

/* The block that holds `address`, or NULL. */
GnGuestBlock *gn_guest_heap_find(const GnGuestHeap *heap, uint64_t address);

#endif
