/* Results on standard output: in colour and with a progress line only on a terminal. */
#ifndef GN_TOOLS_CLI_TERMINAL_H
#define GN_TOOLS_CLI_TERMINAL_H

#include <stdio.h>

#include "capture/suite/record.h"

/* Prints a line such as "FAIL   swarm/start", and then `text`, indented. Control characters in
 * either are shown as escapes. */
void gn_print_result(GnStatus status, const char *label, const char *name, const char *text);

/* Prints a test's result in that form. */
void gn_print_test(const GnResult *result);

/* Shows how far a command has come, until the next result; with done == total, removes that. */
void gn_print_progress(size_t done, size_t total);

/* Prints text as whole lines, each indented, with control characters spelled out. */
void gn_print_lines(const char *text, int indent, FILE *out);

#endif
