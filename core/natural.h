/* The order in which people expect names: frame2 comes before frame10. */
#ifndef GN_CORE_NATURAL_H
#define GN_CORE_NATURAL_H

#include "core/mem.h"
#include "gnista/bytes.h"

/* How many bytes at the start of `text` lie between '0' and `highest`. */
static inline size_t gn_leading_digits(const char *text, char highest)
{
    size_t count = 0;
    while (text[count] >= '0' && text[count] <= highest) count++;
    return count;
}

/* Compares as strcmp does, but runs of digits by their value. */
static inline int gn_compare_natural(const char *a, const char *b)
{
    const char *x = a, *y = b;
    while (*x != '\0' && *y != '\0') {
        size_t length = 1;
        if (gn_leading_digits(x, '9') > 0 && gn_leading_digits(y, '9') > 0) {
            x += gn_leading_digits(x, '0');
            y += gn_leading_digits(y, '0');
            length = gn_leading_digits(x, '9');
            size_t other = gn_leading_digits(y, '9');
            if (length != other) return length < other ? -1 : 1;
        }
        int order = memcmp(x, y, length);
        if (order != 0) return order;
        x += length;
        y += length;
    }
    if (*x != *y) return (unsigned char)*x - (unsigned char)*y;
    while (*a != '\0' && *a == *b) a++, b++;
    return (unsigned char)*a - (unsigned char)*b;
}

#endif
