/* Names are turned into paths, and the suite is then found as it would be for those. */
#include "capture/suite/selection.h"

#include <string.h>

#include "capture/suite/output.h"
#include "support/file.h"
#include "support/nearest.h"
#include "support/path.h"

typedef struct Still {
    char *scenario;
    const char *name;
} Still;

typedef struct Selector {
    const GnSuiteOptions *options;
    const GnWaitingList *captures;
    GnSelection *selection;
    GnStrings paths; /* Of scenarios that are taken whole. */
    GN_LIST(Still) stills;
} Selector;

static bool holds_scenarios(const char *operand)
{
    if (!gn_path_is_folder(operand))
        return gn_path_has_suffix(operand, GN_SCENARIO_SUFFIX) && !gn_path_is_missing(operand);
    GnStrings files = {0};
    bool found = !gn_folder_walk(operand, &files, NULL);
    for (size_t i = 0; i < files.count; i++)
        found |= gn_path_has_suffix(files.items[i], GN_SCENARIO_SUFFIX);
    gn_strings_free(&files);
    return found;
}

static bool is_below(const char *name, const char *folder)
{
    size_t length = strlen(folder);
    return strncmp(name, folder, length) == 0 &&
           (name[length] == '/' || (length > 0 && folder[length - 1] == '/'));
}

static bool is_same(const char *name, const char *operand)
{
    return strcmp(name, operand) == 0;
}

/* Selects each scenario and waiting capture that matches, and returns whether there was one. */
static bool select_matching(Selector *selector, const char *operand,
                            bool (*matches)(const char *name, const char *operand))
{
    const GnSuite *tree = &selector->selection->tree;
    bool found = false;
    for (size_t i = 0; i < tree->members.count; i++) {
        if (!matches(tree->members.items[i].name, operand)) continue;
        gn_list_push(&selector->paths, gn_heap_format("%s", tree->members.items[i].path));
        found = true;
    }
    for (size_t i = 0; i < selector->captures->failures.count; i++) {
        const char *name = selector->captures->failures.items[i].name;
        if (!matches(name, operand)) continue;
        gn_list_push(&selector->selection->captures, gn_heap_format("%s", name));
        found = true;
    }
    return found;
}

static bool select_still_of(Selector *selector, const char *path, const char *name)
{
    GnScenario scenario;
    GnError ignored;
    if (!gn_scenario_read(path, &scenario, &ignored)) return false;
    bool has_stills = scenario.stills;
    if (has_stills) gn_list_push(&selector->stills, (Still){gn_heap_format("%s", path), name});
    gn_scenario_free(&scenario);
    return has_stills;
}

static bool select_still(Selector *selector, const char *name)
{
    const GnSuite *tree = &selector->selection->tree;
    for (size_t i = tree->members.count; i-- > 0;) {
        const GnSuiteMember *member = &tree->members.items[i];
        if (is_below(name, member->name) && select_still_of(selector, member->path, name))
            return true;
    }
    return false;
}

/* The path of the scenario that was last checked under this name, for free(). NULL if there was
 * none, or if it would have another name when given by itself. */
static char *find_checked(const Selector *selector, const char *name)
{
    GnUnit unit;
    gn_output_load(selector->options->out, GN_RECORD_SCENARIOS, name, &unit, NULL);
    const char *path = unit.results.count > 0 ? unit.results.items[0].scenario : NULL;
    GnSuiteOptions alone = {.operands = &path, .operand_count = 1};
    GnSuite suite = {0};
    GnError ignored;
    bool keeps_name =
        path && gn_suite_find(&alone, false, &suite, &ignored) && gn_suite_member(&suite, name);
    char *found = keeps_name ? gn_heap_format("%s", path) : NULL;
    gn_suite_free(&suite);
    gn_unit_free(&unit);
    return found;
}

/* A scenario outside the tree is known by its name only to the check that has run it. So are its
 * stills, whose names start with its own. */
static bool select_checked(Selector *selector, const char *name)
{
    char *path = find_checked(selector, name);
    if (path) gn_list_push(&selector->paths, path);
    bool found = path != NULL;
    char *start = gn_heap_format("%s", name);
    for (char *slash; !found && (slash = strrchr(start, '/'));) {
        *slash = '\0';
        path = find_checked(selector, start);
        found = path && select_still_of(selector, path, name);
        free(path);
    }
    free(start);
    return found;
}

static bool refuse_name(const Selector *selector, const char *name, GnError *err)
{
    const GnSuite *tree = &selector->selection->tree;
    GnNearest nearest = {.word = name};
    for (size_t i = 0; i < tree->members.count; i++)
        gn_nearest_offer(&nearest, tree->members.items[i].name);
    for (size_t i = 0; i < selector->captures->failures.count; i++)
        gn_nearest_offer(&nearest, selector->captures->failures.items[i].name);
    gn_error_set(err,
                 "%s: there is no such file or folder, nor a scenario, a still or a waiting "
                 "capture of that name",
                 name);
    if (gn_nearest_is_close(&nearest))
        gn_error_set(err, "%s; did you mean '%s'?", err->message, nearest.best);
    return false;
}

static bool select_name(Selector *selector, const char *name, GnError *err)
{
    GnSuiteOptions whole = *selector->options;
    whole.operand_count = 0;
    whole.shard = (GnShard){0};
    GnSuite *tree = &selector->selection->tree;
    if (!tree->golden_root && !gn_suite_find(&whole, true, tree, err)) return false;
    if (select_matching(selector, name, is_same)) return true;
    if (gn_waiting_lists(selector->captures, name)) { /* It has nothing to accept. */
        gn_list_push(&selector->selection->captures, gn_heap_format("%s", name));
        return true;
    }
    if (select_still(selector, name) || select_matching(selector, name, is_below) ||
        select_checked(selector, name))
        return true;
    if (gn_path_is_missing(name)) return refuse_name(selector, name, err);
    gn_list_push(&selector->paths, gn_heap_format("%s", name));
    return true;
}

static bool is_taken_whole(const Selector *selector, const GnSuiteMember *member)
{
    for (size_t i = 0; i < selector->paths.count; i++) {
        if (gn_path_is_inside(selector->paths.items[i], member->path)) return true;
    }
    return false;
}

static bool find_suite(const Selector *selector, GnError *err)
{
    GnSuite *suite = &selector->selection->suite;
    GN_LIST(const char *) operands = {0};
    for (size_t i = 0; i < selector->paths.count; i++)
        gn_list_push(&operands, selector->paths.items[i]);
    for (size_t i = 0; i < selector->stills.count; i++)
        gn_list_push(&operands, selector->stills.items[i].scenario);
    GnSuiteOptions options = *selector->options;
    options.operands = operands.items;
    options.operand_count = operands.count;
    bool ok = operands.count == 0 || gn_suite_find(&options, false, suite, err);
    free(operands.items);

    for (size_t i = 0; ok && selector->stills.count > 0 && i < suite->members.count; i++) {
        GnSuiteMember *member = &suite->members.items[i];
        if (is_taken_whole(selector, member)) continue;
        for (size_t j = 0; j < selector->stills.count; j++) {
            if (strcmp(selector->stills.items[j].scenario, member->path) == 0)
                gn_list_push(&member->only, gn_heap_format("%s", selector->stills.items[j].name));
        }
    }
    return ok;
}

bool gn_selection_make(const GnSuiteOptions *options, const GnWaitingList *captures,
                       bool may_be_empty, GnSelection *out, GnError *err)
{
    *out = (GnSelection){0};
    if (options->operand_count == 0) return gn_suite_find(options, may_be_empty, &out->suite, err);
    Selector selector = {options, captures, .selection = out};
    bool ok = true;
    for (size_t i = 0; ok && i < options->operand_count; i++) {
        const char *operand = options->operands[i];
        if (holds_scenarios(operand))
            gn_list_push(&selector.paths, gn_heap_format("%s", operand));
        else
            ok = select_name(&selector, operand, err);
    }
    ok = ok && find_suite(&selector, err);
    gn_strings_free(&selector.paths);
    for (size_t i = 0; i < selector.stills.count; i++) free(selector.stills.items[i].scenario);
    free(selector.stills.items);
    return ok;
}

void gn_selection_free(GnSelection *selection)
{
    gn_suite_free(&selection->suite);
    gn_suite_free(&selection->tree);
    gn_strings_free(&selection->captures);
}
