/* Saves: whatever is found is written back as the same bytes. */
#include <string.h>

#include "capture/host/route.h"
#include "gnista/save.h"
#include "tests/fuzz/fuzz.h"

static int64_t answer(void *user, const GnCallArgs *call)
{
    const GnBytes *file = user;
    void *buffer = (void *)call->args[1];
    if (call->number == GN_CALL_WRITEFILE)
        GN_ASSERT((size_t)call->args[2] == file->size &&
                  memcmp(buffer, file->data, file->size) == 0);
    else if (buffer)
        memcpy(buffer, file->data, file->size);
    return (int64_t)file->size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static _Alignas(GN_ARENA_ALIGNMENT) uint8_t memory[4096];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnBytes file = {data, size};
    GnSave save;
    gn_syscall_route(answer, &file);
    if (gn_save_read(&arena, "a.sav", &save) == GN_SAVE_FOUND)
        gn_save_write(&arena, "a.sav", save);
    else
        GN_ASSERT(arena.used == 0);
    gn_syscall_route(NULL, NULL);
    return 0;
}
