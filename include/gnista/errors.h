/* How bad input is reported: one message that names the file, the place and the cause. */
#ifndef GNISTA_ERRORS_H
#define GNISTA_ERRORS_H

#include "base.h"

GN_BEGIN_C

#define GN_ERROR_CAPACITY 1024

/* Filled by a function that fails, and left alone by one that succeeds. */
typedef struct GnError {
    char message[GN_ERROR_CAPACITY];
} GnError;

/* Sets the message, formatted as by gn_format. The arguments may include the old message, to add
 * context to it. A NULL `err` is ignored. */
void gn_error_set(GnError *err, const char *format, ...) GN_PRINTF(2, 3);

/* Sets the message and yields false: `return gn_fail(err, "%s: too big", path);` */
#define gn_fail(...) (gn_error_set(__VA_ARGS__), false)

GN_END_C

#endif
