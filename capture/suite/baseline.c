/* A commit is built in a temporary git worktree. Today's scenario is then run as if it stood there,
 * so its game, its files and its command are all the old ones. */
#include "capture/suite/baseline.h"

#include <string.h>
#include <unistd.h>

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
        gn_error_set(err, "--baseline-rev: %s%s%s", what, output.size ? ":\n" : "",
                     gn_buffer_text(&output) + skipped);
    if (ok && printed) *printed = gn_heap_format("%s", gn_buffer_text(&output));
    gn_buffer_free(&output);
    return ok;
}

/* The same place in the worktree; a path outside the repository stays as it is. */
static char *in_worktree(const GnBaseline *baseline, const char *path)
{
    char *here = getcwd(NULL, 0);
    char *joined = gn_path_join(here ? here : ".", path), *full = gn_path_clean(joined);
    size_t length = strlen(baseline->repository);
    bool inside = strncmp(full, baseline->repository, length) == 0 && strchr("/", full[length]);
    char *moved = gn_heap_format("%s%s", inside ? baseline->worktree : "", full + inside * length);
    free(full);
    free(joined);
    free(here);
    return moved;
}

static bool find_commit(const char *revision, char **repository, char **commit, GnError *err)
{
    char *spelled = gn_heap_format("%s^{commit}", revision);
    char *unknown = gn_heap_format("git knows no commit '%s'", revision);
    const char *const top[] = {"git", "rev-parse", "--show-toplevel", NULL};
    /* Without -q, a warning would be taken for a part of the answer. */
    const char *const parse[] = {"git",   "rev-parse", "--verify", "-q", "--end-of-options",
                                 spelled, NULL};
    bool ok = run(".", top, "this is no git repository", repository, err) &&
              run(".", parse, unknown, commit, err);
    free(unknown);
    free(spelled);
    return ok;
}

static bool build_commit(const GnBaselineOptions *options, GnBaseline *out, GnError *err)
{
    char *commit = NULL;
    bool ok = find_commit(options->revision, &out->repository, &commit, err) &&
              (out->scratch = gn_folder_make_temporary(err)) != NULL;
    if (ok) {
        out->worktree = gn_path_join(out->scratch, "baseline");
        char *folder = in_worktree(out, ".");
        char *make = gn_heap_format("make -j%zu", gn_processor_count());
        const char *line = options->build ? options->build : make;
        const char *const add[] = {WITHOUT_GIT_STATE, "git",         "worktree", "add",
                                   "--detach",        out->worktree, commit,     NULL};
        const char *const build[] = {WITHOUT_GIT_STATE, "-u", "MAKEFLAGS", "sh", "-c", line, NULL};
        ok = run(".", add, "cannot check the commit out", NULL, err);
        out->is_broken =
            ok && !run(folder, build, "its build failed (see --baseline-build)", NULL, &out->why);
        free(make);
        free(folder);
    }
    free(commit);
    return ok;
}

bool gn_baseline_open(const GnBaselineOptions *options, GnBaseline *out, GnError *err)
{
    *out = (GnBaseline){.path = options->path};
    if (out->path && !gn_path_exists(out->path))
        return gn_fail(err, "%s: there is no such baseline", out->path);
    return !options->revision || build_commit(options, out, err);
}

static bool open_in_worktree(const GnBaseline *baseline, GnGameOptions options, GnBaselineGame *out,
                             GnError *err)
{
    char *path = in_worktree(baseline, out->scenario.path), *folder = gn_path_folder(path);
    free(out->scenario.path);
    out->scenario.path = path;
    bool names_file = options.game && gn_path_exists(options.game);
    char *game = names_file ? in_worktree(baseline, options.game) : NULL;
    char *games = in_worktree(baseline, options.games ? options.games : GN_DEFAULT_GAMES);
    if (game) options.game = game;
    options.games = games;
    /* The scenario's folder may be newer than the commit, and paths lead through it. */
    bool ok =
        gn_folder_make(folder, err) && gn_game_open(&options, &out->scenario, &out->game, err);
    free(games);
    free(game);
    free(folder);
    return ok;
}

bool gn_baseline_game_open(const GnBaseline *baseline, const GnGameOptions *options,
                           const GnScenario *scenario, GnBaselineGame *out, GnError *err)
{
    *out = (GnBaselineGame){0};
    if (baseline->is_broken) return gn_fail(err, "its commit does not build");
    if (baseline->worktree)
        return gn_scenario_read(scenario->path, &out->scenario, err) &&
               open_in_worktree(baseline, *options, out, err);
    const char *name = options->game ? options->game : scenario->paths.game;
    if (!baseline->path || !name || !scenario->traits->has_clock) return false;

    /* A folder is a scripted game if it says so, and otherwise holds builds under their names. */
    GnGameOptions old = *options;
    char *description = gn_path_join(baseline->path, "game.json");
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
    if (baseline->worktree)
        gn_process_run_to_end((const char *[]){WITHOUT_GIT_STATE, "git", "worktree", "remove",
                                               "--force", "--force", baseline->worktree, NULL});
    if (baseline->scratch) gn_path_remove(baseline->scratch, NULL);
    free(baseline->repository);
    free(baseline->scratch);
    free(baseline->worktree);
}
