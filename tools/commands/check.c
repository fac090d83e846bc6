/* gnista check: replays scenarios side by side, and holds each against its golden. */
#include <inttypes.h>

#include "capture/report/github.h"
#include "capture/report/publish.h"
#include "capture/suite/check_suite.h"
#include "tools/cli/options.h"
#include "tools/cli/terminal.h"

static void print_notice(void *user, const char *text)
{
    (void)user;
    gn_print_lines(text, 0, stderr);
}

static void print_result(void *annotations, const GnResult *result)
{
    gn_print_test(result);
    gn_annotations_add(annotations, result);
}

static void sum_up(const GnSuiteCheck *check, const GnCheckSummary *summary)
{
    const GnStrings *orphans = &summary->orphans;
    char *advice = gn_heap_format("goldens with no scenario; `%s` removes them",
                                  gn_buffer_text(&summary->prune_command));
    for (size_t i = 0; !check->strict && i < orphans->count; i++)
        gn_print_result(GN_STATUS_OK, "orphan", orphans->items[i],
                        i + 1 < orphans->count ? "" : advice);
    free(advice);

    GnShard shard = check->options.shard;
    printf("\nScenarios");
    if (shard.count) printf(" of shard %" PRIu64 "/%" PRIu64, shard.index, shard.count);
    printf(": %s; %" PRIu64 " frames checked.\n", gn_tally_text(&summary->tally).text,
           summary->tally.frame_count);
    const GnTally *captures = &summary->report[GN_RECORD_CAPTURES];
    if (captures->failed > 0)
        printf("Captures, from test programs, in the same report: %s.\n",
               gn_tally_text(captures).text);
    printf("Report: %s/" GN_REPORT_PAGE "\n", check->options.out);
    if (summary->accept_command.size == 0) return;
    advice = gn_heap_format("If the new frames are right, `%s` makes them the goldens.",
                            summary->accept_command.data);
    gn_print_lines(advice, 0, stdout);
    free(advice);
}

static GnStatus run(const GnArgs *args)
{
    GnAnnotations annotations = {0};
    GnSuiteCheck check = {.options = gn_suite_options(args),
                          .baseline = gn_baseline_options(args),
                          .append = gn_args_has(args, "--append"),
                          .strict = gn_args_has(args, "--strict"),
                          .reporter = &gn_reporter,
                          .user = &annotations,
                          .notice = print_notice,
                          .result = print_result,
                          .progress = gn_print_progress};
    GnCheckSummary summary;
    GnError err;
    bool ok = gn_suite_check(&check, &summary, &err);
    if (ok) sum_up(&check, &summary);
    if (ok) gn_annotations_print(&annotations, stdout);
    GnStatus status = gn_status_worst(summary.tally.status, ok ? GN_STATUS_OK : gn_complain(&err));
    gn_annotations_free(&annotations);
    gn_check_summary_free(&summary);
    return status;
}

const GnCommand gn_command_check = {
    .name = "check",
    .operands = "[PATH...]",
    .max_operands = GN_ANY_NUMBER,
    .summary = "replay scenarios and compare every frame with the goldens",
    .details = "A PATH is a scenario or a folder of them; with none, it is scenarios/.\n"
               "A failure's pictures, and a report of the whole run, go to the output folder.\n"
               "--tolerance and --allow are the defaults of scenarios that set none.",
    .options =
        (const GnOption[]){
            GN_OPTION_GOLDEN,
            GN_OPTION_VARIANT,
            GN_OPTION_OUT("the output folder"),
            {"--append", NULL, "add to the report there, and keep the other scenarios' results"},
            {"--strict", NULL, "fail if a golden has no scenario"},
            GN_OPTIONS_TOLERANCE,
            GN_OPTION_JOBS,
            GN_OPTION_SHARD,
            GN_OPTIONS_REPLAY,
            GN_OPTIONS_BASELINE,
            {0},
        },
    .example = "gnista check\ngnista check scenarios/swarm --baseline-rev HEAD",
    .run = run,
};
