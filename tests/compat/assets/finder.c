/* Looks up all that tests/e2e/assets_test.sh packs; assets.pak here is a frozen copy of that. */
#include <gnista.h>

#define KEY gn_name_key

static void find_sheets(const GnGameRecord *game)
{
    GnAtlas tiles = gn_game_sheet(game, KEY("tiles")), none = gn_game_sheet(game, KEY("garden"));
    GN_EXPECT(tiles.picture.width == 32 && tiles.picture.height == 8);
    GN_EXPECT(gn_atlas_animate(tiles, KEY("flow"), 49).x == 16);
    GnRect last = gn_atlas_animate(tiles, KEY("flow"), 50);
    GN_EXPECT(last.x == 24 && last.y == 4 && last.w == 8 && last.h == 4);
    GN_EXPECT(gn_rect_empty(gn_atlas_sprite(tiles, 8)));
    GN_EXPECT(gn_rect_empty(gn_atlas_animate(tiles, KEY("walk"), 0)));
    GN_EXPECT(!none.record && gn_rect_empty(gn_atlas_animate(none, KEY("flow"), 0)));
    GN_EXPECT(gn_atlas_animate(gn_game_sheet(game, KEY("things")), KEY("walk"), 0).w == 8);
}

static void find_fonts(const GnGameRecord *game)
{
    const GnFontRecord *all = gn_game_font(game, KEY("all")), *few = gn_game_font(game, KEY("few"));
    GN_EXPECT(gn_font_glyph(all, 'Q') && gn_font_glyph(all, 'z') && !gn_font_glyph(all, 0x25B6));
    GN_EXPECT(gn_count(few->glyphs) == 2 && gn_font_glyph(few, 0x25B6));
    GN_EXPECT(!gn_game_font(game, KEY("tiles")));
}

static void find_map(const GnGameRecord *game)
{
    uint32_t count;
    const GnSpawnRecord *objects = gn_game_map_objects(game, KEY("garden"), &count);
    GN_EXPECT(gn_game_map(game, KEY("garden"))->width == 8 && !gn_game_map(game, KEY("all")));
    GN_EXPECT(count == 3 && objects[2].actor == KEY("coin") && objects[2].box.x == 48);
    GN_EXPECT(gn_find(objects[0].values, KEY("speed"))->value == 2);
    GN_EXPECT((uint32_t)gn_find(objects[0].values, KEY("motto"))->value == KEY("hello"));
}

int gn_main(void)
{
    GnArena arena = gn_system_arena(1 << 20);
    GnBytes file;
    if (!gn_system_read_file(&arena, "assets.pak", &file, NULL)) return 1;
    const GnGameRecord *game = gn_pak_open(&arena, "assets.pak", file, NULL);
    if (!game) return 1;
    find_sheets(game);
    find_fonts(game);
    find_map(game);
    GN_EXPECT(gn_game_sound(game, KEY("coin")) != NULL);
    gn_system_print("all were found\n");
    return 0;
}
