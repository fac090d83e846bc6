/* The list is `gnista-kept 1`, and then a line for each file that was about to be written: its hash
 * and its name. It only grows, so it is right at whatever moment the writer is killed. */
#include "capture/golden/evidence.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "capture/golden/golden.h"
#include "support/file.h"
#include "support/path.h"

#define LIST_HEADER "gnista-kept 1\n"
#define USED_FILE "accepted.txt"
#define USED_TEXT "gnista-accepted 1\nThese frames have been made a golden.\n"
#define FILE_LIMIT ((size_t)1 << 30)
#define HASH_DIGITS 16
#define VERDICT_BYTES 65536

static bool is_reserved(const char *name)
{
    static const char *const names[] = {"index.html", "results.json", "junit.xml", "gnista-record"};
    size_t length = strcspn(name, "/");
    for (size_t i = 0; i < GN_COUNT(names); i++) {
        if (strlen(names[i]) == length && strncmp(name, names[i], length) == 0) return true;
    }
    return false;
}

char *gn_evidence_folder(const char *out, const char *name)
{
    GnBuffer spelled = {0};
    for (const char *at = name; *at; at++) {
        bool hidden = *at == '.' && (at == name || at[-1] == '/');
        bool like_escape = *at == '%' && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        if (hidden || like_escape || strchr("\":<>|*?\\\r\n", *at) ||
            (at == name && is_reserved(name)))
            gn_buffer_format(&spelled, "%%%02X", (uint8_t)*at);
        else
            gn_buffer_add(&spelled, at, 1);
    }
    char *folder = gn_path_join(out, gn_buffer_text(&spelled));
    gn_buffer_free(&spelled);
    return folder;
}

static bool has_signed_file(const char *folder, const char *name, const char *signature,
                            size_t size)
{
    char *path = gn_path_join(folder, name);
    bool found = gn_file_is_signed(path, signature, size);
    free(path);
    return found;
}

bool gn_evidence_is_listed(const char *folder)
{
    return has_signed_file(folder, GN_EVIDENCE_LIST, LIST_HEADER, strlen(LIST_HEADER));
}

bool gn_evidence_is_used(const char *folder)
{
    return has_signed_file(folder, USED_FILE, USED_TEXT, strlen(USED_TEXT));
}

void gn_evidence_mark_used(const char *folder)
{
    char *path = gn_path_join(folder, USED_FILE);
    if (!gn_path_is_taken(path))
        gn_file_write(path, (GnBytes){(const uint8_t *)USED_TEXT, strlen(USED_TEXT)}, NULL);
    free(path);
}

static GnBuffer read_list(const char *folder)
{
    GnBuffer list = {0};
    char *path = gn_path_join(folder, GN_EVIDENCE_LIST);
    gn_file_read(path, FILE_LIMIT, &list, NULL);
    free(path);
    return list;
}

static char *format_line(const char *name, GnBytes contents)
{
    return gn_heap_format("%016" PRIx64 " %s\n", gn_fingerprint(0, contents), name);
}

/* Whether the file is as some line of the list says. */
static bool is_ours(const char *folder, const char *name, const char *list)
{
    char *path = gn_path_join(folder, name);
    GnBuffer file = {0};
    bool ours = !gn_path_is_pipe(path) && gn_file_read(path, FILE_LIMIT, &file, NULL);
    char *line = format_line(name, gn_buffer_bytes(&file));
    ours = ours && strstr(list, line);
    free(line);
    gn_buffer_free(&file);
    free(path);
    return ours;
}

static GnKeeping block(const char *path, GnError *err)
{
    gn_error_set(err, "%s: gnista did not write this file, and leaves it alone", path);
    return GN_KEEPING_BLOCKED;
}

static GnKeeping start_list(const char *folder, const char *list_path, GnError *err)
{
    char *picture = gn_path_join(folder, "first.png");
    bool spared = gn_spares_goldens(picture, NULL);
    free(picture);
    if (!spared) {
        gn_error_set(err, "%s: this is a golden, which only `gnista accept` changes", folder);
        return GN_KEEPING_BLOCKED;
    }
    if (gn_path_is_taken(folder) && !gn_path_is_folder(folder)) return block(folder, err);
    if (gn_path_is_taken(list_path)) return block(list_path, err);
    GnBytes header = {(const uint8_t *)LIST_HEADER, strlen(LIST_HEADER)};
    return gn_file_write(list_path, header, err) ? GN_KEPT : GN_KEEPING_FAILED;
}

static bool add_line(const char *list_path, const char *name, GnBytes contents, GnError *err)
{
    char *line = format_line(name, contents);
    int list = open(list_path, O_WRONLY | O_APPEND | O_CLOEXEC);
    bool ok = (list >= 0 && gn_file_write_all(list, line, strlen(line))) ||
              gn_fail(err, "%s: cannot write: %s", list_path, strerror(errno));
    if (list >= 0) close(list);
    free(line);
    return ok;
}

GnKeeping gn_evidence_write(const char *folder, const char *name, GnBytes contents, GnError *err)
{
    char *list_path = gn_path_join(folder, GN_EVIDENCE_LIST), *path = gn_path_join(folder, name);
    GnKeeping keeping =
        gn_evidence_is_listed(folder) ? GN_KEPT : start_list(folder, list_path, err);
    if (keeping == GN_KEPT && gn_path_is_taken(path)) {
        GnBuffer list = read_list(folder);
        if (!is_ours(folder, name, gn_buffer_text(&list))) keeping = block(path, err);
        gn_buffer_free(&list);
    }
    if (keeping == GN_KEPT &&
        !(add_line(list_path, name, contents, err) && gn_file_write(path, contents, err)))
        keeping = GN_KEEPING_FAILED;
    free(path);
    free(list_path);
    return keeping;
}

/* The names of the listed files that are still ours. One that was written twice is named twice. */
static GnStrings list_ours(const char *folder)
{
    GnStrings names = {0};
    GnBuffer list = read_list(folder);
    for (const char *line = gn_buffer_text(&list), *end; (end = strchr(line, '\n'));
         line = end + 1) {
        if (end - line <= HASH_DIGITS + 1) continue;
        const char *start = line + HASH_DIGITS + 1;
        char *name = gn_heap_format("%.*s", (int)(end - start), start);
        if (gn_name_stays_below(name) && is_ours(folder, name, line))
            gn_list_push(&names, name);
        else
            free(name);
    }
    gn_buffer_free(&list);
    return names;
}

bool gn_evidence_copy(const char *from, const char *to, GnError *err)
{
    GnStrings names = list_ours(from);
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = gn_path_join(from, names.items[i]);
        GnBuffer file = {0};
        ok = gn_file_read(path, FILE_LIMIT, &file, err) &&
             gn_evidence_write(to, names.items[i], gn_buffer_bytes(&file), err) == GN_KEPT;
        gn_buffer_free(&file);
        free(path);
    }
    if (ok && names.count > 0 && gn_evidence_is_used(from)) gn_evidence_mark_used(to);
    gn_strings_free(&names);
    return ok;
}

static bool has_our_verdict(const char *folder)
{
    return has_signed_file(folder, GN_VERDICT_FILE, "\nrepeat: gnista check ", VERDICT_BYTES) ||
           has_signed_file(folder, GN_VERDICT_FILE, "\nkept in: ", VERDICT_BYTES);
}

static void clear_listed(const char *folder)
{
    GnStrings names = list_ours(folder);
    for (size_t i = 0; i < names.count; i++) gn_file_remove_below(folder, names.items[i]);
    gn_strings_free(&names);
    /* Without the list, a verdict that the user has edited would pass for one of release 0.1. */
    if (!has_our_verdict(folder)) gn_file_remove_below(folder, GN_EVIDENCE_LIST);
}

/* "000012.actual.png", or "000012.1.diff.png" */
static bool is_compared_picture(const char *name)
{
    const char *role = name + strspn(name, "0123456789.");
    return strspn(name, "0123456789") >= 6 &&
           (strcmp(role, "expected.png") == 0 || strcmp(role, "actual.png") == 0 ||
            strcmp(role, "diff.png") == 0);
}

/* Release 0.1 kept no list. Its verdict is known by the lines that it ends with; that of `diff`,
 * which has neither them nor a manifest, by the pictures beside it. */
static bool is_unlisted_evidence(const char *folder)
{
    if (!gn_path_has_file(folder, GN_VERDICT_FILE)) return false;
    if (has_our_verdict(folder)) return true;
    GnStrings names = {0};
    if (!gn_path_has_file(folder, GN_GOLDEN_MANIFEST)) gn_folder_list(folder, &names, NULL);
    bool found = false;
    for (size_t i = 0; i < names.count; i++) found |= is_compared_picture(names.items[i]);
    gn_strings_free(&names);
    return found;
}

static void clear_unlisted(const char *folder)
{
    gn_golden_remove(folder, GN_GOLDEN_MANIFEST, NULL);
    gn_golden_remove(folder, GN_UNFINISHED_MANIFEST, NULL);
    GnStrings names = {0};
    gn_folder_list(folder, &names, NULL);
    for (size_t i = 0; i < names.count; i++) {
        if (is_compared_picture(names.items[i])) gn_file_remove_below(folder, names.items[i]);
    }
    gn_strings_free(&names);
    gn_file_remove_below(folder, GN_LOG_FILE);
    gn_file_remove_below(folder, GN_VERDICT_FILE);
}

bool gn_evidence_exists(const char *folder)
{
    return gn_evidence_is_listed(folder) || is_unlisted_evidence(folder);
}

void gn_evidence_clear(const char *folder)
{
    if (!gn_evidence_exists(folder)) return;
    if (gn_evidence_is_used(folder)) gn_file_remove_below(folder, USED_FILE);
    if (gn_evidence_is_listed(folder))
        clear_listed(folder);
    else
        clear_unlisted(folder);
    rmdir(folder);
}
