/* Makes any bytes plain text in each of the report's languages. What is not UTF-8 becomes U+FFFD.
 * A control character that the language cannot hold becomes its symbol, such as U+241B for ESC. */
#ifndef GN_CAPTURE_REPORT_ESCAPE_H
#define GN_CAPTURE_REPORT_ESCAPE_H

#include "gnista/buffer.h"

typedef enum GnEscape {
    GN_ESCAPE_JSON,      /* A string, with its quotes. It is also safe within a <script>. */
    GN_ESCAPE_XML,       /* An element's text. */
    GN_ESCAPE_ATTRIBUTE, /* An attribute's value, or any XML or HTML that must stay on one line. */
    GN_ESCAPE_MESSAGE,   /* The message of a GitHub workflow command. */
    GN_ESCAPE_PROPERTY   /* A property of one. */
} GnEscape;

/* Adds the bytes, escaped. */
void gn_escape(GnBuffer *out, GnEscape language, GnBytes text);

/* gn_escape for a string. */
void gn_escape_string(GnBuffer *out, GnEscape language, const char *text);

/* Adds the bytes in base 64. */
void gn_escape_base64(GnBuffer *out, GnBytes bytes);

#endif
