/* The record: which results an output folder holds, and what each was made from.
 *
 * The report is made from the record alone, and `accept` takes only what the record lists. It is
 * the folder gnista-record/, and has three parts, so that `check`, the capture library and `diff`
 * do not wipe each other's results. A part has one file for each *unit*: a scenario, a capture's
 * name, a comparison. A unit has any number of results, and running it again replaces them all.
 *
 * Before a check runs anything, it removes its units and lists them as *due*. A unit that is due
 * and has no file counts as an error, so a check cannot end, in whatever way, with a report that is
 * greener than the truth. docs/report.md has the format. */
#ifndef GN_CAPTURE_SUITE_RECORD_H
#define GN_CAPTURE_SUITE_RECORD_H

#include "capture/check/verdict.h"

#define GN_RECORD_FOLDER "gnista-record"
#define GN_RECORD_FILE_LIMIT ((size_t)1 << 30)

typedef enum GnRecordPart {
    GN_RECORD_SCENARIOS,
    GN_RECORD_CAPTURES,
    GN_RECORD_DIFFS,
    GN_RECORD_PART_COUNT
} GnRecordPart;

/* One test's result. It owns nothing. Strings are NULL where they do not apply. */
typedef struct GnResult {
    const char *name;
    const char *scenario; /* Its path. */
    const char *text;     /* The verdict's; never NULL. */
    GnStatus status;
    GnExcuse excuse;
    uint64_t frame_count;
    uint64_t line; /* The scenario's line that a failure blames, or 0. */

    GnBasis basis;
    const char *kept_as;          /* Its evidence is in gn_evidence_folder(out, kept_as). */
    const char *golden, *variant; /* The --golden and --variant that it was checked with. */
    /* Of a capture: the executable, and fingerprints of that file's state and of its arguments. */
    const char *program;
    uint64_t build, arguments;

    GnBytes entry; /* Its share of the report; if that cannot be used, one is made from the rest. */
} GnResult;

/* A shard of a check that has run into an output folder. */
typedef struct GnShardNote {
    uint64_t index, count;
    uint64_t suite; /* GnSuite's fingerprint, which all shards of one check have in common. */
    const char *variant;
} GnShardNote;

/* One file of the record, as read. Its strings point into `bytes`. All zeros is empty. */
typedef struct GnUnit {
    GnBuffer bytes;
    const char *name;
    GN_LIST(GnResult) results;
    GN_LIST(GnShardNote) shards; /* Only the list of what is due has any. */
} GnUnit;

/* The result of a verdict, which must outlive it, with no entry. */
GnResult gn_result_of(const GnVerdict *verdict);

/* Starts the bytes of a unit. */
void gn_unit_begin(GnBuffer *bytes, const char *name);

/* Adds a result to them. */
void gn_unit_add(GnBuffer *bytes, const GnResult *result);

/* Adds a shard to them. */
void gn_unit_add_shard(GnBuffer *bytes, const GnShardNote *shard);

/* Ends them. A unit that is cut short of this does not read. */
void gn_unit_end(GnBuffer *bytes);

/* Reads a unit from a copy of the bytes. It needs freeing either way. */
bool gn_unit_parse(const char *path, GnBytes bytes, GnUnit *out, GnError *err);

/* The name in the first bytes of a unit, for free(); or NULL. */
char *gn_unit_peek_name(GnBytes start);

/* Frees a unit, and leaves it empty. */
void gn_unit_free(GnUnit *unit);

#endif
