/* gnista report: merges output folders into one page, results.json and junit.xml. */
#include <jansson.h>
#include <string.h>

#include "capture/report/github.h"
#include "capture/report/publish.h"
#include "capture/suite/merge.h"
#include "support/path.h"
#include "tools/cli/options.h"
#include "tools/cli/terminal.h"

static bool add_released_result(json_t *object, GnBuffer *unit)
{
    GnResult result = {0};
    int status = -1;
    json_int_t frames = 0;
    bool ok = json_unpack(object, "{s:s, s:i, s:I}", "name", &result.name, "status", &status,
                          "frames", &frames) == 0 &&
              status >= GN_STATUS_OK && status <= GN_STATUS_CRASHED && frames >= 0;
    result.status = (GnStatus)status;
    result.frame_count = (uint64_t)frames;
    result.scenario = json_string_value(json_object_get(object, "path"));
    result.text = json_string_value(json_object_get(object, "text"));
    if (ok) gn_unit_add(unit, &result);
    return ok;
}

static bool read_released(const char *folder, GnBuffer *unit, GnError *err)
{
    char *path = gn_path_join(folder, GN_REPORT_RESULTS);
    json_t *root = json_load_file(path, JSON_ALLOW_NUL, NULL);
    json_t *results = json_object_get(root, "scenarios");
    bool ok = json_is_array(results) && json_integer_value(json_object_get(root, "version")) == 1;
    for (size_t i = 0; ok && i < json_array_size(results); i++)
        ok = add_released_result(json_array_get(results, i), unit);
    if (ok)
        fprintf(stderr,
                "warning: %s has no " GN_RECORD_FOLDER "/, so only its verdicts are merged: no "
                "pictures, and nothing on whether a shard is missing\n",
                folder);
    else
        gn_error_set(err, "%s: %s", folder,
                     gn_path_is_folder(folder) ? "this is not the output folder of a check"
                                               : "there is no such folder");
    json_decref(root);
    free(path);
    return ok;
}

static void print_unit(void *annotations, const GnUnit *unit)
{
    for (size_t i = 0; i < unit->results.count; i++) {
        const GnResult *result = &unit->results.items[i];
        if (result->status != GN_STATUS_OK) gn_print_test(result);
        gn_annotations_add(annotations, result);
    }
}

static GnStatus run(const GnArgs *args)
{
    GnMerge merge = {args->operands.items, args->operands.count,
                     gn_args_text(args, "--out", GN_DEFAULT_OUT), &gn_reporter, read_released};
    GnError err;
    if (!gn_output_merge(&merge, &err)) return gn_complain(&err);
    GnAnnotations annotations = {0};
    for (GnRecordPart part = 0; part < GN_RECORD_PART_COUNT; part++)
        gn_output_each(merge.out, part, print_unit, &annotations);
    printf("\nTests: %s.\nReport: %s/" GN_REPORT_PAGE "\n", gn_tally_text(&annotations.tally).text,
           merge.out);
    gn_annotations_print(&annotations, stdout);
    GnStatus status = annotations.tally.status;
    gn_annotations_free(&annotations);
    return status;
}

const GnCommand gn_command_report = {
    .name = "report",
    .operands = "DIR...",
    .min_operands = 1,
    .max_operands = GN_ANY_NUMBER,
    .summary = "merge output folders into one report",
    .details =
        "Each DIR is the output folder of a check, such as a shard's. The status is the highest\n"
        "of all their tests', and at least 2 if a shard is missing. `accept --from` takes the\n"
        "merged folder.",
    .options = (const GnOption[]){GN_OPTION_OUT("where the merged report goes"), {0}},
    .example = "gnista report shard-1 shard-2 shard-3 --out merged",
    .run = run,
};
