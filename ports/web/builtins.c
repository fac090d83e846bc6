/* The functions that clang calls by itself, where a C library and its run-time library would have
 * them: memory, and 128-bit integers. */
#include "core/mem.h"
#include "gnista/base.h"

/* With bulk memory, each of these three is one instruction. */
void *memcpy(void *restrict to, const void *restrict from, size_t size)
{
    return __builtin_memcpy(to, from, size);
}

void *memmove(void *to, const void *from, size_t size)
{
    return __builtin_memmove(to, from, size);
}

void *memset(void *to, int byte, size_t size)
{
    return __builtin_memset(to, byte, size);
}

int memcmp(const void *a, const void *b, size_t size)
{
    const uint8_t *left = a, *right = b;
    size_t same = 0;
    while (same < size && left[same] == right[same]) same++;
    return same < size ? left[same] - right[same] : 0;
}

typedef unsigned __int128 Wide;

Wide gn_wide_multiply(Wide a, Wide b) __asm__("__multi3");
Wide gn_wide_shift_left(Wide a, int32_t bits) __asm__("__ashlti3");
Wide gn_wide_shift_right(Wide a, int32_t bits) __asm__("__lshrti3");
Wide gn_wide_shift_signed(Wide a, int32_t bits) __asm__("__ashrti3");
Wide gn_wide_divide(Wide a, Wide b) __asm__("__udivti3");
Wide gn_wide_remainder(Wide a, Wide b) __asm__("__umodti3");
Wide gn_wide_divide_signed(Wide a, Wide b) __asm__("__divti3");
Wide gn_wide_remainder_signed(Wide a, Wide b) __asm__("__modti3");

static Wide join(uint64_t high, uint64_t low)
{
    return (Wide)high << 64 | low;
}

static uint64_t high_of(Wide a)
{
    return (uint64_t)(a >> 64);
}

static bool is_negative(Wide a)
{
    return high_of(a) >> 63 != 0;
}

Wide gn_wide_multiply(Wide a, Wide b)
{
    uint64_t x = (uint64_t)a, y = (uint64_t)b;
    uint64_t x0 = (uint32_t)x, x1 = x >> 32, y0 = (uint32_t)y, y1 = y >> 32;
    uint64_t middle = x1 * y0 + (x0 * y0 >> 32), other = x0 * y1 + (uint32_t)middle;
    uint64_t carried = x1 * y1 + (middle >> 32) + (other >> 32);
    return join(carried + high_of(a) * y + x * high_of(b), x * y);
}

Wide gn_wide_shift_left(Wide a, int32_t bits)
{
    uint64_t low = (uint64_t)a;
    if (bits >= 64) return join(low << (bits - 64), 0);
    return bits == 0 ? a : join(high_of(a) << bits | low >> (64 - bits), low << bits);
}

Wide gn_wide_shift_right(Wide a, int32_t bits)
{
    uint64_t high = high_of(a);
    if (bits >= 64) return high >> (bits - 64);
    return bits == 0 ? a : join(high >> bits, (uint64_t)a >> bits | high << (64 - bits));
}

Wide gn_wide_shift_signed(Wide a, int32_t bits)
{
    return is_negative(a) ? ~gn_wide_shift_right(~a, bits) : gn_wide_shift_right(a, bits);
}

/* Long division, a bit at a time. */
Wide gn_wide_divide(Wide a, Wide b)
{
    if (b == 0) __builtin_trap();
    Wide quotient = 0;
    for (int32_t bit = 127; bit >= 0; bit--) {
        if (gn_wide_shift_right(a, bit) < b) continue;
        a -= gn_wide_shift_left(b, bit);
        quotient |= gn_wide_shift_left(1, bit);
    }
    return quotient;
}

Wide gn_wide_remainder(Wide a, Wide b)
{
    return a - gn_wide_multiply(gn_wide_divide(a, b), b);
}

Wide gn_wide_divide_signed(Wide a, Wide b)
{
    Wide quotient = gn_wide_divide(is_negative(a) ? -a : a, is_negative(b) ? -b : b);
    return is_negative(a) != is_negative(b) ? -quotient : quotient;
}

Wide gn_wide_remainder_signed(Wide a, Wide b)
{
    return a - gn_wide_multiply(gn_wide_divide_signed(a, b), b);
}
