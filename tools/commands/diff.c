/* gnista diff: compares two pictures, two sequences of frames, two trees of goldens, or two folders
 * of named pictures. */
#include "capture/suite/diff.h"
#include "capture/report/github.h"
#include "capture/report/publish.h"
#include "tools/cli/options.h"
#include "tools/cli/terminal.h"

static void print_result(void *user, const GnResult *result)
{
    (void)user;
    if (result->status != GN_STATUS_BAD_INPUT) {
        gn_print_test(result);
        return;
    }
    fflush(stdout);
    gn_print_lines(result->text, 0, stderr);
}

static void print_still(void *annotations, const GnResult *result)
{
    if (result->text[0]) gn_print_test(result);
    gn_annotations_add(annotations, result);
}

static GnStatus run_by_name(GnDiff diff)
{
    GnAnnotations annotations = {0};
    GnTally tally;
    GnError err;
    diff.user = &annotations;
    diff.result = print_still;
    bool ok = gn_diff_by_name(&diff, &tally, &err);
    if (ok) {
        printf("Pictures: %s.\nReport: %s/" GN_REPORT_PAGE "\n", gn_tally_text(&tally).text,
               diff.out);
        gn_annotations_print(&annotations, stdout);
    }
    gn_annotations_free(&annotations);
    return ok ? tally.status : gn_complain(&err);
}

static GnStatus run(const GnArgs *args)
{
    GnDiff diff = {.paths = {args->operands.items[0], args->operands.items[1]},
                   .out = gn_args_text(args, "--out", GN_DEFAULT_OUT),
                   .tolerance = gn_tolerance_options(args),
                   .job_count = gn_job_count(args),
                   .reporter = &gn_reporter,
                   .result = print_result};
    if (gn_args_has(args, "--by-name")) return run_by_name(diff);
    GnError err;
    GnStatus status;
    if (!gn_diff_is_of_pictures(&diff))
        return gn_diff_sequences(&diff, &status, &err) ? status : gn_complain(&err);
    GnBuffer text = {0};
    status = gn_diff_pictures(&diff, &text, &err);
    gn_print_lines(gn_buffer_text(&text), 0, stdout);
    gn_buffer_free(&text);
    return status == GN_STATUS_BAD_INPUT ? gn_complain(&err) : status;
}

const GnCommand gn_command_diff = {
    .name = "diff",
    .operands = "EXPECTED ACTUAL",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "compare two PNGs, folders or manifests",
    .details =
        "A folder is a golden, a tree of them, or PNGs that are frames in natural name order.\n"
        "Frames are aligned as a text diff aligns lines. A tolerance applies only to pictures.\n"
        "With --by-name, each picture is a test of its own, and the report is as a check's.",
    .options =
        (const GnOption[]){
            {"--by-name", NULL, "pair two folders' pictures by their paths"},
            GN_OPTION_OUT("where the pictures of a difference go"),
            GN_OPTIONS_TOLERANCE,
            GN_OPTION_JOBS,
            {0},
        },
    .example =
        "gnista diff old.png new.png\ngnista diff --by-name old/ new/ --tolerance 2 --allow edges",
    .run = run,
};
