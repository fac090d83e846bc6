/* One sorted array of blocks, live and free. */
#include "capture/machine/guest_heap.h"

#include "core/mem.h"

static GnGuestBlock make_block(size_t offset, size_t size, bool is_free)
{
    return (GnGuestBlock){(uint32_t)offset, size & 0x7FFFFFFF, is_free};
}

static uint8_t *reuse(GnGuestHeap *heap, size_t index, size_t size)
{
    GnGuestBlock *block = &heap->blocks[index];
    if (block->size > size && heap->block_count < GN_GUEST_BLOCK_LIMIT) {
        memmove(block + 1, block, (heap->block_count++ - index) * sizeof *block);
        block[1] = make_block(block->offset + size, block->size - size, true);
        block[0] = make_block(block->offset, size, false);
    } else {
        block->is_free = false;
        heap->free_count--;
    }
    heap->live_bytes += block->size;
    return heap->base + block->offset;
}

/* A free block at the end grows in place. */
static uint8_t *extend_last(GnGuestHeap *heap, size_t size)
{
    GnGuestBlock *block = &heap->blocks[heap->block_count - 1];
    if (size > heap->capacity - block->offset) return NULL;
    *block = make_block(block->offset, size, true);
    heap->mark = block->offset + size;
    return reuse(heap, heap->block_count - 1, size);
}

static uint8_t *take(GnGuestHeap *heap, size_t rounded)
{
    for (size_t i = 0; heap->free_count > 0 && i < heap->block_count; i++) {
        if (heap->blocks[i].is_free && heap->blocks[i].size >= rounded)
            return reuse(heap, i, rounded);
    }
    if (heap->free_count > 0 && heap->blocks[heap->block_count - 1].is_free)
        return extend_last(heap, rounded);
    /* A release that cannot free keeps no table, so it has no limit on blocks. */
    bool listed = heap->block_count < GN_GUEST_BLOCK_LIMIT;
    if (rounded > heap->capacity - heap->mark || (heap->can_free && !listed)) return NULL;
    if (listed) heap->blocks[heap->block_count++] = make_block(heap->mark, rounded, false);
    heap->mark += rounded;
    heap->live_bytes += rounded;
    return heap->base + heap->mark - rounded;
}

uint8_t *gn_guest_heap_alloc(GnGuestHeap *heap, int64_t size)
{
    if (size <= 0 || (uint64_t)size > heap->capacity) return NULL;
    size_t rounded = gn_align_up((size_t)size, 8);
    uint8_t *block = take(heap, rounded);
    if (!block || !heap->placer.place) return block;
    return heap->placer.place(heap->placer.user, block, rounded);
}

GnGuestBlock *gn_guest_heap_find(const GnGuestHeap *heap, uint64_t address)
{
    uint64_t offset = address - (uint64_t)heap->base;
    for (size_t low = 0, high = heap->block_count; low < high;) {
        size_t middle = (low + high) / 2;
        GnGuestBlock *block = &heap->blocks[middle];
        if (offset < block->offset)
            high = middle;
        else if (offset - block->offset >= block->size)
            low = middle + 1;
        else
            return block;
    }
    return NULL;
}

static void merge_with_next(GnGuestHeap *heap, size_t index)
{
    GnGuestBlock *block = &heap->blocks[index];
    if (index + 1 >= heap->block_count || !block[0].is_free || !block[1].is_free) return;
    block[0] = make_block(block[0].offset, (size_t)block[0].size + block[1].size, true);
    memmove(block + 1, block + 2, (--heap->block_count - index - 1) * sizeof *block);
    heap->free_count--;
}

bool gn_guest_heap_free(GnGuestHeap *heap, uint64_t address)
{
    if (heap->placer.release) address = heap->placer.release(heap->placer.user, address);
    GnGuestBlock *block = gn_guest_heap_find(heap, address);
    if (!block || block->is_free || (uint64_t)heap->base + block->offset != address) return false;
    block->is_free = true;
    heap->free_count++;
    heap->live_bytes -= block->size;
    size_t index = (size_t)(block - heap->blocks);
    merge_with_next(heap, index);
    if (index > 0) merge_with_next(heap, index - 1);
    return true;
}
