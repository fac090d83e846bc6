/* The reader of versions.txt. Whatever it is given, it says whole lines. */
#include <string.h>

#include "capture/golden/versions.h"
#include "support/heap.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char usual[] = GN_VERSIONS_HEADER "Mesa 22.3.6\nSDL 2.26.5\n";
    char *text = memcpy(gn_heap_alloc(size + 1, 1), data, size);
    GnBuffer said = {0};
    gn_versions_compare(text, usual, &said);
    gn_versions_compare(usual, text, &said);
    GN_ASSERT(said.size == 0 || said.data[said.size - 1] == '\n');
    gn_buffer_free(&said);
    free(text);
    return 0;
}
