/* Decompression to a size that is known beforehand, so a stream cannot expand past it. */
#ifndef GN_TOOLS_IMPORT_INFLATE_H
#define GN_TOOLS_IMPORT_INFLATE_H

#include "gnista/bytes.h"

/* The `size` bytes in a zlib or gzip stream, for free(). If the stream is damaged or holds any
 * other amount, returns NULL and sets *cause to a phrase such as "is cut short". */
uint8_t *gn_inflate(GnBytes stream, size_t size, const char **cause);

#endif
