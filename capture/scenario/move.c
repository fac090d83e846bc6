/* Ways are worked out between real folders, since ".." does not lead back through a link. */
#include "capture/scenario/move.h"

#include <errno.h>
#include <string.h>

#include "gnista/buffer.h"
#include "support/path.h"

/* From one real folder to another, ending in a slash. Where they share only the root, neither moves
 * with the other, and the absolute path is the sturdier. */
static GnBuffer route(const char *from, const char *to)
{
    char *here = gn_heap_format("%s/", from), *there = gn_heap_format("%s/", to[1] ? to : "");
    size_t shared = 0;
    for (size_t i = 0; here[i] && here[i] == there[i]; i++) {
        if (here[i] == '/' && i > 0) shared = i + 1;
    }
    GnBuffer way = {0};
    for (const char *at = here + shared; shared > 0 && *at; at++) {
        if (*at == '/') gn_buffer_format(&way, "../");
    }
    gn_buffer_format(&way, "%s%s", shared > 0 && way.size == 0 ? "./" : "", there + shared);
    free(here);
    free(there);
    return way;
}

/* A file keeps its own name even if it is a link, since its kind may be told by that. */
static bool move_path(const char *folder, const char *path, char **out, GnError *err)
{
    *out = NULL;
    if (!path) return true;
    bool is_folder = gn_path_is_folder(path);
    char *holder = is_folder ? gn_heap_format("%s", path) : gn_path_folder(path);
    char *from = realpath(folder, NULL), *to = from ? realpath(holder, NULL) : NULL;
    if (to) {
        GnBuffer way = route(from, to);
        if (!is_folder) gn_buffer_format(&way, "%s", gn_path_name(path));
        if (is_folder && way.size > strlen("../")) gn_buffer_truncate(&way, way.size - 1);
        *out = way.data;
    } else {
        gn_error_set(err, "%s: %s", from ? holder : folder, strerror(errno));
    }
    free(holder);
    free(from);
    free(to);
    return *out != NULL;
}

/* The program may read files from where it runs, so `env -C` takes it back there. */
static bool move_program(const char *folder, const GnScenario *scenario, const char *program,
                         GnStrings *out, GnError *err)
{
    const GnStrings *words = &scenario->paths.program;
    if (words->count == 0) return true;
    char *home = gn_path_folder(scenario->path), *way_back = NULL, *moved = NULL;
    bool stays = gn_path_same_place(folder, home);
    bool ok =
        stays || (move_path(folder, home, &way_back, err) && move_path(home, program, &moved, err));
    const char *const start[] = {"env", "-C", way_back, moved};
    for (size_t i = 0; ok && !stays && i < GN_COUNT(start); i++)
        gn_list_push(out, gn_heap_format("%s", start[i]));
    for (size_t i = stays ? 0 : 1; ok && i < words->count; i++)
        gn_list_push(out, gn_heap_format("%s", words->items[i]));
    free(moved);
    free(way_back);
    free(home);
    return ok;
}

bool gn_scenario_move(const GnScenario *scenario, GnFoundPaths found, const char *folder,
                      GnScenarioPaths *out, GnError *err)
{
    *out = (GnScenarioPaths){0};
    const char *font_name = scenario->paths.font;
    char *font = font_name ? gn_path_beside(scenario->path, font_name) : NULL;
    bool ok = move_path(folder, found.game, &out->game, err) &&
              move_path(folder, found.files, &out->files, err) &&
              move_path(folder, font, &out->font, err) &&
              move_program(folder, scenario, found.program, &out->program, err);
    free(font);
    return ok;
}
