/* A merged folder is an output folder like any other: `accept` takes it, and so does a merge. */
#include "capture/suite/merge.h"

#include <inttypes.h>
#include <string.h>

#include "capture/golden/ownership.h"
#include "support/path.h"

/* What was wrong with the merge itself. It is worked out anew by each. */
#define FAULTS_UNIT "/merge"
#define MISSING_NAMED 16

typedef struct Merger {
    const GnMerge *merge;
    const char *from;
    GnRecordPart part;
    GnBuffer due;    /* The shards, and what is still due in the output folder itself. */
    GnBuffer faults; /* A unit. */
    GN_LIST(GnShardNote) shards;
    GnStrings variants; /* Those that `shards` points to. */
    bool ok;
    GnError *err;
} Merger;

static bool same_text(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static void add_fault(Merger *merger, const char *name, const char *text)
{
    gn_unit_add(&merger->faults,
                &(GnResult){.name = name, .text = text, .status = GN_STATUS_BAD_INPUT});
}

/* A failure with no frames to tell it by is known by its text. */
static bool has_equal(const GnUnit *unit, const GnResult *result)
{
    for (size_t i = 0; i < unit->results.count; i++) {
        const GnResult *other = &unit->results.items[i];
        if (strcmp(other->name, result->name) == 0 && same_text(other->variant, result->variant) &&
            other->status == result->status && other->excuse == result->excuse &&
            memcmp(&other->basis, &result->basis, sizeof other->basis) == 0 &&
            (result->basis.actual || strcmp(other->text, result->text) == 0))
            return true;
    }
    return false;
}

/* Returns the name that the copy is kept as, for free(); or NULL. */
static char *copy_evidence(Merger *merger, const char *kept_as)
{
    if (!kept_as || !gn_name_stays_below(kept_as)) return NULL;
    char *name = gn_heap_format("%s", kept_as), *to = gn_evidence_folder(merger->merge->out, name);
    for (size_t number = 2; gn_evidence_exists(to); number++) {
        free(name);
        free(to);
        name = gn_heap_format("%s~%zu", kept_as, number);
        to = gn_evidence_folder(merger->merge->out, name);
    }
    char *from = gn_evidence_folder(merger->from, kept_as);
    GnError why;
    if (!gn_evidence_copy(from, to, &why)) add_fault(merger, kept_as, why.message);
    free(from);
    free(to);
    return name;
}

static void add_unit(void *user, const GnUnit *unit)
{
    Merger *merger = user;
    if (!merger->ok || strcmp(unit->name, FAULTS_UNIT) == 0) return;
    GnUnit old;
    GnBuffer bytes = {0};
    gn_output_load(merger->merge->out, merger->part, unit->name, &old, NULL);
    gn_unit_begin(&bytes, unit->name);
    for (size_t i = 0; i < old.results.count; i++) gn_unit_add(&bytes, &old.results.items[i]);
    for (size_t i = 0; i < unit->results.count; i++) {
        GnResult result = unit->results.items[i];
        if (has_equal(&old, &result)) continue;
        char *kept_as = copy_evidence(merger, result.kept_as);
        result.kept_as = kept_as;
        gn_unit_add(&bytes, &result);
        free(kept_as);
    }
    gn_unit_end(&bytes);
    merger->ok = gn_output_save(merger->merge->out, merger->part, unit->name,
                                gn_buffer_bytes(&bytes), merger->err);
    gn_buffer_free(&bytes);
    gn_unit_free(&old);
}

static bool is_of_one_check(const GnShardNote *a, const GnShardNote *b)
{
    return a->count == b->count && a->suite == b->suite && same_text(a->variant, b->variant);
}

static bool has_shard(const Merger *merger, const GnShardNote *check, uint64_t index)
{
    for (size_t i = 0; i < merger->shards.count; i++) {
        const GnShardNote *shard = &merger->shards.items[i];
        if (shard->index == index && is_of_one_check(shard, check)) return true;
    }
    return false;
}

static void add_shards(Merger *merger, const char *folder, bool with_due)
{
    GnUnit due;
    gn_output_load_due(folder, &due, NULL);
    for (size_t i = 0; i < due.shards.count; i++) {
        GnShardNote shard = due.shards.items[i];
        if (has_shard(merger, &shard, shard.index)) continue;
        if (shard.variant) {
            gn_list_push(&merger->variants, gn_heap_format("%s", shard.variant));
            shard.variant = merger->variants.items[merger->variants.count - 1];
        }
        gn_list_push(&merger->shards, shard);
        gn_unit_add_shard(&merger->due, &shard);
    }
    for (size_t i = 0; with_due && i < due.results.count; i++) {
        if (strcmp(due.results.items[i].name, FAULTS_UNIT) != 0)
            gn_unit_add(&merger->due, &due.results.items[i]);
    }
    gn_unit_free(&due);
}

static void add_released(Merger *merger)
{
    GnBuffer bytes = {0};
    GnUnit unit = {0};
    GnError why;
    gn_unit_begin(&bytes, "/released");
    bool ok = merger->merge->read_released(merger->from, &bytes, &why);
    gn_unit_end(&bytes);
    merger->part = GN_RECORD_SCENARIOS;
    if (ok && gn_unit_parse(merger->from, gn_buffer_bytes(&bytes), &unit, &why))
        add_unit(merger, &unit);
    else
        add_fault(merger, merger->from, why.message);
    gn_unit_free(&unit);
    gn_buffer_free(&bytes);
}

static void add_folder(Merger *merger, const char *folder)
{
    merger->from = folder;
    if (!gn_output_has_record(folder)) {
        add_released(merger);
        return;
    }
    add_shards(merger, folder, false);
    for (merger->part = 0; merger->part < GN_RECORD_PART_COUNT; merger->part++)
        gn_output_each(folder, merger->part, add_unit, merger);
}

static void find_missing(Merger *merger, const GnShardNote *check)
{
    size_t named = 0;
    for (uint64_t index = 1; index <= check->count && named < MISSING_NAMED; index++) {
        if (has_shard(merger, check, index)) continue;
        char *name =
            gn_heap_format("shard %" PRIu64 "/%" PRIu64 "%s%s", index, check->count,
                           check->variant ? " of " : "", check->variant ? check->variant : "");
        add_fault(
            merger, name,
            ++named < MISSING_NAMED
                ? "this shard is missing: no folder holds it, with the same scenarios as the rest\n"
                : "this shard is missing, and later ones may be too\n");
        free(name);
    }
}

static bool save_due(const Merger *merger, bool is_finished)
{
    GnBuffer due = {0};
    gn_buffer_add(&due, merger->due.data, merger->due.size);
    if (!is_finished)
        gn_unit_add(&due, &(GnResult){.name = FAULTS_UNIT,
                                      .text = "`gnista report` stopped before it had finished\n",
                                      .status = GN_STATUS_BAD_INPUT});
    gn_unit_end(&due);
    bool ok = gn_output_save_due(merger->merge->out, gn_buffer_bytes(&due), merger->err);
    gn_buffer_free(&due);
    return ok;
}

static bool begin(Merger *merger)
{
    const GnMerge *merge = merger->merge;
    bool in_place = false;
    for (size_t i = 0; i < merge->folder_count; i++)
        in_place |= gn_path_same_place(merge->folders[i], merge->out);
    if (in_place && !gn_output_has_record(merge->out))
        return gn_fail(merger->err, "%s: this has no record to add to; name another --out",
                       merge->out);
    if (in_place) add_shards(merger, merge->out, true);
    if (!merge->reporter->may_publish(merge->out, merger->err) || !save_due(merger, false))
        return false;
    gn_output_drop(merge->out, GN_RECORD_SCENARIOS, FAULTS_UNIT);
    for (GnRecordPart part = 0; !in_place && part < GN_RECORD_PART_COUNT; part++)
        gn_output_drop_part(merge->out, part);
    return merge->reporter->publish(merge->out, NULL, merger->err);
}

bool gn_output_merge(const GnMerge *merge, GnError *err)
{
    Merger merger = {merge, .err = err};
    gn_unit_begin(&merger.due, "due");
    gn_unit_begin(&merger.faults, FAULTS_UNIT);
    merger.ok = begin(&merger);
    for (size_t i = 0; merger.ok && i < merge->folder_count; i++) {
        if (!gn_path_same_place(merge->folders[i], merge->out))
            add_folder(&merger, merge->folders[i]);
    }
    for (size_t i = 0; i < merger.shards.count; i++) {
        size_t first = 0;
        while (!is_of_one_check(&merger.shards.items[first], &merger.shards.items[i])) first++;
        if (first == i) find_missing(&merger, &merger.shards.items[i]);
    }
    gn_unit_end(&merger.faults);
    bool ok = merger.ok &&
              gn_output_save(merge->out, GN_RECORD_SCENARIOS, FAULTS_UNIT,
                             gn_buffer_bytes(&merger.faults), err) &&
              save_due(&merger, true) && merge->reporter->publish(merge->out, NULL, err);
    gn_buffer_free(&merger.due);
    gn_buffer_free(&merger.faults);
    gn_strings_free(&merger.variants);
    free(merger.shards.items);
    return ok;
}
