/* The scenarios that a command is about, each with its name and its golden.
 *
 * A scenario below a folder called `scenarios` is named by its path from there, and its golden lies
 * in the `golden_frames` beside that folder. Any other is named by its path from the folder that
 * was given, or by its file's name, and its golden lies in ./golden_frames. */
#ifndef GN_CAPTURE_SUITE_MEMBERS_H
#define GN_CAPTURE_SUITE_MEMBERS_H

#include "capture/check/accept.h"
#include "capture/golden/ownership.h"
#include "capture/suite/game.h"

#define GN_SCENARIOS "scenarios"
#define GN_SCENARIO_SUFFIX ".scn"

/* The I-th of N parts, counted from 1. All zeros is the whole. */
typedef struct GnShard {
    uint64_t index, count;
} GnShard;

/* What `check` and `accept` have in common. */
typedef struct GnSuiteOptions {
    const char *const *operands; /* Scenarios and folders of them; with none, GN_SCENARIOS. */
    size_t operand_count;
    const char *golden, *variant; /* NULL where the option was not given. */
    const char *out;
    GnShard shard;
    size_t job_count;
    GnGameOptions game;
    GnTolerance defaults; /* For scenarios that are silent: see gn_scenario_terms. */
} GnSuiteOptions;

typedef struct GnSuiteMember {
    char *path;           /* "scenarios/a/b.scn" */
    char *name;           /* "a/b" */
    GnGoldenPlace golden; /* "golden_frames/a/b" */
    bool by_itself;       /* Whether its path alone would give it that name. */
    bool is_elsewhere;    /* A look at the goldens' own tree of scenarios would not find it. */
    GnStrings only; /* If not empty, the names of the only stills of it that were asked for. */
} GnSuiteMember;

typedef struct GnSuite {
    GN_LIST(GnSuiteMember) members; /* In natural order of name; only this shard's. */
    char *golden_root;              /* Of the first operand, or of GN_SCENARIOS. */
    bool is_whole;                  /* The operands are all of one tree of scenarios. */
    GnStrings orphans;              /* If so, its goldens that have no scenario. */
    uint64_t fingerprint;           /* Of the names in all shards together. */
} GnSuite;

/* Finds the scenarios. It fails if a path is missing, a link leads nowhere, or two names collide;
 * with `may_be_empty` unset, also if there are none. The suite needs freeing either way. */
bool gn_suite_find(const GnSuiteOptions *options, bool may_be_empty, GnSuite *out, GnError *err);

/* The member of that name, or NULL. */
GnSuiteMember *gn_suite_member(const GnSuite *suite, const char *name);

/* Frees what a member holds. */
void gn_suite_member_free(GnSuiteMember *member);

/* Frees what a suite holds. */
void gn_suite_free(GnSuite *suite);

#endif
