/* The files of an output folder's record (record.h), and whoever turns them into a report. */
#ifndef GN_CAPTURE_SUITE_OUTPUT_H
#define GN_CAPTURE_SUITE_OUTPUT_H

#include "capture/suite/record.h"

/* Results, counted. Each is in exactly one of the first four counts. */
typedef struct GnTally {
    size_t passed, failed, known_failures, skipped;
    uint64_t frame_count;
    GnStatus status;
} GnTally;

/* The layer above, which knows what a report looks like: see gn_reporter. */
typedef struct GnReporter {
    /* Adds a verdict's entry, in the process that judged it. */
    void (*describe)(const GnVerdict *verdict, GnBuffer *entry);
    /* Fails if the report would replace a file that is not ours. */
    bool (*may_publish)(const char *out, GnError *err);
    /* Makes the report anew from the record, and counts each part unless `tallies` is NULL. */
    bool (*publish)(const char *out, GnTally *tallies, GnError *err);
} GnReporter;

/* Counts one result. */
void gn_tally_add(GnTally *tally, const GnResult *result);

/* Adds a result to a unit's bytes, with the entry of the verdict that it was made from. */
void gn_unit_add_described(GnBuffer *bytes, const GnReporter *reporter, const GnVerdict *verdict,
                           GnResult result);

/* Whether a folder has a record. */
bool gn_output_has_record(const char *out);

/* Waits for the record, as gn_folder_lock. Whoever changes several files, or reads them, holds it.
 */
int gn_output_lock(const char *out, GnError *err);

/* Reads a unit. One that is not there is empty, with no name. It needs freeing either way. */
bool gn_output_load(const char *out, GnRecordPart part, const char *name, GnUnit *unit,
                    GnError *err);

/* Writes the bytes of a unit, in place of any of that name. */
bool gn_output_save(const char *out, GnRecordPart part, const char *name, GnBytes bytes,
                    GnError *err);
/* Saves a unit whose one result is an error of the whole command. */
bool gn_output_save_error(const char *out, GnRecordPart part, const char *name, const char *command,
                          const char *text, GnError *err);

/* Removes a unit, with its evidence. */
void gn_output_drop(const char *out, GnRecordPart part, const char *name);

/* Removes a whole part, with its evidence. */
void gn_output_drop_part(const char *out, GnRecordPart part);

/* Reads the list of what is due: a result for each unit, to stand in for it. It also notes the
 * shards. If no check has run here it is empty, with no name. It needs freeing either way. */
bool gn_output_load_due(const char *out, GnUnit *due, GnError *err);

/* Writes that list. */
bool gn_output_save_due(const char *out, GnBytes bytes, GnError *err);

/* Hands each unit of a part to `take`, in natural order of name. A unit that is still due, or that
 * cannot be read, has one result, which is an error. */
void gn_output_each(const char *out, GnRecordPart part,
                    void (*take)(void *user, const GnUnit *unit), void *user);

#endif
