/* What a check leaves in its output folder for people and for CI (docs/report.md). Each verdict is
 * first made into an entry, in the process that judged it; the entries are then joined. */
#ifndef GN_CAPTURE_REPORT_REPORT_H
#define GN_CAPTURE_REPORT_REPORT_H

#include "capture/check/verdict.h"
#include "capture/report/entry.h"
#include "capture/suite/record.h"
#include "support/spool.h"

#define GN_REPORT_PAGE "index.html"
#define GN_REPORT_RESULTS "results.json"
#define GN_REPORT_JUNIT "junit.xml"

/* All zeros is empty. */
typedef struct GnReport {
    size_t entry_count;
    size_t counts[GN_STATUS_CRASHED + 1];      /* Of entries, by status. */
    size_t known_failure_count, skipped_count; /* Of those whose status is OK. */
    const GnUnit *due;                         /* For its shards; may be NULL. */
    double seconds;
    GnSpool parts[GN_PART_COUNT];
    GN_LIST(size_t) shot_ends[2]; /* Where each piece ends, in the two parts that hold footage. */
    uint64_t *picture_keys;       /* A hash table of the pictures that the page has. */
    size_t picture_count;
} GnReport;

/* Adds a verdict's entry to `out`: bytes with no pointers in them, for gn_report_add. */
void gn_report_entry(const GnVerdict *verdict, GnBuffer *out);

/* Adds an entry, after those before it. What is past the page's budgets is left out. Bytes that
 * are not a whole entry add nothing, and give false. */
bool gn_report_add(GnReport *report, GnBytes entry);

/* Adds a result by its entry. If it has none that can be used, one is made from its text. */
void gn_report_add_result(GnReport *report, const GnResult *result);

/* Writes the report's files into a folder. */
bool gn_report_write(const GnReport *report, const char *folder, GnError *err);

/* Fails if one of those files is there, and is not a report's. */
bool gn_report_may_write(const char *folder, GnError *err);

/* Frees what a report holds. */
void gn_report_free(GnReport *report);

#endif
