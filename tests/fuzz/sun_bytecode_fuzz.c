/* Whatever the verifier lets through is safe to run. The checksum is mended, to reach it. */
#include "core/mem.h"
#include "tests/fuzz/sun_exercise.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint8_t *copy = memcpy(gn_heap_alloc(size, 1), data, size);
    GnBytes file = {copy, size};
    if (size >= sizeof(GnSunHeader)) ((GnSunHeader *)copy)->checksum = gn_sun_checksum(file);
    exercise(file);
    free(copy);
    return 0;
}
