/* A file that is there and cannot be read ends the run, so that it never passes for a missing one.
 */
#include "capture/run/served.h"

#include <string.h>
#include <sys/stat.h>

#include "capture/run/session.h"
#include "support/file.h"
#include "support/path.h"

#define PAK_NAME "game.pak"
#define FONT_FILE_LIMIT 65536

/* The first name in `path` below `folder`, and all after it; NULL if it lies elsewhere. */
static const char *path_below(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    if (length == 0) return path;
    return strncmp(folder, path, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

/* A scenario that holds files is never played with a user's saves. */
static const GnSaves *saves_of(const GnRunSpec *spec)
{
    return spec->saves.count > 0 ? &spec->saves : &spec->scenario->held_files;
}

static GnFileKind find_in_memory(const GnRunSpec *spec, const char *path, GnBytes *contents)
{
    if (spec->pak.size > 0 && strcmp(path, PAK_NAME) == 0) {
        *contents = spec->pak;
        return GN_FILE_REGULAR;
    }
    for (size_t i = 0; i < saves_of(spec)->count; i++) {
        const GnSavedFile *file = &saves_of(spec)->items[i];
        if (strcmp(path, file->path) == 0) {
            *contents = gn_buffer_bytes(&file->contents);
            return GN_FILE_REGULAR;
        }
        if (path_below(path, file->path)) return GN_FILE_FOLDER;
    }
    return GN_FILE_MISSING;
}

static GnFileKind read_from_folder(GnSession *session, const char *path)
{
    GnServed *served = &session->served;
    char *full = gn_path_join(session->spec->files, path);
    GnFileKind kind = gn_path_is_missing(full)  ? GN_FILE_MISSING
                      : gn_path_is_folder(full) ? GN_FILE_FOLDER
                                                : GN_FILE_REGULAR;
    if (kind == GN_FILE_REGULAR) {
        GnError err;
        gn_buffer_free(&served->file);
        if (!gn_file_read(full, GN_SERVED_FILE_LIMIT, &served->file, &err))
            gn_session_refuse(session, "%s", err.message);
        free(served->file_path);
        served->file_path = gn_heap_format("%s", path);
    }
    free(full);
    return kind;
}

GnFileKind gn_session_find_file(void *user, const char *path, GnBytes *contents)
{
    GnSession *session = user;
    const GnServed *served = &session->served;
    GnFileKind kind = find_in_memory(session->spec, path, contents);
    if (kind != GN_FILE_MISSING || !session->spec->files) return kind;
    bool is_kept = served->file_path && strcmp(path, served->file_path) == 0;
    kind = is_kept ? GN_FILE_REGULAR : read_from_folder(session, path);
    if (kind == GN_FILE_REGULAR) *contents = gn_buffer_bytes(&served->file);
    return kind;
}

/* A name may come more than once. */
static GnStrings names_in(GnSession *session, const char *folder)
{
    const GnRunSpec *spec = session->spec;
    GnStrings names = {0};
    GnError err;
    char *full = spec->files ? gn_path_join(spec->files, folder) : NULL;
    if (full && gn_path_is_folder(full) && !gn_folder_list(full, &names, &err))
        gn_session_refuse(session, "%s", err.message);
    free(full);
    if (spec->pak.size > 0 && !*folder) gn_list_push(&names, gn_heap_format(PAK_NAME));
    for (size_t i = 0; i < saves_of(spec)->count; i++) {
        const char *rest = path_below(folder, saves_of(spec)->items[i].path);
        if (rest && rest[0] != '.')
            gn_list_push(&names, gn_heap_format("%.*s", (int)strcspn(rest, "/"), rest));
    }
    gn_path_sort_natural(&names);
    return names;
}

/* Reads no file. Its kind is GN_FILE_MISSING for a link that leads nowhere. */
static GnFolderEntry describe(const GnRunSpec *spec, const char *folder, const char *name)
{
    char *path = gn_path_join(folder, name);
    GnBytes contents = {NULL, 0};
    GnFolderEntry entry = {.kind = find_in_memory(spec, path, &contents)};
    entry.size = (int64_t)contents.size;
    memcpy(entry.name, name, strlen(name));
    if (entry.kind == GN_FILE_MISSING) {
        char *full = gn_path_join(spec->files, path);
        struct stat status;
        if (stat(full, &status) == 0) {
            entry.kind = S_ISDIR(status.st_mode) ? GN_FILE_FOLDER : GN_FILE_REGULAR;
            entry.size = status.st_size;
        }
        free(full);
    }
    free(path);
    return entry;
}

size_t gn_session_list_folder(void *user, const char *path, const GnFolderEntry **entries)
{
    GnSession *session = user;
    GnServed *served = &session->served;
    if (!served->folder_path || strcmp(path, served->folder_path) != 0) {
        GnStrings names = names_in(session, path);
        served->entries.count = 0;
        for (size_t i = 0; i < names.count; i++) {
            const char *name = names.items[i];
            if (strlen(name) > GN_FILE_NAME_LIMIT || (i > 0 && !strcmp(name, names.items[i - 1])))
                continue;
            GnFolderEntry entry = describe(session->spec, path, name);
            if (entry.kind != GN_FILE_MISSING) gn_list_push(&served->entries, entry);
        }
        gn_strings_free(&names);
        free(served->folder_path);
        served->folder_path = gn_heap_format("%s", path);
    }
    *entries = served->entries.items;
    return served->entries.count;
}

const uint8_t *gn_session_read_font(GnSession *session)
{
    const GnScenario *scenario = session->spec->scenario;
    if (!scenario->paths.font) return NULL;
    char *path = gn_path_beside(scenario->path, scenario->paths.font);
    GnBuffer *font = &session->served.font;
    GnError err;
    bool ok = gn_file_read(path, FONT_FILE_LIMIT, font, &err) &&
              (font->size == GN_FONT_BYTES ||
               gn_fail(&err, "%s has %zu bytes, and a font has %d: 128 letters of 8 rows", path,
                       font->size, GN_FONT_BYTES));
    free(path);
    GnPlace place = scenario->font_place;
    if (ok) return gn_buffer_bytes(font).data;
    GnEnding refusal = {GN_ENDING_REFUSED, .line = gn_place_own_line(place)};
    gn_error_set(&refusal.what, "%s:%d:%d: %s", place.path ? place.path : scenario->path,
                 place.line, place.column, err.message);
    gn_session_end(session, &refusal);
}

void gn_served_free(GnServed *served)
{
    free(served->file_path);
    free(served->folder_path);
    free(served->entries.items);
    gn_buffer_free(&served->file);
    gn_buffer_free(&served->font);
    *served = (GnServed){0};
}
