/* Error messages are formatted on the side, so that one can quote the one before it. */
#include "gnista/errors.h"

#include "core/mem.h"
#include "gnista/format.h"

void gn_error_set(GnError *err, const char *format, ...)
{
    if (!err) return;
    char message[GN_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    size_t length = gn_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    memcpy(err->message, message, length + 1);
}
