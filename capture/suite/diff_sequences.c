/* A whole comparison is one unit of the record, which holds its failures. */
#include "capture/suite/diff.h"

#include <string.h>

#include "capture/check/sequences.h"
#include "capture/golden/golden.h"
#include "support/path.h"

typedef struct Differ {
    const GnDiff *diff;
    GnBuffer unit;
    GnStatus status;
    bool has_difference;
} Differ;

static void judge(char *const *paths, bool in_tree, GnVerdict *verdict)
{
    GnError why;
    for (size_t i = 0; in_tree && i < 2; i++) {
        gn_error_set(&why, "there is no golden at %s", paths[i]);
        if (!gn_path_has_file(paths[i], GN_GOLDEN_MANIFEST))
            gn_verdict_fail(verdict, GN_STATUS_DIFFERENT, why.message);
    }
    if (verdict->status == GN_STATUS_OK && !gn_sequences_compare(paths[0], paths[1], verdict, &why))
        gn_verdict_fail(verdict, GN_STATUS_BAD_INPUT, why.message);
}

/* Compares the sequences of that name below the two paths; "" is the paths themselves. */
static void diff_sequence(Differ *differ, const char *name, bool in_tree)
{
    const GnDiff *diff = differ->diff;
    char *paths[2];
    for (size_t i = 0; i < 2; i++)
        paths[i] =
            *name ? gn_path_join(diff->paths[i], name) : gn_heap_format("%s", diff->paths[i]);
    char *kept_as = gn_heap_format(GN_DIFF_UNIT "%s%s", *name ? "/" : "", name);
    char *folder = gn_evidence_folder(diff->out, kept_as);
    GnVerdict verdict = {.name = paths[1], .tolerance = diff->tolerance};
    judge(paths, in_tree, &verdict);
    if (verdict.status == GN_STATUS_DIFFERENT) {
        differ->has_difference = true;
        gn_evidence_clear(folder);
        gn_verdict_keep_frames(&verdict, folder, false, false);
    }

    GnResult result = gn_result_of(&verdict);
    result.kept_as = verdict.has_evidence ? kept_as : NULL;
    if (verdict.status != GN_STATUS_OK)
        gn_unit_add_described(&differ->unit, diff->reporter, &verdict, result);
    diff->result(diff->user, &result);
    differ->status = gn_status_worst(differ->status, verdict.status);
    gn_verdict_free(&verdict);
    free(folder);
    free(kept_as);
    free(paths[0]);
    free(paths[1]);
}

/* Two folders are trees if either has goldens below it. Each of those is listed, perhaps twice. */
static bool list_trees(const char *const *paths, GnStrings *names, GnError *err)
{
    if (!gn_path_is_folder(paths[0]) || !gn_path_is_folder(paths[1])) return true;
    for (size_t i = 0; i < 2; i++) {
        if (!gn_golden_find_all(paths[i], GN_GOLDEN_MANIFEST, names, err)) return false;
    }
    gn_path_sort_natural(names);
    return true;
}

/* The last diff's evidence goes, unless it is what is being compared. */
static void drop_earlier(const GnDiff *diff)
{
    char *folder = gn_evidence_folder(diff->out, GN_DIFF_UNIT);
    if (!gn_path_is_inside(folder, diff->paths[0]) && !gn_path_is_inside(folder, diff->paths[1]))
        gn_output_drop_part(diff->out, GN_RECORD_DIFFS);
    free(folder);
}

static bool publish(const Differ *differ, GnError *err)
{
    const GnDiff *diff = differ->diff;
    if (!differ->has_difference && !gn_output_has_record(diff->out)) return true;
    return diff->reporter->may_publish(diff->out, err) &&
           gn_output_save(diff->out, GN_RECORD_DIFFS, GN_DIFF_UNIT, gn_buffer_bytes(&differ->unit),
                          err) &&
           diff->reporter->publish(diff->out, NULL, err);
}

bool gn_diff_sequences(const GnDiff *diff, GnStatus *status, GnError *err)
{
    const char *const *paths = diff->paths;
    Differ differ = {.diff = diff};
    GnStrings names = {0};
    bool ok = list_trees(paths, &names, err), in_tree = names.count > 0;
    if (ok) drop_earlier(diff);
    gn_unit_begin(&differ.unit, GN_DIFF_UNIT);
    if (ok && (!in_tree || gn_path_has_file(paths[0], GN_GOLDEN_MANIFEST) ||
               gn_path_has_file(paths[1], GN_GOLDEN_MANIFEST)))
        diff_sequence(&differ, "", in_tree);
    for (size_t i = 0; ok && i < names.count; i++) {
        if (i == 0 || strcmp(names.items[i - 1], names.items[i]) != 0)
            diff_sequence(&differ, names.items[i], true);
    }
    gn_unit_end(&differ.unit);
    ok = ok && publish(&differ, err);
    *status = differ.status;
    gn_buffer_free(&differ.unit);
    gn_strings_free(&names);
    return ok;
}
