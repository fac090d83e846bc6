/* The scenarios that a command line names, each with its name and its golden.
 *
 * A scenario below a folder called `scenarios` is named by its path from there, and its golden lies
 * in the `golden_frames` beside that folder. Any other is named by its path from the folder that
 * was given, or by its file's name, and its golden lies in ./golden_frames. */
#ifndef GN_TOOLS_REPLAY_SUITE_H
#define GN_TOOLS_REPLAY_SUITE_H

#include "gnista/buffer.h"
#include "tools/cli/command.h"

#define GN_OPTION_GOLDEN                                           \
    {                                                              \
        "--golden", "DIR", "where the goldens are (golden_frames)" \
    }
#define GN_OPTION_JOBS                                                          \
    {                                                                           \
        "-j, --jobs", "N", "how many scenarios run at once (one for each core)" \
    }
#define GN_OPTION_SHARD                                                         \
    {                                                                           \
        "--shard", "I/N", "take only the I-th of N equal parts, counted from 1" \
    }

typedef struct GnSuiteMember {
    char *path;     /* "scenarios/a/b.scn" */
    char *name;     /* "a/b" */
    char *golden;   /* "golden_frames/a/b" */
    bool by_itself; /* Whether its path alone would give it that name. */
} GnSuiteMember;

typedef struct GnSuite {
    GN_LIST(GnSuiteMember) members; /* In natural order of name; only this shard's. */
    size_t job_count;
    char *golden_root; /* Of the whole tree of scenarios; NULL if only a part was named. */
    GnStrings orphans; /* Goldens below that root that have no scenario. */
    bool is_shard;
} GnSuite;

/* Finds the scenarios for the operands and the options above. It fails if a path is missing, or two
 * names collide; with `may_be_empty` unset, also if there are none. It needs freeing either way. */
bool gn_suite_find(const GnArgs *args, bool may_be_empty, GnSuite *out, GnError *err);

/* Adds the path and any --golden that name this one member, as a shell reads them. */
void gn_suite_format_member(const GnArgs *args, const GnSuiteMember *member, GnBuffer *out);

/* Frees what a suite holds. */
void gn_suite_free(GnSuite *suite);

#endif
