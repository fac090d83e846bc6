/* What both ways of starting share: memory, and the game's way in and out. */
#include "ports/web/module.h"

#define WASM_PAGE_BYTES 65536
#define STACK_STORE_BYTES ((size_t)1 << 20)

static GnMachine *connected;
static void (*end_run)(void);

void *gn_web_take(size_t size)
{
    size_t first = __builtin_wasm_memory_grow(0, size / WASM_PAGE_BYTES + 1);
    if (first == SIZE_MAX) __builtin_trap();
    return (void *)(first * WASM_PAGE_BYTES);
}

static bool may_access(void *user, uint64_t address, uint64_t size, bool writing)
{
    (void)user, (void)writing;
    return address + size <= (uint64_t)__builtin_wasm_memory_size(0) * WASM_PAGE_BYTES;
}

GnBacking gn_web_host(const GnSettings *settings)
{
    size_t pixels = (size_t)settings->screen.width * (size_t)settings->screen.height;
    return (GnBacking){.window = gn_web_take(pixels * sizeof(uint32_t)),
                       .workspace = gn_web_take(GN_MACHINE_WORKSPACE),
                       .heap = gn_web_take(gn_settings_heap_bytes(settings)),
                       .may_access = may_access};
}

void gn_web_connect(GnMachine *machine, void (*end)(void))
{
    connected = machine;
    end_run = end;
}

void *gn_web_stack_store(void)
{
    /* Asyncify wants the two ends of the free room, in front of it. */
    uint8_t **store = gn_web_take(STACK_STORE_BYTES);
    store[0] = (uint8_t *)(store + 2);
    store[1] = (uint8_t *)store + STACK_STORE_BYTES;
    return (void *)store;
}

int64_t gn_syscall(int64_t number, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e)
{
    int64_t result = gn_machine_call(connected, &(GnCallArgs){number, {a, b, c, d, e}});
    if (connected->end) end_run();
    return result;
}

void gn_web_run(void)
{
    if (connected->end) end_run();
    gn_syscall(GN_CALL_EXIT, gn_main(), 0, 0, 0, 0);
}
