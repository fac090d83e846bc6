/* CRC-32 as zlib and PNG compute it. It turns names into keys, and guards files against damage. */
#ifndef GN_CORE_CRC32_H
#define GN_CORE_CRC32_H

#include "gnista/records.h"

/* The checksum of `size` bytes that follow bytes whose checksum is `crc` (0 at the start). */
uint32_t gn_crc32(uint32_t crc, const void *data, size_t size);

#endif
