/* A golden of stills is a folder of PNGs, each of them a golden by itself, and just as the renderer
 * wrote it. There is no list of them, so that adding or changing one touches one file. The constant
 * file GN_GOLDEN_STILLS says that the PNGs are ours. Other goldens may lie below such a folder, and
 * keep what is theirs. */
#ifndef GN_CAPTURE_GOLDEN_STILLS_H
#define GN_CAPTURE_GOLDEN_STILLS_H

#include "capture/image/picture_files.h"

typedef enum GnStillSide {
    GN_STILL_ACTUAL,
    GN_STILL_USUAL,   /* The golden, or the expected folder of a diff. */
    GN_STILL_VARIANT, /* It comes before the usual one. */
    GN_STILL_SIDE_COUNT
} GnStillSide;

/* The files that have one path, their suffix aside. */
typedef struct GnStill {
    char *stem;                                               /* "text/bold" */
    char suffixes[GN_STILL_SIDE_COUNT][sizeof GN_PNG_SUFFIX]; /* "" where a side lacks it. */
    bool collides; /* Its golden would be another's, if only where letter case is ignored. */
} GnStill;

/* Start as {.folders}. */
typedef struct GnStills {
    const char *folders[GN_STILL_SIDE_COUNT]; /* NULL for a side that plays no part. */
    GN_LIST(GnStill) list;                    /* In natural order. */
} GnStills;

/* Pairs the actual pictures with goldens, whose folders need not exist. */
bool gn_stills_find(GnStills *stills, GnError *err);

/* Pairs the pictures of plain folders, but for those in the folder `skipped`. Adds a warning, as a
 * line, for pictures that are not compared. */
bool gn_stills_find_plain(GnStills *stills, const char *skipped, GnBuffer *warnings, GnError *err);

static inline bool gn_still_has(const GnStill *still, GnStillSide side)
{
    return still->suffixes[side][0] != '\0';
}

/* The side that a check reads. */
static inline GnStillSide gn_still_expected_side(const GnStill *still)
{
    return gn_still_has(still, GN_STILL_VARIANT) ? GN_STILL_VARIANT : GN_STILL_USUAL;
}

/* The path of a side's file, for free(); or NULL if it has none. */
char *gn_still_path(const GnStills *stills, const GnStill *still, GnStillSide side);

/* The still of that stem, or NULL. */
const GnStill *gn_stills_look_up(const GnStills *stills, const char *stem);

/* Frees the list. */
void gn_stills_free(GnStills *stills);

/* Whether a folder is marked as a golden of stills. */
bool gn_stills_are_marked(const char *folder);

/* Marks it, in place of any golden of frames that it was. `noted_scenario` may be NULL. */
bool gn_stills_mark(const char *folder, const char *noted_scenario, GnError *err);

/* Removes a marked folder's stills with the mark, and the folder if that leaves it empty. With
 * `only_if_none`, it does nothing while there are any. */
bool gn_stills_remove(const char *folder, bool only_if_none, GnError *err);

#endif
