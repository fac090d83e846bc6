/* gnista check: replays scenarios side by side, and holds each against its golden. */
#include <string.h>

#include "capture/check/check.h"
#include "capture/report/report.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/path.h"
#include "support/process.h"
#include "tools/cli/terminal.h"
#include "tools/replay/baseline.h"
#include "tools/replay/suite.h"

typedef struct Checker {
    const GnArgs *args;
    GnGameOptions options;
    GnSuite suite;
    GnBaseline baseline;
    const char *out;
    GnReport report;
    GnStatus status;
    size_t failed_count, frame_count;
} Checker;

/* What a worker sends back: this, the verdict's text with its NUL, and the report's entry. */
typedef struct Summary {
    GnStatus status;
    size_t frame_count, text_size;
} Summary;

static void replay(const Checker *checker, const GnScenario *scenario, GnCheck check,
                   GnVerdict *verdict)
{
    GnGame game;
    GnError err;
    if (gn_game_open(&checker->options, scenario, &game, &err)) {
        GnBaselineGame old;
        GnError missing = {""};
        bool has_baseline =
            gn_baseline_game_open(&checker->baseline, &checker->options, scenario, &old, &missing);
        check.spec = &game.spec;
        check.baseline = has_baseline ? &old.game.spec : NULL;
        verdict->tolerance = scenario->tolerance;
        gn_check(&check, verdict);
        if (missing.message[0] && verdict->status != GN_STATUS_OK)
            gn_buffer_format(&verdict->text, "no baseline: %s\n", missing.message);
        for (size_t i = 0; i < game.warnings.count; i++)
            gn_buffer_format(&verdict->text, "warning: %s\n", game.warnings.items[i]);
        gn_baseline_game_close(&old);
    } else {
        gn_verdict_fail(verdict, GN_STATUS_BAD_INPUT, err.message);
    }
    gn_game_close(&game);
}

static void check_member(void *user, size_t task, GnBuffer *result)
{
    const Checker *checker = user;
    const GnSuiteMember *member = &checker->suite.members.items[task];
    GnVerdict verdict = {.name = member->name, .scenario = member->path};
    GnScenario scenario = {0};
    GnError err;
    char *out = gn_path_join(checker->out, member->name);
    if (gn_path_same_place(out, member->golden)) {
        gn_verdict_fail(&verdict, GN_STATUS_BAD_INPUT, "--out would write over the golden");
    } else {
        gn_verdict_clear(out);
        if (gn_scenario_read(member->path, &scenario, &err))
            replay(checker, &scenario, (GnCheck){.golden = member->golden, .out = out}, &verdict);
        else
            gn_verdict_fail(&verdict, GN_STATUS_BAD_INPUT, err.message);
    }
    if (verdict.status != GN_STATUS_OK) {
        gn_buffer_format(&verdict.text, "repeat: gnista check ");
        gn_suite_format_member(checker->args, member, &verdict.text);
        gn_game_options_format(&checker->options, &verdict.text);
        gn_buffer_format(&verdict.text, "\n");
        gn_verdict_keep_text(&verdict, out);
    }
    Summary summary = {verdict.status, verdict.run.frames.count, verdict.text.size + 1};
    gn_buffer_add(result, &summary, sizeof summary);
    gn_buffer_add(result, gn_buffer_text(&verdict.text), summary.text_size);
    gn_report_entry(&verdict, result);
    gn_verdict_free(&verdict);
    gn_scenario_free(&scenario);
    free(out);
}

static bool take_result(void *user, size_t task, GnBytes result)
{
    static const char *const labels[] = {"ok", "FAIL", "ERROR", "CRASH"};
    Checker *checker = user;
    Summary summary;
    memcpy(&summary, result.data, sizeof summary);
    size_t entry = sizeof summary + summary.text_size;
    gn_print_result(summary.status, labels[summary.status], checker->suite.members.items[task].name,
                    (const char *)result.data + sizeof summary);
    gn_report_add(&checker->report, (GnBytes){result.data + entry, result.size - entry});
    gn_print_progress(task + 1, checker->suite.members.count);
    checker->status = gn_status_worst(checker->status, summary.status);
    checker->failed_count += summary.status != GN_STATUS_OK;
    checker->frame_count += summary.frame_count;
    return true;
}

static bool sum_up(const Checker *checker, GnError *err)
{
    const GnSuite *suite = &checker->suite;
    for (size_t i = 0; i < suite->orphans.count; i++)
        gn_print_result(GN_STATUS_OK, "orphan", suite->orphans.items[i],
                        i + 1 < suite->orphans.count
                            ? ""
                            : "goldens with no scenario; `gnista accept --prune` removes them");
    printf("\nScenarios: %zu ok, %zu failing; %zu frames checked.\n",
           suite->members.count - checker->failed_count, checker->failed_count,
           checker->frame_count);
    if (!gn_report_write(&checker->report, checker->out, err)) return false;
    printf("Report: %s/" GN_REPORT_PAGE "\n", checker->out);
    gn_report_annotate(&checker->report, stdout);
    if (checker->status == GN_STATUS_DIFFERENT)
        puts("If the new frames are right, `gnista accept` makes them the goldens.");
    return true;
}

static GnStatus run(const GnArgs *args)
{
    Checker checker = {.args = args,
                       .options = gn_game_options(args),
                       .out = gn_args_text(args, "--out", "gnista-out")};
    GnError err;
    bool ok = gn_suite_find(args, false, &checker.suite, &err);
    gn_interrupt_defer();
    ok = ok && gn_baseline_open(args, &checker.baseline, &err) &&
         gn_jobs_run(&(GnJobs){checker.suite.members.count, checker.suite.job_count, &checker,
                               check_member, take_result},
                     &err);
    gn_baseline_close(&checker.baseline);
    fflush(stdout);
    gn_interrupt_resume();
    if (!ok || !sum_up(&checker, &err))
        checker.status = gn_status_worst(checker.status, gn_complain(&err));
    gn_report_free(&checker.report);
    gn_suite_free(&checker.suite);
    return checker.status;
}

const GnCommand gn_command_check = {
    .name = "check",
    .operands = "[PATH...]",
    .max_operands = GN_ANY_NUMBER,
    .summary = "replay scenarios and compare every frame with the goldens",
    .details = "A PATH is a scenario or a folder of them; with none, it is scenarios/.\n"
               "A failure's pictures, and a report of the whole run, go to the output folder.",
    .options =
        (const GnOption[]){
            GN_OPTION_GOLDEN,
            {"--out", "DIR", "the output folder (gnista-out)"},
            GN_OPTION_JOBS,
            GN_OPTION_SHARD,
            GN_OPTIONS_REPLAY,
            GN_OPTIONS_BASELINE,
            {0},
        },
    .example = "gnista check\ngnista check scenarios/swarm --baseline-rev HEAD",
    .run = run,
};
