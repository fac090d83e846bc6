/* Reads a disk image's table. It is freestanding, for the stand-in kernel. */
#include "moonshot/abi/disk.h"

#include "core/mem.h"

static bool read_header(const uint8_t *start, size_t image_bytes, GnRelease release, GnDisk *out,
                        GnError *err)
{
    GnDiskHeader header;
    if (image_bytes < GN_SECTOR_BYTES || memcmp(start, GN_DISK_MAGIC, sizeof header.magic) != 0)
        return gn_fail(err, "this is no moonshot disk image: it has no header with " GN_DISK_MAGIC);
    memcpy(&header, start, sizeof header);
    size_t count = header.slot_count, table_sectors = count / GN_DISK_SLOTS_PER_SECTOR;
    if (count == 0 || count > GN_FILE_SLOT_LIMIT || count % GN_DISK_SLOTS_PER_SECTOR != 0)
        return gn_fail(err, "the table has %zu slots, not a multiple of 8 from 8 to 128", count);
    if (release == GN_RELEASE_0_2 && count != GN_DISK_OLD_SLOTS)
        return gn_fail(err, "the table has %zu slots, and moonshot 0.2 needs 32", count);
    if (header.first_data_sector != 1 + table_sectors)
        return gn_fail(err, "the first data sector is %zu, and after %zu slots it must be %zu",
                       (size_t)header.first_data_sector, count, 1 + table_sectors);
    out->slot_count = count;
    out->used_bytes = (1 + table_sectors) * GN_SECTOR_BYTES;
    if (out->used_bytes > image_bytes)
        return gn_fail(err, "the image ends after %zu bytes, inside its table", image_bytes);
    memcpy(out->slots, start + GN_SECTOR_BYTES, count * sizeof(GnDiskSlot));
    return true;
}

static bool read_slot(GnDisk *disk, size_t index, size_t image_bytes, GnError *err)
{
    GnDiskSlot *slot = &disk->slots[index];
    if (slot->kind > GN_FILE_FOLDER)
        return gn_fail(err, "its type is %zu, not 0, 1 or 2", (size_t)slot->kind);
    if (slot->name_length > GN_FILE_NAME_LIMIT)
        return gn_fail(err, "its name is %zu bytes long, over 31", (size_t)slot->name_length);
    slot->name[slot->name_length] = '\0';
    if (slot->parent >= disk->slot_count || disk->slots[slot->parent].kind != GN_FILE_FOLDER)
        return gn_fail(err, "its parent, slot %zu, is no folder", (size_t)slot->parent);
    if (slot->kind == GN_FILE_FOLDER) slot->size = 0;
    if (slot->size > image_bytes - image_bytes % GN_SECTOR_BYTES - disk->used_bytes)
        return gn_fail(err, "its %zu bytes reach past the end of the image", (size_t)slot->size);
    disk->offsets[index] = disk->used_bytes;
    disk->used_bytes += gn_align_up(slot->size, GN_SECTOR_BYTES);
    return true;
}

bool gn_disk_read(const uint8_t *start, size_t image_bytes, GnRelease release, GnDisk *out,
                  GnError *err)
{
    memset(out, 0, sizeof *out);
    if (!read_header(start, image_bytes, release, out, err)) return false;
    if (out->slots[0].kind != GN_FILE_FOLDER) return gn_fail(err, "slot 0 is not the root folder");
    for (size_t i = 0; i < out->slot_count; i++) {
        if (out->slots[i].kind == GN_FILE_MISSING) continue;
        if (release == GN_RELEASE_0_2 && i > 0 && out->slots[i - 1].kind == GN_FILE_MISSING)
            return gn_fail(err, "slot %zu follows a gap, which moonshot 0.2 cannot load", i);
        if (!read_slot(out, i, image_bytes, err))
            return gn_fail(err, "slot %zu: %s", i, err->message);
    }
    return true;
}

static size_t find_child(const GnDisk *disk, size_t folder, const char *name, size_t length)
{
    for (size_t i = 1; i < disk->slot_count; i++) {
        const GnDiskSlot *slot = &disk->slots[i];
        if (slot->kind != GN_FILE_MISSING && slot->parent == folder &&
            slot->name_length == length && memcmp(slot->name, name, length) == 0)
            return i;
    }
    return 0;
}

size_t gn_disk_find(const GnDisk *disk, const char *path)
{
    for (size_t slot = 0;; path++) {
        const char *name = path;
        while (*path != '\0' && *path != '/') path++;
        slot = find_child(disk, slot, name, (size_t)(path - name));
        if (slot == 0 || *path == '\0') return slot;
    }
}

size_t gn_disk_game(const GnDisk *disk, const uint8_t *image)
{
    size_t first_executable = 0;
    for (size_t i = 1; i < disk->slot_count; i++) {
        const GnDiskSlot *slot = &disk->slots[i];
        if (slot->kind != GN_FILE_REGULAR || slot->parent != 0) continue;
        if (slot->name_length > 4 && gn_string_equal(slot->name + slot->name_length - 4, ".elf"))
            return i;
        if (first_executable == 0 && slot->size >= 4 &&
            memcmp(image + disk->offsets[i], "\177ELF", 4) == 0)
            first_executable = i;
    }
    return first_executable;
}
