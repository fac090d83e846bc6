/* A commit is built in a temporary git worktree. Today's scenario is then run as if it stood there,
 * so its game, its files and its command are all the old ones. */
#include "capture/suite/baseline.h"

#include <string.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "support/batch.h"
#include "support/file.h"
#include "support/path.h"
#include "support/process.h"

#define OUTPUT_TAIL_BYTES 700

/* In a git hook these name the user's own index and tree, which a checkout would write over. */
#define WITHOUT_GIT_STATE "env", "-u", "GIT_INDEX_FILE", "-u", "GIT_WORK_TREE", "-u", "GIT_DIR"

static bool run(const char *folder, const char *const *arguments, const char *what, char **printed,
                GnError *err)
{
    GnBuffer output = {0};
    bool ok = gn_process_run(folder, arguments, &output);
    while (output.size > 0 && output.data[output.size - 1] == '\n')
        gn_buffer_truncate(&output, output.size - 1);
    size_t skipped = output.size > OUTPUT_TAIL_BYTES ? output.size - OUTPUT_TAIL_BYTES : 0;
    if (!ok)
        gn_error_set(err, "%s%s%s", what, output.size ? ":\n" : "",
                     gn_buffer_text(&output) + skipped);
    if (ok && printed) *printed = gn_heap_format("%s", gn_buffer_text(&output));
    gn_buffer_free(&output);
    return ok;
}

/* The same place in the worktree; a path outside the repository stays as it is. */
static char *in_worktree(const GnBaseline *baseline, const char *commit, const char *path)
{
    char *here = getcwd(NULL, 0);
    char *joined = gn_path_join(here ? here : ".", path), *full = gn_path_clean(joined);
    size_t length = strlen(baseline->repository);
    bool inside = strncmp(full, baseline->repository, length) == 0 && strchr("/", full[length]);
    char *moved = inside ? gn_heap_format("%s/%s%s", baseline->scratch, commit, full + length)
                         : gn_heap_format("%s", full);
    free(full);
    free(joined);
    free(here);
    return moved;
}

static bool find_commit(const char *revision, char **commit, GnError *err)
{
    char *spelled = gn_heap_format("%s^{commit}", revision);
    char *unknown = gn_heap_format("git knows no commit '%s'", revision);
    /* Without -q, a warning would be taken for a part of the answer. */
    const char *const parse[] = {"git",   "rev-parse", "--verify", "-q", "--end-of-options",
                                 spelled, NULL};
    bool ok = run(".", parse, unknown, commit, err);
    free(unknown);
    free(spelled);
    return ok;
}

static bool find_last_change(const char *golden, char **commit, GnError *err)
{
    const char *const last[] = {"git", "rev-list", "-1", "HEAD", "--", GN_GOLDEN_MANIFEST, NULL};
    return run(golden, last, "cannot find the golden's commit", commit, err) &&
           (**commit || gn_fail(err, "no commit has %s", golden));
}

static bool build_commit(const GnBaseline *baseline, const char *commit, GnError *err)
{
    char *worktree = gn_path_join(baseline->scratch, commit),
         *folder = in_worktree(baseline, commit, ".");
    char *make = gn_heap_format("make -j%zu", gn_processor_count());
    const char *line = baseline->build ? baseline->build : make;
    const char *const add[] = {WITHOUT_GIT_STATE, "git",    "worktree", "add",
                               "--detach",        worktree, commit,     NULL};
    const char *const build[] = {WITHOUT_GIT_STATE, "-u", "MAKEFLAGS", "sh", "-c", line, NULL};
    bool ok = run(".", add, "cannot check the commit out", NULL, err) &&
              run(folder, build, "its build failed (see --baseline-build)", NULL, err);
    free(make);
    free(folder);
    free(worktree);
    return ok || gn_fail(err, "%.12s: %s", commit, err->message);
}

/* Workers take turns. The first to want a commit builds it, and leaves a note of how that went. */
static bool build_once(const GnBaseline *baseline, const char *commit, GnError *err)
{
    int lock = gn_folder_lock(baseline->scratch, err);
    if (lock < 0) return false;
    char *note = gn_heap_format("%s/.%s", baseline->scratch, commit);
    GnBuffer failure = {0};
    GnStrings built = {0};
    gn_folder_list(baseline->scratch, &built, NULL);
    if (!gn_file_read(note, GN_ERROR_CAPACITY, &failure, NULL)) {
        if (built.count >= GN_AUTO_BASELINE_LIMIT)
            gn_buffer_format(&failure, "--baseline-auto builds at most %d commits in one check",
                             GN_AUTO_BASELINE_LIMIT);
        else if (!build_commit(baseline, commit, err))
            gn_buffer_format(&failure, "%s", err->message);
        gn_file_write(note, gn_buffer_bytes(&failure), NULL);
    }
    close(lock);
    bool ok = failure.size == 0 || gn_fail(err, "%s", failure.data);
    gn_strings_free(&built);
    gn_buffer_free(&failure);
    free(note);
    return ok;
}

bool gn_baseline_open(const GnBaselineOptions *options, GnBaseline *out, GnError *err)
{
    *out = (GnBaseline){options->path, options->build, .is_auto = options->is_auto};
    if (out->path && !gn_path_exists(out->path))
        return gn_fail(err, "%s: there is no such baseline", out->path);
    if (!options->revision && !options->is_auto) return true;
    const char *const top[] = {"git", "rev-parse", "--show-toplevel", NULL};
    bool ok = run(".", top, "this is no git repository", &out->repository, &out->why) &&
              (out->is_auto || find_commit(options->revision, &out->commit, &out->why)) &&
              (out->scratch = gn_folder_make_temporary(&out->why)) != NULL;
    out->is_broken = !ok || (out->commit && !build_commit(out, out->commit, &out->why));
    if (out->is_broken)
        gn_error_set(&out->why, "--baseline-%s: %s", out->is_auto ? "auto" : "rev",
                     out->why.message);
    return ok || out->is_auto || gn_fail(err, "%s", out->why.message);
}

static bool open_in_worktree(const GnBaseline *baseline, const char *commit, GnGameOptions options,
                             const char *scenario, GnBaselineGame *out, GnError *err)
{
    char *path = in_worktree(baseline, commit, scenario), *folder = gn_path_folder(path);
    /* The commit that made a golden also has the scenario that it was made from. */
    GnError ignored;
    bool is_read = (baseline->is_auto && gn_scenario_read(path, &out->scenario, &ignored)) ||
                   gn_scenario_read(scenario, &out->scenario, err);
    free(out->scenario.path);
    out->scenario.path = path;
    bool names_file = options.game && gn_path_exists(options.game);
    char *game = names_file ? in_worktree(baseline, commit, options.game) : NULL;
    char *games = in_worktree(baseline, commit, options.games ? options.games : GN_DEFAULT_GAMES);
    if (game) options.game = game;
    options.games = games;
    /* The scenario's folder may be newer than the commit, and paths lead through it. */
    bool ok = is_read && gn_folder_make(folder, err) &&
              gn_game_open(&options, &out->scenario, &out->game, err);
    free(games);
    free(game);
    free(folder);
    return ok;
}

bool gn_baseline_game_open(const GnBaseline *baseline, const GnGameOptions *options,
                           const GnScenario *scenario, const char *golden, GnBaselineGame *out,
                           GnError *err)
{
    *out = (GnBaselineGame){0};
    if (baseline->is_broken) return gn_fail(err, "its commit does not build");
    if (baseline->commit)
        return open_in_worktree(baseline, baseline->commit, *options, scenario->path, out, err);
    if (baseline->is_auto) {
        char *commit = NULL;
        bool found = find_last_change(golden, &commit, err) && build_once(baseline, commit, err) &&
                     open_in_worktree(baseline, commit, *options, scenario->path, out, err);
        free(commit);
        return found;
    }
    const char *name = options->game ? options->game : scenario->paths.game;
    if (!baseline->path || !name || !scenario->traits->has_clock) return false;

    /* A folder is a scripted game if it says so, and otherwise holds builds under their names. */
    GnGameOptions old = *options;
    char *description = gn_path_join(baseline->path, "game.json");
    gn_path_match_suffix(description, strlen(".json"));
    char *file = gn_path_join(baseline->path, gn_path_name(name));
    old.games = baseline->path;
    old.game = !gn_path_is_folder(baseline->path) || gn_path_exists(description) ? baseline->path
               : strchr(name, '/') || strchr(name, '.')                          ? file
                                                                                 : name;
    bool ok = gn_game_open(&old, scenario, &out->game, err);
    free(file);
    free(description);
    return ok;
}

void gn_baseline_game_close(GnBaselineGame *game)
{
    gn_game_close(&game->game);
    gn_scenario_free(&game->scenario);
}

void gn_baseline_close(GnBaseline *baseline)
{
    GnStrings commits = {0};
    if (baseline->scratch) gn_folder_list(baseline->scratch, &commits, NULL);
    for (size_t i = 0; i < commits.count; i++) {
        char *worktree = gn_path_join(baseline->scratch, commits.items[i]);
        gn_process_run_to_end((const char *[]){WITHOUT_GIT_STATE, "git", "worktree", "remove",
                                               "--force", "--force", worktree, NULL});
        free(worktree);
    }
    gn_strings_free(&commits);
    if (baseline->scratch) gn_path_remove(baseline->scratch, NULL);
    free(baseline->repository);
    free(baseline->scratch);
    free(baseline->commit);
}
