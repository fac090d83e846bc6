/* Four bits at a time: the table is 64 bytes, which suits a 64 KiB executable. */
#include "core/crc32.h"

#include "gnista/bytes.h"

#define STEP(c) (((c) >> 1) ^ (((c)&1u) ? 0xEDB88320u : 0u))
#define NIBBLE(c) STEP(STEP(STEP(STEP(c))))
#define FOUR(c) NIBBLE(c), NIBBLE((c) + 1u), NIBBLE((c) + 2u), NIBBLE((c) + 3u)

static const uint32_t table[16] = {FOUR(0u), FOUR(4u), FOUR(8u), FOUR(12u)};

uint32_t gn_crc32(uint32_t crc, const void *data, size_t size)
{
    const uint8_t *bytes = data;
    crc = ~crc;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        crc = (crc >> 4) ^ table[crc & 15u];
        crc = (crc >> 4) ^ table[crc & 15u];
    }
    return ~crc;
}

uint32_t gn_name_key(const char *name)
{
    return gn_crc32(0, name, gn_string_length(name));
}
