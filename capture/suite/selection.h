/* What the operands of `accept` name. Each is a path, as for `check`, or a name that `check`
 * prints: of a scenario, a still or a capture, or of a folder of scenarios or captures. */
#ifndef GN_CAPTURE_SUITE_SELECTION_H
#define GN_CAPTURE_SUITE_SELECTION_H

#include "capture/suite/waiting.h"

typedef struct GnSelection {
    GnSuite suite;
    GnSuite tree;       /* All of GN_SCENARIOS, if a name had to be looked up; else empty. */
    GnStrings captures; /* Those that were named. */
} GnSelection;

/* Looks the operands up. `captures` are those that wait. It needs freeing either way. */
bool gn_selection_make(const GnSuiteOptions *options, const GnWaitingList *captures,
                       bool may_be_empty, GnSelection *out, GnError *err);

/* Frees what a selection holds. */
void gn_selection_free(GnSelection *selection);

#endif
