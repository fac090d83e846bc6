/* From an output folder's record to its report. */
#ifndef GN_CAPTURE_REPORT_PUBLISH_H
#define GN_CAPTURE_REPORT_PUBLISH_H

#include "capture/report/report.h"
#include "capture/suite/output.h"

/* Where the capture library of release 0.1 left each capture's entry, as NAME.entry. */
#define GN_RELEASED_ENTRIES ".captures-0.1.0"
#define GN_RELEASED_ENTRY_SUFFIX ".entry"

/* Writes the page, results.json and junit.xml. */
extern const GnReporter gn_reporter;

/* "3 ok, 1 failing", and how many were known to fail or skipped, if any were. */
GnLabel gn_tally_text(const GnTally *tally);

#endif
