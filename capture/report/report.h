/* What a check leaves in its output folder for people and for CI. Each verdict is first made into
 * an entry, in the process that judged it; the entries are then joined. */
#ifndef GN_CAPTURE_REPORT_REPORT_H
#define GN_CAPTURE_REPORT_REPORT_H

#include "capture/check/verdict.h"

#define GN_REPORT_PAGE "index.html"

/* All zeros is empty. */
typedef struct GnReport {
    GnBuffer results;
} GnReport;

/* Adds a verdict's entry to `out`: bytes with no pointers in them, for gn_report_add. */
void gn_report_entry(const GnVerdict *verdict, GnBuffer *out);

/* Adds an entry, after those before it. */
void gn_report_add(GnReport *report, GnBytes entry);

/* Writes the report's files into a folder. */
bool gn_report_write(const GnReport *report, const char *folder, GnError *err);

/* Frees what a report holds. */
void gn_report_free(GnReport *report);

#endif
