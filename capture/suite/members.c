/* Finding scenarios, naming them, and dealing them out to shards. */
#include "capture/suite/members.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "capture/suite/orphans.h"
#include "support/file.h"
#include "support/path.h"

typedef struct Finder {
    GnSuite *suite;
    const GnSuiteOptions *options;
    char *here; /* The working folder. */
} Finder;

/* Where a path stands in a tree of scenarios: the goldens' root, and the path within the tree. */
typedef struct Position {
    char *root, *within; /* Both NULL outside any tree. */
} Position;

/* The part "scenarios" in a clean path: the first, or the last. */
static char *find_tree(char *path, bool last)
{
    char *found = NULL;
    for (char *at = path; (at = strstr(at, GN_SCENARIOS)) && (last || !found); at++) {
        char after = at[strlen(GN_SCENARIOS)];
        if ((at == path || at[-1] == '/') && (after == '/' || after == '\0')) found = at;
    }
    return found;
}

/* Below the working folder the outermost tree counts; above it, the innermost. */
static Position locate(const Finder *finder, const char *path)
{
    char *joined = gn_path_join(finder->here, path), *full = gn_path_clean(joined);
    size_t length = strlen(finder->here);
    bool below = strncmp(full, finder->here, length) == 0 && full[length] == '/';
    char *start = full + length + 1, *tree = below ? find_tree(start, false) : NULL;
    if (!tree) tree = find_tree(start = full, true);
    Position position = {0};
    if (tree) {
        const char *within = tree + strlen(GN_SCENARIOS);
        position.within = gn_heap_format("%s", within + (*within == '/'));
        position.root = gn_heap_format("%.*s" GN_DEFAULT_GOLDENS, (int)(tree - start), start);
    }
    free(full);
    free(joined);
    return position;
}

static const char *root_of(const Finder *finder, Position position)
{
    if (finder->options->golden) return finder->options->golden;
    return position.root ? position.root : GN_DEFAULT_GOLDENS;
}

static void add_member(const Finder *finder, const char *path, const char *from_operand)
{
    Position position = locate(finder, path);
    const char *file = position.within && *position.within ? position.within : from_operand;
    size_t length = strlen(file),
           suffix = gn_path_has_suffix(file, GN_SCENARIO_SUFFIX) ? strlen(GN_SCENARIO_SUFFIX) : 0;
    if (gn_path_name(file)[0] == '.') suffix = 0; /* Or "...scn" would be named "..". */
    char *name = gn_heap_format("%.*s", (int)(length - suffix), file);
    bool is_at_home = position.root &&
                      (!finder->options->golden || strcmp(position.root, GN_DEFAULT_GOLDENS) == 0);
    GnSuiteMember member = {
        .path = gn_heap_format("%s", path),
        .name = name,
        .golden = gn_golden_place(root_of(finder, position), finder->options->variant, name),
        .by_itself = position.within || !strchr(name, '/'),
        .is_elsewhere = !is_at_home};
    gn_list_push(&finder->suite->members, member);
    free(position.root);
    free(position.within);
}

static bool add_operand(const Finder *finder, const char *operand, bool may_be_empty, GnError *err)
{
    if (gn_path_is_missing(operand))
        return gn_fail(err, "%s: there is no such file or folder", operand);
    if (!gn_path_is_folder(operand)) {
        add_member(finder, operand, gn_path_name(operand));
        return true;
    }
    GnStrings files = {0};
    size_t before = finder->suite->members.count;
    bool ok = gn_folder_walk(operand, &files, err);
    for (size_t i = 0; ok && i < files.count; i++) {
        char *path = gn_path_join(operand, files.items[i]);
        if (gn_path_has_suffix(path, GN_SCENARIO_SUFFIX))
            add_member(finder, path, files.items[i]);
        else if (!gn_path_exists(path) && gn_path_is_taken(path))
            ok = gn_fail(err, "%s: this link leads nowhere, and may have led to scenarios", path);
        free(path);
    }
    gn_strings_free(&files);
    return ok &&
           (may_be_empty || finder->suite->members.count > before ||
            gn_fail(err, "%s: nothing to check: the folder has no " GN_SCENARIO_SUFFIX " files",
                    operand));
}

void gn_suite_member_free(GnSuiteMember *member)
{
    free(member->path);
    free(member->name);
    gn_golden_place_free(&member->golden);
    gn_strings_free(&member->only);
}

static int compare_ignoring_case(const void *a, const void *b)
{
    const GnSuiteMember *x = a, *y = b;
    int order = strcasecmp(x->name, y->name);
    return order ? order : strcmp(x->path, y->path);
}

static int compare_naturally(const void *a, const void *b)
{
    const GnSuiteMember *x = a, *y = b;
    int order = gn_path_compare_natural(x->name, y->name);
    return order ? order : strcmp(x->name, y->name);
}

/* A scenario that was named twice counts once. Two that would share a golden, if only on a file
 * system that ignores letter case, are refused. */
static bool put_in_order(GnSuite *suite, GnError *err)
{
    GnSuiteMember *members = suite->members.items;
    if (suite->members.count < 2) return true;
    qsort(members, suite->members.count, sizeof *members, compare_ignoring_case);
    size_t kept = 1;
    bool ok = true;
    for (size_t i = 1; i < suite->members.count; i++) {
        const GnSuiteMember *last = &members[kept - 1];
        if (strcasecmp(last->name, members[i].name) != 0) {
            members[kept++] = members[i];
            continue;
        }
        if (ok && (strcmp(last->name, members[i].name) != 0 ||
                   !gn_path_same_place(last->path, members[i].path)))
            ok = gn_fail(err, "%s: its name collides with that of %s: both are '%s'%s",
                         members[i].path, last->path, last->name,
                         strcmp(last->name, members[i].name) ? ", letter case aside" : "");
        gn_suite_member_free(&members[i]);
    }
    suite->members.count = kept;
    qsort(members, kept, sizeof *members, compare_naturally);
    return ok;
}

GnSuiteMember *gn_suite_member(const GnSuite *suite, const char *name)
{
    GnSuiteMember key = {.name = (char *)name};
    if (suite->members.count == 0) return NULL;
    return bsearch(&key, suite->members.items, suite->members.count, sizeof key, compare_naturally);
}

static void take_shard(GnShard shard, GnSuite *suite)
{
    size_t kept = 0;
    for (size_t i = 0; i < suite->members.count; i++) {
        suite->fingerprint = gn_fingerprint_text(suite->fingerprint, suite->members.items[i].name);
        if (shard.count == 0 || i % shard.count == shard.index - 1)
            suite->members.items[kept++] = suite->members.items[i];
        else
            gn_suite_member_free(&suite->members.items[i]);
    }
    suite->members.count = kept;
}

bool gn_suite_find(const GnSuiteOptions *options, bool may_be_empty, GnSuite *out, GnError *err)
{
    *out = (GnSuite){0};
    Finder finder = {out, options, getcwd(NULL, 0)};
    if (!finder.here) return gn_fail(err, "the working folder is gone");

    size_t count = options->operand_count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_operand(&finder, options->operands[i], false, err);
    if (count == 0 && gn_path_is_taken(GN_SCENARIOS))
        ok = add_operand(&finder, GN_SCENARIOS, may_be_empty, err);
    else if (count == 0 && !may_be_empty)
        ok = gn_fail(err, "nothing to check: there is no folder " GN_SCENARIOS " here; name a "
                          "scenario or a folder");
    ok = ok && put_in_order(out, err);

    Position tree = locate(&finder, count == 0 ? GN_SCENARIOS : options->operands[0]);
    out->golden_root = gn_heap_format("%s", root_of(&finder, tree));
    out->is_whole = count <= 1 && tree.within && !*tree.within;
    ok = ok && (!out->is_whole || gn_orphans_find(out, options->variant, err));
    take_shard(options->shard, out);
    free(tree.root);
    free(tree.within);
    free(finder.here);
    return ok;
}

void gn_suite_free(GnSuite *suite)
{
    for (size_t i = 0; i < suite->members.count; i++)
        gn_suite_member_free(&suite->members.items[i]);
    free(suite->members.items);
    free(suite->golden_root);
    gn_strings_free(&suite->orphans);
    *suite = (GnSuite){0};
}
