/* gnista diff: compares two pictures, two sequences of frames, or two trees of goldens. */
#include "capture/suite/diff.h"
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

static GnStatus run(const GnArgs *args)
{
    GnDiff diff = {.paths = {args->operands.items[0], args->operands.items[1]},
                   .out = gn_args_text(args, "--out", GN_DEFAULT_OUT),
                   .tolerance = gn_tolerance_options(args),
                   .reporter = &gn_reporter,
                   .result = print_result};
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
        "Frames are aligned as a text diff aligns lines. A tolerance applies only to pictures.",
    .options =
        (const GnOption[]){
            GN_OPTION_OUT("where the pictures of a difference go"),
            GN_OPTIONS_TOLERANCE,
            {0},
        },
    .example = "gnista diff old.png new.png\ngnista diff old/ new/ --tolerance 2 --ignore 0,0,64,8",
    .run = run,
};
