/* Captures in the output folder's record, so that one report covers all of a project's test
 * programs, and its scenarios too.
 *
 * A name's unit has a result for each executable that uses it, so one that passes cannot hide
 * another that fails. A result goes when its executable captures that name again, or is gone by
 * then, or has been rebuilt and ends a run with the same arguments without capturing it. */
#ifndef GN_CAPTURE_LIBRARY_RESULTS_H
#define GN_CAPTURE_LIBRARY_RESULTS_H

#include "capture/check/verdict.h"
#include "capture/suite/members.h"

/* How a process has used a name. */
typedef enum GnCaptureClaim { GN_CLAIM_FIRST, GN_CLAIM_AGAIN, GN_CLAIM_INVALID } GnCaptureClaim;

/* Keeps a verdict's evidence, records it, and sees that the report shows it. Whatever cannot be
 * done is added to the verdict's text. Only one thread may call at a time. */
void gn_capture_record(const GnSuiteOptions *folders, GnCaptureClaim claim, GnVerdict *verdict);

#endif
