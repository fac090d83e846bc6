/* Many programs show a buffer before they have drawn all of it. What malloc leaves in one is the
 * addresses and replies of whoever had it before, which differ in every run. So it gives zeros.
 *
 * The C library's own switch for this, MALLOC_PERTURB_, misses small blocks and also overwrites
 * what is freed, which ends programs that have always got away with reading that. */
#include "capture/preload/common/preload.h"

#include <stdlib.h>
#include <string.h>

/* From this size, calloc may know that the memory is fresh from the system, and leave it be. */
#define LARGE_BYTES 65536

void *malloc(size_t size)
{
    static _Thread_local bool is_inside; /* Another allocator's calloc may call malloc. */
    if (size < LARGE_BYTES || is_inside) {
        void *block = LIBC(malloc)(size);
        return block ? memset(block, 0, size) : NULL;
    }
    is_inside = true;
    void *block = LIBC(calloc)(1, size);
    is_inside = false;
    return block;
}
