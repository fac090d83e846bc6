/* Both routes end with the bytes of a PNG to write, or with none for a still that is gone. */
#include "capture/suite/accept_stills.h"

#include <string.h>

#include "capture/check/check.h"
#include "capture/golden/golden.h"
#include "capture/image/png.h"
#include "capture/suite/stills_run.h"
#include "support/file.h"
#include "support/nearest.h"
#include "support/path.h"

static GnStillSide target_side(const GnStillsAccept *accept)
{
    return accept->member->golden.variant ? GN_STILL_VARIANT : GN_STILL_USUAL;
}

/* A name may be given with its suffix, and a folder's stands for all that is in it. */
static bool is_meant(const char *given, const char *name)
{
    size_t length = strlen(given);
    if (strcmp(given, name) == 0) return true;
    if (gn_path_has_suffix(given, GN_PNG_SUFFIX) && strlen(name) == length - strlen(GN_PNG_SUFFIX))
        return strncmp(given, name, strlen(name)) == 0;
    return strncmp(given, name, length) == 0 && (name[length] == '/' || given[length - 1] == '/');
}

static bool is_a_still(const GnStillsAccept *accept, const GnStills *stills, GnWaitingRange waiting,
                       const char *name)
{
    for (size_t i = 0; i < waiting.count; i++) {
        if (strcmp(waiting.items[i].name, name) == 0) return true;
    }
    return gn_stills_look_up(stills, name + strlen(accept->member->name) + 1) != NULL;
}

/* A still's own name means that still alone, even if a folder has the name too. */
static bool is_asked_for(const GnStillsAccept *accept, const GnStills *stills,
                         GnWaitingRange waiting, const char *name)
{
    const GnStrings *only = &accept->member->only;
    for (size_t i = 0; i < only->count; i++) {
        const char *given = only->items[i];
        if (strcmp(given, name) == 0 ||
            (is_meant(given, name) && !is_a_still(accept, stills, waiting, given)))
            return true;
    }
    return only->count == 0;
}

static GnStrings names_of(const GnStillsAccept *accept, const GnStills *stills)
{
    GnStrings names = {0};
    for (size_t i = 0; i < stills->list.count; i++)
        gn_list_push(&names,
                     gn_heap_format("%s/%s", accept->member->name, stills->list.items[i].stem));
    return names;
}

static void refuse_unknown(const GnStillsAccept *accept, const GnStrings *names)
{
    const GnStrings *only = &accept->member->only;
    for (size_t i = 0; i < only->count; i++) {
        GnNearest nearest = {.word = only->items[i]};
        bool found = false;
        for (size_t j = 0; j < names->count; j++) found |= is_meant(nearest.word, names->items[j]);
        if (found) continue;
        for (size_t j = 0; j < names->count; j++) gn_nearest_offer(&nearest, names->items[j]);
        bool is_close = gn_nearest_is_close(&nearest);
        gn_attempt_refuse(accept->whole, GN_STATUS_BAD_INPUT, "there is no still '%s'%s%s%s",
                          nearest.word, is_close ? "; did you mean '" : "",
                          is_close ? nearest.best : "", is_close ? "'?" : "");
    }
}

/* A folder that someone filled by hand becomes ours, unless it has pictures that no still accounts
 * for: those may be anything, and the mark would let a later run remove them. */
static bool mark_target(const GnStillsAccept *accept, bool has_strays, GnError *err)
{
    const GnSuiteMember *member = accept->member;
    const char *folder = gn_golden_place_target(&member->golden);
    return (has_strays && !gn_stills_are_marked(folder)) ||
           gn_stills_mark(folder, member->is_elsewhere ? member->path : NULL, err);
}

static void tidy_variant(const GnStillsAccept *accept)
{
    const char *variant = accept->member->golden.variant;
    if (variant) gn_stills_remove(variant, true, NULL);
}

static void remove_golden(const char *folder, const char *name, GnAttempt *attempt)
{
    if (!gn_stills_are_marked(folder)) {
        gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT,
                          "%s/%s may not be gnista's, since the folder has no " GN_GOLDEN_STILLS
                          "; move or remove it yourself",
                          folder, name);
        return;
    }
    if (!gn_file_is_below(folder, name)) {
        gn_attempt_refuse(
            attempt, GN_STATUS_BAD_INPUT,
            "%s/%s may not be gnista's, since a link leads to it; move or remove it yourself",
            folder, name);
        return;
    }
    gn_file_remove_below(folder, name);
    if (gn_path_has_file(folder, name))
        gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT, "%s/%s: cannot remove it", folder, name);
    else
        gn_list_push(&attempt->changed, gn_heap_format("removed %s", name));
}

static bool passes_as_usual(const GnStillsAccept *accept, const GnStills *stills,
                            const GnStill *still, const char *picture, const GnTolerance *tolerance)
{
    if (!picture || !gn_still_has(still, GN_STILL_USUAL)) return false;
    GnStillPair pair = {.expected.path = gn_still_path(stills, still, GN_STILL_USUAL),
                        .actual.path = gn_heap_format("%s", picture)};
    GnVerdict verdict = {.still = "", .tolerance = *tolerance};
    gn_still_judge(&pair, &verdict);
    bool passes = verdict.status == GN_STATUS_OK && !(accept->exact && verdict.text.size > 0);
    gn_verdict_free(&verdict);
    gn_still_pair_free(&pair);
    return passes;
}

/* Makes a file that has been read the still's golden, or removes the golden if there is none. */
static void store(const GnStillsAccept *accept, const GnStills *stills, const GnStill *still,
                  const GnStillFile *picture, const GnTolerance *tolerance, GnAttempt *attempt)
{
    GnStillSide side = target_side(accept);
    const char *folder = stills->folders[side];
    bool is_there = gn_still_has(still, side), is_variant = side == GN_STILL_VARIANT;
    char *name =
        gn_heap_format("%s%s", still->stem, is_there ? still->suffixes[side] : GN_PNG_SUFFIX);
    char *path = gn_path_join(folder, name);
    GnError err;
    bool needs_no_file =
        !picture->path ||
        (is_variant && passes_as_usual(accept, stills, still, picture->path, tolerance));
    if (is_variant && !picture->path && gn_still_has(still, GN_STILL_USUAL)) {
        gn_attempt_refuse(attempt, GN_STATUS_DIFFERENT,
                          "a variant cannot leave out a still that the usual golden has");
    } else if (needs_no_file) {
        if (is_there) remove_golden(folder, name, attempt);
    } else if (gn_file_save(path, gn_buffer_bytes(&picture->bytes), &err)) {
        gn_list_push(&attempt->changed, gn_heap_format("%s", name));
    } else {
        gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT, "%s", err.message);
    }
    free(path);
    free(name);
}

/* Returns false if the still has to wait for the second run. */
static bool attempt_still(const GnStillsAccept *accept, const GnStillTask *task, GnAttempt *attempt)
{
    GnStillPair pair;
    GnVerdict verdict;
    gn_still_task_judge(task, &pair, &verdict);
    bool is_due = verdict.status != GN_STATUS_OK || (accept->exact && verdict.text.size > 0);
    bool is_settled = !is_due || pair.actual.is_bad || task->second;
    if (is_due && is_settled && !pair.actual.is_bad) {
        gn_buffer_truncate(&verdict.text, 0);
        verdict.status = GN_STATUS_OK;
        if (gn_still_task_confirm(task, &pair, &verdict))
            store(accept, task->stills, task->still, &pair.actual, &verdict.tolerance, attempt);
    }
    const GnBuffer *text = verdict.status == GN_STATUS_OK ? &pair.caveats : &verdict.text;
    attempt->status = gn_status_worst(attempt->status, verdict.status);
    gn_buffer_format(&attempt->text, "%s", gn_buffer_text(text));
    gn_verdict_free(&verdict);
    gn_still_pair_free(&pair);
    return is_settled;
}

static bool look(void *user, const GnStillTask *task, GnBuffer *out)
{
    const GnStillsAccept *accept = user;
    if (!is_asked_for(accept, task->stills, (GnWaitingRange){0}, task->name)) return true;
    GnAttempt attempt = {task->name, .golden = task->stills->folders[target_side(accept)]};
    size_t start = out->size;
    gn_attempt_excuse(&attempt, &task->terms);
    bool is_settled = attempt.is_left || attempt_still(accept, task, &attempt);
    gn_attempt_finish(&attempt, out);
    if (!is_settled) gn_buffer_truncate(out, start);
    return is_settled;
}

static bool prepare(void *user, const GnStills *stills, GnError *err)
{
    bool has_strays = false;
    for (size_t i = 0; i < stills->list.count; i++) {
        const GnStill *still = &stills->list.items[i];
        has_strays |=
            gn_still_has(still, target_side(user)) && !gn_still_has(still, GN_STILL_ACTUAL);
    }
    return mark_target(user, has_strays, err);
}

static void finish(void *user, const GnStills *stills)
{
    GnStrings names = names_of(user, stills);
    refuse_unknown(user, &names);
    tidy_variant(user);
    gn_strings_free(&names);
}

void gn_accept_stills(const GnStillsAccept *accept, const GnRunSpec *spec)
{
    GnVerdict whole = {0};
    GnStillsAccept copy = *accept;
    gn_stills_run(
        &(GnStillsRun){accept->options, accept->member, spec, &copy, look, prepare, finish}, &whole,
        accept->out);
    accept->whole->status = gn_status_worst(accept->whole->status, whole.status);
    gn_buffer_format(&accept->whole->text, "%s", gn_buffer_text(&whole.text));
    gn_verdict_free(&whole);
}

/* The failures of one scenario that wait in output folders. */
typedef struct Taker {
    const GnStillsAccept *accept;
    const GnScenario *scenario;
    uint64_t scenario_print;
    GnWaitingRange waiting;
    GnStills goldens;
    bool has_strays;
} Taker;

/* Reads a file, unless `path` is NULL, and takes the path over. */
static bool read_file(char *path, GnStillFile *file, GnError *err)
{
    *file = (GnStillFile){.path = path};
    return !path || gn_file_read(path, GN_PNG_FILE_LIMIT, &file->bytes, err);
}

static bool read_evidence(const GnWaiting *waiting, GnStillFile *file, GnError *err)
{
    bool is_gone = waiting->basis.actual == GN_STILL_GONE_PRINT;
    return read_file(is_gone ? NULL : gn_path_join(waiting->evidence, GN_STILL_ACTUAL_FILE), file,
                     err) &&
           (gn_still_print(file) == waiting->basis.actual ||
            gn_fail(err, "%s: this is not the picture that the report lists", file->path));
}

static void take_still(const Taker *taker, GnWaitingRange test, char *stem, const GnTerms *terms,
                       GnAttempt *attempt)
{
    const GnStillsAccept *accept = taker->accept;
    const GnStill *found = gn_stills_look_up(&taker->goldens, stem);
    GnStill still = found ? *found : (GnStill){.stem = stem};
    GnStillPair pair = {0};
    GnError err;
    bool ok = read_file(gn_still_path(&taker->goldens, &still, gn_still_expected_side(&still)),
                        &pair.expected, &err);
    GnBasis now = {taker->scenario_print, gn_still_print(&pair.expected), 0};
    const GnWaiting *chosen = ok ? gn_waiting_choose(test, accept->options, now, attempt) : NULL;
    if (chosen)
        ok = read_evidence(chosen, &pair.actual, &err) &&
             mark_target(accept, taker->has_strays, &err);
    if (!ok) gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT, "%s", err.message);
    if (ok && chosen) {
        store(accept, &taker->goldens, &still, &pair.actual, &terms->tolerance, attempt);
        if (attempt->status == GN_STATUS_OK) gn_waiting_use_up(test, chosen);
    }
    gn_still_pair_free(&pair);
}

static void take_test(const Taker *taker, GnWaitingRange test)
{
    const GnStillsAccept *accept = taker->accept;
    const char *name = test.items->name;
    size_t skipped = strlen(accept->member->name);
    if (strncmp(name, accept->member->name, skipped) != 0 || name[skipped] != '/') {
        gn_attempt_refuse(accept->whole, GN_STATUS_CRASHED,
                          "in that check, the scenario failed as a whole");
        return;
    }
    if (!is_asked_for(accept, &taker->goldens, taker->waiting, name)) return;
    char *stem = gn_heap_format("%s", name + skipped + 1);
    char *file = gn_heap_format("%s" GN_PNG_SUFFIX, stem);
    GnTerms terms = gn_scenario_terms(taker->scenario, file, &accept->options->defaults);
    GnAttempt attempt = {name, .golden = gn_golden_place_target(&accept->member->golden)};
    gn_attempt_excuse(&attempt, &terms);
    if (!attempt.is_left) take_still(taker, test, stem, &terms, &attempt);
    gn_attempt_finish(&attempt, accept->out);
    free(file);
    free(stem);
}

void gn_accept_waiting_stills(const GnStillsAccept *accept, const GnScenario *scenario,
                              GnWaitingRange waiting)
{
    Taker taker = {accept, scenario, gn_scenario_fingerprint(scenario), waiting,
                   .goldens = gn_member_stills(accept->member, NULL)};
    GnError err;
    if (!gn_stills_find(&taker.goldens, &err)) {
        gn_attempt_refuse(accept->whole, GN_STATUS_BAD_INPUT, "%s", err.message);
        waiting.count = 0;
    }
    GnStrings names = names_of(accept, &taker.goldens);
    for (size_t i = 0; i < waiting.count; i++) {
        taker.has_strays |= waiting.items[i].basis.actual == GN_STILL_GONE_PRINT;
        gn_list_push(&names, gn_heap_format("%s", waiting.items[i].name));
    }
    refuse_unknown(accept, &names);
    while (waiting.count > 0) take_test(&taker, gn_waiting_take_test(&waiting));
    tidy_variant(accept);
    gn_strings_free(&names);
    gn_stills_free(&taker.goldens);
}
