/* Holds a run to its plan's demands, in the parent. A false expectation does not stop the run, so
 * that its frames can still be compared and shown. */
#ifndef GN_CAPTURE_RUN_DEMANDS_H
#define GN_CAPTURE_RUN_DEMANDS_H

#include "capture/run/declared.h"
#include "capture/run/run.h"

/* Start as {spec}. */
typedef struct GnDemandJudge {
    const GnRunSpec *spec;
    GnDeclaredValues values;
    size_t next; /* The first expectation that has not fallen due. */
    size_t unmet_count, unchecked_count;
    int32_t first_line;  /* The scenario's own line of the first that was not met, or 0. */
    GnBuffer complaints; /* A line for each of the first few that were not met. */
} GnDemandJudge;

/* The game has declared a value. */
void gn_demands_hear(GnDemandJudge *judge, const char *name, int64_t value);

/* A whole frame has been captured. */
void gn_demands_pass_frame(GnDemandJudge *judge, int64_t frame);

/* The run has come to a good end, with that result. Judges all that is left. */
void gn_demands_pass_end(GnDemandJudge *judge, const GnRunResult *result);

/* Frees what a judge holds. */
void gn_demands_free(GnDemandJudge *judge);

#endif
