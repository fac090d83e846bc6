/* Finding a C game's assets by name. */
#include "gnista/assets.h"

GnAtlas gn_game_sheet(const GnGameRecord *game, uint32_t key)
{
    const GnAssetRecord *asset = gn_find(gn_game_extras(game)->named_sheets, key);
    if (!asset || asset->look.sheet == GN_NO_RECORD) return (GnAtlas){0};
    const GnSheetRecord *sheet = &gn_items(game->sheets)[asset->look.sheet];
    return (GnAtlas){sheet, gn_picture_of(&sheet->picture), asset->look.sprite_width,
                     asset->look.sprite_height};
}

GnRect gn_atlas_sprite(GnAtlas atlas, int32_t number)
{
    int32_t width = atlas.sprite_width, height = atlas.sprite_height;
    if (number < 0 || width < 1 || height < 1) return (GnRect){0};
    int32_t columns = atlas.picture.width / width;
    if (columns == 0 || number / columns >= atlas.picture.height / height) return (GnRect){0};
    return (GnRect){number % columns * width, number / columns * height, width, height};
}

GnRect gn_atlas_animate(GnAtlas atlas, uint32_t key, int64_t ms)
{
    const GnAnimationRecord *found = atlas.record ? gn_find(atlas.record->animations, key) : NULL;
    return gn_atlas_sprite(atlas, found ? (int32_t)gn_animation_number(found, ms) : -1);
}

const GnFontRecord *gn_game_font(const GnGameRecord *game, uint32_t key)
{
    const GnAssetRecord *asset = gn_find(gn_game_extras(game)->named_fonts, key);
    if (!asset || asset->look.font == GN_NO_RECORD) return NULL;
    return &gn_items(game->fonts)[asset->look.font];
}

const GnMapRecord *gn_game_map(const GnGameRecord *game, uint32_t key)
{
    const GnAssetRecord *asset = gn_find(gn_game_extras(game)->named_maps, key);
    return asset && asset->map != GN_NO_RECORD ? &gn_items(game->maps)[asset->map] : NULL;
}

const GnSpawnRecord *gn_game_map_objects(const GnGameRecord *game, uint32_t key, uint32_t *count)
{
    const GnAssetRecord *asset = gn_find(gn_game_extras(game)->named_maps, key);
    *count = asset ? gn_count(asset->objects) : 0;
    return asset ? gn_items(asset->objects) : NULL;
}
