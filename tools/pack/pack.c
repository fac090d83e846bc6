/* Runs the packer's steps, and compresses what they wrote. */
#include "tools/pack/pack.h"

#include <libdeflate.h>
#include <string.h>

#include "support/path.h"
#include "tools/pack/packer.h"
#include "tools/pack/trial.h"

#define COMPRESSION_LEVEL 9

static bool write_block(GnPacker *packer)
{
    GnJsonNode settings;
    if (!gn_pack_settings(packer, &settings) || !gn_pack_languages(packer, settings) ||
        !(packer->is_for_c ? gn_pack_assets : gn_pack_scenes)(packer, settings) ||
        !gn_pack_sheets(packer) || !gn_pack_maps(packer) || !gn_pack_fits(packer) ||
        !gn_pack_sounds(packer) || !gn_pack_scripts(packer) || !gn_pack_fonts(packer))
        return false;
    static const uint8_t no_extras[GN_EXTRAS_SIZE];
    if (memcmp(packer->extras, no_extras, sizeof no_extras) != 0) packer->game->has_extras = 1;
    return gn_records_check((GnBytes){(uint8_t *)packer->game, packer->size}, packer->err) ||
           gn_fail(packer->err, "%s: something is past the player's limits: %s", packer->folder,
                   packer->err->message);
}

/* This is said however many warnings came before it. */
static void check_memory(GnPacker *packer, GnBytes pak)
{
    GnError why;
    if (gn_pack_try_start(pak, GN_RELEASE_0_7, &why)) return;
    gn_list_push(packer->warnings, gn_heap_format("%s: %s", packer->folder, why.message));
    packer->cautions++;
}

static void free_packer(GnPacker *packer)
{
    for (size_t i = 0; i < packer->sheets.count; i++) {
        gn_sheet_free(&packer->sheets.items[i].sheet);
        free(packer->sheets.items[i].animations.items);
    }
    for (size_t i = 0; i < packer->maps.count; i++) gn_tiled_free(&packer->maps.items[i].map);
    for (size_t i = 0; i < packer->scripts.count; i++)
        gn_sun_program_free(&packer->scripts.items[i].program);
    for (size_t i = 0; i < packer->documents.count; i++) gn_json_free(packer->documents.items[i]);
    for (size_t i = 0; i < GN_NAME_KINDS; i++) json_decref(packer->names[i]);
    for (size_t i = 0; i < packer->owned.count; i++) free(packer->owned.items[i]);
    free(packer->sheets.items);
    free(packer->fonts.items);
    free(packer->maps.items);
    free(packer->scripts.items);
    free(packer->characters.items);
    free(packer->text_values.items);
    free(packer->documents.items);
    free(packer->owned.items);
}

bool gn_pack_check_output(const char *folder, const char *out, const char *suffix, GnError *err)
{
    return !gn_path_exists(out) || gn_path_has_suffix(out, suffix) ||
           !gn_path_is_inside(folder, out) ||
           gn_fail(err, "%s: this is part of the game; write a %s file, or outside its folder", out,
                   suffix);
}

void gn_pack_block(GnBytes block, int level, GnBuffer *pak)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    GN_ASSERT(compressor);
    size_t room = libdeflate_deflate_compress_bound(compressor, block.size);
    GnPakHeader *header = gn_buffer_extend(pak, sizeof *header + room);
    size_t size = libdeflate_deflate_compress(compressor, block.data, block.size, header + 1, room);
    libdeflate_free_compressor(compressor);
    gn_buffer_truncate(pak, sizeof *header + size);

    GnGameRecord game = {0};
    if (block.size >= sizeof game) memcpy(&game, block.data, sizeof game);
    *header = (GnPakHeader){.version = game.has_extras ? GN_PAK_VERSION : 1,
                            .packed_size = (uint32_t)size,
                            .block_size = (uint32_t)block.size};
    memcpy(header->magic, GN_PAK_MAGIC, sizeof header->magic);
    header->checksum = gn_pak_checksum(gn_buffer_bytes(pak));
}

bool gn_pack_folder_strictly(const char *folder, GnBuffer *pak, GnStrings *warnings,
                             bool *fails_strict, GnError *err)
{
    GnPacker packer = {.folder = folder, .warnings = warnings, .err = err};
    packer.size = sizeof(GnGameRecord) + GN_EXTRAS_SIZE;
    packer.game = gn_pack_own(&packer, gn_heap_alloc(GN_PAK_SIZE_LIMIT, 1));
    packer.extras = (GnExtrasRecord *)(packer.game + 1);
    for (size_t i = 0; i < GN_NAME_KINDS; i++) packer.names[i] = json_object();
    bool written = write_block(&packer);
    if (written)
        gn_pack_block((GnBytes){(uint8_t *)packer.game, packer.size}, COMPRESSION_LEVEL, pak);
    if (written && !packer.is_for_c) check_memory(&packer, gn_buffer_bytes(pak));
    *fails_strict = warnings->count > (packer.extras->edition >= 2 ? 0 : packer.cautions);
    free_packer(&packer);
    return written;
}

bool gn_pack_folder(const char *folder, GnBuffer *pak, GnStrings *warnings, GnError *err)
{
    bool fails_strict;
    return gn_pack_folder_strictly(folder, pak, warnings, &fails_strict, err);
}
