/* Borrowed bytes, and little-endian numbers at any alignment. */
#ifndef GNISTA_BYTES_H
#define GNISTA_BYTES_H

#include "base.h"

GN_BEGIN_C

/* A run of bytes that someone else owns. */
typedef struct GnBytes {
    const uint8_t *data;
    size_t size;
} GnBytes;

/* Reads the 16 bits at `at`. */
static inline uint16_t gn_load16(const void *at)
{
    uint16_t value;
    __builtin_memcpy(&value, at, sizeof value);
    return value;
}

/* Reads the 32 bits at `at`. */
static inline uint32_t gn_load32(const void *at)
{
    uint32_t value;
    __builtin_memcpy(&value, at, sizeof value);
    return value;
}

/* Reads the 64 bits at `at`. */
static inline uint64_t gn_load64(const void *at)
{
    uint64_t value;
    __builtin_memcpy(&value, at, sizeof value);
    return value;
}

/* Writes 32 bits at `at`. */
static inline void gn_store32(void *at, uint32_t value)
{
    __builtin_memcpy(at, &value, sizeof value);
}

/* Writes 64 bits at `at`. */
static inline void gn_store64(void *at, uint64_t value)
{
    __builtin_memcpy(at, &value, sizeof value);
}

/* The length of a NUL-terminated string, for code that has no strlen. */
static inline size_t gn_string_length(const char *text)
{
    size_t length = 0;
    while (text[length] != '\0') length++;
    return length;
}

/* Whether two NUL-terminated strings are the same, for code that has no strcmp. */
static inline bool gn_string_equal(const char *a, const char *b)
{
    while (*a != '\0' && *a == *b) a++, b++;
    return *a == *b;
}

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "gnista's pixels and files are little-endian, and so must the target be"
#endif

GN_END_C

#endif
