/* Paths are worked out before play starts, while all of them exist. */
#include "tools/play/recording.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "capture/os/file.h"
#include "capture/os/path.h"

/* The way from a folder to a path. It has a slash or a dot first, so it is never a bare name. */
static char *way_to(const char *folder, const char *path)
{
    char *start = realpath(folder, NULL), *end = realpath(path, NULL);
    char *from = gn_heap_format("%s/", start && start[1] ? start : "");
    char *to = gn_heap_format("%s/", end ? end : path);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++) {
        if (from[i] == '/') shared = i + 1;
    }
    /* Where the two share only the root, a relative path would not survive a move either. */
    GnBuffer way = {0};
    if (shared <= 1) shared = 0;
    for (const char *rest = from + shared; shared > 0 && *rest; rest++) {
        if (*rest == '/') gn_buffer_format(&way, "../");
    }
    if (shared > 0 && way.size == 0) gn_buffer_format(&way, "./");
    gn_buffer_format(&way, "%s", to + shared);
    gn_buffer_truncate(&way, way.size - 1);
    free(to);
    free(from);
    free(end);
    free(start);
    return way.data;
}

/* A name that was looked up stands as it is. */
static char *name_program(const char *folder, const char *name, const char *found)
{
    bool looked_up = !strchr(name, '/') && name[0] != '.' && strcmp(gn_path_name(found), name) != 0;
    return looked_up ? gn_heap_format("%s", name) : way_to(folder, found);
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
    bool ok = can_write(path, folder, err);
    if (ok && game->path)
        out->game = name_program(folder, options->game ? options->game : source->game, game->path);
    if (ok && game->files) out->files = way_to(folder, game->files);
    for (size_t i = 0; ok && i < source->sdl.count; i++) {
        const char *word = source->sdl.items[i];
        char *beside = gn_path_beside(source->path, word);
        bool is_local = i == 0 && strcmp(beside, game->spec.program) == 0 && word[0] != '/';
        gn_list_push(&out->sdl, is_local ? way_to(folder, beside) : gn_heap_format("%s", word));
        free(beside);
    }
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
