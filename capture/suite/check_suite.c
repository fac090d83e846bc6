/* A check first lists its scenarios in the record as due. Workers then take one scenario each, and
 * send back its results as the bytes of a unit, which go into the record as they are. The report is
 * made from the record, before the first scenario and after the last. record.h has the terms. */
#include "capture/suite/check_suite.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "capture/cache/cache.h"
#include "capture/check/check.h"
#include "capture/suite/advice.h"
#include "capture/suite/check_stills.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/path.h"

/* No scenario's name starts with a slash. */
#define ORPHANS_UNIT "/orphans"

typedef struct Checker {
    const GnSuiteCheck *check;
    GnSuite suite;
    GnBaseline baseline;
    GnCheckSummary *summary;
    GnAcceptables acceptable;
    /* The name of the unit that holds an error of the whole check. It comes from the operands and
     * the shard, so running the same check again replaces it. */
    char *error_unit;
    bool failed;
    GnError *err;
} Checker;

/* One scenario, in a worker. */
typedef struct Task {
    const Checker *checker;
    const GnSuiteMember *member;
    GnBuffer *unit;
} Task;

/* Finishes a verdict, and adds it to the unit. */
static void emit(const void *user, GnVerdict *verdict, GnBuffer *unit)
{
    const Task *task = user;
    const GnSuiteCheck *check = task->checker->check;
    const GnSuiteOptions *options = &check->options;
    if (verdict->status != GN_STATUS_OK || verdict->excuse == GN_EXCUSE_KNOWN_FAILURE) {
        char *evidence = gn_evidence_folder(options->out, verdict->name);
        gn_buffer_format(&verdict->text, "repeat: ");
        gn_advise_repeat(options, task->member, &verdict->text);
        gn_buffer_format(&verdict->text, "\n");
        gn_verdict_keep_text(verdict, evidence);
        free(evidence);
    }
    GnBuffer replay_options = {0};
    gn_game_options_format(&options->game, &replay_options);
    verdict->scenario = task->member->path;
    verdict->variant = options->variant;
    verdict->golden = options->golden;
    if (task->member->by_itself)
        verdict->accept_as = verdict->still ? verdict->name : task->member->path;
    verdict->options = gn_buffer_text(&replay_options);
    GnResult result = gn_result_of(verdict);
    result.golden = options->golden;
    gn_unit_add_described(unit, check->reporter, verdict, result);
    verdict->options = NULL;
    gn_buffer_free(&replay_options);
}

/* Where one scenario's expected pictures may come from. */
typedef struct Sources {
    const Checker *checker;
    const GnScenario *scenario;
    const char *golden;
    GnCache cache;
    GnBaselineGame old;
} Sources;

/* A baseline that the user names comes first, and one that must be found in git last. */
static GnPast find_past(void *user, GnVerdict *verdict)
{
    Sources *sources = user;
    const GnBaseline *baseline = &sources->checker->baseline;
    GnPast cached = gn_cache_recall(&sources->cache, sources->golden);
    if (baseline->is_auto && (cached.build || cached.frames.size > 0)) return cached;
    GnError missing = {""};
    if (gn_baseline_game_open(baseline, &sources->checker->check->options.game, sources->scenario,
                              sources->golden, &sources->old, &missing))
        return (GnPast){&sources->old.game.spec, true, cached.frames};
    if (missing.message[0]) gn_buffer_format(&verdict->text, "no baseline: %s\n", missing.message);
    return cached;
}

static void replay(const Task *task, const GnScenario *scenario, const char *evidence,
                   GnVerdict *verdict)
{
    const Checker *checker = task->checker;
    const GnGameOptions *options = &checker->check->options.game;
    GnGame game;
    GnError err;
    if (!gn_game_open(options, scenario, &game, &err)) {
        gn_verdict_fail(verdict, GN_STATUS_BAD_INPUT, err.message);
        verdict->line = game.refused_line;
    } else if (scenario->stills) {
        gn_check_stills(
            &(GnStillsCheck){&checker->check->options, task->member, &game.spec, task, emit},
            verdict, task->unit);
    } else {
        const char *golden = gn_golden_place_source(&task->member->golden);
        Sources sources = {checker, scenario, .golden = golden};
        gn_cache_begin(&sources.cache, &game.spec, golden);
        gn_check(&(GnCheck){&game.spec, golden, evidence, find_past, &sources}, verdict);
        if (verdict->status == GN_STATUS_OK && verdict->tolerated_count == 0 && !gn_interrupted())
            gn_cache_keep(&sources.cache, golden);
        gn_cache_end(&sources.cache);
        for (size_t i = 0; i < game.warnings.count; i++)
            gn_buffer_format(&verdict->text, "warning: %s\n", game.warnings.items[i]);
        gn_baseline_game_close(&sources.old);
    }
    gn_game_close(&game);
}

static void check_member(void *user, size_t index, GnBuffer *unit)
{
    const Checker *checker = user;
    Task task = {checker, &checker->suite.members.items[index], unit};
    GnVerdict verdict = {.name = task.member->name};
    GnScenario scenario;
    GnError err;
    char *evidence = gn_evidence_folder(checker->check->options.out, verdict.name);
    gn_evidence_clear(evidence);
    gn_unit_begin(unit, verdict.name);
    if (gn_scenario_read(task.member->path, &scenario, &err)) {
        GnTerms terms = gn_scenario_terms(&scenario, NULL, &checker->check->options.defaults);
        verdict.tolerance = terms.tolerance;
        if (!terms.skip) replay(&task, &scenario, evidence, &verdict);
        if (terms.skip || !scenario.stills) gn_verdict_excuse(&verdict, &terms);
    } else {
        gn_verdict_fail(&verdict, GN_STATUS_BAD_INPUT, err.message);
        verdict.line = scenario.refused_line;
    }
    /* Stills have added their own results. Their scenario has one only if it has more to say. */
    if (!scenario.stills || verdict.text.size > 0) emit(&task, &verdict, unit);
    gn_unit_end(unit);
    gn_verdict_free(&verdict);
    gn_scenario_free(&scenario);
    free(evidence);
}

static bool take_unit(Checker *checker, const GnSuiteMember *member, GnBytes bytes)
{
    const GnSuiteCheck *check = checker->check;
    GnUnit unit;
    bool ok = gn_unit_parse("a worker", bytes, &unit, checker->err);
    for (size_t i = 0; ok && i < unit.results.count; i++) {
        const GnResult *result = &unit.results.items[i];
        check->result(check->user, result);
        gn_tally_add(&checker->summary->tally, result);
        if (!member || !result->basis.actual || result->status != GN_STATUS_DIFFERENT) continue;
        bool is_still = strcmp(result->name, member->name) != 0;
        gn_list_push(&checker->acceptable,
                     (GnAcceptable){member, is_still ? gn_heap_format("%s", result->name) : NULL});
    }
    ok = ok &&
         gn_output_save(check->options.out, GN_RECORD_SCENARIOS, unit.name, bytes, checker->err);
    gn_unit_free(&unit);
    return ok;
}

static bool take_member(void *user, size_t index, GnBytes bytes)
{
    Checker *checker = user;
    checker->failed = !take_unit(checker, &checker->suite.members.items[index], bytes);
    checker->check->progress(index + 1, checker->suite.members.count);
    return !checker->failed;
}

static bool fail_orphans(Checker *checker)
{
    GnBuffer unit = {0};
    char *text = gn_heap_format("this golden has no scenario; `%s` removes it\n",
                                gn_buffer_text(&checker->summary->prune_command));
    gn_unit_begin(&unit, ORPHANS_UNIT);
    for (size_t i = 0; i < checker->suite.orphans.count; i++)
        gn_unit_add(&unit, &(GnResult){.name = checker->suite.orphans.items[i],
                                       .text = text,
                                       .status = GN_STATUS_DIFFERENT});
    gn_unit_end(&unit);
    bool ok = take_unit(checker, NULL, gn_buffer_bytes(&unit));
    gn_buffer_free(&unit);
    free(text);
    return ok;
}

static bool is_recorded(const char *out, const char *name)
{
    GnUnit unit;
    bool found = gn_output_load(out, GN_RECORD_SCENARIOS, name, &unit, NULL) && unit.name;
    gn_unit_free(&unit);
    return found;
}

/* Keeps in the list what other checks have left unfinished, and the other shards that have run. */
static void carry_over(const Checker *checker, GnBuffer *due)
{
    const GnSuiteOptions *options = &checker->check->options;
    GnUnit old;
    gn_output_load_due(options->out, &old, NULL);
    for (size_t i = 0; i < old.shards.count; i++) {
        const GnShardNote *shard = &old.shards.items[i];
        if (shard->index != options->shard.index || shard->count != options->shard.count)
            gn_unit_add_shard(due, shard);
    }
    for (size_t i = 0; i < old.results.count; i++) {
        const GnResult *result = &old.results.items[i];
        if (!gn_suite_member(&checker->suite, result->name) &&
            !is_recorded(options->out, result->name))
            gn_unit_add(due, result);
    }
    gn_unit_free(&old);
}

/* Lists this check's scenarios as due, and then forgets what they gave before. */
static bool begin(const Checker *checker, GnError *err)
{
    const GnSuiteOptions *options = &checker->check->options;
    const GnSuiteMember *members = checker->suite.members.items;
    size_t count = checker->suite.members.count;
    int lock = gn_output_lock(options->out, err);
    if (lock < 0) return false;
    GnBuffer due = {0};
    gn_unit_begin(&due, "due");
    if (checker->check->append) carry_over(checker, &due);
    if (options->shard.count)
        gn_unit_add_shard(&due, &(GnShardNote){options->shard.index, options->shard.count,
                                               checker->suite.fingerprint, options->variant});
    for (size_t i = 0; i < count; i++)
        gn_unit_add(&due, &(GnResult){.name = members[i].name,
                                      .scenario = members[i].path,
                                      .text = "the check stopped before it had finished this\n",
                                      .status = GN_STATUS_BAD_INPUT});
    gn_unit_end(&due);
    bool ok = gn_output_save_due(options->out, gn_buffer_bytes(&due), err);
    if (checker->check->append) {
        for (size_t i = 0; i < count; i++)
            gn_output_drop(options->out, GN_RECORD_SCENARIOS, members[i].name);
        gn_output_drop(options->out, GN_RECORD_SCENARIOS, checker->error_unit);
        if (checker->suite.is_whole)
            gn_output_drop(options->out, GN_RECORD_SCENARIOS, ORPHANS_UNIT);
    } else {
        gn_output_drop_part(options->out, GN_RECORD_SCENARIOS);
        gn_output_drop_part(options->out, GN_RECORD_DIFFS);
    }
    gn_buffer_free(&due);
    close(lock);
    return ok;
}

static void record_error(const Checker *checker)
{
    gn_output_save_error(checker->check->options.out, GN_RECORD_SCENARIOS, checker->error_unit,
                         "gnista check", checker->err->message, NULL);
}

static bool open_baseline(Checker *checker)
{
    const GnSuiteCheck *check = checker->check;
    GnBuffer text = {0};
    if (check->baseline.revision) {
        gn_buffer_format(&text, "building %s as the baseline", check->baseline.revision);
        check->notice(check->user, text.data);
    }
    bool ok = gn_baseline_open(&check->baseline, &checker->baseline, checker->err);
    if (ok && checker->baseline.is_broken && !gn_interrupted()) {
        gn_buffer_truncate(&text, 0);
        gn_buffer_format(&text, "warning: checking without a baseline: %s",
                         checker->baseline.why.message);
        check->notice(check->user, text.data);
    }
    gn_buffer_free(&text);
    return ok;
}

static bool run_all(Checker *checker)
{
    const GnSuiteCheck *check = checker->check;
    GnJobs jobs = {checker->suite.members.count, check->options.job_count, checker, check_member,
                   take_member};
    bool ok = check->reporter->publish(check->options.out, NULL, checker->err) &&
              open_baseline(checker) && gn_jobs_run(&jobs, checker->err) && !checker->failed;
    gn_baseline_close(&checker->baseline);
    if (checker->acceptable.count > 0)
        gn_advise_accept(&check->options, &checker->acceptable, &checker->summary->accept_command);
    gn_advise_prune(&check->options, &checker->summary->prune_command);
    return ok && (!check->strict || checker->suite.orphans.count == 0 || fail_orphans(checker));
}

static bool is_apart_from_goldens(const Checker *checker, GnError *err)
{
    const char *out = checker->check->options.out;
    bool apart = true;
    for (size_t i = 0; apart && i < checker->suite.members.count; i++) {
        const GnSuiteMember *member = &checker->suite.members.items[i];
        /* Members of one tree share a root, so the first speaks for them all. */
        if (i > 0 && checker->suite.is_whole) break;
        char *evidence = gn_evidence_folder(out, member->name);
        apart = !gn_path_same_place(evidence, member->golden.usual) &&
                !gn_path_same_place(evidence, gn_golden_place_target(&member->golden));
        free(evidence);
    }
    return apart || gn_fail(err, "%s: --out would write over the goldens", out);
}

static char *name_error_unit(const GnSuiteOptions *options)
{
    uint64_t hash = options->shard.index;
    for (size_t i = 0; i < options->operand_count; i++)
        hash = gn_fingerprint_text(hash, options->operands[i]);
    return gn_heap_format("/check-%llx", (unsigned long long)hash);
}

bool gn_suite_check(const GnSuiteCheck *check, GnCheckSummary *summary, GnError *err)
{
    const char *out = check->options.out;
    *summary = (GnCheckSummary){0};
    Checker checker = {check, .summary = summary, .error_unit = name_error_unit(&check->options),
                       .err = err};
    bool ok = gn_suite_find(&check->options, false, &checker.suite, err);
    if (!ok) gn_suite_free(&checker.suite);
    /* The report is written even if no scenario was found, and the first error is the one told. */
    GnError ignored;
    GnError *next_err = ok ? err : &ignored;
    gn_interrupt_defer();
    if (is_apart_from_goldens(&checker, next_err) && check->reporter->may_publish(out, next_err) &&
        begin(&checker, next_err)) {
        ok = ok && run_all(&checker);
        if (!ok) record_error(&checker);
        ok &= check->reporter->publish(out, summary->report, ok ? err : &ignored);
    } else {
        ok = false;
    }
    fflush(NULL);
    gn_interrupt_resume();

    summary->orphans = checker.suite.orphans;
    checker.suite.orphans = (GnStrings){0};
    for (size_t i = 0; i < checker.acceptable.count; i++) free(checker.acceptable.items[i].still);
    free(checker.acceptable.items);
    free(checker.error_unit);
    gn_suite_free(&checker.suite);
    return ok;
}

void gn_check_summary_free(GnCheckSummary *summary)
{
    gn_strings_free(&summary->orphans);
    gn_buffer_free(&summary->accept_command);
    gn_buffer_free(&summary->prune_command);
}
