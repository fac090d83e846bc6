/* assets.json: the sheets, fonts and maps of a C game, each under a name. An entry has the keys
 * that a scene would have for the same thing. */
#include "tools/pack/packer.h"

#define PRINTABLE_ASCII                                                   \
    " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`" \
    "abcdefghijklmnopqrstuvwxyz{|}~"

typedef bool (*AssetReader)(GnPacker *packer, GnJsonNode entry, GnAssetRecord *asset);

static bool read_sheet(GnPacker *packer, GnJsonNode entry, GnAssetRecord *asset)
{
    static const char *const valid[] = {"spritesheet", "sprite-size", "animations", NULL};
    return gn_json_object(entry, valid, packer->err) &&
           gn_json_require(gn_json_member(entry, "spritesheet"), packer->err) &&
           gn_pack_read_sprites(packer, entry, &asset->look);
}

static bool read_font(GnPacker *packer, GnJsonNode entry, GnAssetRecord *asset)
{
    static const char *const valid[] = {"font", "font-size", "characters", NULL};
    GnJsonNode chosen = gn_json_member(entry, "characters");
    GnPackFont font = {.characters = PRINTABLE_ASCII, .chosen = chosen};
    return gn_json_object(entry, valid, packer->err) &&
           gn_json_require(gn_json_member(entry, "font"), packer->err) &&
           gn_json_string(chosen, &font.characters, packer->err) &&
           gn_pack_read_font(packer, entry, font, &asset->look.font);
}

static bool read_map(GnPacker *packer, GnJsonNode entry, GnAssetRecord *asset)
{
    static const char *const valid[] = {"tilemap", NULL};
    GnJsonNode file = gn_json_member(entry, "tilemap");
    if (!gn_json_object(entry, valid, packer->err) || !gn_json_require(file, packer->err) ||
        !gn_pack_use_map(packer, file, &asset->map))
        return false;
    gn_pack_objects(packer, asset);
    return true;
}

static bool read_table(GnPacker *packer, GnJsonNode table, AssetReader read, GnRecordSpan *span)
{
    if (!gn_json_object(table, NULL, packer->err)) return false;
    GnAssetRecord *assets =
        gn_pack_span(packer, span, json_object_size(table.value), sizeof *assets);
    json_object_clear(packer->names[GN_NAME_ASSET]);
    GnAssetRecord *asset = assets;
    for (void *it = json_object_iter(table.value); it;
         it = json_object_iter_next(table.value, it), asset++) {
        GnJsonNode entry = gn_json_member(table, json_object_iter_key(it));
        asset->look = (GnLookRecord){GN_NO_RECORD, GN_NO_RECORD, 1, 1};
        asset->map = GN_NO_RECORD;
        if (!gn_pack_name(packer, GN_NAME_ASSET, table.file->path, entry.key, &asset->key) ||
            !read(packer, entry, asset))
            return false;
    }
    return true;
}

bool gn_pack_assets(GnPacker *packer, GnJsonNode settings)
{
    GnExtrasRecord *extras = packer->extras;
    extras->edition = GN_LATEST_EDITION;
    packer->features |= GN_FEATURE_SETS_TILES; /* There is no telling which tiles C will show. */
    return read_table(packer, gn_json_member(settings, "sheets"), read_sheet,
                      &extras->named_sheets.span) &&
           read_table(packer, gn_json_member(settings, "fonts"), read_font,
                      &extras->named_fonts.span) &&
           read_table(packer, gn_json_member(settings, "maps"), read_map, &extras->named_maps.span);
}
