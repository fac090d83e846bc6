/* How a run ended, as data: a kind, a place and figures. Its text is made from those last, and no
 * code reads it back. */
#ifndef GN_CAPTURE_RUN_ENDING_H
#define GN_CAPTURE_RUN_ENDING_H

#include "capture/scenario/scenario.h"
#include "support/status.h"

typedef enum GnEndingKind {
    GN_ENDING_WELL,    /* As the program or the plan meant it to, or a listener stopped it. */
    GN_ENDING_REFUSED, /* The program could not be started, or cannot be replayed. */
    GN_ENDING_UNMET,   /* It ran to its end, but not all that the scenario asks for happened. */
    /* The rest are the program's faults, and have a place. */
    GN_ENDING_BROKEN_RULE,
    GN_ENDING_CRASH, /* An exit with a code other than 0 is one too. */
    GN_ENDING_HANG,  /* It gave no sign of life until the timeout. */
    GN_ENDING_STALL  /* It let the clock run on, and drew nothing. */
} GnEndingKind;

/* Where a run went wrong. */
typedef struct GnBlame {
    int64_t frame;
    int32_t part;
    int64_t tick;
    GnRect area; /* Around the pixels at fault, if they are known. */
} GnBlame;

/* All zeros is a good end. It has no pointers, so it can cross from one process to another. */
typedef struct GnEnding {
    GnEndingKind kind;
    GnRule rule; /* The one that was broken. */
    GnBlame blame;
    /* Tells faults of one kind apart, and stays the same when only the timing or the data changes:
     * a crash's instruction, an exit code, an assertion's line. */
    uint64_t site;
    int64_t heap_runs_out_at; /* The frame, where the heap keeps growing. */
    bool has_exited;          /* A good end was the program's own, with this code. */
    int64_t exit_code;
    int32_t line; /* Of the scenario, where one is to blame for a refusal or is not met; else 0. */
    GnError what; /* In words, with neither the place nor the rule's name. */
} GnEnding;

/* Whether the program is to blame for it. */
static inline bool gn_ending_is_fault(const GnEnding *ending)
{
    return ending->kind >= GN_ENDING_BROKEN_RULE;
}

/* The exit status that it stands for. */
GnStatus gn_ending_status(const GnEnding *ending);

/* Its text. A fault's is "frame N, tick N: ...", after "PATH: " unless `path` is NULL. */
GnError gn_ending_text(const GnEnding *ending, const char *path);

#endif
