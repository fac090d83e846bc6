/* strings/LANGUAGE.json: a string table each. Every language must have every string. */
#include <string.h>

#include "core/crc32.h"
#include "support/path.h"
#include "tools/pack/packer.h"

static int by_key(const void *a, const void *b)
{
    uint32_t left = gn_name_key(*(const char *const *)a);
    uint32_t right = gn_name_key(*(const char *const *)b);
    return (left > right) - (left < right);
}

/* Fails if `table` lacks a string of `model`. */
static bool has_all_of(GnPacker *packer, GnJsonNode table, GnJsonNode model)
{
    json_t *all = model.value;
    for (void *it = json_object_iter(all); it; it = json_object_iter_next(all, it)) {
        const char *name = json_object_iter_key(it);
        if (json_object_get(table.value, name)) continue;
        return gn_json_key_fail(gn_json_member(model, name), packer->err,
                                "the string '%s' is missing from %s; add it there", name,
                                table.file->path);
    }
    return true;
}

static bool write_table(GnPacker *packer, GnJsonNode table, GnLanguageRecord *language)
{
    size_t count = 0;
    json_t *all = table.value;
    const char **names = gn_pack_own(packer, gn_heap_alloc(json_object_size(all), sizeof *names));
    for (void *it = json_object_iter(all); it; it = json_object_iter_next(all, it)) {
        GnJsonNode node = gn_json_member(table, names[count++] = json_object_iter_key(it));
        const char *text = "";
        if (!gn_json_string(node, &text, packer->err)) return false;
        gn_pack_use_text(packer, text, (GnPackCharacter){.node = node});
    }
    qsort(names, count, sizeof *names, by_key);
    GnStringRecord *strings = gn_pack_items(packer, language->strings, GnStringRecord, count);
    for (size_t i = 0; i < count; i++) {
        const char *text = json_string_value(json_object_get(all, names[i]));
        gn_pack_copy(packer, strings[i].text, text, strlen(text) + 1);
        if (!gn_pack_name(packer, GN_NAME_STRING, table.file->path, names[i], &strings[i].key))
            return false;
    }
    return true;
}

static bool write_languages(GnPacker *packer, GnJsonNode choice, GnStrings *names)
{
    const char *wanted = "en";
    if (!gn_json_string(choice, &wanted, packer->err)) return false;
    for (size_t i = 1; i < names->count; i++) {
        char *name = names->items[i];
        if (strcmp(name, wanted) == 0) names->items[i] = names->items[0], names->items[0] = name;
    }
    GnLanguageRecord *languages =
        gn_pack_items(packer, packer->game->languages, GnLanguageRecord, names->count);
    GnJsonNode first = {0}, table;
    for (size_t i = 0; i < names->count; i++) {
        char *file = gn_pack_own(packer, gn_heap_format("strings/%s.json", names->items[i]));
        char *path = gn_pack_own(packer, gn_path_join(packer->folder, file));
        if (!gn_pack_name(packer, GN_NAME_LANGUAGE, path, names->items[i], &languages[i].key) ||
            !gn_pack_read_object(packer, path, NULL, &table) ||
            !write_table(packer, table, &languages[i]))
            return false;
        if (i == 0) first = table;
        if (!has_all_of(packer, table, first) || !has_all_of(packer, first, table)) return false;
    }
    if (!choice.value || gn_pack_has_name(packer, GN_NAME_LANGUAGE, wanted)) return true;
    return gn_json_fail(choice, packer->err, "there is no language '%s'; add strings/%s.json",
                        wanted, wanted);
}

bool gn_pack_languages(GnPacker *packer, GnJsonNode settings)
{
    GnStrings names = {0};
    bool written = gn_pack_list(packer, "strings", &names) &&
                   write_languages(packer, gn_json_member(settings, "language"), &names);
    gn_strings_free(&names);
    return written;
}
