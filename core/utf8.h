/* UTF-8, one code point at a time. */
#ifndef GN_CORE_UTF8_H
#define GN_CORE_UTF8_H

#include "gnista/base.h"

#define GN_UTF8_INVALID 0xFFFDu

/* Reads the code point at *text, in a NUL-terminated string, and steps past it. A malformed
 * sequence gives GN_UTF8_INVALID and a step of one byte. The NUL gives 0 and no step. */
uint32_t gn_utf8_next(const char **text);

/* Writes a code point, with no NUL, and returns its length in bytes. */
size_t gn_utf8_encode(uint32_t code_point, char out[4]);

#endif
