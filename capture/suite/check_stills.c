/* A pass is settled at the first look. A failure waits for the second run, which says whether its
 * evidence may be accepted. */
#include "capture/suite/check_stills.h"

#include <sys/mman.h>

#include "capture/check/check.h"
#include "capture/suite/stills_run.h"
#include "support/process.h"

typedef struct Checker {
    const GnStillsCheck *check;
    GnTerms terms; /* The whole scenario's. */
    uint64_t scenario_print;
    volatile bool *any_failed; /* Workers set it. */
} Checker;

static void keep_failure(const Checker *checker, const GnStillTask *task, GnStillPair *pair,
                         GnVerdict *verdict)
{
    gn_evidence_clear(task->evidence);
    bool repeats = task->second && gn_still_task_confirm(task, pair, verdict);
    bool kept = gn_still_keep(pair, task->evidence, verdict);
    verdict->basis = (GnBasis){checker->scenario_print, gn_still_print(&pair->expected),
                               repeats && kept ? gn_still_print(&pair->actual) : 0};
    *checker->any_failed = true;
}

static bool look(void *user, const GnStillTask *task, GnBuffer *unit)
{
    const Checker *checker = user;
    GnStillPair pair;
    GnVerdict verdict;
    GnTerms terms = task->terms;
    gn_still_task_judge(task, &pair, &verdict);
    bool fails = verdict.status == GN_STATUS_DIFFERENT;
    bool is_settled = !fails || terms.known_failure || task->second;
    if (is_settled) {
        if (fails) keep_failure(checker, task, &pair, &verdict);
        if (!fails && terms.known_failure == checker->terms.known_failure)
            terms.known_failure = NULL;
        gn_verdict_excuse(&verdict, &terms);
        if (task->is_crowded) gn_picture_set_free(&verdict.pictures);
        checker->check->emit(checker->check->user, &verdict, unit);
    }
    gn_verdict_free(&verdict);
    gn_still_pair_free(&pair);
    return is_settled;
}

void gn_check_stills(const GnStillsCheck *check, GnVerdict *whole, GnBuffer *unit)
{
    const GnScenario *scenario = check->spec->scenario;
    Checker checker = {check, gn_scenario_terms(scenario, NULL, NULL),
                       gn_scenario_fingerprint(scenario), gn_memory_shared(sizeof(bool))};
    gn_stills_run(
        &(GnStillsRun){check->options, check->member, check->spec, &checker, .look = look}, whole,
        unit);
    if (whole->status != GN_STATUS_OK || !*checker.any_failed)
        gn_verdict_excuse(whole, &checker.terms);
    munmap((void *)checker.any_failed, sizeof(bool));
}
