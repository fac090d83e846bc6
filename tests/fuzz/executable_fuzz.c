/* moonshot executables. Whatever is accepted must load within the memory that it asks for. */
#include "moonshot/abi/executable.h"
#include "support/heap.h"
#include "tests/fuzz/fuzz.h"

/* A larger image is valid, and slow without reaching any more code. */
#define SLOW_BYTES (4 << 20)

static void load(GnBytes file, GnRelease release)
{
    GnExecutable program;
    GnError err;
    if (!gn_executable_read(file, release, &program, &err)) return;
    GN_ASSERT(gn_executable_may_access(&program, program.entry, 1, false));
    GN_ASSERT(!gn_executable_may_access(&program, program.heap.start, 1, false));
    GnRegion pages;
    for (size_t i = 0; i < program.header_count; i++) {
        if (!gn_executable_segment(&program, i, &pages)) continue;
        GN_ASSERT(pages.start >= GN_IMAGE_START && pages.start < pages.end);
        GN_ASSERT(pages.end <= program.stack.start && pages.end <= GN_IMAGE_LIMIT);
    }
    if (program.stack.end - GN_IMAGE_START > SLOW_BYTES) return;
    uint8_t *memory = gn_heap_alloc(program.stack.end - GN_IMAGE_START, 1);
    gn_executable_load(&program, memory);
    free(memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    load((GnBytes){data, size}, GN_RELEASE_0_2);
    load((GnBytes){data, size}, GN_RELEASE_0_7);
    return 0;
}
