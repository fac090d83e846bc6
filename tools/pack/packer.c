/* The packer's means: room in the block, the game's files, its names, and warnings. */
#include "tools/pack/packer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "core/crc32.h"
#include "support/file.h"
#include "support/nearest.h"
#include "support/path.h"

/* Past this many, one more warning says that there are others. */
#define WARNING_LIMIT 200

typedef struct KeyText {
    char digits[9];
} KeyText;

static KeyText key_text(const char *name)
{
    KeyText text;
    snprintf(text.digits, sizeof text.digits, "%08x", gn_name_key(name));
    return text;
}

/* A path that is spelt as one of the game's can still lead elsewhere, through a symbolic link. */
static bool check_inside(GnPacker *packer, const char *path)
{
    return gn_path_is_inside(packer->folder, path) ||
           gn_fail(packer->err,
                   "%s: a symbolic link leads outside the game's folder; put a copy in its place",
                   path);
}

/* A file that is missing is left for its reader to report. Reading a pipe might never end. */
bool gn_pack_check_file(GnPacker *packer, const char *path)
{
    struct stat status;
    if (!check_inside(packer, path)) return false;
    return stat(path, &status) != 0 || S_ISREG(status.st_mode) ||
           gn_fail(packer->err, "%s: this is not a file", path);
}

static bool has_suffix_of(const GnAssetKind *kind, const char *name)
{
    for (const char *const *suffix = kind->suffixes; *suffix; suffix++) {
        if (gn_path_has_suffix(name, *suffix)) return true;
    }
    return false;
}

static const char *try_file(GnPacker *packer, const char *folder, const char *name,
                            const char *suffix)
{
    char *spelt = gn_heap_format("%s/%s%s", folder, name, suffix), *clean = gn_path_clean(spelt);
    char *path = gn_pack_own(packer, gn_path_join(packer->folder, clean));
    gn_path_match_suffix(path, strlen(suffix));
    free(clean);
    free(spelt);
    return gn_path_exists(path) && !gn_path_is_folder(path) ? path : NULL;
}

static const char *try_folder(GnPacker *packer, const char *folder, const GnAssetKind *kind,
                              const char *name)
{
    const char *path = has_suffix_of(kind, name) ? try_file(packer, folder, name, "") : NULL;
    for (const char *const *suffix = kind->suffixes; !path && *suffix; suffix++)
        path = try_file(packer, folder, name, *suffix);
    return path;
}

static bool explain_missing(GnPacker *packer, GnJsonNode node, const GnAssetKind *kind,
                            const char *name)
{
    GnStrings files = {0};
    GnNearest nearest = {.word = name};
    size_t skip = strlen(kind->folder);
    gn_folder_walk(packer->folder, &files, NULL);
    for (size_t i = 0; i < files.count; i++) {
        char *file = files.items[i];
        bool at_home = strncmp(file, kind->folder, skip) == 0 && file[skip] == '/';
        /* A JSON file elsewhere is most likely of another kind. */
        if (!has_suffix_of(kind, file) || (!at_home && gn_path_has_suffix(file, ".json"))) continue;
        if (!has_suffix_of(kind, name)) *strrchr(file, '.') = '\0';
        if (strcmp(file, name) == 0 || (at_home && strcmp(file + skip + 1, name) == 0)) continue;
        gn_nearest_offer(&nearest, file);
        if (at_home) gn_nearest_offer(&nearest, file + skip + 1);
    }
    GnBuffer advice = {0};
    if (gn_nearest_is_close(&nearest)) {
        gn_buffer_format(&advice, "did you mean '%s'?", nearest.best);
    } else {
        gn_buffer_format(&advice, "add %s%s%s", strchr(name, '/') ? "" : kind->folder,
                         strchr(name, '/') ? "" : "/", name);
        for (size_t i = 0; !has_suffix_of(kind, name) && kind->suffixes[i]; i++)
            gn_buffer_format(&advice, "%s%s", i ? " or " : "", kind->suffixes[i]);
    }
    gn_json_error(node, packer->err, "there is no %s '%s'; %s", kind->what, name, advice.data);
    gn_buffer_free(&advice);
    gn_strings_free(&files);
    return false;
}

void *gn_pack_span(GnPacker *packer, GnRecordSpan *span, size_t count, size_t size)
{
    size_t start = packer->size;
    packer->size += gn_align_up(count * size, GN_RECORD_ALIGNMENT);
    /* A game that is too large is refused at the end; until then its records go elsewhere. */
    if (packer->size > GN_PAK_SIZE_LIMIT) return gn_pack_own(packer, gn_heap_alloc(count, size));
    char *items = (char *)packer->game + start;
    *span = (GnRecordSpan){(int32_t)(items - (char *)span), (uint32_t)count};
    return items;
}

void gn_pack_span_copy(GnPacker *packer, GnRecordSpan *span, const void *items, size_t count,
                       size_t size)
{
    void *copy = gn_pack_span(packer, span, count, size);
    if (count > 0 && packer->size <= GN_PAK_SIZE_LIMIT) memcpy(copy, items, count * size);
}

bool gn_pack_fits(const GnPacker *packer)
{
    return packer->size <= GN_PAK_SIZE_LIMIT ||
           gn_fail(packer->err,
                   "%s: the game's assets take more than %d MiB unpacked, at four bytes a pixel "
                   "and a cell",
                   packer->folder, GN_PAK_SIZE_LIMIT >> 20);
}

void *gn_pack_own(GnPacker *packer, void *block)
{
    gn_list_push(&packer->owned, block);
    return block;
}

bool gn_pack_read_object(GnPacker *packer, const char *path, const char *const *keys,
                         GnJsonNode *out)
{
    GnJson *json = gn_pack_own(packer, gn_heap_alloc(1, sizeof *json));
    char *found = gn_pack_own(packer, gn_heap_format("%s", path));
    gn_path_match_suffix(found, strlen(".json"));
    if (!gn_pack_check_file(packer, found) || !gn_json_read(found, json, packer->err)) return false;
    gn_list_push(&packer->documents, json); /* NOLINT(bugprone-sizeof-expression) */
    *out = gn_json_root(json);
    return gn_json_object(*out, keys, packer->err);
}

bool gn_pack_read_size(GnPacker *packer, GnJsonNode node, int32_t limit, int32_t *width,
                       int32_t *height)
{
    if (!node.value) return true;
    if (json_array_size(node.value) != 2)
        return gn_json_fail(node, packer->err, "\"%s\" takes a width and a height, as [16, 16]",
                            node.key);
    return gn_json_integer(gn_json_item(node, 0), 1, limit, width, packer->err) &&
           gn_json_integer(gn_json_item(node, 1), 1, limit, height, packer->err);
}

bool gn_pack_list_files(GnPacker *packer, const GnAssetKind *kind, GnStrings *files)
{
    char *path = gn_pack_own(packer, gn_path_join(packer->folder, kind->folder));
    GnStrings all = {0};
    bool listed = !gn_path_exists(path) ||
                  (check_inside(packer, path) && gn_folder_walk(path, &all, packer->err));
    for (size_t i = 0; listed && i < all.count; i++) {
        if (has_suffix_of(kind, all.items[i]))
            gn_list_push(files, gn_heap_format("%s", all.items[i]));
    }
    gn_strings_free(&all);
    return listed;
}

bool gn_pack_list(GnPacker *packer, const char *folder, GnStrings *names)
{
    GnStrings files = {0};
    bool listed = gn_pack_list_files(packer, &(GnAssetKind){"", folder, {".json"}}, &files);
    for (size_t i = 0; i < files.count; i++) {
        const char *dot = strrchr(files.items[i], '.');
        if (gn_path_has_suffix(dot, ".json"))
            gn_list_push(names,
                         gn_heap_format("%.*s", (int)(dot - files.items[i]), files.items[i]));
    }
    gn_strings_free(&files);
    return listed;
}

const char *gn_pack_plain_name(GnPacker *packer, const char *folder, const char *name)
{
    size_t skip = strlen(folder);
    if (strncmp(name, folder, skip) == 0 && name[skip] == '/') name += skip + 1;
    size_t length = strlen(name) - (gn_path_has_suffix(name, ".json") ? strlen(".json") : 0);
    return gn_pack_own(packer, gn_heap_format("%.*s", (int)length, name));
}

bool gn_pack_find(GnPacker *packer, GnJsonNode node, const GnAssetKind *kind, const char **path)
{
    const char *name = *path = NULL;
    if (!gn_json_string(node, &name, packer->err)) return false;
    if (!name) return true;
    const char *clean = gn_pack_own(packer, gn_path_clean(name));
    if (clean[0] == '/' || strcmp(clean, "..") == 0 || strncmp(clean, "../", 3) == 0)
        return gn_json_fail(node, packer->err,
                            "'%s' lies outside the game's folder; copy the file into it", name);
    *path = try_folder(packer, kind->folder, kind, clean);
    if (!*path) *path = try_folder(packer, ".", kind, clean);
    return *path ? gn_pack_check_file(packer, *path) : explain_missing(packer, node, kind, name);
}

/* Adds a warning, at the place of `node` unless that is NULL. Cautions and the others have a limit
 * each, so that a flood of cautions cannot hide a warning that --strict fails on. */
static void warn(GnPacker *packer, bool caution, const GnJsonNode *node, const char *format,
                 va_list arguments)
{
    GnStrings *warnings = packer->warnings;
    size_t given = caution ? packer->cautions : warnings->count - packer->cautions;
    if (given > WARNING_LIMIT) return;
    GnError text;
    vsnprintf(text.message, sizeof text.message, format, arguments);
    if (given == WARNING_LIMIT) {
        gn_error_set(&text, "%s: there are more warnings than these", packer->folder);
    } else if (node) {
        GnJsonPlace place = gn_json_place(*node);
        gn_error_set(&text, "%s:%d:%d: %s", node->file->path, place.line, place.column,
                     text.message);
    }
    for (size_t i = 0; i < warnings->count; i++) {
        if (strcmp(warnings->items[i], text.message) == 0) return;
    }
    gn_list_push(warnings, gn_heap_format("%s", text.message));
    packer->cautions += caution;
}

void gn_pack_warn(GnPacker *packer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warn(packer, false, NULL, format, arguments);
    va_end(arguments);
}

void gn_pack_warn_at(GnPacker *packer, GnJsonNode node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warn(packer, false, &node, format, arguments);
    va_end(arguments);
}

void gn_pack_caution(GnPacker *packer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warn(packer, true, NULL, format, arguments);
    va_end(arguments);
}

bool gn_pack_name(GnPacker *packer, GnNameKind kind, const char *path, const char *name,
                  uint32_t *key)
{
    KeyText text = key_text(name);
    const char *other = json_string_value(json_object_get(packer->names[kind], text.digits));
    if (other && strcmp(other, name) != 0)
        return gn_fail(packer->err, "%s: '%s' and '%s' have the same CRC-32; rename one", path,
                       other, name);
    json_object_set_new(packer->names[kind], text.digits, json_string_nocheck(name));
    *key = gn_name_key(name);
    return true;
}

bool gn_pack_has_name(const GnPacker *packer, GnNameKind kind, const char *name)
{
    return json_object_get(packer->names[kind], key_text(name).digits) != NULL;
}

void gn_pack_suggest(GnPacker *packer, GnNameKind kind, const char *name, const char *advice)
{
    GnNearest nearest = {.word = name};
    json_t *names = packer->names[kind];
    for (void *it = json_object_iter(names); it; it = json_object_iter_next(names, it))
        gn_nearest_offer(&nearest, json_string_value(json_object_iter_value(it)));
    if (gn_nearest_is_close(&nearest))
        gn_error_set(packer->err, "%s; did you mean '%s'?", packer->err->message, nearest.best);
    else
        gn_error_set(packer->err, "%s; %s", packer->err->message, advice);
}
