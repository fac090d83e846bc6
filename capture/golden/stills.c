/* Every side's files go into one list, which is sorted so that namesakes can be merged. */
#include "capture/golden/stills.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "support/file.h"
#include "support/path.h"

#define MARK_HEADER "gnista-stills 1\n"
#define MARK_TEXT MARK_HEADER "Each PNG below this folder is a golden of its own.\n"

static bool is_within(const char *path, const GnStrings *prefixes)
{
    for (size_t i = 0; i < prefixes->count; i++) {
        if (strncmp(path, prefixes->items[i], strlen(prefixes->items[i])) == 0) return true;
    }
    return false;
}

/* Takes over the names of the files that are stills, and frees the rest. */
static void add_files(GnStills *stills, GnStillSide side, GnStrings *files,
                      const GnStrings *skipped)
{
    for (size_t i = 0; i < files->count; i++) {
        if (!gn_path_is_compared(files->items[i]) || is_within(files->items[i], skipped)) continue;
        GnStill still = {.stem = files->items[i]};
        char *suffix = still.stem + strlen(still.stem) - strlen(GN_PNG_SUFFIX);
        memcpy(still.suffixes[side], suffix, sizeof GN_PNG_SUFFIX);
        *suffix = '\0';
        gn_list_push(&stills->list, still);
        files->items[i] = NULL;
    }
    gn_strings_free(files);
}

static int compare_stems(const void *a, const void *b)
{
    const GnStill *x = a, *y = b;
    int order = gn_path_compare_natural(x->stem, y->stem);
    return order ? order : strcmp(x->stem, y->stem);
}

static void merge_namesakes(GnStills *stills)
{
    GnStill *items = stills->list.items;
    if (stills->list.count < 2) return;
    qsort(items, stills->list.count, sizeof *items, compare_stems);
    size_t kept = 1;
    for (size_t i = 1; i < stills->list.count; i++) {
        GnStill *last = &items[kept - 1];
        if (strcmp(last->stem, items[i].stem) != 0) {
            items[kept++] = items[i];
            continue;
        }
        for (GnStillSide side = 0; side < GN_STILL_SIDE_COUNT; side++) {
            if (!gn_still_has(&items[i], side)) continue;
            last->collides |= gn_still_has(last, side);
            memcpy(last->suffixes[side], items[i].suffixes[side], sizeof GN_PNG_SUFFIX);
        }
        free(items[i].stem);
    }
    stills->list.count = kept;
}

static int compare_ignoring_case(const void *a, const void *b, void *list)
{
    const GnStill *stills = list;
    return strcasecmp(stills[*(const size_t *)a].stem, stills[*(const size_t *)b].stem);
}

static void find_collisions(GnStills *stills, const GnStrings *other_goldens)
{
    GnStill *items = stills->list.items;
    GN_LIST(size_t) written = {0};
    for (size_t i = 0; i < stills->list.count; i++) {
        char *as_folder = gn_heap_format("%s/", items[i].stem);
        items[i].collides |= is_within(as_folder, other_goldens);
        free(as_folder);
        if (gn_still_has(&items[i], GN_STILL_ACTUAL)) gn_list_push(&written, i);
    }
    if (written.count > 1)
        qsort_r(written.items, written.count, sizeof(size_t), compare_ignoring_case, items);
    for (size_t i = 1; i < written.count; i++) {
        if (compare_ignoring_case(&written.items[i - 1], &written.items[i], items) == 0)
            items[written.items[i - 1]].collides = items[written.items[i]].collides = true;
    }
    free(written.items);
}

/* Adds "FOLDER/" for each golden among the files. */
static void find_other_goldens(const GnStrings *files, GnStrings *prefixes)
{
    for (size_t i = 0; i < files->count; i++) {
        const char *path = files->items[i], *name = gn_path_name(path);
        if (name > path &&
            (strcmp(name, GN_GOLDEN_MANIFEST) == 0 || strcmp(name, GN_GOLDEN_STILLS) == 0))
            gn_list_push(prefixes, gn_heap_format("%.*s", (int)(name - path), path));
    }
}

bool gn_stills_find(GnStills *stills, GnError *err)
{
    GnStrings others = {0};
    bool ok = true;
    for (GnStillSide side = 0; ok && side < GN_STILL_SIDE_COUNT; side++) {
        const char *folder = stills->folders[side];
        bool is_golden = side != GN_STILL_ACTUAL;
        if (!folder || (is_golden && (gn_path_is_missing(folder) || gn_golden_exists(folder))))
            continue;
        GnStrings files = {0};
        ok = gn_folder_walk(folder, &files, err);
        if (is_golden) find_other_goldens(&files, &others);
        add_files(stills, side, &files, &others);
    }
    merge_namesakes(stills);
    find_collisions(stills, &others);
    gn_strings_free(&others);
    return ok;
}

bool gn_stills_find_plain(GnStills *stills, const char *skipped, GnBuffer *warnings, GnError *err)
{
    bool ok = true;
    for (GnStillSide side = 0; ok && side < GN_STILL_SIDE_COUNT; side++) {
        const char *folder = stills->folders[side];
        if (!folder) continue;
        GnStrings files = {0}, prefixes = {0};
        if (gn_path_is_inside(folder, skipped)) {
            char *way = gn_path_from(folder, skipped);
            gn_list_push(&prefixes, gn_heap_format("%s/", way));
            free(way);
        }
        ok = gn_folder_walk_hidden(folder, &files, err);
        gn_warn_of_other_pictures(folder, &files, warnings);
        add_files(stills, side, &files, &prefixes);
        gn_strings_free(&prefixes);
    }
    merge_namesakes(stills);
    return ok;
}

char *gn_still_path(const GnStills *stills, const GnStill *still, GnStillSide side)
{
    if (!gn_still_has(still, side)) return NULL;
    char *name = gn_heap_format("%s%s", still->stem, still->suffixes[side]);
    char *path = gn_path_join(stills->folders[side], name);
    free(name);
    return path;
}

const GnStill *gn_stills_look_up(const GnStills *stills, const char *stem)
{
    GnStill key = {.stem = (char *)stem};
    if (stills->list.count == 0) return NULL;
    return bsearch(&key, stills->list.items, stills->list.count, sizeof key, compare_stems);
}

void gn_stills_free(GnStills *stills)
{
    for (size_t i = 0; i < stills->list.count; i++) free(stills->list.items[i].stem);
    free(stills->list.items);
    *stills = (GnStills){0};
}

static bool has_signed_file(const char *folder, const char *name, const char *header)
{
    char *path = gn_path_join(folder, name);
    /* A checkout may have changed its line ends. */
    char *signature = gn_heap_format("%.*s", (int)strcspn(header, "\n"), header);
    bool found = gn_file_is_signed(path, signature, strlen(header) + strlen("\xEF\xBB\xBF"));
    free(signature);
    free(path);
    return found;
}

bool gn_stills_are_marked(const char *folder)
{
    return has_signed_file(folder, GN_GOLDEN_STILLS, MARK_HEADER);
}

static bool add_note(const char *folder, const char *name, const char *text, GnError *err)
{
    char *path = gn_path_join(folder, name);
    bool ok = gn_path_is_taken(path)
                  ? has_signed_file(folder, name, text) ||
                        gn_fail(err, "%s: gnista did not write this file, and needs its name", path)
                  : gn_file_save(path, (GnBytes){(const uint8_t *)text, strlen(text)}, err);
    free(path);
    return ok;
}

bool gn_stills_mark(const char *folder, const char *noted_scenario, GnError *err)
{
    if (gn_golden_exists(folder) && !gn_golden_remove(folder, GN_GOLDEN_MANIFEST, err))
        return false;
    bool ok = add_note(folder, GN_GOLDEN_STILLS, MARK_TEXT, err);
    if (!ok || !noted_scenario) return ok;
    char *way = gn_path_from(folder, noted_scenario);
    char *note = gn_heap_format(GN_SCENARIO_NOTE_HEADER "%s\n", way);
    ok = add_note(folder, GN_SCENARIO_NOTE, note, err);
    free(note);
    free(way);
    return ok;
}

bool gn_stills_remove(const char *folder, bool only_if_none, GnError *err)
{
    if (!gn_stills_are_marked(folder)) return true;
    GnStills stills = {.folders[GN_STILL_USUAL] = folder};
    bool ok = gn_stills_find(&stills, err), goes = ok && !(only_if_none && stills.list.count > 0);
    for (size_t i = 0; goes && i < stills.list.count; i++) {
        const GnStill *still = &stills.list.items[i];
        char *name = gn_heap_format("%s%s", still->stem, still->suffixes[GN_STILL_USUAL]);
        gn_file_remove_below(folder, name);
        ok = goes = !gn_path_has_file(folder, name) || !gn_file_is_below(folder, name) ||
                    gn_fail(err, "%s/%s: cannot remove it", folder, name);
        free(name);
    }
    if (goes && has_signed_file(folder, GN_SCENARIO_NOTE, GN_SCENARIO_NOTE_HEADER))
        gn_file_remove_below(folder, GN_SCENARIO_NOTE);
    if (goes) gn_file_remove_below(folder, GN_GOLDEN_STILLS);
    if (goes) rmdir(folder);
    gn_stills_free(&stills);
    return ok;
}
