/* Exploration: runs a scenario under many seeded schedules, judges each by the rules, and keeps one
 * shrunk counterexample for each fault (docs/explore.md). */
#ifndef GN_CAPTURE_EXPLORE_EXPLORE_H
#define GN_CAPTURE_EXPLORE_EXPLORE_H

#include "capture/explore/counterexample.h"

/* The search stops at this many different faults. */
#define GN_COUNTEREXAMPLE_LIMIT 100

typedef struct GnExploration {
    GnStatus status;
    GnError why;       /* Empty, unless the search could not start or go on. */
    GnBuffer warnings; /* From the scenario as it stands; one a line. */
    size_t seed_count; /* How many were tried. */
    GN_LIST(GnCounterexample) examples;
} GnExploration;

typedef struct GnExploreSpec {
    const GnRunSpec *run;
    const char *game; /* The file or folder that counterexamples name; NULL for an SDL2 program. */
    const char *folder; /* Where they go. */
    int64_t first_seed;
    size_t seed_count, job_count;
    double seconds; /* The time budget; 0 for none. */
    /* Optional: told after each seed, and before each shrinking. */
    void (*progress)(void *user, const GnExploration *so_far, const GnCounterexample *shrinking);
    void *user;
} GnExploreSpec;

/* Searches until the seeds or the time are used up, or gn_interrupted(). Counterexamples are
 * written as they are made, and do not depend on the job count. */
GnExploration gn_explore(const GnExploreSpec *spec);

/* Frees what an exploration holds. */
void gn_exploration_free(GnExploration *exploration);

#endif
