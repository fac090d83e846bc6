/* The walk that makes a block of records safe. Each span is claimed before its items are read. No
 * two spans of a sound block overlap, so together they cannot be larger than the block: holding
 * them to that keeps the walk linear, even where a file points every span at the same bytes. */
#include "gnista/records.h"

#include "gnista/keys.h"

typedef struct Checker {
    GnBytes block;
    size_t unclaimed;
    const GnGameRecord *game;
    const GnMapRecord *map; /* The one being checked. */
} Checker;

typedef bool (*Rule)(Checker *checker, const void *item);

/* Claims a span, and holds each item to `rule` unless that is NULL. */
static bool claim(Checker *checker, const GnRecordSpan *span, size_t item_size, Rule rule)
{
    int64_t start = (const uint8_t *)span - checker->block.data + span->offset;
    uint64_t size = (uint64_t)span->count * item_size;
    if (start < 0 || start % GN_RECORD_ALIGNMENT != 0 || size > checker->unclaimed ||
        (uint64_t)start + size > checker->block.size)
        return false;
    checker->unclaimed -= size;
    for (uint32_t i = 0; rule && i < span->count; i++) {
        if (!rule(checker, checker->block.data + start + i * item_size)) return false;
    }
    return true;
}

#define EACH(list, rule) claim(checker, &(list).span, sizeof *(list).type, rule)

static bool within(int64_t value, int64_t low, int64_t high)
{
    return value >= low && value <= high;
}

static bool is_size(int32_t width, int32_t height, int32_t least)
{
    return within(width, least, GN_RECORD_SIDE_LIMIT) &&
           within(height, least, GN_RECORD_SIDE_LIMIT);
}

static bool is_offset(int32_t x, int32_t y)
{
    return within(x, -GN_RECORD_SIDE_LIMIT, GN_RECORD_SIDE_LIMIT) &&
           within(y, -GN_RECORD_SIDE_LIMIT, GN_RECORD_SIDE_LIMIT);
}

static bool is_optional(GnRecordIndex index, uint32_t count)
{
    return within(index, GN_NO_RECORD, (int64_t)count - 1);
}

static bool check_text(Checker *checker, const GnTextRecord *text)
{
    return EACH(*text, NULL) && gn_count(*text) > 0 && gn_items(*text)[gn_count(*text) - 1] == '\0';
}

static bool check_picture(Checker *checker, const GnPictureRecord *picture)
{
    return is_size(picture->width, picture->height, 0) && EACH(picture->pixels, NULL) &&
           gn_count(picture->pixels) == (int64_t)picture->width * picture->height;
}

static bool check_animation(Checker *checker, const void *item)
{
    const GnAnimationRecord *animation = item;
    uint32_t count = gn_count(animation->steps);
    return EACH(animation->steps, NULL) && count > 0 &&
           gn_items(animation->steps)[count - 1].end_ms > 0;
}

static bool check_slice(Checker *checker, const void *item)
{
    (void)checker;
    const GnSliceRecord *slice = item;
    GnRect bounds = slice->bounds, centre = slice->centre;
    return is_offset(bounds.x, bounds.y) && is_size(bounds.w, bounds.h, 0) &&
           is_size(centre.x, centre.y, 0) && is_size(centre.w, centre.h, 0) &&
           centre.x + centre.w <= bounds.w && centre.y + centre.h <= bounds.h;
}

static bool check_sheet(Checker *checker, const void *item)
{
    const GnSheetRecord *sheet = item;
    return check_picture(checker, &sheet->picture) && EACH(sheet->animations, check_animation) &&
           EACH(sheet->slices, check_slice);
}

static bool check_glyph(Checker *checker, const void *item)
{
    const GnGlyphRecord *glyph = item;
    return is_size(glyph->width, glyph->height, 0) && EACH(glyph->bits, NULL) &&
           gn_count(glyph->bits) == (uint32_t)((glyph->width + 7) / 8 * glyph->height);
}

static bool check_font(Checker *checker, const void *item)
{
    const GnFontRecord *font = item;
    return within(font->line_height, 1, INT16_MAX) && EACH(font->glyphs, check_glyph);
}

static bool check_cell(Checker *checker, const void *item)
{
    return (gn_load32(item) & GN_CELL_TILE) < gn_count(checker->map->tiles);
}

static bool check_tile(Checker *checker, const void *item)
{
    const GnTileRecord *tile = item;
    const GnAnimationRecord *animation = &tile->animation;
    if (!check_picture(checker, &tile->picture) || !is_offset(tile->offset_x, tile->offset_y))
        return false;
    if (gn_count(animation->steps) == 0) return true;
    if (animation->length_ms != 0 || !check_animation(checker, animation)) return false;
    for (uint32_t i = 0; i < gn_count(animation->steps); i++) {
        if (gn_items(animation->steps)[i].number >= gn_count(checker->map->tiles)) return false;
    }
    return true;
}

static bool check_layer(Checker *checker, const void *item)
{
    const GnLayerRecord *layer = item;
    return is_offset(layer->offset_x, layer->offset_y) && EACH(layer->cells, check_cell) &&
           gn_count(layer->cells) == (int64_t)checker->map->width * checker->map->height;
}

static bool check_place(Checker *checker, const void *item)
{
    const GnPlaceRecord *place = item;
    return EACH(place->points, NULL) && gn_count(place->points) > 0;
}

static bool check_map(Checker *checker, const void *item)
{
    const GnMapRecord *map = checker->map = item;
    return is_size(map->width, map->height, 1) && is_size(map->tile_width, map->tile_height, 1) &&
           (int64_t)map->width * map->height <= GN_GRID_CELL_LIMIT &&
           (int64_t)map->width * map->tile_width <= GN_RECORD_SIDE_LIMIT &&
           (int64_t)map->height * map->tile_height <= GN_RECORD_SIDE_LIMIT &&
           within(map->overhang, 0, 2 * GN_RECORD_SIDE_LIMIT) && gn_count(map->tiles) > 0 &&
           EACH(map->tiles, check_tile) && EACH(map->layers, check_layer) &&
           gn_count(map->flags) <= GN_MAP_FLAG_LIMIT && EACH(map->flags, NULL) &&
           EACH(map->places, check_place);
}

static bool check_script(Checker *checker, const void *item)
{
    const GnScriptRecord *script = item;
    return EACH(script->bytecode, NULL);
}

static bool check_look(const Checker *checker, const GnLookRecord *look)
{
    return is_optional(look->sheet, gn_count(checker->game->sheets)) &&
           is_optional(look->font, gn_count(checker->game->fonts)) &&
           is_size(look->sprite_width, look->sprite_height, 1);
}

static bool check_value(Checker *checker, const void *item)
{
    (void)checker;
    const GnValueRecord *value = item;
    return value->type <= GN_SUN_BOOL;
}

static bool check_actor(Checker *checker, const void *item)
{
    const GnActorRecord *actor = item;
    return is_optional(actor->script, gn_count(checker->game->scripts)) &&
           check_look(checker, &actor->look) && is_size(actor->width, actor->height, 0) &&
           EACH(actor->values, check_value);
}

static bool check_spawn(Checker *checker, const void *item)
{
    const GnSpawnRecord *spawn = item;
    return is_size(spawn->box.w, spawn->box.h, 0) && EACH(spawn->values, check_value);
}

static bool check_scene(Checker *checker, const void *item)
{
    const GnSceneRecord *scene = item;
    return is_optional(scene->script, gn_count(checker->game->scripts)) &&
           is_optional(scene->map, gn_count(checker->game->maps)) &&
           check_look(checker, &scene->look) &&
           within(scene->actor_capacity, 0, GN_SCENE_ACTOR_LIMIT) &&
           within(scene->recursion_memory, 0, GN_RECURSION_MEMORY_LIMIT) &&
           within(scene->draw_memory, 0, GN_DRAW_MEMORY_LIMIT) &&
           EACH(scene->actors, check_actor) && EACH(scene->spawns, check_spawn);
}

static bool check_string(Checker *checker, const void *item)
{
    const GnStringRecord *string = item;
    return check_text(checker, &string->text);
}

static bool check_language(Checker *checker, const void *item)
{
    const GnLanguageRecord *language = item;
    return EACH(language->strings, check_string);
}

static bool check_code(Checker *checker, const void *item)
{
    (void)checker;
    return *(const uint8_t *)item < GN_KEY_LIMIT;
}

static bool check_button(Checker *checker, const void *item)
{
    const GnButtonRecord *button = item;
    return EACH(button->codes, check_code);
}

static bool check_sound(Checker *checker, const void *item)
{
    const GnSoundRecord *sound = item;
    return EACH(sound->bytes, NULL);
}

static bool check_asset(Checker *checker, const void *item)
{
    const GnAssetRecord *asset = item;
    return is_optional(asset->map, gn_count(checker->game->maps)) &&
           check_look(checker, &asset->look) && EACH(asset->objects, check_spawn);
}

static bool check_settings(Checker *checker, const GnGameRecord *game)
{
    return within(game->width, 1, GN_GAME_SIDE_LIMIT) &&
           within(game->height, 1, GN_GAME_SIDE_LIMIT) &&
           within(game->step_ticks, 1, GN_GAME_STEP_LIMIT) &&
           within(game->scene_depth, 1, GN_SCENE_DEPTH_LIMIT) &&
           within(game->path_cells, 0, GN_GRID_CELL_LIMIT) &&
           within(gn_count(game->palette), 1, GN_PALETTE_LIMIT) && EACH(game->palette, NULL) &&
           gn_count(game->buttons) <= GN_BUTTON_LIMIT && EACH(game->buttons, check_button) &&
           (gn_count(game->scenes) > 0 || game->has_extras);
}

static bool check_extras(Checker *checker, const GnExtrasRecord *extras)
{
    if (checker->game->has_extras != 1 ||
        checker->block.size < sizeof(GnGameRecord) + GN_EXTRAS_SIZE)
        return false;
    if (!EACH(extras->saved, NULL) || gn_count(extras->saved) > GN_SAVED_LIMIT ||
        (gn_count(extras->title) > 0 && !check_text(checker, &extras->title)))
        return false;
    return within(extras->edition, 0, GN_LATEST_EDITION) && EACH(extras->sounds, check_sound) &&
           within(extras->fps, 0, GN_GAME_FPS_LIMIT) && EACH(extras->named_sheets, check_asset) &&
           EACH(extras->named_fonts, check_asset) && EACH(extras->named_maps, check_asset);
}

/* The kind of the first unsound record, or NULL. */
static const char *find_fault(Checker *checker)
{
    const GnGameRecord *game = checker->game;
    if (checker->block.size < sizeof *game || !check_settings(checker, game)) return "game";
    if (game->has_extras && !check_extras(checker, gn_game_extras(game))) return "game";
    if (!EACH(game->languages, check_language)) return "language";
    if (!EACH(game->sheets, check_sheet)) return "sprite sheet";
    if (!EACH(game->fonts, check_font)) return "font";
    if (!EACH(game->maps, check_map)) return "map";
    if (!EACH(game->scripts, check_script)) return "script";
    return EACH(game->scenes, check_scene) ? NULL : "scene";
}

const GnGameRecord *gn_records_check(GnBytes block, GnError *err)
{
    GN_ASSERT((uintptr_t)block.data % GN_RECORD_ALIGNMENT == 0);
    Checker checker = {block, block.size, (const GnGameRecord *)block.data, NULL};
    const char *fault = find_fault(&checker);
    if (fault) gn_error_set(err, "a %s record is damaged", fault);
    return fault ? NULL : checker.game;
}
