/* `include` reads another file's lines in the place of its own.
 *
 * Where two files set one thing, an includer wins over whatever it includes, on whichever line it
 * speaks; of two that do not include each other, the later wins. A file is read only once. */
#include "capture/scenario/reader_internal.h"

#include <string.h>

#include "support/file.h"
#include "support/path.h"
#include "support/process.h"

bool gn_scenario_may_replace(GnScenarioReader *reader, const char *what, GnPlace earlier)
{
    if (earlier.line == 0) return true;
    if (earlier.path == reader->words.place.path)
        return gn_words_fail(&reader->words, reader->line_start, "%s is already set on line %d",
                             what, earlier.line);
    for (int32_t depth = 0; depth < reader->depth; depth++) {
        if (reader->open_files[depth] != earlier.path) continue;
        free(gn_words_rest(&reader->words));
        return false;
    }
    return true;
}

void gn_scenario_anchor_path(const GnScenarioReader *reader, char **path)
{
    if (strcmp(reader->folder, ".") == 0) return;
    char *anchored = gn_path_join(reader->folder, *path);
    free(*path);
    *path = anchored;
}

void gn_scenario_anchor_program(const GnScenarioReader *reader)
{
    GnScenario *scenario = reader->scenario;
    GnStrings *words = &scenario->paths.program;
    if (strcmp(reader->folder, ".") == 0) return;
    if (scenario->command) {
        GnBuffer line = {0};
        gn_buffer_format(&line, "cd %s", reader->folder[0] == '/' ? "" : "./");
        gn_shell_quote(&line, reader->folder);
        gn_buffer_format(&line, " || exit; %s", scenario->command);
        free(scenario->command);
        scenario->command = line.data;
    } else if (words->count > 0) {
        char *beside = gn_path_beside(reader->words.path, words->items[0]);
        if (strchr(words->items[0], '/') || gn_path_exists(beside))
            gn_scenario_anchor_path(reader, &words->items[0]);
        free(beside);
    }
}

static bool is_open(const GnScenarioReader *reader, const char *path)
{
    bool found = gn_path_same_place(reader->scenario->path, path);
    for (int32_t depth = 1; depth <= reader->depth; depth++)
        found |= gn_path_same_place(reader->open_files[depth], path);
    return found;
}

static bool was_read(const GnScenario *scenario, const char *path)
{
    for (size_t i = 0; i < scenario->includes.count; i++) {
        if (gn_path_same_place(scenario->includes.items[i], path)) return true;
    }
    return false;
}

/* Reads a file one level down. `name` is how its includer names it. */
static void descend(GnScenarioReader *reader, const char *path, const char *name, GnBytes file)
{
    GnWords outer = reader->words;
    const char *outer_folder = reader->folder;
    char *own = gn_heap_format("%s", path), *from_scenario = gn_path_join(outer_folder, name);
    char *folder = gn_path_folder(from_scenario);
    gn_list_push(&reader->scenario->includes, own);
    reader->open_files[++reader->depth] = own;
    reader->folder = folder;
    reader->words = (GnWords){.path = own, .err = outer.err, .place.path = own};

    outer.failed = !gn_scenario_read_lines(reader, file);

    reader->words = outer;
    reader->folder = outer_folder;
    reader->depth--;
    free(folder);
    free(from_scenario);
}

static void include(GnScenarioReader *reader, GnPlace place, const char *path, const char *name)
{
    GnWords *words = &reader->words;
    GnBuffer file = {0};
    GnError why;
    if (is_open(reader, path))
        gn_words_error(words, place, "%s would include itself", path);
    else if (was_read(reader->scenario, path))
        return;
    else if (reader->depth == GN_INCLUDE_DEPTH_LIMIT)
        gn_words_error(words, place, "includes nest at most %d deep", GN_INCLUDE_DEPTH_LIMIT);
    else if (reader->scenario->includes.count == GN_INCLUDE_LIMIT)
        gn_words_error(words, place, "the limit is %d included files", GN_INCLUDE_LIMIT);
    else if (!gn_file_read(path, GN_SCENARIO_FILE_LIMIT, &file, &why))
        gn_words_error(words, place, "%s", why.message);
    else
        descend(reader, path, name, gn_buffer_bytes(&file));
    gn_buffer_free(&file);
}

bool gn_scenario_read_include(GnScenarioReader *reader)
{
    GnPlace place = reader->words.place;
    char *name = NULL;
    if (gn_scenario_read_phrase(&reader->words, "the file", &name)) {
        char *path = gn_path_beside(reader->words.path, name);
        include(reader, place, path, name);
        free(path);
    }
    free(name);
    return !reader->words.failed;
}
