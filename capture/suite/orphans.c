/* In doubt, a golden is no orphan. */
#include "capture/suite/orphans.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "capture/golden/stills.h"
#include "support/path.h"

char *gn_golden_noted_scenario(const char *folder)
{
    GnAttachments attachments = {0};
    GnError ignored;
    if (gn_path_has_file(folder, GN_SCENARIO_NOTE))
        gn_attachments_read(folder, &attachments, &ignored);
    const GnBuffer *note = gn_attachment_find(&attachments, GN_SCENARIO_NOTE);
    const char *header = note ? strstr(gn_buffer_text(note), GN_SCENARIO_NOTE_HEADER) : NULL;
    const char *line = header ? header + strlen(GN_SCENARIO_NOTE_HEADER) : NULL;
    char *path = NULL;
    if (line && strspn(line, " \t\n") == 0) {
        size_t length = strcspn(line, "\n");
        while (length > 0 && strchr(" \t", line[length - 1])) length--;
        char *way = gn_heap_format("%.*s", (int)length, line);
        char *joined = gn_path_join(folder, way);
        path = gn_path_resolve(joined);
        free(joined);
        free(way);
    }
    gn_attachments_free(&attachments);
    return path;
}

/* Not so behind a folder that cannot be entered, or a link that leads nowhere. */
static bool is_surely_gone(const char *path)
{
    struct stat status;
    if (lstat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR)) return false;
    char *above = gn_path_folder(path);
    bool gone = gn_path_exists(above) || is_surely_gone(above);
    free(above);
    return gone;
}

static bool is_orphan(const char *folder)
{
    bool is_golden = gn_golden_exists(folder) || gn_stills_are_marked(folder);
    if (!is_golden || gn_path_has_file(folder, GN_GOLDEN_CAPTURED)) return false;
    char *scenario = gn_golden_noted_scenario(folder);
    bool gone = scenario ? is_surely_gone(scenario) : !gn_path_has_file(folder, GN_SCENARIO_NOTE);
    free(scenario);
    return gone;
}

static bool find_below(GnSuite *suite, const char *root, GnError *err)
{
    GnStrings names = {0};
    bool ok = gn_golden_find_all(root, GN_GOLDEN_MANIFEST, &names, err) &&
              gn_golden_find_all(root, GN_GOLDEN_STILLS, &names, err);
    for (size_t i = 0; i < names.count; i++) {
        if (gn_suite_member(suite, names.items[i])) continue;
        char *folder = gn_path_join(root, names.items[i]);
        if (is_orphan(folder))
            gn_list_push(&suite->orphans, folder);
        else
            free(folder);
    }
    gn_strings_free(&names);
    return ok;
}

static char *root_in_use(const GnSuite *suite, const char *variant)
{
    return variant ? gn_variant_root(suite->golden_root, variant)
                   : gn_heap_format("%s", suite->golden_root);
}

bool gn_orphans_find(GnSuite *suite, const char *variant, GnError *err)
{
    char *root = root_in_use(suite, variant);
    bool ok =
        find_below(suite, suite->golden_root, err) && (!variant || find_below(suite, root, err));
    free(root);
    return ok;
}

bool gn_orphan_remove(const GnSuite *suite, const char *variant, const char *folder, GnError *err)
{
    if (gn_golden_exists(folder) && !gn_golden_remove(folder, GN_GOLDEN_MANIFEST, err))
        return false;
    if (!gn_stills_remove(folder, false, err)) return false;
    char *other = root_in_use(suite, variant);
    const char *root = gn_path_is_inside(other, folder) ? other : suite->golden_root;
    char *above = gn_path_folder(folder);
    while (gn_path_is_inside(root, above) && !gn_path_same_place(root, above) &&
           rmdir(above) == 0) {
        char *next = gn_path_folder(above);
        free(above);
        above = next;
    }
    free(above);
    free(other);
    return true;
}
