/* A script that fails stops alone, and the game goes on. This is how anyone comes to know of it. */
#ifndef GN_STAGE_FAILURE_H
#define GN_STAGE_FAILURE_H

#include "gnista/sun/vm.h"

/* Writes a failure to the log, and tells the harness, which may end the run. Its line is 0 for an
 * actor that has no script. */
void gn_failure_report(const GnSunFailure *failure);

#endif
