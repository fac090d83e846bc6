/* gnista accept: makes the present frames the goldens, by replaying or from a check's output. */
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "capture/check/check.h"
#include "capture/golden/golden.h"
#include "support/file.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/path.h"
#include "tools/cli/terminal.h"
#include "tools/replay/game.h"
#include "tools/replay/suite.h"

#define FILES_NAMED 8

typedef struct Acceptor {
    GnGameOptions options;
    GnSuite suite;
    const char *from; /* Or NULL. */
    GnStatus status;
    size_t written_count, unchanged_count, refused_count;
} Acceptor;

/* What a worker sends back: this, and then text with its NUL. */
typedef struct Summary {
    GnStatus status;
    bool wrote;
} Summary;

static GnStatus accept_downloaded(const Acceptor *acceptor, const GnSuiteMember *member,
                                  bool keep_all, GnStrings *changed, GnBuffer *text)
{
    char *evidence = gn_path_join(acceptor->from, member->name);
    GnStatus status = GN_STATUS_OK;
    if (gn_path_has_file(evidence, GN_GOLDEN_MANIFEST)) {
        status = gn_accept_evidence(evidence, keep_all, member->golden, changed, text);
    } else if (gn_path_has_file(evidence, GN_VERDICT_FILE)) {
        gn_buffer_format(text, "that run failed: see %s/" GN_VERDICT_FILE "\n", evidence);
        status = GN_STATUS_CRASHED;
    }
    free(evidence);
    return status;
}

static void send_result(GnStatus status, GnStrings *changed, GnBuffer *text, GnBuffer *result)
{
    gn_buffer_add(result, &(Summary){status, changed->count > 0}, sizeof(Summary));
    for (size_t i = 0; i < changed->count && i < FILES_NAMED; i++)
        gn_buffer_format(text, "%s%s", i ? ", " : "", changed->items[i]);
    if (changed->count > FILES_NAMED)
        gn_buffer_format(text, " and %zu more", changed->count - FILES_NAMED);
    gn_buffer_add(result, gn_buffer_text(text), text->size + 1);
    gn_strings_free(changed);
    gn_buffer_free(text);
}

static void accept_member(void *user, size_t task, GnBuffer *result)
{
    const Acceptor *acceptor = user;
    const GnSuiteMember *member = &acceptor->suite.members.items[task];
    GnScenario scenario;
    GnGame game = {0};
    GnStrings changed = {0};
    GnBuffer text = {0};
    GnError err;
    GnStatus status = GN_STATUS_BAD_INPUT;
    if (!gn_scenario_read(member->path, &scenario, &err) ||
        (!acceptor->from && !gn_game_open(&acceptor->options, &scenario, &game, &err)))
        gn_buffer_format(&text, "%s\n", err.message);
    else if (gn_path_has_file(member->golden, GN_GOLDEN_CAPTURED))
        gn_buffer_format(&text, "the name collides with a captured frame's golden, %s\n",
                         member->golden);
    else if (acceptor->from)
        status = accept_downloaded(acceptor, member, scenario.keep_all, &changed, &text);
    else
        status = gn_accept(&game.spec, member->golden, &changed, &text);
    send_result(status, &changed, &text, result);
    gn_game_close(&game);
    gn_scenario_free(&scenario);
}

static void tally(Acceptor *acceptor, const char *name, const char *golden, GnBytes result)
{
    Summary summary;
    memcpy(&summary, result.data, sizeof summary);
    const char *text = (const char *)result.data + sizeof summary;
    acceptor->status = gn_status_worst(acceptor->status, summary.status);
    if (summary.status != GN_STATUS_OK) {
        gn_print_result(summary.status, "FAIL", name, text);
        acceptor->refused_count++;
    } else if (summary.wrote) {
        gn_print_result(summary.status, "wrote", golden, text);
        acceptor->written_count++;
    } else {
        acceptor->unchanged_count++;
    }
}

static bool take_result(void *user, size_t task, GnBytes result)
{
    Acceptor *acceptor = user;
    const GnSuiteMember *member = &acceptor->suite.members.items[task];
    tally(acceptor, member->name, member->golden, result);
    gn_print_progress(task + 1, acceptor->suite.members.count);
    return true;
}

/* Whether a capture would share its golden, if only where letter case is ignored. */
static bool collides(const GnSuite *suite, const GnStrings *captures, const char *name,
                     GnBuffer *text)
{
    for (size_t i = 0; i < suite->members.count; i++) {
        const GnSuiteMember *member = &suite->members.items[i];
        if (strcasecmp(member->name, name) != 0) continue;
        gn_buffer_format(text, "the name collides with the scenario %s\n", member->path);
        return true;
    }
    for (size_t i = 0; i < captures->count; i++) {
        const char *other = captures->items[i];
        if (strcasecmp(other, name) != 0 || strcmp(other, name) == 0) continue;
        gn_buffer_format(text, "the name collides with '%s', letter case aside\n", other);
        return true;
    }
    return false;
}

/* The capture library's frames have no scenario to replay: they wait in the output folder. */
static bool accept_captures(Acceptor *acceptor, const char *out, GnError *err)
{
    const GnSuite *suite = &acceptor->suite;
    GnStrings names = {0}; /* Those that wait, and then those that have goldens. */
    bool ok = gn_golden_find_all(out, GN_GOLDEN_CAPTURED, &names, err);
    size_t waiting = names.count;
    ok = ok && gn_golden_find_all(suite->golden_root, GN_GOLDEN_CAPTURED, &names, err);
    for (size_t i = 0; ok && i < waiting; i++) {
        char *evidence = gn_path_join(out, names.items[i]);
        char *golden = gn_path_join(suite->golden_root, names.items[i]);
        GnStrings changed = {0};
        GnBuffer text = {0}, result = {0};
        GnStatus status = collides(suite, &names, names.items[i], &text)
                              ? GN_STATUS_BAD_INPUT
                              : gn_accept_evidence(evidence, false, golden, &changed, &text);
        ok = status != GN_STATUS_OK || gn_golden_mark_captured(golden, err);
        send_result(status, &changed, &text, &result);
        tally(acceptor, names.items[i], golden, gn_buffer_bytes(&result));
        gn_buffer_free(&result);
        free(golden);
        free(evidence);
    }
    gn_strings_free(&names);
    return ok;
}

static bool prune(const Acceptor *acceptor, GnError *err)
{
    const GnSuite *suite = &acceptor->suite;
    if (acceptor->status != GN_STATUS_OK) {
        puts("Nothing was pruned, since not every scenario could be accepted.");
        return true;
    }
    for (size_t i = 0; i < suite->orphans.count; i++) {
        char *folder = suite->orphans.items[i];
        if (!gn_golden_remove(folder, GN_GOLDEN_MANIFEST, err)) return false;
        gn_print_result(GN_STATUS_OK, "pruned", folder, "");
        for (char *slash; (slash = strrchr(folder + strlen(suite->golden_root) + 1, '/'));) {
            *slash = '\0';
            rmdir(folder);
        }
    }
    return true;
}

static bool accept_all(const GnArgs *args, Acceptor *acceptor, GnError *err)
{
    const GnSuite *suite = &acceptor->suite;
    bool pruning = gn_args_has(args, "--prune");
    if (acceptor->from && !gn_path_is_folder(acceptor->from))
        return gn_fail(err, "%s: there is no such folder", acceptor->from);
    if (!gn_suite_find(args, !pruning, &acceptor->suite, err)) return false;
    if (pruning && (!suite->golden_root || suite->is_shard || acceptor->from))
        gn_args_refuse(args, "--prune needs a full run: no PATH, --shard or --from");

    gn_interrupt_defer();
    bool ok = gn_jobs_run(
        &(GnJobs){suite->members.count, suite->job_count, acceptor, accept_member, take_result},
        err);
    fflush(stdout);
    gn_interrupt_resume();
    const char *out = acceptor->from ? acceptor->from : gn_args_text(args, "--out", "gnista-out");
    if (!ok || (suite->golden_root && !accept_captures(acceptor, out, err))) return false;
    if (acceptor->from && acceptor->written_count + acceptor->refused_count == 0 &&
        !gn_path_has_file(out, "results.json"))
        return gn_fail(err, "%s: this is not the output folder of a check", out);
    if (acceptor->written_count + acceptor->unchanged_count + acceptor->refused_count == 0 &&
        !suite->is_shard)
        return gn_fail(err,
                       "nothing to accept: there is no folder scenarios here, and no "
                       "captured frame waits in %s",
                       out);
    return !pruning || !suite->golden_root || prune(acceptor, err);
}

static GnStatus run(const GnArgs *args)
{
    Acceptor acceptor = {.options = gn_game_options(args),
                         .from = gn_args_text(args, "--from", NULL)};
    GnError err;
    if (accept_all(args, &acceptor, &err))
        printf("Goldens: %zu written, %zu unchanged, %zu refused.\n", acceptor.written_count,
               acceptor.unchanged_count, acceptor.refused_count);
    else
        acceptor.status = gn_status_worst(acceptor.status, gn_complain(&err));
    gn_suite_free(&acceptor.suite);
    return acceptor.status;
}

const GnCommand gn_command_accept = {
    .name = "accept",
    .operands = "[PATH...]",
    .max_operands = GN_ANY_NUMBER,
    .summary = "write the goldens that changed",
    .details =
        "A run that crashes, breaks a rule or is not the same twice is refused. With no PATH,\n"
        "frames that the capture library left in the output folder are accepted too.",
    .options =
        (const GnOption[]){
            {"--from", "DIR", "replay nothing: take the frames from a check's output folder"},
            {"--prune", NULL, "also remove the goldens that have no scenario"},
            GN_OPTION_GOLDEN,
            {"--out", "DIR", "the capture library's output folder (gnista-out)"},
            GN_OPTION_JOBS,
            GN_OPTION_SHARD,
            GN_OPTIONS_REPLAY,
            {0},
        },
    .example =
        "gnista accept scenarios/swarm/start.scn\ngnista accept --from ~/Downloads/gnista-out",
    .run = run,
};
