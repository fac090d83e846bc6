/* Writes what ports/port.c reads. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "gnista/pak.h"
#include "stage/stage.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/export/export.h"

/* A C game takes any size, and this one suits a page and a laptop alike. */
#define C_GAME_WINDOW ((GnSize){512, 376})

/* The name of the game's file or folder; for a project's folder `game`, that of the project. */
static char *own_name(const char *path)
{
    char *real = gn_path_resolve(path);
    char *suffix = strrchr(gn_path_name(real), '.');
    if (suffix && !gn_path_is_folder(real)) *suffix = '\0';
    if (gn_path_is_folder(real) && strcmp(gn_path_name(real), "game") == 0)
        *strrchr(real, '/') = '\0';
    char *name = gn_heap_format("%s", *gn_path_name(real) ? gn_path_name(real) : "game");
    free(real);
    return name;
}

/* The name has to serve as a folder's, and as a bare word in a scenario. */
static void set_name(GnBundleHead *head, const char *name)
{
    bool is_plain = strlen(name) < sizeof head->name;
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof head->name; i++) {
        bool fits = isalnum((uint8_t)name[i]) || name[i] == '_' || name[i] == '-';
        head->name[i] = (char)(fits ? name[i] : '_');
        is_plain &= fits;
    }
    if (is_plain) return;
    /* Two names that differ only in what was lost must not share their saves. */
    size_t kept = strnlen(head->name, sizeof head->name - sizeof "-12345678");
    snprintf(head->name + kept, sizeof head->name - kept, "-%08x", gn_name_key(name));
}

static bool fill_head(const char *name, const GnGameRecord *scripted,
                      const GnExportOptions *options, GnBundleHead *head, GnError *err)
{
    const char *title = scripted && *gn_game_title(scripted) ? gn_game_title(scripted) : name;
    if (options->title) title = options->title;
    *head = (GnBundleHead){GN_PORT_EDITION, .window = C_GAME_WINDOW};
    if (scripted) head->window = (GnSize){scripted->width, scripted->height};
    if (options->window.width > 0) head->window = options->window;
    set_name(head, name);
    return snprintf(head->title, sizeof head->title, "%s", title) < GN_BUNDLE_TITLE_CAPACITY ||
           gn_fail(err, "the title is %zu bytes, and the limit is %d", strlen(title),
                   GN_BUNDLE_TITLE_CAPACITY - 1);
}

static bool make_head(const GnGame *game, const GnExportOptions *options, GnBundleHead *head,
                      GnError *err)
{
    GnBytes pak = game->spec.pak;
    size_t size = 0;
    if (pak.size > 0 && !gn_pak_measure(game->path, pak, &size, err)) return false;
    void *memory = gn_heap_alloc(size + GN_ARENA_ALIGNMENT, 1);
    GnArena arena = gn_arena_over(memory, size + GN_ARENA_ALIGNMENT);
    const GnGameRecord *scripted = pak.size > 0 ? gn_pak_open(&arena, game->path, pak, err) : NULL;
    char *name = options->name ? gn_heap_format("%s", options->name) : own_name(game->path);
    bool ok = (scripted || pak.size == 0) && fill_head(name, scripted, options, head, err);
    free(name);
    free(memory);
    return ok;
}

static void add_file(GnBuffer *out, const char *path, GnBytes contents)
{
    GnBundleEntry entry = {.size = (uint32_t)contents.size};
    memcpy(entry.path, path, strlen(path));
    gn_buffer_add(out, &entry, sizeof entry);
    gn_buffer_add(out, contents.data, contents.size);
}

static bool add_folder(GnBuffer *out, const char *folder, GnError *err)
{
    GnStrings names = {0};
    bool ok = gn_folder_walk(folder, &names, err) &&
              (names.count <= GN_BUNDLE_FILE_LIMIT ||
               gn_fail(err, "%s has %zu files, and the limit is %d", folder, names.count,
                       GN_BUNDLE_FILE_LIMIT));
    for (size_t i = 0, total = 0; ok && i < names.count; i++) {
        char *path = gn_path_join(folder, names.items[i]);
        GnBuffer file = {0};
        ok = (strlen(names.items[i]) < GN_FILE_PATH_CAPACITY ||
              gn_fail(err, "%s: a game's paths have at most %d bytes", path,
                      GN_FILE_PATH_CAPACITY - 1)) &&
             gn_file_read(path, GN_BUNDLE_BYTE_LIMIT, &file, err) &&
             ((total += file.size) <= GN_BUNDLE_BYTE_LIMIT ||
              gn_fail(err, "%s: the limit for all its files is %zu MiB", folder,
                      GN_BUNDLE_BYTE_LIMIT >> 20));
        if (ok) add_file(out, names.items[i], gn_buffer_bytes(&file));
        gn_buffer_free(&file);
        free(path);
    }
    gn_strings_free(&names);
    return ok;
}

bool gn_export_bundle(const GnGame *game, const GnExportOptions *options, GnBuffer *out,
                      GnError *err)
{
    GnBundleHead head;
    if (!make_head(game, options, &head, err)) return false;
    gn_buffer_add(out, &head, sizeof head);
    if (options->files && !add_folder(out, options->files, err)) return false;
    if (game->pak.size > 0) add_file(out, GN_STAGE_PAK_NAME, game->spec.pak);
    return true;
}
