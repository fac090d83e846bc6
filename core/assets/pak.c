/* The checksum catches accidents before anything is unpacked. It proves nothing about a file that
 * was made to pass it, so the records are checked as well. */
#include "gnista/pak.h"

#include "core/assets/inflate.h"
#include "core/crc32.h"
#include "core/mem.h"

static bool read_header(const char *name, GnBytes file, GnPakHeader *header, GnError *err)
{
    if (file.size < sizeof *header || memcmp(file.data, GN_PAK_MAGIC, sizeof header->magic) != 0)
        return gn_fail(err, "%s: not a pak; `gnista pack` makes one", name);
    memcpy(header, file.data, sizeof *header);
    if (header->version < 1 || header->version > GN_PAK_VERSION)
        return gn_fail(err,
                       "%s: a pak of version %u, and this player reads up to %d; pack it again",
                       name, header->version, GN_PAK_VERSION);
    if (file.size != sizeof *header + header->packed_size)
        return gn_fail(err, "%s: damaged: it should have %zu bytes, and has %zu", name,
                       sizeof *header + header->packed_size, file.size);
    if (header->checksum != gn_pak_checksum(file))
        return gn_fail(err, "%s: damaged: its checksum does not match", name);
    if (header->block_size > GN_PAK_SIZE_LIMIT)
        return gn_fail(err, "%s: it unpacks to %u bytes, and the limit is %d", name,
                       header->block_size, GN_PAK_SIZE_LIMIT);
    return true;
}

uint32_t gn_pak_checksum(GnBytes file)
{
    size_t start = offsetof(GnPakHeader, packed_size);
    return gn_crc32(0, file.data + start, file.size - start);
}

bool gn_pak_measure(const char *name, GnBytes file, size_t *size, GnError *err)
{
    GnPakHeader header;
    if (!read_header(name, file, &header, err)) return false;
    *size = gn_align_up(header.block_size, GN_ARENA_ALIGNMENT);
    return true;
}

const GnGameRecord *gn_pak_open(GnArena *arena, const char *name, GnBytes file, GnError *err)
{
    GnPakHeader header;
    if (!read_header(name, file, &header, err)) return NULL;
    GnMark mark = gn_arena_mark(arena);
    GnBytes packed = {file.data + sizeof header, header.packed_size};
    uint8_t *block = gn_arena_alloc_at(arena, 1, header.block_size, NULL);
    const GnGameRecord *game = NULL;
    if (!block)
        gn_error_set(err, "no room for its %u bytes", header.block_size);
    else if (!gn_pak_inflate(packed, block, header.block_size))
        gn_error_set(err, "its compressed data is damaged");
    else
        game = gn_records_check((GnBytes){block, header.block_size}, err);
    if (game) return game;
    if (err) gn_error_set(err, "%s: %s", name, err->message);
    gn_arena_rewind(arena, mark);
    return NULL;
}
