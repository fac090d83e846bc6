/* Finding scenarios, naming them, and dealing them out to shards. */
#include "tools/replay/suite.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "support/file.h"
#include "support/jobs.h"
#include "support/path.h"
#include "support/process.h"

#define SCENARIOS "scenarios"
#define GOLDENS "golden_frames"
#define SUFFIX ".scn"

typedef struct Finder {
    GnSuite *suite;
    const char *golden_option; /* Or NULL. */
    char *here;                /* The working folder. */
} Finder;

/* Where a path stands in a tree of scenarios: the goldens' root, and the path within the tree. */
typedef struct Position {
    char *root, *within; /* Both NULL outside any tree. */
} Position;

/* The part "scenarios" in a clean path: the first, or the last. */
static char *find_tree(char *path, bool last)
{
    char *found = NULL;
    for (char *at = path; (at = strstr(at, SCENARIOS)) && (last || !found); at++) {
        char after = at[strlen(SCENARIOS)];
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
        const char *within = tree + strlen(SCENARIOS);
        position.within = gn_heap_format("%s", within + (*within == '/'));
        position.root = gn_heap_format("%.*s" GOLDENS, (int)(tree - start), start);
    }
    free(full);
    free(joined);
    return position;
}

static void add_member(const Finder *finder, const char *path, const char *from_operand)
{
    Position position = locate(finder, path);
    const char *file = position.within && *position.within ? position.within : from_operand;
    size_t length = strlen(file), suffix = gn_path_has_suffix(file, SUFFIX) ? strlen(SUFFIX) : 0;
    if (gn_path_name(file)[0] == '.') suffix = 0; /* Or "...scn" would be named "..". */
    char *name = gn_heap_format("%.*s", (int)(length - suffix), file);
    const char *root = finder->golden_option ? finder->golden_option
                       : position.root       ? position.root
                                             : GOLDENS;
    gn_list_push(&finder->suite->members,
                 (GnSuiteMember){gn_heap_format("%s", path), name, gn_path_join(root, name),
                                 position.within || !strchr(name, '/')});
    free(position.root);
    free(position.within);
}

static bool add_operand(const Finder *finder, const char *operand, GnError *err)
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
        if (!gn_path_has_suffix(files.items[i], SUFFIX)) continue;
        char *path = gn_path_join(operand, files.items[i]);
        add_member(finder, path, files.items[i]);
        free(path);
    }
    gn_strings_free(&files);
    return ok &&
           (finder->suite->members.count > before ||
            gn_fail(err, "%s: nothing to check: the folder has no " SUFFIX " files", operand));
}

static void free_member(GnSuiteMember *member)
{
    free(member->path);
    free(member->name);
    free(member->golden);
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
        free_member(&members[i]);
    }
    suite->members.count = kept;
    qsort(members, kept, sizeof *members, compare_naturally);
    return ok;
}

static bool find_orphans(GnSuite *suite, GnError *err)
{
    GnStrings names = {0};
    bool ok = gn_golden_find_all(suite->golden_root, GN_GOLDEN_MANIFEST, &names, err);
    for (size_t i = 0; i < names.count; i++) {
        GnSuiteMember key = {.name = names.items[i]};
        if (suite->members.count > 0 && bsearch(&key, suite->members.items, suite->members.count,
                                                sizeof key, compare_naturally))
            continue;
        char *captured = gn_heap_format("%s/%s/" GN_GOLDEN_CAPTURED, suite->golden_root, key.name);
        if (!gn_path_exists(captured))
            gn_list_push(&suite->orphans, gn_path_join(suite->golden_root, key.name));
        free(captured);
    }
    gn_strings_free(&names);
    return ok;
}

static void take_shard(const GnArgs *args, GnSuite *suite)
{
    const char *text = gn_args_text(args, "--shard", NULL);
    if (!text) return;
    char *slash, *end = NULL;
    int64_t index = strtoll(text, &slash, 10),
            count = *slash == '/' ? strtoll(slash + 1, &end, 10) : 0;
    if (!end || *end || index < 1 || index > count)
        gn_args_refuse(args, "--shard takes I/N, with I from 1 to N, not '%s'", text);
    size_t kept = 0;
    for (size_t i = 0; i < suite->members.count; i++) {
        if ((int64_t)i % count == index - 1)
            suite->members.items[kept++] = suite->members.items[i];
        else
            free_member(&suite->members.items[i]);
    }
    suite->members.count = kept;
    suite->is_shard = true;
}

bool gn_suite_find(const GnArgs *args, bool may_be_empty, GnSuite *out, GnError *err)
{
    int64_t cores = gn_clamp64((int64_t)gn_processor_count(), 1, GN_JOB_LIMIT);
    *out = (GnSuite){.job_count = (size_t)gn_args_number(args, "-j", 1, GN_JOB_LIMIT, cores)};
    Finder finder = {out, gn_args_text(args, "--golden", NULL), getcwd(NULL, 0)};
    if (!finder.here) return gn_fail(err, "the working folder is gone");

    size_t count = args->operands.count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = add_operand(&finder, args->operands.items[i], err);
    if (count == 0 && gn_path_exists(SCENARIOS))
        ok = add_operand(&finder, SCENARIOS, err);
    else if (count == 0 && !may_be_empty)
        ok = gn_fail(err, "nothing to check: there is no folder " SCENARIOS " here; name a "
                          "scenario or a folder");
    ok = ok && put_in_order(out, err);

    Position tree = locate(&finder, count == 0 ? SCENARIOS : args->operands.items[0]);
    if (ok && count <= 1 && tree.within && !*tree.within) {
        out->golden_root =
            gn_heap_format("%s", finder.golden_option ? finder.golden_option : tree.root);
        ok = find_orphans(out, err);
    }
    take_shard(args, out);
    free(tree.root);
    free(tree.within);
    free(finder.here);
    return ok;
}

void gn_suite_format_member(const GnArgs *args, const GnSuiteMember *member, GnBuffer *out)
{
    if (member->path[0] == '-') gn_buffer_format(out, "./");
    gn_shell_quote(out, member->path);
    char *folder = gn_path_folder(member->golden);
    const char *root = member->by_itself ? gn_args_text(args, "--golden", NULL) : folder;
    if (root) {
        gn_buffer_format(out, " --golden ");
        gn_shell_quote(out, root);
    }
    free(folder);
}

void gn_suite_free(GnSuite *suite)
{
    for (size_t i = 0; i < suite->members.count; i++) free_member(&suite->members.items[i]);
    free(suite->members.items);
    free(suite->golden_root);
    gn_strings_free(&suite->orphans);
}
