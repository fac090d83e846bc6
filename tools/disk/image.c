/* Slots are filled in order, so there are no gaps and every folder precedes what it holds. */
#include "tools/disk/image.h"

#include <string.h>
#include <sys/stat.h>

#include "support/file.h"
#include "support/path.h"

#define KIB ((size_t)1024)
/* In 0.2 files share the kernel's heap of 1 MiB, unchecked. */
#define OLD_CONTENT_LIMIT (850 * KIB - 1)
/* Later there are 8 MiB, of which 1 is left for moonshot's own programs. */
#define CONTENT_LIMIT (7168 * KIB)

/* What moonshot replaces or deletes in the root when it boots. */
static const struct {
    const char *name;
    GnRelease since;
} built_in[] = {
    {"gnista.elf", GN_RELEASE_0_2},     {"test", GN_RELEASE_0_2},
    {"infecteria.elf", GN_RELEASE_0_2}, {"utsikt.elf", GN_RELEASE_0_2},
    {"lira.elf", GN_RELEASE_0_2},       {"hylla.elf", GN_RELEASE_0_2},
    {"skrift.elf", GN_RELEASE_0_2},     {"pensel.elf", GN_RELEASE_0_2},
    {"insyn.elf", GN_RELEASE_0_2},      {"form.elf", GN_RELEASE_0_2},
    {"coff.elf", GN_RELEASE_0_2},       {"smed.elf", GN_RELEASE_0_2},
    {"hello.c0", GN_RELEASE_0_2},       {"index.html", GN_RELEASE_0_2},
    {"about.html", GN_RELEASE_0_2},     {"moon.spr", GN_RELEASE_0_2},
    {"demo.not", GN_RELEASE_0_2},       {"tapet.elf", GN_RELEASE_0_7},
    {"dvala.elf", GN_RELEASE_0_7},      {"fanfar.elf", GN_RELEASE_0_7},
    {"boot.log", GN_RELEASE_0_7},       {"infecteria.not", GN_RELEASE_0_7},
    {"tid.zone", GN_RELEASE_0_7},
};

void gn_disk_draft_init(GnDiskDraft *draft, GnRelease release)
{
    *draft = (GnDiskDraft){release, 1, .slots = {{GN_FILE_FOLDER, 0, 0, 1, "/"}}};
}

static bool check_name(const GnDiskDraft *draft, size_t folder, const char *name, GnError *err)
{
    size_t length = strlen(name);
    if (length > GN_FILE_NAME_LIMIT)
        return gn_fail(err, "its name is %zu bytes long, and moonshot keeps %d", length,
                       GN_FILE_NAME_LIMIT);
    length++; /* A path starts with a slash. */
    for (size_t at = folder; at != 0; at = draft->slots[at].parent)
        length += draft->slots[at].name_length + 1;
    if (length >= GN_FILE_PATH_CAPACITY)
        return gn_fail(err, "its path on the disk is %zu bytes long, and moonshot cuts it at %d",
                       length, GN_FILE_PATH_CAPACITY - 1);
    bool may_clash = folder == 0 && draft->use == GN_DISK_FOR_MOONSHOT;
    for (size_t i = 0; may_clash && i < GN_COUNT(built_in); i++) {
        if (built_in[i].since <= draft->release && strcmp(name, built_in[i].name) == 0)
            return gn_fail(err,
                           "moonshot keeps the name %s for itself, and would replace or "
                           "delete this at boot; rename it",
                           name);
    }
    for (size_t i = 1; i < draft->slot_count; i++) {
        if (draft->slots[i].parent == folder && strcmp(name, draft->slots[i].name) == 0)
            return gn_fail(err, "the disk already has something named %s there", name);
    }
    return true;
}

static bool check_room(const GnDiskDraft *draft, size_t size, GnError *err)
{
    bool old = draft->release == GN_RELEASE_0_2;
    const char *release = gn_release_facts(draft->release)->name;
    size_t slots = old ? GN_DISK_OLD_SLOTS : GN_FILE_SLOT_LIMIT - GN_COUNT(built_in);
    size_t bytes = old ? OLD_CONTENT_LIMIT : CONTENT_LIMIT;
    if (draft->slot_count == slots)
        return gn_fail(err, "moonshot %s has room for only %zu files and folders; make a pak",
                       release, slots - 1);
    if (size > bytes - draft->file_bytes)
        return gn_fail(err, "it brings the files to %zu bytes, and moonshot %s has room for %zu",
                       draft->file_bytes + size, release, bytes);
    return true;
}

static bool add_slot(GnDiskDraft *draft, GnDiskSlot slot, const char *name, GnBytes contents,
                     const char *origin, GnError *err)
{
    if (!check_name(draft, slot.parent, name, err) || !check_room(draft, contents.size, err))
        return gn_fail(err, "%s: %s", origin, err->message);
    slot.size = contents.size;
    slot.name_length = strlen(name);
    memcpy(slot.name, name, slot.name_length);
    draft->slots[draft->slot_count++] = slot;
    draft->file_bytes += contents.size;
    if (contents.size == 0) return true;
    size_t padding = gn_align_up(contents.size, GN_SECTOR_BYTES) - contents.size;
    gn_buffer_add(&draft->data, contents.data, contents.size);
    memset(gn_buffer_extend(&draft->data, padding), 0, padding);
    return true;
}

bool gn_disk_add_bytes(GnDiskDraft *draft, const char *name, GnBytes contents, const char *origin,
                       GnError *err)
{
    return add_slot(draft, (GnDiskSlot){.kind = GN_FILE_REGULAR}, name, contents, origin, err);
}

/* What a folder holds was not named by the user, so it may not lead elsewhere or be a pipe. */
static bool check_child(const char *top, const char *path, GnError *err)
{
    struct stat status;
    if (!gn_path_is_inside(top, path))
        return gn_fail(err, "%s: a symbolic link leads outside %s; put a copy in its place", path,
                       top);
    return stat(path, &status) != 0 || S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) ||
           gn_fail(err, "%s: this is not a file", path);
}

/* The limit on a path's length bounds the depth, even through a loop of links. */
static bool add_tree(GnDiskDraft *draft, size_t parent, const char *name, const char *top,
                     const char *path, GnError *err)
{
    bool is_folder = gn_path_is_folder(path);
    GnDiskSlot slot = {.kind = is_folder ? GN_FILE_FOLDER : GN_FILE_REGULAR, .parent = parent};
    size_t index = draft->slot_count;
    GnBuffer contents = {0};
    GnStrings names = {0};
    bool ok = (is_folder ? gn_folder_list(path, &names, err)
                         : gn_file_read(path, GN_DISK_BYTES, &contents, err)) &&
              add_slot(draft, slot, name, gn_buffer_bytes(&contents), path, err);
    gn_buffer_free(&contents);
    for (size_t i = 0; ok && i < names.count; i++) {
        char *child = gn_path_join(path, names.items[i]);
        ok =
            check_child(top, child, err) && add_tree(draft, index, names.items[i], top, child, err);
        free(child);
    }
    gn_strings_free(&names);
    return ok;
}

bool gn_disk_add_path(GnDiskDraft *draft, const char *path, GnError *err)
{
    char *clean = gn_path_clean(path);
    const char *name = gn_path_name(clean);
    bool named = *name && strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    bool ok = named ? add_tree(draft, 0, name, path, path, err)
                    : gn_fail(err, "%s: this gives no name for the disk; list what it holds", path);
    free(clean);
    return ok;
}

void gn_disk_encode(const GnDiskDraft *draft, GnBuffer *out)
{
    size_t slots = draft->slot_count <= GN_DISK_OLD_SLOTS ? GN_DISK_OLD_SLOTS : GN_FILE_SLOT_LIMIT;
    GnDiskHeader header = {.magic = GN_DISK_MAGIC,
                           .version = 1,
                           .slot_count = slots,
                           .name_bytes = sizeof draft->slots->name,
                           .first_data_sector = 1 + slots / GN_DISK_SLOTS_PER_SECTOR,
                           .data_sectors = draft->data.size / GN_SECTOR_BYTES};
    uint8_t *image = memset(gn_buffer_extend(out, GN_DISK_BYTES), 0, GN_DISK_BYTES);
    memcpy(image, &header, sizeof header);
    memcpy(image + GN_SECTOR_BYTES, draft->slots, slots * sizeof(GnDiskSlot));
    memcpy(image + header.first_data_sector * GN_SECTOR_BYTES, gn_buffer_text(&draft->data),
           draft->data.size);
}

void gn_disk_draft_free(GnDiskDraft *draft)
{
    gn_buffer_free(&draft->data);
}
