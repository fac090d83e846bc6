/* RAM, handed out upward, and the page tables above the 2 GiB that entry.S maps. */
#include "moonshot/abi/executable.h"
#include "moonshot/kernel/kernel.h"

#define PAGE_NO_EXECUTE (UINT64_C(1) << 63)
#define ENTRIES_PER_TABLE 512

/* From entry.S: an entry for each 2 MiB of the first 4 GiB. */
extern uint64_t page_directories[];

static uint64_t free_start, free_end;

void memory_start(uint64_t start, uint64_t end)
{
    free_start = gn_align_up(start, GN_PAGE_BYTES);
    free_end = end;
}

void *memory_take(size_t size)
{
    uint64_t start = free_start;
    free_start += gn_align_up(size, GN_PAGE_BYTES);
    if (free_start > free_end)
        kernel_end(GN_KERNEL_REFUSED, "the program needs more RAM than QEMU has (its option -m)");
    return (void *)start;
}

void memory_map_page(uint64_t address, const void *page, bool writable, bool executable)
{
    uint64_t *entry = &page_directories[address / LARGE_PAGE_BYTES];
    if (*entry == 0) *entry = (uint64_t)memory_take(GN_PAGE_BYTES) | PAGE_FOR_ALL;
    uint64_t *table = (uint64_t *)(*entry - *entry % GN_PAGE_BYTES);
    table[address / GN_PAGE_BYTES % ENTRIES_PER_TABLE] = (uint64_t)page | PAGE_PRESENT | PAGE_USER |
                                                         (writable ? PAGE_WRITABLE : 0) |
                                                         (executable ? 0 : PAGE_NO_EXECUTE);
    __asm__ volatile("invlpg (%0)" : : "r"(address) : "memory");
}

void memory_map_device(uint64_t address, size_t size)
{
    for (uint64_t at = address; at < address + size; at += LARGE_PAGE_BYTES)
        page_directories[at / LARGE_PAGE_BYTES] = at | PAGE_PRESENT | PAGE_WRITABLE | PAGE_LARGE;
}
