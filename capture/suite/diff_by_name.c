/* Workers judge one picture at a time, and their results go into the record in small units, so the
 * memory taken is little more than that of the names. */
#include "capture/suite/diff.h"

#include <stdio.h>
#include <string.h>

#include "capture/check/still.h"
#include "capture/golden/stills.h"
#include "support/interrupt.h"
#include "support/jobs.h"
#include "support/path.h"

#define UNIT_BYTES ((size_t)256 << 10)
#define STILLS_PER_TASK 8

typedef struct Differ {
    const GnDiff *diff;
    GnStills stills;
    GnBuffer unit;
    size_t unit_count;
    GnTally *tally;
    bool failed;
    GnError *err;
} Differ;

static void judge(const Differ *differ, const GnStill *still, GnBuffer *unit)
{
    const GnDiff *diff = differ->diff;
    GnStillSide side = gn_still_has(still, GN_STILL_ACTUAL) ? GN_STILL_ACTUAL : GN_STILL_USUAL;
    char *file = gn_heap_format("%s%s", still->stem, still->suffixes[side]);
    char *kept_as = gn_heap_format(GN_DIFF_UNIT "/%s", still->stem);
    GnVerdict verdict = {.name = still->stem, .still = file, .tolerance = diff->tolerance};
    GnStillPair pair = {.expected.path = gn_still_path(&differ->stills, still, GN_STILL_USUAL),
                        .actual.path = gn_still_path(&differ->stills, still, GN_STILL_ACTUAL)};
    if (still->collides)
        gn_verdict_fail(&verdict, GN_STATUS_BAD_INPUT,
                        "two files in one folder have this name, with suffixes in different case");
    else
        gn_still_judge(&pair, &verdict);
    if (verdict.status == GN_STATUS_DIFFERENT) {
        char *folder = gn_evidence_folder(diff->out, kept_as);
        gn_still_keep(&pair, folder, &verdict);
        free(folder);
    }
    GnResult result = gn_result_of(&verdict);
    result.kept_as = verdict.has_evidence ? kept_as : NULL;
    gn_unit_add_described(unit, diff->reporter, &verdict, result);
    gn_verdict_free(&verdict);
    gn_still_pair_free(&pair);
    free(kept_as);
    free(file);
}

static void judge_some(void *user, size_t task, GnBuffer *unit)
{
    const Differ *differ = user;
    size_t first = task * STILLS_PER_TASK;
    gn_unit_begin(unit, GN_DIFF_UNIT);
    for (size_t i = first; i < first + STILLS_PER_TASK && i < differ->stills.list.count; i++)
        judge(differ, &differ->stills.list.items[i], unit);
    gn_unit_end(unit);
}

static void name_unit(const Differ *differ, char name[64])
{
    snprintf(name, 64, GN_DIFF_UNIT "/%zu", differ->unit_count);
}

static bool save_unit(Differ *differ)
{
    char name[64];
    if (differ->unit.size == 0) return true;
    name_unit(differ, name);
    gn_unit_end(&differ->unit);
    bool ok = gn_output_save(differ->diff->out, GN_RECORD_DIFFS, name,
                             gn_buffer_bytes(&differ->unit), differ->err);
    gn_buffer_truncate(&differ->unit, 0);
    differ->unit_count++;
    return ok;
}

static void add_result(Differ *differ, const GnResult *result)
{
    char name[64];
    if (differ->unit.size == 0) {
        name_unit(differ, name);
        gn_unit_begin(&differ->unit, name);
    }
    gn_unit_add(&differ->unit, result);
    differ->diff->result(differ->diff->user, result);
}

static bool take_some(void *user, size_t task, GnBytes bytes)
{
    (void)task;
    Differ *differ = user;
    GnUnit some;
    bool ok = gn_unit_parse("a worker", bytes, &some, differ->err);
    for (size_t i = 0; ok && i < some.results.count; i++) {
        add_result(differ, &some.results.items[i]);
        gn_tally_add(differ->tally, &some.results.items[i]);
    }
    gn_unit_free(&some);
    differ->failed = !ok || (differ->unit.size >= UNIT_BYTES && !save_unit(differ));
    return !differ->failed;
}

/* Until it is dropped, this keeps the report from looking greener than the truth. */
static bool record_error(const GnDiff *diff, const char *text, GnError *err)
{
    return gn_output_save_error(diff->out, GN_RECORD_DIFFS, GN_DIFF_UNIT, "gnista diff", text, err);
}

static bool find_stills(Differ *differ, const char *evidence)
{
    const GnDiff *diff = differ->diff;
    GnBuffer warnings = {0};
    bool ok = gn_stills_find_plain(&differ->stills, evidence, &warnings, differ->err) &&
              (differ->stills.list.count > 0 ||
               gn_fail(differ->err, "%s: nothing to compare: neither it nor %s has a PNG file",
                       diff->paths[0], diff->paths[1]));
    if (warnings.size > 0)
        add_result(differ, &(GnResult){.name = "gnista diff", .text = warnings.data});
    gn_buffer_free(&warnings);
    return ok;
}

static bool compare_all(Differ *differ, const char *evidence)
{
    const GnDiff *diff = differ->diff;
    if (!find_stills(differ, evidence)) return false;
    size_t task_count = (differ->stills.list.count + STILLS_PER_TASK - 1) / STILLS_PER_TASK;
    GnJobs jobs = {task_count, diff->job_count, differ, judge_some, take_some};
    return gn_jobs_run(&jobs, differ->err) && !differ->failed && save_unit(differ);
}

static bool begin(const GnDiff *diff, const char *evidence, GnError *err)
{
    for (size_t i = 0; i < GN_COUNT(diff->paths); i++) {
        if (gn_path_is_inside(evidence, diff->paths[i]))
            return gn_fail(err,
                           "%s: the last diff's pictures would be cleared from here; see --out",
                           diff->paths[i]);
    }
    if (!diff->reporter->may_publish(diff->out, err)) return false;
    gn_output_drop_part(diff->out, GN_RECORD_DIFFS);
    return record_error(diff, "the comparison stopped before it had finished\n", err) &&
           diff->reporter->publish(diff->out, NULL, err);
}

bool gn_diff_by_name(const GnDiff *diff, GnTally *tally, GnError *err)
{
    *tally = (GnTally){0};
    if (gn_path_same_place(diff->out, diff->paths[0]) ||
        gn_path_same_place(diff->out, diff->paths[1]))
        return gn_fail(err, "%s: --out would write among the pictures that are compared",
                       diff->out);
    Differ differ = {
        diff,
        {.folders = {[GN_STILL_USUAL] = diff->paths[0], [GN_STILL_ACTUAL] = diff->paths[1]}},
        .tally = tally,
        .err = err};
    char *evidence = gn_evidence_folder(diff->out, GN_DIFF_UNIT);
    gn_interrupt_defer();
    bool began = begin(diff, evidence, err), ok = began && compare_all(&differ, evidence);
    gn_stills_free(&differ.stills);
    gn_buffer_free(&differ.unit);
    if (ok && !gn_interrupted()) gn_output_drop(diff->out, GN_RECORD_DIFFS, GN_DIFF_UNIT);
    if (began && !ok) record_error(diff, err->message, NULL);
    GnError later;
    if (began) ok &= diff->reporter->publish(diff->out, NULL, ok ? err : &later);
    fflush(NULL);
    gn_interrupt_resume();
    free(evidence);
    return ok;
}
