/* Paths are worked out before play starts, while all of them exist. */
#include "tools/play/recording.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "capture/scenario/move.h"
#include "support/file.h"
#include "support/path.h"

/* A name that was looked up stands as it is. */
static bool name_game(const char *folder, const char *name, const char *found, char **out,
                      GnError *err)
{
    bool looked_up = !strchr(name, '/') && name[0] != '.' && strcmp(gn_path_name(found), name) != 0;
    if (looked_up) *out = gn_heap_format("%s", name);
    return looked_up || gn_move_path(folder, found, out, err);
}

static bool can_write(const char *path, const char *folder, GnError *err)
{
    if (!gn_path_has_suffix(path, ".scn"))
        return gn_fail(err, "%s: a recording's name ends in .scn", path);
    if (gn_path_is_folder(path)) return gn_fail(err, "%s: this is a folder", path);
    if (!gn_folder_make(folder, err)) return false;
    return access(folder, W_OK) == 0 || gn_fail(err, "%s: %s", path, strerror(errno));
}

bool gn_recording_prepare(const char *path, const GnGameOptions *options, const GnGame *game,
                          GnScenario *out, GnError *err)
{
    const GnScenario *source = game->spec.scenario;
    *out = (GnScenario){.path = gn_heap_format("%s", path),
                        .settings = source->settings,
                        .sizes_itself = source->sizes_itself,
                        .keep_all = source->keep_all,
                        .tolerance = source->tolerance};
    memcpy(out->rules, source->rules, sizeof out->rules);
    char *folder = gn_path_folder(path);
    const char *name = options->game ? options->game : source->game;
    bool ok = can_write(path, folder, err) &&
              (!game->path || name_game(folder, name, game->path, &out->game, err)) &&
              gn_move_path(folder, game->files, &out->files, err) &&
              gn_move_sdl(folder, source, game->spec.program, &out->sdl, err);
    free(folder);
    return ok;
}

bool gn_recording_save(const GnScenario *recording, GnError *err)
{
    GnBuffer text = {0};
    gn_scenario_format(recording, &text);
    bool saved = gn_file_save(recording->path, gn_buffer_bytes(&text), err);
    if (!saved) fputs(gn_buffer_text(&text), stdout);
    gn_buffer_free(&text);
    return saved;
}
