/* Scenarios are accepted side by side, in workers; captures, which need no run, one by one. */
#include "capture/suite/accept_suite.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "capture/cache/cache.h"
#include "capture/check/check.h"
#include "capture/golden/golden.h"
#include "capture/suite/accept_stills.h"
#include "capture/suite/orphans.h"
#include "capture/suite/output.h"
#include "capture/suite/selection.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/path.h"

#define UNLISTED_NAMED 5

typedef struct Acceptor {
    const GnSuiteAccept *accept;
    GnSelection selection;
    GnWaitingList scenarios, captures;
    GnAcceptSummary *summary;
} Acceptor;

static void replay(const Acceptor *acceptor, const GnScenario *scenario, const GnAccept *accept,
                   GnAttempt *attempt)
{
    const GnSuiteOptions *options = &acceptor->accept->options;
    GnGame game;
    GnError err;
    char *evidence = gn_evidence_folder(options->out, attempt->name);
    if (gn_game_open(&options->game, scenario, &game, &err)) {
        GnCache cache;
        gn_cache_begin(&cache, &game.spec, NULL);
        attempt->status =
            gn_accept(accept, &game.spec, evidence, &attempt->changed, &attempt->text);
        /* A golden that was left alone within a tolerance is not what this run gave. */
        bool is_exact = attempt->changed.count > 0 || !gn_tolerance_any(&accept->tolerance);
        if (attempt->status == GN_STATUS_OK && is_exact && !gn_interrupted())
            gn_cache_keep(&cache, gn_golden_place_source(accept->place));
        gn_cache_end(&cache);
    } else {
        gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT, "%s", err.message);
    }
    for (size_t i = 0; i < game.warnings.count; i++)
        gn_buffer_format(&attempt->text, "warning: %s\n", game.warnings.items[i]);
    gn_game_close(&game);
    free(evidence);
}

static void accept_frames(const Acceptor *acceptor, const GnSuiteMember *member,
                          const GnScenario *scenario, const GnTerms *terms, GnAttempt *attempt)
{
    GnAccept accept = {.place = &member->golden,
                       .noted_scenario = member->is_elsewhere ? member->path : NULL,
                       .tolerance = terms->tolerance,
                       .exact = acceptor->accept->exact,
                       .keep_all = scenario->keep_all};
    char *other = gn_golden_noted_scenario(attempt->golden);
    GnWaitingRange waiting = gn_waiting_of_unit(&acceptor->scenarios, member->name);
    if (acceptor->accept->from_count == 0)
        replay(acceptor, scenario, &accept, attempt);
    else if (waiting.count > 0)
        gn_waiting_accept(waiting, &acceptor->accept->options, &accept,
                          gn_scenario_fingerprint(scenario), attempt);
    if (attempt->changed.count > 0 && other && gn_path_exists(other) &&
        !gn_path_same_place(other, member->path))
        gn_buffer_format(&attempt->text, "warning: this was the golden of %s\n", other);
    free(other);
}

static void accept_stills(const Acceptor *acceptor, const GnSuiteMember *member,
                          const GnScenario *scenario, GnAttempt *attempt, GnBuffer *out)
{
    const GnSuiteOptions *options = &acceptor->accept->options;
    GnStillsAccept accept = {options, member, acceptor->accept->exact, attempt, out};
    GnGame game = {0};
    GnError err;
    if (acceptor->accept->from_count > 0)
        gn_accept_waiting_stills(&accept, scenario,
                                 gn_waiting_of_unit(&acceptor->scenarios, member->name));
    else if (gn_game_open(&options->game, scenario, &game, &err))
        gn_accept_stills(&accept, &game.spec);
    else
        gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT, "%s", err.message);
    gn_game_close(&game);
}

static void accept_member(void *user, size_t index, GnBuffer *out)
{
    const Acceptor *acceptor = user;
    const GnSuiteMember *member = &acceptor->selection.suite.members.items[index];
    GnAttempt attempt = {member->name, .golden = gn_golden_place_target(&member->golden)};
    GnScenario scenario;
    GnError err;
    bool is_read = gn_scenario_read(member->path, &scenario, &err);
    GnTerms terms = gn_scenario_terms(&scenario, NULL, &acceptor->accept->options.defaults);
    if (!is_read) {
        gn_attempt_refuse(&attempt, GN_STATUS_BAD_INPUT, "%s", err.message);
    } else if (gn_path_has_file(member->golden.usual, GN_GOLDEN_CAPTURED)) {
        gn_attempt_refuse(&attempt, GN_STATUS_BAD_INPUT,
                          "the name collides with a captured frame's golden, %s",
                          member->golden.usual);
    } else if (terms.skip || terms.known_failure) {
        gn_attempt_excuse(&attempt, &terms);
    } else if (scenario.stills) {
        accept_stills(acceptor, member, &scenario, &attempt, out);
    } else {
        accept_frames(acceptor, member, &scenario, &terms, &attempt);
    }
    if (!scenario.stills || attempt.text.size > 0) gn_attempt_finish(&attempt, out);
    gn_scenario_free(&scenario);
}

static void tell(const Acceptor *acceptor, const GnAcceptance *acceptance)
{
    acceptor->summary->counts[acceptance->deed]++;
    acceptor->summary->status = gn_status_worst(acceptor->summary->status, acceptance->status);
    acceptor->accept->accepted(acceptor->accept->user, acceptance);
}

static bool take_member(void *user, size_t index, GnBytes bytes)
{
    const Acceptor *acceptor = user;
    for (GnAcceptance acceptance; gn_acceptance_take(&bytes, &acceptance);)
        tell(acceptor, &acceptance);
    acceptor->accept->progress(index + 1, acceptor->selection.suite.members.count);
    return true;
}

static void finish(const Acceptor *acceptor, GnAttempt *attempt)
{
    GnBuffer buffer = {0};
    gn_attempt_finish(attempt, &buffer);
    GnBytes bytes = gn_buffer_bytes(&buffer);
    GnAcceptance acceptance;
    gn_acceptance_take(&bytes, &acceptance);
    tell(acceptor, &acceptance);
    gn_buffer_free(&buffer);
}

/* Says which scenarios no report lists, and which failures have no scenario here. */
static void tell_unmatched(const Acceptor *acceptor)
{
    const GnSuiteAccept *accept = acceptor->accept;
    const GnSuite *suite = &acceptor->selection.suite;
    GnBuffer text = {0};
    size_t count = 0;
    for (size_t i = 0; i < suite->members.count; i++) {
        const char *name = suite->members.items[i].name;
        if (gn_waiting_lists(&acceptor->scenarios, name) || ++count > UNLISTED_NAMED) continue;
        gn_buffer_format(&text, "%s %s",
                         count > 1 ? "," : "Not taken, since the report does not list them:", name);
    }
    if (count > UNLISTED_NAMED) gn_buffer_format(&text, " and %zu more", count - UNLISTED_NAMED);
    if (count > 0) accept->notice(accept->user, text.data);
    gn_buffer_free(&text);

    if (accept->options.operand_count > 0 || accept->options.shard.count > 0) return;
    for (size_t i = 0; i < acceptor->scenarios.failures.count; i++) {
        const GnWaiting *waiting = &acceptor->scenarios.failures.items[i];
        if (!waiting->scenario || gn_suite_member(suite, waiting->unit) ||
            (i > 0 && strcmp(waiting[-1].unit, waiting->unit) == 0))
            continue;
        GnAttempt attempt = {waiting->unit, .golden = ""};
        gn_attempt_refuse(&attempt, GN_STATUS_DIFFERENT,
                          "its scenario, %s, is not in " GN_SCENARIOS "/; give its path",
                          waiting->scenario);
        finish(acceptor, &attempt);
    }
}

/* Refuses a capture that would share its golden, if only where letter case is ignored. */
static void refuse_collision(const Acceptor *acceptor, const GnSuite *tree,
                             const GnStrings *accepted, GnAttempt *attempt)
{
    for (size_t i = 0; i < tree->members.count; i++) {
        if (strcasecmp(tree->members.items[i].name, attempt->name) == 0)
            gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT,
                              "the name collides with the scenario %s",
                              tree->members.items[i].path);
    }
    size_t waiting = acceptor->captures.failures.count;
    for (size_t i = 0; attempt->status == GN_STATUS_OK && i < waiting + accepted->count; i++) {
        const char *other =
            i < waiting ? acceptor->captures.failures.items[i].name : accepted->items[i - waiting];
        if (strcasecmp(other, attempt->name) == 0 && strcmp(other, attempt->name) != 0)
            gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT,
                              "the name collides with '%s', letter case aside", other);
    }
    if (attempt->status == GN_STATUS_OK && gn_golden_exists(attempt->golden) &&
        !gn_path_has_file(attempt->golden, GN_GOLDEN_CAPTURED))
        gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT,
                          "the name collides with a scenario's golden");
    char *still = gn_heap_format("%s.png", attempt->golden);
    if (attempt->status == GN_STATUS_OK && gn_path_exists(still) && !gn_spares_goldens(still, NULL))
        gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT, "the name collides with the still %s",
                          still);
    free(still);
}

static bool is_named(const Acceptor *acceptor, const char *capture)
{
    const GnStrings *named = &acceptor->selection.captures;
    for (size_t i = 0; i < named->count; i++) {
        if (strcmp(named->items[i], capture) == 0) return true;
    }
    return false;
}

static bool accept_captures(const Acceptor *acceptor, GnError *err)
{
    const GnSuiteAccept *accept = acceptor->accept;
    const GnSelection *selection = &acceptor->selection;
    bool takes_all = accept->options.operand_count == 0;
    if (!takes_all && selection->captures.count == 0) return true;
    const GnSuite *tree = takes_all ? &selection->suite : &selection->tree;
    /* What merely lies in the output folder was not asked for, so being stale is no fault of it. */
    bool is_asked_for = !takes_all || accept->from_count > 0;
    GnStrings accepted = {0};
    bool ok = gn_golden_find_all(tree->golden_root, GN_GOLDEN_CAPTURED, &accepted, err);
    GnWaitingRange rest = {acceptor->captures.failures.items, acceptor->captures.failures.count};
    while (ok && rest.count > 0) {
        GnWaitingRange test = gn_waiting_take_test(&rest);
        const char *name = test.items->name;
        if (!takes_all && !is_named(acceptor, name)) continue;
        if (!is_asked_for && test.items->evidence && gn_evidence_is_used(test.items->evidence)) {
            acceptor->summary->counts[GN_DEED_UNCHANGED]++;
            continue;
        }
        GnGoldenPlace place = gn_golden_place(tree->golden_root, accept->options.variant, name);
        GnAttempt attempt = {name, .golden = gn_golden_place_target(&place)};
        refuse_collision(acceptor, tree, &accepted, &attempt);
        if (attempt.status == GN_STATUS_OK)
            gn_waiting_accept(test, &accept->options, &(GnAccept){&place, .is_captured = true}, 0,
                              &attempt);
        attempt.is_left = !is_asked_for && attempt.status == GN_STATUS_DIFFERENT;
        if (attempt.is_left) attempt.status = GN_STATUS_OK;
        finish(acceptor, &attempt);
        gn_golden_place_free(&place);
    }
    gn_strings_free(&accepted);
    return ok;
}

static bool prune(const Acceptor *acceptor, GnError *err)
{
    const GnSuiteAccept *accept = acceptor->accept;
    const GnSuite *suite = &acceptor->selection.suite;
    if (acceptor->summary->status != GN_STATUS_OK) {
        accept->notice(accept->user,
                       "Nothing was pruned, since not every scenario could be accepted.");
        return true;
    }
    for (size_t i = 0; i < suite->orphans.count; i++) {
        const char *folder = suite->orphans.items[i];
        if (!gn_orphan_remove(suite, accept->options.variant, folder, err)) return false;
        tell(acceptor, &(GnAcceptance){GN_DEED_PRUNED, GN_STATUS_OK, folder, folder, ""});
    }
    return true;
}

static bool gather(Acceptor *acceptor, GnError *err)
{
    const GnSuiteAccept *accept = acceptor->accept;
    for (size_t i = 0; i < accept->from_count; i++) {
        const char *from = accept->from[i];
        if (!gn_path_is_folder(from)) return gn_fail(err, "%s: there is no such folder", from);
        if (!gn_waiting_add_captures(&acceptor->captures, from, err)) return false;
    }
    if (accept->from_count == 0 &&
        !gn_waiting_add_captures(&acceptor->captures, accept->options.out, err))
        return false;
    if (!gn_selection_make(&accept->options, &acceptor->captures, accept->pruning == GN_PRUNE_NONE,
                           &acceptor->selection, err))
        return false;
    for (size_t i = 0; i < accept->from_count; i++) {
        const char *from = accept->from[i];
        size_t before = acceptor->scenarios.failures.count;
        gn_waiting_add_scenarios(&acceptor->scenarios, from, &acceptor->selection.suite);
        if (!gn_output_has_record(from) && !gn_path_has_file(from, "results.json") &&
            acceptor->scenarios.failures.count == before && acceptor->captures.failures.count == 0)
            return gn_fail(err, "%s: this is not the output folder of a check", from);
    }
    return true;
}

static bool accept_all(Acceptor *acceptor, GnError *err)
{
    const GnSuiteAccept *accept = acceptor->accept;
    const GnSuiteOptions *options = &accept->options;
    const GnSuite *suite = &acceptor->selection.suite;
    if (accept->pruning && (!suite->is_whole || options->shard.count || accept->from_count))
        return gn_fail(err, "--prune needs a full run: no PATH, --shard or --from");
    if (accept->pruning == GN_PRUNE_ONLY) return prune(acceptor, err);
    if (suite->members.count + acceptor->captures.failures.count +
                acceptor->scenarios.failures.count ==
            0 &&
        options->operand_count == 0 && options->shard.count == 0)
        return gn_fail(err,
                       "nothing to accept: there are no scenarios here, and no "
                       "captured frame waits in %s",
                       accept->from_count ? accept->from[0] : options->out);

    gn_interrupt_defer();
    bool ok = gn_jobs_run(
        &(GnJobs){suite->members.count, options->job_count, acceptor, accept_member, take_member},
        err);
    fflush(NULL);
    gn_interrupt_resume();
    if (ok && accept->from_count > 0) tell_unmatched(acceptor);
    return ok && accept_captures(acceptor, err) && (!accept->pruning || prune(acceptor, err));
}

bool gn_suite_accept(const GnSuiteAccept *accept, GnAcceptSummary *summary, GnError *err)
{
    *summary = (GnAcceptSummary){0};
    Acceptor acceptor = {accept, .summary = summary};
    bool ok = gather(&acceptor, err) && accept_all(&acceptor, err);
    gn_waiting_free(&acceptor.scenarios);
    gn_waiting_free(&acceptor.captures);
    gn_selection_free(&acceptor.selection);
    return ok;
}
