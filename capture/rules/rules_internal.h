/* What the rules' own files share. */
#ifndef GN_CAPTURE_RULES_RULES_INTERNAL_H
#define GN_CAPTURE_RULES_RULES_INTERNAL_H

#include "capture/rules/rules.h"
#include "capture/run/session.h"

typedef struct GnOverrunRule GnOverrunRule;
typedef struct GnGrowthRule GnGrowthRule;
typedef struct GnLurchRule GnLurchRule;

/* For the callbacks that are handed only the session. Each is NULL unless its rule is on. */
struct GnRules {
    GnOverrunRule *overrun;
    GnGrowthRule *growth;
    GnLurchRule *lurch;
};

/* Each starts one rule, whose state lasts as long as the process. */
GnOverrunRule *gn_overrun_attach(GnSession *session);
void gn_tear_attach(GnSession *session);
void gn_stale_attach(GnSession *session);
GnGrowthRule *gn_growth_attach(GnSession *session);
GnLurchRule *gn_lurch_attach(GnSession *session);

/* Ends the run if the program has written in front of any allocation. */
void gn_overrun_judge(GnOverrunRule *rule);

/* Ends the run if the heap has been growing up to now. */
void gn_growth_judge(const GnGrowthRule *rule);

/* Each makes its second run, and returns whether the rule holds. If not, it sets `why` (without the
 * rule's name) and `blame` in the result. */
bool gn_determinism_holds(const GnRunSpec *spec, const GnRuleLog *rule_log, GnRunResult *result);
bool gn_lurch_holds(const GnRunSpec *spec, const GnRuleLog *rule_log, GnRunResult *result);

#endif
