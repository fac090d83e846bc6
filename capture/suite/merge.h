/* Making one output folder of several, such as those of a check's shards. */
#ifndef GN_CAPTURE_SUITE_MERGE_H
#define GN_CAPTURE_SUITE_MERGE_H

#include "capture/suite/output.h"

typedef struct GnMerge {
    const char *const *folders;
    size_t folder_count;
    const char *out; /* Its results are replaced, unless it is one of the folders. */
    const GnReporter *reporter;
    /* For a folder with no record: adds the results in its results.json to a unit's bytes. */
    bool (*read_released)(const char *folder, GnBuffer *unit, GnError *err);
} GnMerge;

/* Copies the results with their evidence, and writes the report. Tests of one name are all kept,
 * unless they came out the same. A shard that is missing, or a folder that cannot be read, is a
 * result with an error. False only if the output folder cannot be written. */
bool gn_output_merge(const GnMerge *merge, GnError *err);

#endif
