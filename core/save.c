/* A save is read and written with one call each, so no program sees half of one. */
#include "gnista/save.h"

#include "core/crc32.h"
#include "core/mem.h"
#include "gnista/syscall.h"

#define MAGIC "GNSV"

typedef struct Header {
    char magic[4];
    uint32_t checksum, version, size;
} Header;

_Static_assert(sizeof(Header) == GN_SAVE_HEADER_BYTES && sizeof(Header) % GN_ARENA_ALIGNMENT == 0,
               "the data follows the header, and stays aligned");

static uint32_t checksum_of(const Header *header)
{
    size_t skipped = offsetof(Header, version);
    return gn_crc32(0, (const uint8_t *)header + skipped, sizeof *header - skipped + header->size);
}

static int64_t call(GnCall number, const char *path, const Header *file, int64_t size)
{
    return gn_syscall(number, (intptr_t)path, (intptr_t)file, size, 0, 0);
}

GnSaveStatus gn_save_read(GnArena *arena, const char *path, GnSave *out)
{
    *out = (GnSave){0};
    int64_t size = call(GN_CALL_READFILE, path, NULL, 0);
    if (size < 0) return GN_SAVE_MISSING;
    if (size < GN_SAVE_HEADER_BYTES) return GN_SAVE_DAMAGED;
    GnMark mark = gn_arena_mark(arena);
    Header *header = gn_arena_alloc(arena, (size_t)size);
    if (!header) return GN_SAVE_NO_ROOM;
    if (call(GN_CALL_READFILE, path, header, size) != size ||
        memcmp(header->magic, MAGIC, sizeof header->magic) != 0 ||
        header->size != size - GN_SAVE_HEADER_BYTES || header->checksum != checksum_of(header)) {
        gn_arena_rewind(arena, mark);
        return GN_SAVE_DAMAGED;
    }
    *out = (GnSave){header->version, {(const uint8_t *)(header + 1), header->size}};
    return GN_SAVE_FOUND;
}

bool gn_save_write(GnArena *scratch, const char *path, GnSave save)
{
    if (save.data.size > INT32_MAX) return false;
    size_t size = sizeof(Header) + save.data.size;
    GnMark mark = gn_arena_mark(scratch);
    Header *header = gn_arena_scratch(scratch, size);
    if (!header) return false;
    *header = (Header){.version = save.version, .size = (uint32_t)save.data.size};
    memcpy(header->magic, MAGIC, sizeof header->magic);
    if (save.data.size > 0) memcpy(header + 1, save.data.data, save.data.size);
    header->checksum = checksum_of(header);
    bool written = call(GN_CALL_WRITEFILE, path, header, (int64_t)size) == (int64_t)size;
    gn_arena_rewind(scratch, mark);
    return written;
}

bool gn_save_remove(const char *path)
{
    return call(GN_CALL_REMOVE, path, NULL, 0) == 0;
}
