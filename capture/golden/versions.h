/* versions.txt: the libraries that drew a golden's frames. After its first line, each line is a
 * library's name, a space, and its version. It explains a failure, and never causes one. */
#ifndef GN_CAPTURE_GOLDEN_VERSIONS_H
#define GN_CAPTURE_GOLDEN_VERSIONS_H

#include "gnista/buffer.h"

#define GN_VERSIONS_FILE "versions.txt"
#define GN_VERSIONS_HEADER "gnista-versions 1\n"

/* Adds a line for each library that both files name, with different versions. */
void gn_versions_compare(const char *expected, const char *actual, GnBuffer *text);

#endif
