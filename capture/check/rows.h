/* The expected and the actual frames laid side by side, as the lines of a text diff are. */
#ifndef GN_CAPTURE_CHECK_ROWS_H
#define GN_CAPTURE_CHECK_ROWS_H

#include "capture/check/verdict.h"

/* It points into a verdict. */
typedef struct GnRow {
    const GnFrame *expected, *actual; /* Either may be NULL. */
    const GnFinding *finding;         /* NULL if it is part of none. */
} GnRow;

typedef GN_LIST(GnRow) GnRows;

/* Every frame of a judged verdict is in exactly one row. The items are for free(). */
GnRows gn_rows_lay(const GnVerdict *verdict);

/* Whether a row is the first of a finding. */
bool gn_rows_start_finding(const GnRows *rows, size_t index);

#endif
