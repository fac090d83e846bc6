/* What the rules' own files share. */
#ifndef GN_CAPTURE_RULES_RULES_INTERNAL_H
#define GN_CAPTURE_RULES_RULES_INTERNAL_H

#include "capture/golden/manifest.h"
#include "capture/rules/rules.h"
#include "capture/run/session.h"
#include "capture/sound/hashes.h"

#define GN_STATE_NAME_CAPACITY 48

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

/* What a run leaves for a second one to be compared with. A list fills only if its rule is on. */
typedef struct GnRuleLog {
    bool was_watched; /* The machine was in the child, where rules can attach. */
    GnManifest frames;
    GnSoundHashes sound;
    GN_LIST(GnState) states;
    GN_LIST(GnDelivery) deliveries;
} GnRuleLog;

/* What the child adds to the log. */
typedef struct GnRuleNote {
    enum { GN_NOTE_WATCHED, GN_NOTE_STATE, GN_NOTE_DELIVERY } kind;
    union {
        GnState state;
        GnDelivery delivery;
    };
} GnRuleNote;

/* One run under those rules that need no second. It fills `log`, which starts empty. */
GnRunResult gn_rules_run_once(const GnRunSpec *spec, const GnProbe *probe,
                              const GnListener *listener, GnRuleLog *log);

/* Frees what a log holds. */
void gn_rule_log_free(GnRuleLog *log);

/* In the child: ends the run because the program broke a rule. `facts` has the rule, the blame and
 * any figures. */
_Noreturn void gn_rule_break(GnSession *session, GnEnding facts, const char *format, ...)
    GN_PRINTF(3, 4);

/* The facts of a rule that is broken where the run stands. */
GnEnding gn_rule_here(const GnSession *session, GnRule rule);

typedef struct GnOverrunRule GnOverrunRule;
typedef struct GnGrowthRule GnGrowthRule;

/* Each starts one rule, whose state lasts as long as the process. */
GnOverrunRule *gn_overrun_attach(GnSession *session);
void gn_tear_attach(GnSession *session);
void gn_stale_attach(GnSession *session);
void gn_dry_queue_attach(GnSession *session);
GnGrowthRule *gn_growth_attach(GnSession *session);
void gn_lurch_attach(GnSession *session, const GnRuleLog *log);

/* Ends the run if the program has written in front of any allocation. */
void gn_overrun_judge(GnOverrunRule *rule);

/* Ends the run if the heap has been growing up to now. */
void gn_growth_judge(const GnGrowthRule *rule);

/* Each makes its second run, and returns whether the rule holds. If not, it sets the `what` and the
 * `blame` of `out`. */
bool gn_determinism_holds(const GnRunSpec *spec, const GnRuleLog *log, GnEnding *out);
bool gn_lurch_holds(const GnRunSpec *spec, const GnRuleLog *log, GnEnding *out);

#endif
