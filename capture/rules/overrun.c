/* The overrun rule. The machine's heap still decides which allocations succeed, but the program is
 * handed each one elsewhere, ending where a stretch of forbidden pages begins:
 *
 *     | guard | canary, to fill the first page | allocation | guard |
 *
 * So a stray access faults at its own instruction, and a call's buffer is checked to the byte. */
#include "capture/rules/rules_internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gnista/records.h"
#include "support/process.h"

/* Asking for one place keeps addresses the same from run to run, and within 32 bits. */
#define REGION_START 0x40000000
#define REGION_BYTES ((size_t)1023 << 20)
/* Each takes two of the 65,530 mappings that Linux allows a process. */
#define GUARDED_LIMIT 16384
/* A guard is as long as its allocation, within these, so that a wrong index lands in it too. */
#define GUARD_LEAST_BYTES 16384
#define GUARD_MOST_BYTES (4 << 20)
#define CANARY 0xA5
#define CANARIES_A_FRAME 8

typedef struct Allocation {
    uint8_t *start;
    size_t size;
    uint8_t *span_start, *span_end; /* With its guards. */
    uint8_t *block;                 /* Where the machine's heap has it. */
    int64_t number, frame;
    GnSize window; /* When it was made. */
    bool freed;
} Allocation;

struct GnOverrunRule {
    GnSession *session;
    GnObserver observer;
    bool (*host_may_access)(void *user, uint64_t address, uint64_t size, bool writing);
    uint8_t *region;
    size_t page_bytes;
    GN_LIST(Allocation) allocations; /* In address order. Freed ones stay until room is short. */
    int64_t made_count, call;
    size_t next_canary;
    bool warned;
};

/* The allocation whose span holds `address`, or else the nearest before it. NULL outside the
 * region.
 */
static Allocation *find(const GnOverrunRule *rule, uint64_t address)
{
    size_t low = 0, high = rule->allocations.count;
    if (high == 0 || address - (uint64_t)rule->region >= REGION_BYTES) return NULL;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(address < (uint64_t)rule->allocations.items[middle].span_start ? &high : &low) = middle;
    }
    return &rule->allocations.items[low];
}

static const GnOverrunRule *attached; /* For the callbacks that are handed only the session. */

/* `deed` is who did what; `address` is the byte that lies furthest out. */
static _Noreturn void blame(const GnOverrunRule *rule, const Allocation *allocation,
                            const char *deed, uint64_t address, const char *place)
{
    uint64_t start = (uint64_t)allocation->start, end = start + allocation->size;
    GnSize then = allocation->window, now = rule->session->machine.size;
    char where[64] = "in", hint[256];
    if (address >= end)
        snprintf(where, sizeof where, "byte %" PRIu64 " past the end of", address - end + 1);
    else if (address < start)
        snprintf(where, sizeof where, "byte %" PRIu64 " before", start - address);

    if (allocation->freed)
        snprintf(hint, sizeof hint, "A pointer has outlived its dealloc.");
    else if (now.width > then.width || now.height > then.height)
        snprintf(hint, sizeof hint,
                 "The window was %dx%d then, and is %dx%d now. Size a frame buffer for win_max.",
                 then.width, then.height, now.width, now.height);
    else
        snprintf(
            hint, sizeof hint,
            "Look for an index that is not held to its count, such as a sprite's frame, or for "
            "a draw that is not clipped.");
    GnEnding facts = gn_rule_here(rule->session, GN_RULE_OVERRUN);
    facts.site = gn_name_key(deed);
    gn_rule_break(rule->session, facts,
                  "%s 0x%" PRIx64 ", %s %sallocation %" PRId64 " (%zu bytes at 0x%" PRIx64
                  ", made for frame %" PRId64 ")%s\n%s",
                  deed, address, where, allocation->freed ? "the freed " : "", allocation->number,
                  allocation->size, start, allocation->frame, place, hint);
}

static void explain_fault(GnSession *session, uint64_t address, const char *verb, const char *place)
{
    (void)session;
    const GnOverrunRule *rule = attached;
    const Allocation *allocation = find(rule, address);
    char deed[64];
    snprintf(deed, sizeof deed, "the program %s", verb);
    if (allocation) blame(rule, allocation, deed, address, place);
}

static bool may_access(void *user, uint64_t address, uint64_t size, bool writing)
{
    const GnOverrunRule *rule = attached;
    const Allocation *allocation = find(rule, address);
    if (!allocation)
        return !rule->host_may_access || rule->host_may_access(user, address, size, writing);
    uint64_t start = (uint64_t)allocation->start;
    bool early = address < start;
    if (!allocation->freed && !early && address + size <= start + allocation->size) return true;
    char deed[64];
    snprintf(deed, sizeof deed, "%s would %s as far as", gn_call_name(rule->call),
             writing ? "write" : "read");
    blame(rule, allocation, deed, early ? address : address + size - 1, "");
}

static uint8_t *first_page(const GnOverrunRule *rule, const Allocation *allocation)
{
    return allocation->start - (uintptr_t)allocation->start % rule->page_bytes;
}

static void check_canary(const GnOverrunRule *rule, const Allocation *allocation)
{
    const uint8_t *at = first_page(rule, allocation);
    if (allocation->freed || at == allocation->start) return;
    if (*at == CANARY && memcmp(at, at + 1, (size_t)(allocation->start - at) - 1) == 0) return;
    while (*at == CANARY) at++;
    blame(rule, allocation, "the program has written to", (uint64_t)at, "");
}

static void forget_freed(GnOverrunRule *rule)
{
    Allocation *items = rule->allocations.items;
    size_t kept = 0;
    for (size_t i = 0; i < rule->allocations.count; i++) {
        if (!items[i].freed) items[kept++] = items[i];
    }
    rule->allocations.count = kept;
}

/* Where the free addresses in front of the allocation at `index` begin. */
static uint8_t *room_start(const GnOverrunRule *rule, size_t index)
{
    return index > 0 ? rule->allocations.items[index - 1].span_end : rule->region;
}

static bool has_room(const GnOverrunRule *rule, size_t index, size_t span)
{
    const uint8_t *end = index < rule->allocations.count ? rule->allocations.items[index].span_start
                                                         : rule->region + REGION_BYTES;
    return rule->allocations.count < GUARDED_LIMIT &&
           (size_t)(end - room_start(rule, index)) >= span;
}

/* Finds the place in the list for a new span. Fresh addresses come first, so that a stale pointer
 * stays caught for as long as possible. */
static bool find_room(GnOverrunRule *rule, size_t span, size_t *index)
{
    *index = rule->allocations.count;
    if (has_room(rule, *index, span)) return true;
    forget_freed(rule);
    for (*index = 0; *index <= rule->allocations.count; ++*index) {
        if (has_room(rule, *index, span)) return true;
    }
    return false;
}

static uint8_t *place(void *user, uint8_t *block, size_t size)
{
    GnOverrunRule *rule = user;
    const GnMachine *machine = &rule->session->machine;
    size_t pages = gn_align_up(size, rule->page_bytes), index = 0;
    size_t guard = gn_align_up((size_t)gn_clamp((int64_t)size, GUARD_LEAST_BYTES, GUARD_MOST_BYTES),
                               rule->page_bytes);
    rule->made_count++;
    bool placed = find_room(rule, guard + pages + guard, &index) &&
                  mprotect(room_start(rule, index) + guard, pages, PROT_READ | PROT_WRITE) == 0;
    if (!placed) {
        if (!rule->warned)
            gn_session_warn(rule->session, "rule overrun has no room to guard every allocation");
        rule->warned = true;
        return block;
    }
    uint8_t *span = room_start(rule, index), *end = span + guard + pages;
    Allocation made = {end - size,           size,          span,
                       end + guard,          block,         rule->made_count,
                       machine->frame_count, machine->size, false};
    gn_list_push(&rule->allocations, made);
    Allocation *slot = &rule->allocations.items[index];
    memmove(slot + 1, slot, (rule->allocations.count - 1 - index) * sizeof *slot);
    *slot = made;
    memset(span + guard, CANARY, pages - size);
    return made.start;
}

static uint64_t release(void *user, uint64_t address)
{
    const GnOverrunRule *rule = user;
    Allocation *allocation = find(rule, address);
    if (!allocation || allocation->freed || (uint64_t)allocation->start != address) return address;
    check_canary(rule, allocation);
    allocation->freed = true;
    size_t pages = gn_align_up(allocation->size, rule->page_bytes);
    madvise(first_page(rule, allocation), pages, MADV_DONTNEED);
    mprotect(first_page(rule, allocation), pages, PROT_NONE);
    return (uint64_t)allocation->block;
}

static bool holds(void *user, uint64_t address, uint64_t size)
{
    const Allocation *allocation = find(user, address);
    if (!allocation || allocation->freed) return false;
    uint64_t end = (uint64_t)allocation->start + allocation->size;
    return address >= (uint64_t)first_page(user, allocation) && address < end &&
           size <= end - address;
}

static void see_call(void *user, const GnCallArgs *call)
{
    ((GnOverrunRule *)user)->call = call->number;
}

static void see_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)frame, (void)hashed;
    GnOverrunRule *rule = user;
    size_t count = rule->allocations.count;
    for (size_t i = 0; i < count && i < CANARIES_A_FRAME; i++)
        check_canary(rule, &rule->allocations.items[rule->next_canary++ % count]);
}

void gn_overrun_judge(GnOverrunRule *rule)
{
    for (size_t i = 0; i < rule->allocations.count; i++)
        check_canary(rule, &rule->allocations.items[i]);
}

GnOverrunRule *gn_overrun_attach(GnSession *session)
{
    GnMachine *machine = &session->machine;
    void *region = mmap((void *)REGION_START, REGION_BYTES, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (region == MAP_FAILED)
        gn_session_refuse(
            session, "rule overrun needs 1 GiB of address space, which this process cannot get");
    GnOverrunRule *rule = gn_memory_reserve(sizeof *rule, false);
    *rule = (GnOverrunRule){.session = session,
                            .observer = {.user = rule, .calling = see_call, .captured = see_frame},
                            .host_may_access = machine->host.may_access,
                            .region = region,
                            .page_bytes = (size_t)getpagesize()};
    gn_machine_observe(machine, &rule->observer);
    machine->host.may_access = may_access;
    machine->heap.placer = (GnGuestPlacer){rule, place, release, holds};
    attached = rule;
    session->explain_fault = explain_fault;
    return rule;
}
