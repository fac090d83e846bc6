/* Which rules a run has, and when each is asked. */
#include "capture/rules/rules_internal.h"

#include <inttypes.h>
#include <string.h>

static bool is_on(const GnRunSpec *spec, GnRule rule)
{
    return spec->scenario->rules[rule] == GN_RULE_ON;
}

void gn_rules_attach(GnSession *session)
{
    const GnRunSpec *spec = session->spec;
    GnRules *rules = session->rules = gn_heap_alloc(1, sizeof *rules);
    session->channel->shared->rules_attached = true;
    if (is_on(spec, GN_RULE_OVERRUN)) rules->overrun = gn_overrun_attach(session);
    if (is_on(spec, GN_RULE_TEAR)) gn_tear_attach(session);
    if (is_on(spec, GN_RULE_STALE_WINDOW)) gn_stale_attach(session);
    if (is_on(spec, GN_RULE_HEAP_GROWTH)) rules->growth = gn_growth_attach(session);
    if (is_on(spec, GN_RULE_LURCH)) rules->lurch = gn_lurch_attach(session);
}

void gn_rules_finish(GnSession *session)
{
    const GnRules *rules = session->rules;
    if (rules->overrun) gn_overrun_judge(rules->overrun);
    if (rules->growth) gn_growth_judge(rules->growth);
}

/* Why a rule that is on could not judge this run, or NULL if it could. */
static const char *obstacle(const GnRunSpec *spec, const GnRuleLog *rule_log, int64_t frames,
                            GnRule rule)
{
    bool reruns = rule == GN_RULE_NON_DETERMINISM || rule == GN_RULE_LURCH;
    if (reruns && spec->in_process) return "--no-fork allows no second run";
    if (rule == GN_RULE_CRASH || rule == GN_RULE_NON_DETERMINISM) return NULL;
    if (!rule_log->was_watched) return "this host does not let it watch the program";
    bool has_heap = spec->scenario->sdl.count == 0;
    if (rule == GN_RULE_HEAP_GROWTH && has_heap && frames < GN_GROWTH_FEWEST_FRAMES)
        return "the run has too few frames to tell a leak from warming up";
    if (rule == GN_RULE_LURCH && rule_log->states.count == 0)
        return "the program declared no state, as only a native game with GN_DECLARE does";
    return NULL;
}

static void warn_unapplied(const GnListener *listener, GnRule rule, const char *reason,
                           GnRunResult *result)
{
    GnBuffer line = {0};
    gn_buffer_format(&line, "warning: rule %s was not applied: %s\n", gn_rule_name(rule), reason);
    if (listener->log) listener->log(listener->user, gn_buffer_bytes(&line));
    gn_buffer_format(&result->warnings, "%s", line.data + strlen("warning: "));
    gn_buffer_free(&line);
}

void gn_rules_rerun(const GnRunSpec *spec, const GnListener *listener, const GnRuleLog *rule_log,
                    GnRunResult *result)
{
    for (GnRule rule = 0; rule < GN_RULE_COUNT; rule++) {
        if (!is_on(spec, rule)) continue;
        const char *reason = obstacle(spec, rule_log, result->frame, rule);
        if (reason) {
            warn_unapplied(listener, rule, reason, result);
        } else if ((rule == GN_RULE_NON_DETERMINISM &&
                    !gn_determinism_holds(spec, rule_log, result)) ||
                   (rule == GN_RULE_LURCH && !gn_lurch_holds(spec, rule_log, result))) {
            result->status = GN_STATUS_DIFFERENT;
            result->rule = rule;
            gn_error_set(&result->why, "%s: frame %" PRId64 ", tick %" PRId64 ": %s: %s",
                         spec->scenario->path, result->blame.frame, result->blame.tick,
                         gn_rule_name(rule), result->why.message);
            return;
        }
    }
}

void gn_rule_log_free(GnRuleLog *rule_log)
{
    gn_manifest_free(&rule_log->frames);
    free(rule_log->states.items);
    free(rule_log->deliveries.items);
    *rule_log = (GnRuleLog){0};
}
