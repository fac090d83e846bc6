/* Runs one of the test's own functions as a program, under gn_run. It makes its calls through
 * gn_syscall, and may use GN_DECLARE and GN_EXPECT. */
#ifndef GN_TESTS_SUPPORT_INLINE_HOST_H
#define GN_TESTS_SUPPORT_INLINE_HOST_H

#include "capture/run/run.h"

/* A spec that runs `program` on a scenario's text, less its `game` line. It lasts until the next
 * one. */
const GnRunSpec *inline_spec(void (*program)(void), const char *scenario);

#endif
