/* Rules judge a run without goldens (docs/explore.md). Most watch the machine from inside the run's
 * child, and end the run when they are broken. Two need a second run, which gn_run makes itself. */
#ifndef GN_CAPTURE_RULES_RULES_H
#define GN_CAPTURE_RULES_RULES_H

#include "capture/golden/manifest.h"
#include "capture/run/run.h"

#define GN_STATE_NAME_CAPACITY 48
/* The heap-growth rule cannot judge a shorter run. */
#define GN_GROWTH_FEWEST_FRAMES 32

/* A number that the game declared. */
typedef struct GnState {
    char name[GN_STATE_NAME_CAPACITY];
    int64_t value, frame, tick;
    bool starts_step; /* The game has looked at the clock or at its input since the last one. */
} GnState;

/* An input, placed by the game's own progress and not by the clock: it was first there to be read
 * in the `nth` such call after that many declarations. */
typedef struct GnDelivery {
    GnAction action;
    GnCall call;
    int64_t state_count, nth;
} GnDelivery;

/* What a run leaves for a second one to be compared with. Each list fills only if its rule is on.
 */
struct GnRuleLog {
    bool is_whole;    /* The run came to its end, with no rule broken so far. */
    bool was_watched; /* Its host let the rules attach. */
    GnManifest frames;
    GN_LIST(GnState) states;
    GN_LIST(GnDelivery) deliveries;
};

/* In the child, before the machine starts: attaches the rules that the scenario turns on. */
void gn_rules_attach(GnSession *session);

/* In the child, once the run has ended well: judges what only a whole run can show. */
void gn_rules_finish(GnSession *session);

/* In the parent, after a whole run: makes any second run that the rules need, and
 * changes `result` if one is broken. */
void gn_rules_rerun(const GnRunSpec *spec, const GnListener *listener, const GnRuleLog *rule_log,
                    GnRunResult *result);

/* The nanoseconds to add to the game's next reading of a real clock: 0, except in the second run of
 * the non-determinism rule. The command puts this in front of the C library (tools/real_time.c). */
int64_t gn_rules_clock_skew(void);

/* Frees what a rule log holds. */
void gn_rule_log_free(GnRuleLog *rule_log);

#endif
