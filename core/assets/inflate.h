/* A small decoder for raw DEFLATE data (RFC 1951), for a program that has no zlib. */
#ifndef GN_CORE_ASSETS_INFLATE_H
#define GN_CORE_ASSETS_INFLATE_H

#include "gnista/bytes.h"

/* Decodes `packed` into `out`. False unless it is one whole stream of exactly `size` bytes with
 * nothing after it. It never writes past `size`, however much the data would expand to. */
bool gn_pak_inflate(GnBytes packed, uint8_t *out, size_t size);

#endif
