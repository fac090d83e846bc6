/* A unit's file is named by a hash of its name, which may be of any length and hold anything. */
#include "capture/suite/output.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "capture/golden/ownership.h"
#include "support/batch.h"
#include "support/file.h"
#include "support/path.h"

#define DUE_FILE GN_RECORD_FOLDER "/due.gnr"
#define UNIT_SUFFIX ".gnr"
#define HASH_DIGITS 16
#define NAME_WITHIN 8192

typedef struct Listed {
    char *name, *path;
    const GnResult *stand_in; /* In place of a path, for one that is due. */
} Listed;

typedef GN_LIST(Listed) Listing;

void gn_tally_add(GnTally *tally, const GnResult *result)
{
    tally->failed += result->status != GN_STATUS_OK;
    if (result->status == GN_STATUS_OK) {
        tally->passed += result->excuse == GN_EXCUSE_NONE;
        tally->known_failures += result->excuse == GN_EXCUSE_KNOWN_FAILURE;
        tally->skipped += result->excuse == GN_EXCUSE_SKIPPED;
    }
    tally->frame_count += result->frame_count;
    tally->status = gn_status_worst(tally->status, result->status);
}

void gn_unit_add_described(GnBuffer *bytes, const GnReporter *reporter, const GnVerdict *verdict,
                           GnResult result)
{
    GnBuffer entry = {0};
    reporter->describe(verdict, &entry);
    result.entry = gn_buffer_bytes(&entry);
    gn_unit_add(bytes, &result);
    gn_buffer_free(&entry);
}

bool gn_output_has_record(const char *out)
{
    return gn_path_has_file(out, GN_RECORD_FOLDER);
}

int gn_output_lock(const char *out, GnError *err)
{
    char *folder = gn_path_join(out, GN_RECORD_FOLDER);
    int lock = gn_folder_lock(folder, err);
    free(folder);
    return lock;
}

static char *part_folder(const char *out, GnRecordPart part)
{
    static const char *const folders[] = {[GN_RECORD_SCENARIOS] = GN_RECORD_FOLDER "/scenarios",
                                          [GN_RECORD_CAPTURES] = GN_RECORD_FOLDER "/captures",
                                          [GN_RECORD_DIFFS] = GN_RECORD_FOLDER "/diffs"};
    return gn_path_join(out, folders[part]);
}

static char *unit_path(const char *out, GnRecordPart part, const char *name)
{
    char *folder = part_folder(out, part);
    char *path = gn_heap_format("%s/%016" PRIx64 UNIT_SUFFIX, folder, gn_fingerprint_text(0, name));
    free(folder);
    return path;
}

static bool load(const char *path, GnUnit *unit, GnError *err)
{
    *unit = (GnUnit){0};
    GnBuffer file = {0};
    bool ok = gn_path_is_missing(path) || (gn_file_read(path, GN_RECORD_FILE_LIMIT, &file, err) &&
                                           gn_unit_parse(path, gn_buffer_bytes(&file), unit, err));
    if (!ok) gn_unit_free(unit);
    gn_buffer_free(&file);
    return ok;
}

bool gn_output_load(const char *out, GnRecordPart part, const char *name, GnUnit *unit,
                    GnError *err)
{
    char *path = unit_path(out, part, name);
    bool ok = load(path, unit, err);
    free(path);
    return ok;
}

bool gn_output_save(const char *out, GnRecordPart part, const char *name, GnBytes bytes,
                    GnError *err)
{
    char *path = unit_path(out, part, name);
    bool ok = gn_file_write(path, bytes, err);
    free(path);
    return ok;
}

bool gn_output_save_error(const char *out, GnRecordPart part, const char *name, const char *command,
                          const char *text, GnError *err)
{
    GnBuffer unit = {0};
    gn_unit_begin(&unit, name);
    gn_unit_add(&unit, &(GnResult){.name = command, .text = text, .status = GN_STATUS_BAD_INPUT});
    gn_unit_end(&unit);
    bool ok = gn_output_save(out, part, name, gn_buffer_bytes(&unit), err);
    gn_buffer_free(&unit);
    return ok;
}

bool gn_output_load_due(const char *out, GnUnit *due, GnError *err)
{
    char *path = gn_path_join(out, DUE_FILE);
    bool ok = load(path, due, err);
    free(path);
    return ok;
}

bool gn_output_save_due(const char *out, GnBytes bytes, GnError *err)
{
    char *path = gn_path_join(out, DUE_FILE);
    bool ok = gn_file_write(path, bytes, err);
    free(path);
    return ok;
}

static void drop_file(const char *out, const char *path)
{
    GnUnit unit;
    load(path, &unit, NULL);
    unlink(path);
    for (size_t i = 0; i < unit.results.count; i++) {
        const char *kept_as = unit.results.items[i].kept_as;
        if (!kept_as || !gn_name_stays_below(kept_as)) continue;
        char *folder = gn_evidence_folder(out, kept_as);
        gn_evidence_clear(folder);
        free(folder);
    }
    gn_unit_free(&unit);
}

void gn_output_drop(const char *out, GnRecordPart part, const char *name)
{
    char *path = unit_path(out, part, name);
    drop_file(out, path);
    free(path);
}

static GnStrings unit_paths(const char *out, GnRecordPart part)
{
    GnStrings names = {0}, paths = {0};
    char *folder = part_folder(out, part);
    gn_folder_list(folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (strspn(name, "0123456789abcdef") == HASH_DIGITS &&
            strcmp(name + HASH_DIGITS, UNIT_SUFFIX) == 0)
            gn_list_push(&paths, gn_path_join(folder, name));
    }
    gn_strings_free(&names);
    free(folder);
    return paths;
}

void gn_output_drop_part(const char *out, GnRecordPart part)
{
    GnStrings paths = unit_paths(out, part);
    for (size_t i = 0; i < paths.count; i++) drop_file(out, paths.items[i]);
    gn_strings_free(&paths);
}

static void list_units(const char *out, GnRecordPart part, Listing *listing)
{
    GnStrings paths = unit_paths(out, part);
    for (size_t i = 0; i < paths.count; i++) {
        GnBuffer start = {0};
        gn_file_read_start(paths.items[i], NAME_WITHIN, &start);
        char *name = gn_unit_peek_name(gn_buffer_bytes(&start));
        if (!name) name = gn_heap_format("%s", gn_path_name(paths.items[i]));
        gn_list_push(listing, (Listed){name, paths.items[i], NULL});
        gn_buffer_free(&start);
    }
    free(paths.items);
}

/* A unit's file comes before its stand-in. */
static int compare_listed(const void *a, const void *b)
{
    const Listed *x = a, *y = b;
    int order = gn_path_compare_natural(x->name, y->name);
    if (order == 0) order = strcmp(x->name, y->name);
    return order ? order : (x->path == NULL) - (y->path == NULL);
}

static void take_one(GnResult result, void (*take)(void *, const GnUnit *), void *user)
{
    take(user, &(GnUnit){.name = result.name, .results = {&result, 1, 1}});
}

static void take_error(const char *name, const GnError *why, void (*take)(void *, const GnUnit *),
                       void *user)
{
    take_one((GnResult){.name = name, .text = why->message, .status = GN_STATUS_BAD_INPUT}, take,
             user);
}

void gn_output_each(const char *out, GnRecordPart part,
                    void (*take)(void *user, const GnUnit *unit), void *user)
{
    GnUnit due = {0};
    GnError why;
    Listing listing = {0};
    if (part == GN_RECORD_SCENARIOS && !gn_output_load_due(out, &due, &why))
        take_error(DUE_FILE, &why, take, user);
    for (size_t i = 0; i < due.results.count; i++) {
        const GnResult *stand_in = &due.results.items[i];
        gn_list_push(&listing, (Listed){gn_heap_format("%s", stand_in->name), NULL, stand_in});
    }
    list_units(out, part, &listing);
    if (listing.count > 1) qsort(listing.items, listing.count, sizeof(Listed), compare_listed);

    for (size_t i = 0; i < listing.count; i++) {
        const Listed *listed = &listing.items[i];
        if (i > 0 && strcmp(listed[-1].name, listed->name) == 0) continue;
        GnUnit unit = {0};
        if (listed->stand_in)
            take_one(*listed->stand_in, take, user);
        else if (!load(listed->path, &unit, &why))
            take_error(listed->name, &why, take, user);
        else if (unit.name)
            take(user, &unit);
        gn_unit_free(&unit);
    }
    for (size_t i = 0; i < listing.count; i++) {
        free(listing.items[i].name);
        free(listing.items[i].path);
    }
    free(listing.items);
    gn_unit_free(&due);
}
