/* Footage is what lets a failure be watched: every frame, on both sides, from a second before each
 * finding to a little way into or past it. A run that ended badly also has its last second.
 *
 * Which rows those are follows from the two manifests alone. So the check, which has to fetch the
 * pictures, and the report, which stores them, each work it out and agree. */
#ifndef GN_CAPTURE_CHECK_FOOTAGE_H
#define GN_CAPTURE_CHECK_FOOTAGE_H

#include "capture/check/rows.h"

/* The first so many findings have footage. */
#define GN_FOOTAGE_FINDING_LIMIT 200
/* No shot starts once there are this many rows or pixels; its finding gets only its first row. */
#define GN_FOOTAGE_ROW_LIMIT 4000
#define GN_FOOTAGE_PIXEL_LIMIT ((int64_t)1 << 29)

/* The rows from `first` up to but not including `end`. `moment` is the row that they are about; it
 * comes before `first` if the shot before has run on past it. */
typedef struct GnShot {
    size_t first, moment, end;
} GnShot;

typedef struct GnFootage {
    GnRows rows;
    GN_LIST(GnShot) shots; /* In order, and no row is in two. */
} GnFootage;

/* The footage of a judged verdict, into which it points. A pass and a still have none. */
GnFootage gn_footage_plan(const GnVerdict *verdict);

/* Frees what it holds. */
void gn_footage_free(GnFootage *footage);

/* Adds the pictures that a failure should show and its picture set lacks: those of the pairs and of
 * the footage. `actual` gets what running again can give, and `expected` what only the past can. */
void gn_footage_want(const GnVerdict *verdict, GnWantedPictures *actual,
                     GnWantedPictures *expected);

#endif
