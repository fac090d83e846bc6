/* The four functions that a compiler may call by itself. They move eight bytes a step, which is
 * quick on an emulated processor too, and never set the direction flag. */
#include "core/mem.h"

#include "gnista/bytes.h"

static void copy_upward(void *to, const void *from, size_t size)
{
    size_t words = size / 8, rest = size % 8;
    __asm__ volatile("rep movsq" : "+D"(to), "+S"(from), "+c"(words) : : "memory");
    __asm__ volatile("rep movsb" : "+D"(to), "+S"(from), "+c"(rest) : : "memory");
}

void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    copy_upward(to, from, size);
    return to;
}

void *memmove(void *to, const void *from, size_t size)
{
    if ((uintptr_t)to - (uintptr_t)from >= size) {
        copy_upward(to, from, size);
        return to;
    }
    uint8_t *target = to;
    const uint8_t *source = from;
    for (; size >= 8; size -= 8) gn_store64(target + size - 8, gn_load64(source + size - 8));
    for (; size > 0; size--) target[size - 1] = source[size - 1];
    return to;
}

void *memset(void *to, int byte, size_t size)
{
    void *at = to;
    uint64_t pattern = (uint8_t)byte * UINT64_C(0x0101010101010101);
    size_t words = size / 8, rest = size % 8;
    __asm__ volatile("rep stosq" : "+D"(at), "+c"(words) : "a"(pattern) : "memory");
    __asm__ volatile("rep stosb" : "+D"(at), "+c"(rest) : "a"(pattern) : "memory");
    return to;
}

int memcmp(const void *a, const void *b, size_t size)
{
    const uint8_t *left = a, *right = b;
    for (size_t i = 0; i < size; i++) {
        if (left[i] != right[i]) return left[i] - right[i];
    }
    return 0;
}
