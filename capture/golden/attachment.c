/* Text is decoded as it is read, so a checkout with CRLF has the same attachments. */
#include "capture/golden/attachment.h"

#include <string.h>

#include "capture/golden/ownership.h"
#include "capture/golden/saved_files.h"
#include "capture/golden/versions.h"
#include "capture/sound/hashes.h"
#include "support/decode.h"
#include "support/file.h"
#include "support/path.h"

#define FILE_LINE "\nfile "
#define SIGNATURE_WITHIN 256

typedef struct Kind {
    const char *name;
    /* A note explains and never judges: it cannot fail a check, or make `accept` write. */
    bool is_note;
    /* Optional. Called if the two sides' files of this kind are not the same bytes; a side may have
     * none. Adds whole lines on what differs, and returns whether they agree all the same. */
    bool (*compare)(const GnAttachments *expected, const GnAttachments *actual, GnBuffer *text);
} Kind;

static bool compare_sound(const GnAttachments *expected, const GnAttachments *actual,
                          GnBuffer *text)
{
    const GnBuffer *wanted = gn_attachment_find(expected, GN_SOUND_FILE);
    const GnBuffer *played = gn_attachment_find(actual, GN_SOUND_FILE);
    return gn_sound_files_agree(wanted ? gn_buffer_text(wanted) : NULL,
                                played ? gn_buffer_text(played) : NULL, text);
}

static bool compare_versions(const GnAttachments *expected, const GnAttachments *actual,
                             GnBuffer *text)
{
    const GnBuffer *then = gn_attachment_find(expected, GN_VERSIONS_FILE);
    const GnBuffer *now = gn_attachment_find(actual, GN_VERSIONS_FILE);
    if (then && now) gn_versions_compare(gn_buffer_text(then), gn_buffer_text(now), text);
    return true;
}

static const Kind kinds[] = {
    {"sound", .compare = compare_sound},
    {"saves", .compare = gn_saved_files_agree},
    {"scenario", .is_note = true},
    {"versions", .is_note = true, .compare = compare_versions},
};

static const Kind *kind_of(const char *name)
{
    for (const Kind *kind = kinds; kind < kinds + GN_COUNT(kinds); kind++) {
        size_t length = strlen(kind->name);
        if (strncmp(name, kind->name, length) != 0) continue;
        if (name[length] == '/' || strcmp(name + length, ".txt") == 0) return kind;
    }
    return NULL;
}

bool gn_attachment_is_named(const char *name)
{
    return kind_of(name) && !strchr(name, '/');
}

static GnBuffer *find(const GnAttachments *attachments, const char *name)
{
    for (size_t i = 0; i < attachments->count; i++) {
        if (strcmp(attachments->items[i].name, name) == 0) return &attachments->items[i].contents;
    }
    return NULL;
}

const GnBuffer *gn_attachment_find(const GnAttachments *attachments, const char *name)
{
    return find(attachments, name);
}

void gn_attachment_set(GnAttachments *attachments, const char *name, GnBytes contents)
{
    GN_ASSERT(kind_of(name) != NULL);
    GnBuffer copy = {0}, *old = find(attachments, name);
    gn_buffer_add(&copy, contents.data, contents.size);
    if (old) {
        gn_buffer_free(old);
        *old = copy;
    } else {
        gn_list_push(attachments, (GnAttachment){gn_heap_format("%s", name), copy});
    }
}

/* A file that is listed and missing is left out, and so differs from any run that has it. */
static bool read_listed(const char *folder, const Kind *kind, const char *list, GnAttachments *out,
                        GnError *err)
{
    bool ok = true;
    for (const char *at = list; ok && (at = strstr(at, FILE_LINE));) {
        at += strlen(FILE_LINE);
        char *name = gn_heap_format("%s/%.*s", kind->name, (int)strcspn(at, " \t\n"), at);
        char *path = gn_path_join(folder, name);
        GnBuffer file = {0};
        ok = gn_name_stays_below(name) || gn_fail(err, "%s: this leads out of the golden", path);
        if (ok && !gn_path_is_missing(path)) {
            ok = gn_file_read(path, GN_ATTACHMENT_FILE_LIMIT, &file, err);
            if (ok) gn_attachment_set(out, name, gn_buffer_bytes(&file));
        }
        gn_buffer_free(&file);
        free(path);
        free(name);
    }
    return ok;
}

static bool read_kind(const char *folder, const Kind *kind, GnAttachments *out, GnError *err)
{
    char *name = gn_heap_format("%s.txt", kind->name), *path = gn_path_join(folder, name);
    char *signature = gn_heap_format("gnista-%s", kind->name);
    GnBuffer file = {0}, text = {0};
    bool present = gn_file_is_signed(path, signature, SIGNATURE_WITHIN);
    bool ok = !present || (gn_file_read(path, GN_ATTACHMENT_FILE_LIMIT, &file, err) &&
                           gn_text_decode(path, gn_buffer_bytes(&file), &text, err));
    if (ok && present) {
        gn_attachment_set(out, name, gn_buffer_bytes(&text));
        ok = read_listed(folder, kind, gn_buffer_text(&text), out, err);
    }
    gn_buffer_free(&text);
    gn_buffer_free(&file);
    free(signature);
    free(path);
    free(name);
    return ok;
}

bool gn_attachments_read(const char *folder, GnAttachments *out, GnError *err)
{
    bool ok = true;
    for (size_t i = 0; ok && i < GN_COUNT(kinds); i++) ok = read_kind(folder, &kinds[i], out, err);
    return ok;
}

static uint64_t fingerprint_kind(const GnAttachments *attachments, const Kind *kind)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < attachments->count; i++) {
        const GnAttachment *file = &attachments->items[i];
        if (kind_of(file->name) == kind)
            sum += gn_fingerprint(gn_fingerprint_text(0, file->name),
                                  gn_buffer_bytes(&file->contents));
    }
    return sum;
}

static bool compare_kinds(bool notes, const GnAttachments *expected, const GnAttachments *actual,
                          GnBuffer *text)
{
    bool agree = true;
    for (const Kind *kind = kinds; kind < kinds + GN_COUNT(kinds); kind++) {
        if (kind->is_note != notes ||
            fingerprint_kind(expected, kind) == fingerprint_kind(actual, kind))
            continue;
        if (!kind->compare && !notes) gn_buffer_format(text, "%s.txt differs\n", kind->name);
        agree &= kind->compare && kind->compare(expected, actual, text);
    }
    return agree;
}

bool gn_attachments_compare(const GnAttachments *expected, const GnAttachments *actual,
                            GnBuffer *text)
{
    return compare_kinds(false, expected, actual, text);
}

void gn_attachments_compare_notes(const GnAttachments *expected, const GnAttachments *actual,
                                  GnBuffer *text)
{
    compare_kinds(true, expected, actual, text);
}

uint64_t gn_attachments_fingerprint(const GnAttachments *attachments)
{
    uint64_t sum = 0;
    for (const Kind *kind = kinds; kind < kinds + GN_COUNT(kinds); kind++)
        sum += kind->is_note ? 0 : fingerprint_kind(attachments, kind);
    return sum;
}

void gn_attachments_free(GnAttachments *attachments)
{
    for (size_t i = 0; i < attachments->count; i++) {
        free(attachments->items[i].name);
        gn_buffer_free(&attachments->items[i].contents);
    }
    free(attachments->items);
    *attachments = (GnAttachments){0};
}
