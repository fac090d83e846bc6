/* The program's memory: the pointers that it passes, its heap, and the rights of the heap's pages.
 *
 * `protect` seals heap pages: they become executable and read-only. The host enforces that on the
 * program. The machine keeps a bit for each page too, since it must not write there by mistake. */
#include "capture/machine/machine_internal.h"

#include "core/mem.h"
#include "gnista/format.h"

#define PAGE GN_MACHINE_PAGE_BYTES
#define PROTECT_PAGE_LIMIT 256

static bool is_sealed(const GnMachine *machine, size_t page)
{
    return (machine->sealed_pages[page / 8] >> page % 8 & 1) != 0;
}

static bool touches_sealed_page(const GnMachine *machine, uint64_t address, uint64_t size)
{
    uint64_t offset = address - (uint64_t)machine->heap.base;
    if (!machine->has_sealed) return false;
    for (uint64_t at = offset; at < machine->heap.capacity && at - offset < size;
         at += PAGE - at % PAGE) {
        if (is_sealed(machine, (size_t)(at / PAGE))) return true;
    }
    return false;
}

void *gn_machine_reach(GnMachine *machine, const GnCallArgs *call, int64_t address, uint64_t size,
                       bool writing)
{
    const GnBacking *host = &machine->host;
    uint64_t start = (uint64_t)address;
    bool sane = start >= PAGE && start + size >= start &&
                !(writing && touches_sealed_page(machine, start, size));
    if (sane &&
        (size == 0 || !host->may_access || host->may_access(host->user, start, size, writing)))
        return (void *)start;

    bool refused = machine->settings.release >= GN_RELEASE_0_7 ||
                   (writing && start < (uint64_t)GN_USER_SPACE_START);
    char message[200];
    gn_format(message, sizeof message,
              "%s was given a bad pointer: it cannot %s %llu bytes at 0x%llx; %s",
              gn_call_name(call->number), writing ? "write" : "read", (unsigned long long)size,
              (unsigned long long)start,
              refused ? "it returns -1" : "this would crash moonshot 0.2");
    if (!refused) {
        gn_error_set(&machine->why, "%s", message);
        machine->bad_call = call->number;
        gn_machine_end(machine, GN_END_BAD_POINTER);
    } else if (!machine->warned_pointer[call->number]) {
        machine->warned_pointer[call->number] = true;
        gn_machine_warn(machine, message);
    }
    return NULL;
}

bool gn_machine_take_text(GnMachine *machine, const GnCallArgs *call, char *out, size_t capacity)
{
    out[capacity - 1] = '\0';
    for (size_t i = 0; i + 1 < capacity; i++) {
        const char *byte =
            gn_machine_reach(machine, call, (int64_t)((uint64_t)call->args[0] + i), 1, false);
        if (!byte) return false;
        if ((out[i] = *byte) == '\0') break;
    }
    return true;
}

bool gn_machine_in_heap(const GnMachine *machine, uint64_t address, uint64_t size)
{
    const GnGuestHeap *heap = &machine->heap;
    uint64_t offset = address - (uint64_t)heap->base, mapped = gn_align_up(heap->mark, PAGE);
    return (offset < mapped && size <= mapped - offset) ||
           (heap->placer.holds && heap->placer.holds(heap->placer.user, address, size));
}

static void set_rights(const GnMachine *machine, const uint8_t *start, size_t size, bool sealed)
{
    if (machine->host.protect)
        machine->host.protect(machine->host.user, (uint64_t)start, size, sealed);
}

/* moonshot's kernel may write to a sealed page, and leaves it sealed. */
static void zero_heap(const GnMachine *machine, size_t start, size_t end)
{
    for (size_t next; start < end; start = next) {
        size_t page = start / PAGE;
        bool sealed = is_sealed(machine, page);
        next = machine->has_sealed && (page + 1) * PAGE < end ? (page + 1) * PAGE : end;
        if (sealed) set_rights(machine, machine->heap.base + page * PAGE, PAGE, false);
        memset(machine->heap.base + start, 0, next - start);
        if (sealed) set_rights(machine, machine->heap.base + page * PAGE, PAGE, true);
    }
}

int64_t gn_machine_alloc(GnMachine *machine, int64_t size)
{
    GnGuestHeap *heap = &machine->heap;
    size_t old_mark = heap->mark;
    uint8_t *block = gn_guest_heap_alloc(heap, size);
    size_t old_mapped = gn_align_up(old_mark, PAGE), mapped = gn_align_up(heap->mark, PAGE);
    if (mapped > old_mapped && machine->host.map_heap)
        machine->host.map_heap(machine->host.user, old_mapped, mapped);

    /* Only memory that has been handed out before can hold anything but zeros. */
    uint64_t offset = (uint64_t)block - (uint64_t)heap->base;
    if (block && offset < old_mark) {
        size_t end = (size_t)offset + gn_align_up((size_t)size, 8);
        zero_heap(machine, (size_t)offset, end < old_mark ? end : old_mark);
    }
    return (int64_t)block;
}

int64_t gn_machine_protect(GnMachine *machine, const GnCallArgs *call)
{
    uint64_t address = (uint64_t)call->args[0];
    int64_t pages = call->args[1], mode = call->args[2];
    if (address % PAGE != 0 || pages < 1 || pages > PROTECT_PAGE_LIMIT || mode < 0 || mode > 1 ||
        !gn_machine_in_heap(machine, address, (uint64_t)pages * PAGE))
        return -1;
    bool sealed = mode == 0;
    set_rights(machine, (const uint8_t *)address, (size_t)pages * PAGE, sealed);

    uint64_t offset = address - (uint64_t)machine->heap.base;
    if (offset >= machine->heap.capacity) return 0; /* A placer has put it elsewhere. */
    machine->has_sealed |= sealed;
    for (size_t page = (size_t)offset / PAGE; pages-- > 0; page++) {
        uint8_t *bits = &machine->sealed_pages[page / 8], bit = (uint8_t)(1u << page % 8);
        *bits = (uint8_t)(sealed ? *bits | bit : *bits & ~bit);
    }
    return 0;
}
