/* Files are compared byte for byte. The list is compared line by line, in whatever order. */
#include "capture/golden/saved_files.h"

#include <ctype.h>
#include <string.h>

#include "support/path.h"

#define LIST "saves.txt"
#define FOLDER "saves/"
#define DIFFERENCES_NAMED 8

/* A dot at the start of a name would hide the file, and give some names a meaning to git. */
static GnBuffer escape(const char *path)
{
    GnBuffer name = {0};
    for (const char *at = path; *at; at++) {
        uint8_t byte = (uint8_t)*at;
        bool starts_name = at == path || at[-1] == '/';
        if ((byte < 128 && isalnum(byte)) || strchr("/_-+", byte) || (byte == '.' && !starts_name))
            gn_buffer_add(&name, at, 1);
        else
            gn_buffer_format(&name, "%%%02X", byte);
    }
    return name;
}

void gn_saved_files_attach(const GnSaves *saves, const char *root, GnAttachments *attachments)
{
    GnBuffer list = {0};
    gn_buffer_format(&list, "gnista-saves 1\n");
    for (size_t i = 0; i < saves->count; i++) {
        const GnSavedFile *file = &saves->items[i];
        GnBuffer path = escape(file->path);
        char *name = gn_heap_format(FOLDER "%s", path.data);
        if (!file->is_removed) {
            gn_buffer_format(&list, "file %s\n", path.data);
            gn_attachment_set(attachments, name, gn_buffer_bytes(&file->contents));
        } else if (root && gn_path_has_file(root, file->path)) {
            gn_buffer_format(&list, "removed %s\n", path.data);
        }
        free(name);
        gn_buffer_free(&path);
    }
    gn_attachment_set(attachments, LIST, gn_buffer_bytes(&list));
    gn_buffer_free(&list);
}

typedef struct Comparison {
    const GnAttachments *expected, *actual;
    GnBuffer *text;
    size_t difference_count;
} Comparison;

/* Counts a difference, and returns whether it should be named. */
static bool count_difference(Comparison *comparison)
{
    return ++comparison->difference_count <= DIFFERENCES_NAMED;
}

static void compare_contents(Comparison *comparison, const char *path, const GnBuffer *expected,
                             const GnBuffer *actual)
{
    size_t same = 0;
    while (same < expected->size && same < actual->size &&
           expected->data[same] == actual->data[same])
        same++;
    if ((same < expected->size || same < actual->size) && count_difference(comparison))
        gn_buffer_format(
            comparison->text,
            "the saved file %s differs at offset %zu; its size is %zu, and %zu in the golden\n",
            path, same, actual->size, expected->size);
}

static void compare_files(Comparison *comparison)
{
    const GnAttachments *expected = comparison->expected, *actual = comparison->actual;
    for (size_t i = 0; i < expected->count; i++) {
        const GnAttachment *file = &expected->items[i];
        if (strncmp(file->name, FOLDER, strlen(FOLDER)) != 0) continue;
        const char *path = file->name + strlen(FOLDER);
        const GnBuffer *written = gn_attachment_find(actual, file->name);
        if (written)
            compare_contents(comparison, path, &file->contents, written);
        else if (count_difference(comparison))
            gn_buffer_format(comparison->text, "the saved file %s is missing\n", path);
    }
    for (size_t i = 0; i < actual->count; i++) {
        const char *name = actual->items[i].name;
        if (strncmp(name, FOLDER, strlen(FOLDER)) == 0 && !gn_attachment_find(expected, name) &&
            count_difference(comparison))
            gn_buffer_format(comparison->text, "the saved file %s is not in the golden\n",
                             name + strlen(FOLDER));
    }
}

static GnStrings removed_in(const GnBuffer *list)
{
    static const char start[] = "\nremoved ";
    GnStrings paths = {0};
    for (const char *at = gn_buffer_text(list); (at = strstr(at, start));) {
        at += strlen(start);
        gn_list_push(&paths, gn_heap_format("%.*s", (int)strcspn(at, " \t\n"), at));
    }
    return paths;
}

/* Names the files that one list says were removed and the other does not. */
static void compare_removals(Comparison *comparison, const GnBuffer *list, const GnBuffer *other,
                             const char *remark)
{
    GnStrings paths = removed_in(list), others = removed_in(other);
    for (size_t i = 0; i < paths.count; i++) {
        size_t k = 0;
        while (k < others.count && strcmp(paths.items[i], others.items[k]) != 0) k++;
        if (k == others.count && count_difference(comparison))
            gn_buffer_format(comparison->text, "the file %s %s\n", paths.items[i], remark);
    }
    gn_strings_free(&paths);
    gn_strings_free(&others);
}

bool gn_saved_files_agree(const GnAttachments *expected, const GnAttachments *actual,
                          GnBuffer *text)
{
    const GnBuffer *wanted = gn_attachment_find(expected, LIST);
    const GnBuffer *written = gn_attachment_find(actual, LIST);
    if (!wanted || !written) {
        gn_buffer_format(text, "%s\n",
                         wanted ? "the golden holds saves, and the scenario has no `saves on`"
                                : "the scenario has `saves on`, and the golden has no " LIST);
        return false;
    }
    Comparison comparison = {expected, actual, text, 0};
    compare_files(&comparison);
    compare_removals(&comparison, wanted, written, "is no longer removed");
    compare_removals(&comparison, written, wanted, "is removed, which it is not in the golden");
    if (comparison.difference_count > DIFFERENCES_NAMED)
        gn_buffer_format(text, "and %zu more saved files differ\n",
                         comparison.difference_count - DIFFERENCES_NAMED);
    return comparison.difference_count == 0;
}
