/* A counterexample is one fault, kept as a scenario that shows it and a picture of it. */
#ifndef GN_CAPTURE_EXPLORE_COUNTEREXAMPLE_H
#define GN_CAPTURE_EXPLORE_COUNTEREXAMPLE_H

#include "capture/explore/trial.h"

/* For `seed`: the scenario fails as it stands. */
#define GN_NO_SEED (-1)

typedef struct GnCounterexample {
    GnPlan trial;
    GnEnding ending;
    int64_t seed;      /* The one that `trial` was shrunk from. */
    size_t seed_count; /* How many showed this fault. */
    char *stem;        /* Its files are this path with .scn and .png. */
    bool is_saved;
} GnCounterexample;

/* Runs the counterexample for its picture, and writes both files. The scenario names `game`, unless
 * that is NULL, and its other paths from its new folder. After an interrupt, what is saved stays.
 */
bool gn_counterexample_save(GnCounterexample *example, const GnRunSpec *spec, const char *game,
                            GnError *err);

/* Whether STEM.scn and STEM.png are free, or are those of an earlier counterexample. */
bool gn_counterexample_may_save(const char *stem);

#endif
