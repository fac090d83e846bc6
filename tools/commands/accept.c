/* gnista accept: makes the present frames the goldens, by replaying or from a check's output. */
#include "capture/suite/accept_suite.h"
#include "tools/cli/options.h"
#include "tools/cli/terminal.h"

static void print_notice(void *user, const char *text)
{
    (void)user;
    gn_print_lines(text, 0, stdout);
}

static void print_acceptance(void *user, const GnAcceptance *acceptance)
{
    static const char *const labels[GN_DEED_COUNT] = {[GN_DEED_UNCHANGED] = "ok",
                                                      [GN_DEED_WROTE] = "wrote",
                                                      [GN_DEED_REFUSED] = "FAIL",
                                                      [GN_DEED_LEFT] = "left",
                                                      [GN_DEED_PRUNED] = "pruned"};
    (void)user;
    if (acceptance->deed == GN_DEED_UNCHANGED && acceptance->text[0] == '\0') return;
    gn_print_result(acceptance->status, labels[acceptance->deed],
                    acceptance->deed == GN_DEED_WROTE ? acceptance->golden : acceptance->name,
                    acceptance->text);
}

static void sum_up(const size_t *counts)
{
    printf("Goldens: %zu written, %zu unchanged, %zu refused", counts[GN_DEED_WROTE],
           counts[GN_DEED_UNCHANGED], counts[GN_DEED_REFUSED]);
    if (counts[GN_DEED_LEFT]) printf(", %zu left alone", counts[GN_DEED_LEFT]);
    if (counts[GN_DEED_PRUNED]) printf(", %zu pruned", counts[GN_DEED_PRUNED]);
    puts(".");
}

static GnStatus run(const GnArgs *args)
{
    GnSuiteAccept accept = {.options = gn_suite_options(args),
                            .exact = gn_args_has(args, "--exact"),
                            .notice = print_notice,
                            .accepted = print_acceptance,
                            .progress = gn_print_progress};
    if (gn_args_has(args, "--prune")) accept.pruning = GN_PRUNE_TOO;
    if (gn_args_has(args, "--prune-only")) accept.pruning = GN_PRUNE_ONLY;
    GN_LIST(const char *) from = {0};
    for (const char *folder; (folder = gn_args_each(args, "--from", from.count));)
        gn_list_push(&from, folder);
    accept.from = from.items;
    accept.from_count = from.count;

    GnAcceptSummary summary;
    GnError err;
    bool ok = gn_suite_accept(&accept, &summary, &err);
    if (ok) sum_up(summary.counts);
    free(from.items);
    return gn_status_worst(summary.status, ok ? GN_STATUS_OK : gn_complain(&err));
}

const GnCommand gn_command_accept = {
    .name = "accept",
    .operands = "[PATH...]",
    .max_operands = GN_ANY_NUMBER,
    .summary = "write the goldens that changed",
    .details =
        "A PATH may also be a name that `check` prints, of a scenario, a still or a capture. With\n"
        "none, it takes every scenario, and the captures that wait in the output folder. A run\n"
        "that crashes, breaks a rule or is not the same twice is refused.",
    .options =
        (const GnOption[]){
            {"--from", "DIR", "replay nothing: take a check's output folder; may be given again"},
            {"--exact", NULL, "also write the goldens that pass only within a tolerance"},
            {"--prune", NULL, "also remove the goldens that have no scenario"},
            {"--prune-only", NULL, "remove those, and accept nothing"},
            GN_OPTION_GOLDEN,
            GN_OPTION_VARIANT,
            GN_OPTION_OUT("the output folder, where captures wait"),
            GN_OPTIONS_TOLERANCE,
            GN_OPTION_JOBS,
            GN_OPTION_SHARD,
            GN_OPTIONS_REPLAY,
            {0},
        },
    .example = "gnista accept swarm/start\ngnista accept --from ~/Downloads/shard-1 --from "
               "~/Downloads/shard-2",
    .run = run,
};
