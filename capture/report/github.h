/* GitHub Actions: annotations on the failing scenarios' files, and a summary on the job's page.
 * Elsewhere these functions print nothing. */
#ifndef GN_CAPTURE_REPORT_GITHUB_H
#define GN_CAPTURE_REPORT_GITHUB_H

#include <stdio.h>

#include "capture/suite/output.h"

/* GitHub shows no more errors of one step. Of more failures, the last annotation names the rest. */
#define GN_ANNOTATION_LIMIT 10

/* All zeros is empty. */
typedef struct GnAnnotations {
    GnTally tally;
    GnBuffer first, last; /* The annotations before the limit, and the one at it. */
    GnBuffer later_names;
    GnBuffer details;
} GnAnnotations;

/* Takes note of a result. */
void gn_annotations_add(GnAnnotations *annotations, const GnResult *result);

/* Prints the annotations, and adds to the job's summary if it can. */
void gn_annotations_print(const GnAnnotations *annotations, FILE *out);

/* Frees what they hold. */
void gn_annotations_free(GnAnnotations *annotations);

#endif
