/* snprintf without a libc. It knows %d %u %x %X %c %s and %%, the flags 0 and -, a width, a
 * precision for strings (either may be *), and the sizes l, ll and z. */
#ifndef GNISTA_FORMAT_H
#define GNISTA_FORMAT_H

#include <stdarg.h>

#include "base.h"

GN_BEGIN_C

/* Writes as much as fits in `capacity` bytes (at least 1), always with a NUL. Returns the length
 * written. */
size_t gn_format(char *out, size_t capacity, const char *format, ...) GN_PRINTF(3, 4);

/* gn_format for a va_list. */
size_t gn_format_list(char *out, size_t capacity, const char *format, va_list arguments)
    GN_PRINTF(3, 0);

GN_END_C

#endif
