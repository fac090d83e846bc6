/* moonshot disk images. In whatever is accepted, every file lies inside the image. */
#include <string.h>

#include "moonshot/abi/disk.h"
#include "tests/fuzz/fuzz.h"

static void read_image(const uint8_t *data, size_t size, GnRelease release)
{
    GnDisk disk;
    GnError err;
    if (!gn_disk_read(data, size, release, &disk, &err)) return;
    GN_ASSERT(disk.used_bytes <= size && gn_disk_game(&disk, data) < disk.slot_count);
    for (size_t i = 0; i < disk.slot_count; i++) {
        const GnDiskSlot *slot = &disk.slots[i];
        if (slot->kind == GN_FILE_MISSING) continue;
        GN_ASSERT(slot->size <= size && disk.offsets[i] + slot->size <= disk.used_bytes);
        GN_ASSERT(strlen(slot->name) <= GN_FILE_NAME_LIMIT);
        GN_ASSERT(gn_disk_find(&disk, slot->name) < disk.slot_count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_image(data, size, GN_RELEASE_0_2);
    read_image(data, size, GN_RELEASE_0_7);
    return 0;
}
