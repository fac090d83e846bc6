/* One call to zlib, with no more room than the stream should need. */
#include "tools/import/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include "support/heap.h"

#define BEST_RATIO 1032 /* No deflate stream expands by more. */
#define ZLIB_OR_GZIP (MAX_WBITS + 32)

uint8_t *gn_inflate(GnBytes stream, size_t size, const char **cause)
{
    GN_ASSERT(stream.size <= UINT32_MAX && size < UINT32_MAX);
    *cause = "is cut short";
    if (size / BEST_RATIO > stream.size) return NULL;
    uint8_t *bytes = gn_heap_alloc(size + 1, 1);
    z_stream z = {.next_in = stream.data,
                  .avail_in = (uInt)stream.size,
                  .next_out = bytes,
                  .avail_out = (uInt)size + 1};
    int result = inflateInit2(&z, ZLIB_OR_GZIP);
    if (result == Z_OK) result = inflate(&z, Z_FINISH);
    inflateEnd(&z);
    if (result == Z_STREAM_END && z.total_out == size) return bytes;
    if (z.total_out > size)
        *cause = "expands past its stated size";
    else if (result != Z_STREAM_END && result != Z_BUF_ERROR)
        *cause = "is damaged";
    free(bytes);
    return NULL;
}
