/* Paths are worked out before play starts, while all of them exist. */
#include "tools/play/recording.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "capture/golden/ownership.h"
#include "capture/scenario/move.h"
#include "support/file.h"
#include "support/path.h"

/* Whether a game's name was looked up in the folder of games, and so is no path. */
static bool is_bare_name(const char *name, const char *found)
{
    return !strchr(name, '/') && name[0] != '.' && strcmp(gn_path_name(found), name) != 0;
}

/* The scenario that is being played may be recorded over, unlike a file that it includes. */
static bool can_write(const GnScenario *scenario, const char *path, const char *folder,
                      GnError *err)
{
    if (!gn_path_has_suffix(path, ".scn"))
        return gn_fail(err, "%s: a recording's name ends in .scn", path);
    if (gn_path_is_folder(path)) return gn_fail(err, "%s: this is a folder", path);
    bool is_itself = scenario->path && gn_path_same_place(scenario->path, path);
    if ((!is_itself && !gn_output_allowed(path, err)) || !gn_folder_make(folder, err)) return false;
    return access(folder, W_OK) == 0 || gn_fail(err, "%s: %s", path, strerror(errno));
}

GnRecording gn_recording_make(const GnScenario *scenario)
{
    GnRecording recording = {scenario, gn_plan_copy(&scenario->plan), .next_line = 1};
    recording.plan.demands = scenario->plan.demands;
    return recording;
}

/* A scenario has one root, so the saves are laid over a copy of the game's other files. */
static bool gather_root(const GnRunSpec *spec, GnSaves *root, GnError *err)
{
    if (spec->saves.count == 0) return true;
    if (spec->files && !gn_saves_load(spec->files, root, err))
        return gn_fail(err, "the recording cannot carry its files: %s", err->message);
    for (size_t i = 0; i < spec->saves.count; i++) {
        GnBytes contents = gn_buffer_bytes(&spec->saves.items[i].contents);
        gn_saves_put(root, spec->saves.items[i].path, &contents);
    }
    return true;
}

bool gn_recording_set_file(GnRecording *recording, const char *path, const GnGameOptions *options,
                           const GnGame *game, GnError *err)
{
    char *folder = gn_path_folder(path);
    const char *name = options->game ? options->game : recording->scenario->paths.game;
    bool bare = game->path && is_bare_name(name, game->path);
    GnFoundPaths found = {bare ? NULL : game->path, game->spec.program, game->files};
    bool ok = can_write(recording->scenario, path, folder, err) &&
              gather_root(&game->spec, &recording->carried, err) &&
              gn_scenario_move(recording->scenario, found, folder, &recording->paths, err);
    if (bare) recording->paths.game = gn_heap_format("%s", name);
    recording->path = path;
    free(folder);
    return ok;
}

GnPlan gn_recording_rewind(GnRecording *recording, bool live)
{
    GnPlan plan = gn_plan_copy(&recording->plan);
    if (live) gn_tape_cut_after_end(&recording->tape, GN_COUNT_LIMIT, &plan);
    for (size_t i = 0; i < plan.events.count; i++)
        recording->next_line = gn_max(recording->next_line, plan.events.items[i].line + 1);
    plan.settings.frame_limit = 0;
    plan.settings.tick_limit = GN_COUNT_LIMIT;
    gn_tape_free(&recording->old_tape);
    recording->old_tape = recording->tape;
    recording->tape = (GnTape){0};
    return plan;
}

void gn_recording_depart(GnRecording *recording, int64_t frame)
{
    GnDemands *demands = &recording->plan.demands;
    while (demands->expectation_count > 0 &&
           demands->expectations[demands->expectation_count - 1].frame >= frame)
        demands->expectation_count--;
}

static bool holds_exactly(const char *folder, const GnSaves *wanted)
{
    GnSaves found = {0};
    bool same = gn_saves_load(folder, &found, NULL) && found.count == wanted->count;
    for (size_t i = 0; same && i < found.count; i++)
        same = gn_saved_equal(&found.items[i], &wanted->items[i]);
    gn_saves_free(&found);
    return same;
}

/* A folder that is there may be the user's, or another scenario's, so none is ever changed. */
static bool store_carried(GnRecording *recording, GnError *err)
{
    if (recording->carried.count == 0) return true;
    int stem = (int)(strlen(recording->path) - strlen(".scn"));
    char *folder = gn_heap_format("%.*s.files", stem, recording->path);
    for (int number = 2; gn_path_exists(folder) && !holds_exactly(folder, &recording->carried);
         number++) {
        free(folder);
        folder = gn_heap_format("%.*s-%d.files", stem, recording->path, number);
    }
    bool ok = gn_path_exists(folder) || gn_saves_store(&recording->carried, folder, err);
    free(recording->paths.files);
    recording->paths.files = gn_heap_format("%s", gn_path_name(folder));
    free(folder);
    return ok;
}

bool gn_recording_save(GnRecording *recording, GnError *err)
{
    bool has_root = store_carried(recording, err);
    GnBuffer text = {0};
    gn_scenario_format(recording->scenario, &recording->plan, &recording->paths, &text);
    bool saved = has_root && gn_file_save(recording->path, gn_buffer_bytes(&text), err);
    if (!saved) fputs(gn_buffer_text(&text), stdout);
    gn_buffer_free(&text);
    return saved;
}

void gn_recording_free(GnRecording *recording)
{
    gn_plan_free(&recording->plan);
    gn_tape_free(&recording->tape);
    gn_tape_free(&recording->old_tape);
    gn_saves_free(&recording->carried);
    gn_scenario_paths_free(&recording->paths);
}
