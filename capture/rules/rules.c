/* Which rules a run has, and when each is asked. */
#include "capture/rules/rules_internal.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/crc32.h"

typedef struct Rules {
    const GnRuleLog *log;
    GnOverrunRule *overrun;
    GnGrowthRule *growth;
} Rules;

static bool is_on(const GnRunSpec *spec, GnRule rule)
{
    return spec->plan->rules[rule] == GN_RULE_ON;
}

GnEnding gn_rule_here(const GnSession *session, GnRule rule)
{
    return (GnEnding){.rule = rule, .blame = gn_session_here(session)};
}

void gn_rule_break(GnSession *session, GnEnding facts, const char *format, ...)
{
    facts.kind = GN_ENDING_BROKEN_RULE;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(facts.what.message, sizeof facts.what.message, format, arguments);
    va_end(arguments);
    gn_session_end(session, &facts);
}

static void break_assertion(void *session, const char *file, int32_t line, const char *condition)
{
    GnEnding facts = gn_rule_here(session, GN_RULE_ASSERTION);
    facts.site = (uint64_t)(gn_name_key(file) ^ gn_name_key(condition)) << 32 | (uint32_t)line;
    char *path = gn_run_source_path(((const GnSession *)session)->spec, file);
    gn_rule_break(session, facts, "%s:%d: expected %s", path, line, condition);
    free(path);
}

static void attach(void *user, GnSession *session)
{
    Rules *rules = user;
    const GnRunSpec *spec = session->spec;
    gn_session_note(session, rules->log, &(GnRuleNote){.kind = GN_NOTE_WATCHED},
                    sizeof(GnRuleNote));
    if (spec->plan->rules[GN_RULE_ASSERTION] != GN_RULE_OFF)
        session->harness.assertion_failed = break_assertion;
    if (is_on(spec, GN_RULE_OVERRUN)) rules->overrun = gn_overrun_attach(session);
    if (is_on(spec, GN_RULE_TEAR)) gn_tear_attach(session);
    if (is_on(spec, GN_RULE_STALE_WINDOW)) gn_stale_attach(session);
    if (is_on(spec, GN_RULE_HEAP_GROWTH)) rules->growth = gn_growth_attach(session);
    if (is_on(spec, GN_RULE_DRY_QUEUE)) gn_dry_queue_attach(session);
    if (is_on(spec, GN_RULE_LURCH)) gn_lurch_attach(session, rules->log);
}

/* Judges what only a whole run can show. */
static void finish(void *user, GnSession *session)
{
    (void)session;
    const Rules *rules = user;
    if (rules->overrun) gn_overrun_judge(rules->overrun);
    if (rules->growth) gn_growth_judge(rules->growth);
}

static bool log_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    gn_list_push(&((GnRuleLog *)user)->frames, *frame);
    return true;
}

static void log_sound(void *user, const GnCardBlock *block)
{
    gn_list_push(&((GnRuleLog *)user)->sound, gn_sound_hash(block));
}

static void log_note(void *user, GnBytes bytes)
{
    GnRuleLog *log = user;
    const GnRuleNote *note = (const GnRuleNote *)bytes.data;
    if (bytes.size != sizeof *note) return;
    log->was_watched = true;
    if (note->kind == GN_NOTE_STATE) gn_list_push(&log->states, note->state);
    if (note->kind == GN_NOTE_DELIVERY) gn_list_push(&log->deliveries, note->delivery);
}

GnRunResult gn_rules_run_once(const GnRunSpec *spec, const GnProbe *probe,
                              const GnListener *listener, GnRuleLog *log)
{
    GnListener both = listener ? *listener : (GnListener){0};
    bool repeats = is_on(spec, GN_RULE_NON_DETERMINISM);
    both.next =
        &(GnListener){log, .frame = repeats ? log_frame : NULL,
                      .played = repeats ? log_sound : NULL, .note = log_note, .next = both.next};
    Rules rules = {.log = log};
    return gn_run(spec, &(GnProbe){&rules, attach, .finish = finish, .next = probe}, &both);
}

/* Why a rule that is on could not judge this run, or NULL if it could. */
static const char *obstacle(const GnRunSpec *spec, const GnRuleLog *log, int64_t frames,
                            GnRule rule)
{
    bool reruns = rule == GN_RULE_NON_DETERMINISM || rule == GN_RULE_LURCH;
    if (reruns && spec->in_process) return "--no-fork allows no second run";
    if (rule == GN_RULE_CRASH || rule == GN_RULE_NON_DETERMINISM) return NULL;
    if (!log->was_watched) return "this host does not let it watch the program";
    bool has_heap = spec->host->traits->has_heap;
    if (rule == GN_RULE_HEAP_GROWTH && has_heap && frames < GN_GROWTH_FEWEST_FRAMES)
        return "the run has too few frames to tell a leak from warming up";
    if (rule == GN_RULE_DRY_QUEUE && !spec->plan->settings.sound)
        return "there is no sound card without `sound on`";
    if (rule == GN_RULE_LURCH && log->states.count == 0)
        return "the program declared no state, as only a native game with GN_DECLARE does";
    return NULL;
}

static void warn_unapplied(const GnListener *listener, GnRule rule, const char *reason,
                           GnRunResult *result)
{
    GnBuffer line = {0};
    size_t start = result->warnings.size;
    gn_buffer_format(&result->warnings, "rule %s was not applied: %s\n", gn_rule_name(rule),
                     reason);
    gn_buffer_format(&line, "warning: %s", result->warnings.data + start);
    if (listener && listener->log) listener->log(listener->user, gn_buffer_bytes(&line));
    gn_buffer_free(&line);
}

static void judge_by_second_runs(const GnRunSpec *spec, const GnListener *listener,
                                 const GnRuleLog *log, GnRunResult *result)
{
    for (GnRule rule = GN_RULE_NONE + 1; rule < GN_RULE_COUNT; rule++) {
        if (!is_on(spec, rule)) continue;
        const char *reason = obstacle(spec, log, result->frame, rule);
        GnEnding broken = {GN_ENDING_BROKEN_RULE, .rule = rule};
        if (reason) {
            warn_unapplied(listener, rule, reason, result);
        } else if ((rule == GN_RULE_NON_DETERMINISM && !gn_determinism_holds(spec, log, &broken)) ||
                   (rule == GN_RULE_LURCH && !gn_lurch_holds(spec, log, &broken))) {
            gn_run_result_end(result, spec, &broken);
            return;
        }
    }
}

GnRunResult gn_run_with_rules(const GnRunSpec *spec, const GnProbe *probe,
                              const GnListener *listener)
{
    GnRuleLog log = {0};
    GnRunResult result = gn_rules_run_once(spec, probe, listener, &log);
    GnEndingKind kind = result.ending.kind;
    if (!result.was_stopped && (kind == GN_ENDING_WELL || kind == GN_ENDING_UNMET))
        judge_by_second_runs(spec, listener, &log, &result);
    gn_rule_log_free(&log);
    return result;
}

void gn_rule_log_free(GnRuleLog *log)
{
    gn_manifest_free(&log->frames);
    free(log->sound.items);
    free(log->states.items);
    free(log->deliveries.items);
    *log = (GnRuleLog){0};
}
