/* Only the record says what waits. A folder of evidence that it does not list is never taken,
 * unless it comes from release 0.1, which kept no record. */
#include "capture/suite/waiting.h"

#include <string.h>

#include "capture/golden/golden.h"
#include "capture/suite/output.h"
#include "support/path.h"

typedef struct Gatherer {
    GnWaitingList *list;
    const char *out;
    GnRecordPart part;
} Gatherer;

static char *copy(const char *text)
{
    return text ? gn_heap_format("%s", text) : NULL;
}

static void gather_unit(void *user, const GnUnit *unit)
{
    const Gatherer *gatherer = user;
    bool is_capture = gatherer->part == GN_RECORD_CAPTURES;
    gn_list_push(&gatherer->list->units, copy(unit->name));
    for (size_t i = 0; i < unit->results.count; i++) {
        const GnResult *result = &unit->results.items[i];
        bool is_kept = result->kept_as && gn_name_stays_below(result->kept_as);
        if (result->status == GN_STATUS_OK || !gn_name_stays_below(result->name) ||
            !gn_name_stays_below(unit->name) || (is_capture && !result->basis.actual))
            continue;
        GnWaiting waiting = {copy(unit->name),
                             copy(result->name),
                             is_kept ? gn_evidence_folder(gatherer->out, result->kept_as) : NULL,
                             copy(result->scenario),
                             copy(result->golden),
                             copy(result->variant),
                             result->basis,
                             .is_shared = is_capture && unit->results.count > 1};
        gn_list_push(&gatherer->list->failures, waiting);
    }
}

static void add_released(GnWaitingList *list, const char *name, const char *evidence)
{
    GnBasis basis = {.actual = gn_path_has_file(evidence, GN_GOLDEN_MANIFEST)};
    gn_list_push(&list->failures, (GnWaiting){copy(name), copy(name), copy(evidence),
                                              .basis = basis, .is_released = true});
}

static int compare_failures(const void *a, const void *b)
{
    const GnWaiting *x = a, *y = b;
    int order = strcmp(x->unit, y->unit);
    if (order == 0) order = strcmp(x->name, y->name);
    return order ? order : strcmp(x->evidence ? x->evidence : "", y->evidence ? y->evidence : "");
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void sort(GnWaitingList *list)
{
    if (list->failures.count > 1)
        qsort(list->failures.items, list->failures.count, sizeof(GnWaiting), compare_failures);
    if (list->units.count > 1)
        qsort(list->units.items, list->units.count, sizeof(char *), compare_names);
}

void gn_waiting_add_scenarios(GnWaitingList *list, const char *out, const GnSuite *suite)
{
    GnUnit due;
    bool is_released = gn_output_load_due(out, &due, NULL) && !due.name;
    gn_unit_free(&due);
    gn_output_each(out, GN_RECORD_SCENARIOS, gather_unit,
                   &(Gatherer){list, out, GN_RECORD_SCENARIOS});
    for (size_t i = 0; is_released && i < suite->members.count; i++) {
        const char *name = suite->members.items[i].name;
        char *evidence = gn_path_join(out, name);
        if (gn_evidence_exists(evidence) && !gn_evidence_is_listed(evidence))
            add_released(list, name, evidence);
        if (!gn_evidence_is_listed(evidence)) gn_list_push(&list->units, copy(name));
        free(evidence);
    }
    sort(list);
}

bool gn_waiting_add_captures(GnWaitingList *list, const char *out, GnError *err)
{
    gn_output_each(out, GN_RECORD_CAPTURES, gather_unit,
                   &(Gatherer){list, out, GN_RECORD_CAPTURES});
    GnStrings names = {0};
    bool ok = gn_golden_find_all(out, GN_GOLDEN_CAPTURED, &names, err);
    for (size_t i = 0; i < names.count; i++) {
        char *evidence = gn_path_join(out, names.items[i]);
        if (gn_evidence_exists(evidence) && !gn_evidence_is_listed(evidence))
            add_released(list, names.items[i], evidence);
        free(evidence);
    }
    gn_strings_free(&names);
    sort(list);
    return ok;
}

bool gn_waiting_lists(const GnWaitingList *list, const char *unit)
{
    return list->units.count > 0 &&
           bsearch(&unit, list->units.items, list->units.count, sizeof unit, compare_names);
}

GnWaitingRange gn_waiting_of_unit(const GnWaitingList *list, const char *unit)
{
    GnWaitingRange range = {0};
    for (size_t i = list->failures.count; i-- > 0;) {
        if (strcmp(list->failures.items[i].unit, unit) == 0)
            range = (GnWaitingRange){&list->failures.items[i], range.count + 1};
    }
    return range;
}

GnWaitingRange gn_waiting_take_test(GnWaitingRange *range)
{
    GnWaitingRange test = {range->items, 0};
    while (test.count < range->count && strcmp(test.items[test.count].name, test.items->name) == 0)
        test.count++;
    if (test.count > 0)
        *range = (GnWaitingRange){range->items + test.count, range->count - test.count};
    return test;
}

/* Whether it was checked against the goldens that are now to be written. Another --golden is the
 * user's to choose, since the folder may have been copied. */
static bool is_for(const GnWaiting *waiting, const GnSuiteOptions *options)
{
    if (waiting->is_released) return true;
    bool same_variant = waiting->variant && options->variant
                            ? strcmp(waiting->variant, options->variant) == 0
                            : !waiting->variant && !options->variant;
    return same_variant && (!waiting->golden || options->golden ||
                            strcmp(gn_path_name(waiting->golden), GN_DEFAULT_GOLDENS) == 0);
}

static void refuse_other_goldens(const GnWaiting *waiting, const GnSuiteOptions *options,
                                 GnAttempt *attempt)
{
    if (waiting->variant)
        gn_attempt_refuse(attempt, GN_STATUS_DIFFERENT,
                          "it was checked with --variant %s, so accept it with that%s",
                          waiting->variant, waiting->golden ? ", and with its --golden" : "");
    else if (options->variant)
        gn_attempt_refuse(attempt, GN_STATUS_DIFFERENT,
                          "it was checked with no --variant, so accept it with none");
    else
        gn_attempt_refuse(attempt, GN_STATUS_DIFFERENT,
                          "it was checked with --golden %s, so accept it with that",
                          waiting->golden);
}

/* Frames that were already the golden's when it failed bring a picture that it has lost. */
static bool is_done(const GnWaiting *waiting, GnBasis now)
{
    return !waiting->is_released && waiting->basis.actual == now.golden &&
           (waiting->basis.golden != now.golden || gn_evidence_is_used(waiting->evidence));
}

/* Why it is no longer true, or NULL. */
static const char *staleness(const GnWaiting *waiting, GnBasis now)
{
    if (gn_evidence_is_used(waiting->evidence)) return "it has been accepted once already";
    if (waiting->is_released) return NULL;
    if (waiting->basis.scenario != now.scenario) return "its scenario has changed since";
    if (waiting->basis.golden != now.golden) return "its golden has changed since";
    return gn_evidence_exists(waiting->evidence) ? NULL : "its files are gone";
}

const GnWaiting *gn_waiting_choose(GnWaitingRange test, const GnSuiteOptions *options, GnBasis now,
                                   GnAttempt *attempt)
{
    const GnWaiting *chosen = NULL, *stale = NULL, *done = NULL;
    for (const GnWaiting *at = test.items; at < test.items + test.count; at++) {
        if (!is_for(at, options)) continue;
        if (!at->evidence) {
            gn_attempt_refuse(attempt, GN_STATUS_BAD_INPUT, "that check left no frames of it");
        } else if (!at->basis.actual) {
            gn_attempt_refuse(attempt, GN_STATUS_CRASHED,
                              "that run failed, or did not repeat: see %s/" GN_VERDICT_FILE,
                              at->evidence);
        } else if (is_done(at, now)) {
            done = at;
        } else if (staleness(at, now)) {
            stale = at;
        } else if (chosen && chosen->basis.actual != at->basis.actual) {
            gn_attempt_refuse(attempt, GN_STATUS_DIFFERENT,
                              "%s and %s hold different frames, so it does not repeat",
                              chosen->evidence, at->evidence);
        } else {
            chosen = at;
        }
    }
    if (attempt->status != GN_STATUS_OK) return NULL;
    if (chosen) return chosen;
    if (done)
        gn_waiting_use_up(test, done);
    else if (stale)
        gn_attempt_refuse(attempt, GN_STATUS_DIFFERENT, "%s is out of date: %s; check it again",
                          stale->evidence, staleness(stale, now));
    else
        refuse_other_goldens(test.items, options, attempt);
    return NULL;
}

void gn_waiting_use_up(GnWaitingRange test, const GnWaiting *taken)
{
    for (const GnWaiting *at = test.items; at < test.items + test.count; at++) {
        bool same_variant =
            strcmp(at->variant ? at->variant : "", taken->variant ? taken->variant : "") == 0;
        if (at->evidence && same_variant && at->basis.actual == taken->basis.actual)
            gn_evidence_mark_used(at->evidence);
    }
}

void gn_waiting_accept(GnWaitingRange test, const GnSuiteOptions *options, const GnAccept *accept,
                       uint64_t scenario_print, GnAttempt *attempt)
{
    GnBasis now = {scenario_print, gn_golden_place_fingerprint(accept->place), 0};
    const GnWaiting *chosen = gn_waiting_choose(test, options, now, attempt);
    if (!chosen) return;
    attempt->status =
        gn_accept_evidence(accept, chosen->evidence, chosen->is_released ? 0 : chosen->basis.actual,
                           &attempt->changed, &attempt->text);
    if (attempt->status != GN_STATUS_OK) return;
    gn_waiting_use_up(test, chosen);
    if (chosen->is_released)
        gn_buffer_format(&attempt->text,
                         "warning: %s comes from an older gnista, so nothing shows that its "
                         "scenario and golden are as they were then\n",
                         chosen->evidence);
    if (chosen->is_shared)
        gn_buffer_format(&attempt->text, "warning: another program captures under this name too\n");
}

void gn_waiting_free(GnWaitingList *list)
{
    for (size_t i = 0; i < list->failures.count; i++) {
        GnWaiting *waiting = &list->failures.items[i];
        char *const strings[] = {waiting->unit,     waiting->name,   waiting->evidence,
                                 waiting->scenario, waiting->golden, waiting->variant};
        for (size_t j = 0; j < GN_COUNT(strings); j++) free(strings[j]);
    }
    free(list->failures.items);
    gn_strings_free(&list->units);
    *list = (GnWaitingList){0};
}
