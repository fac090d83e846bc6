/* What scripts draw, and the player's window. Most tests draw one picture in two ways. */
#include <stdio.h>

#include "support/file.h"
#include "support/path.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"
#include "tools/import/font.h"
#include "tools/import/tiled.h"

#define ONE_TO_ONE "window 64 48\nframes 2"
#define MAP_SCENE \
    "{\"script\": \"scenes/main\", \"spritesheet\": \"things\", \"tilemap\": \"garden\"}"

static uint64_t picture_of(const char *script)
{
    char *loop = gn_heap_format("while (true) { %s sleep; }", script);
    scripted_start(loop);
    free(loop);
    scripted_write("scenes/main.json", MAP_SCENE);
    Rig *rig = scripted_play(ONE_TO_ONE);
    assert_string_equal(gn_buffer_text(&rig->log), "");
    return rig->frames.items[1].hash;
}

static uint32_t pixel(const Rig *rig, int32_t x, int32_t y)
{
    return rig_window(rig).pixels[y * rig_window(rig).width + x];
}

TEST(each_pair_of_scripts_draws_the_same)
{
    static const char *const pairs[][2] = {
        {"layer(2); pset(1, 1, 8); layer(-1); pset(1, 1, 9);", "pset(1, 1, 8);"},
        {"pset(1, 1, 9); pset(1, 1, 8);", "color(8); pset(1.99, 1.5);"},
        {"line(-0.5, 3, 2, 3, 8); pset(-0.5, 4, 8);", "rectfill(0, 3, 2, 3, rgb(999, 0, 77));"},
        {"rect(1, 1, 3, 3, 8);", "rectfill(1, 1, 3, 3, 8); pset(2, 2, 0);"},
        {"circ(2, 2, 1, 8);", "circfill(2, 2, 1, 8); pset(2, 2, 0);"},
        {"layer(5); pset(2, 2, 8); cls(1); layer(-5); pset(1, 1, 8);",
         "rectfill(0, 0, 63, 47, 1); pset(1, 1, 8);"},
        {"pset(11, 21, 8); scroll(10, 20);", "pset(1, 1, 8);"},
        {"scroll(9, 9); camera(1, 0); pset(2, 1, 8); camera(); pset(11, 11, 8);",
         "line(1, 1, 2, 2, 8);"},
        {"clip(1, 1, 2, 2); rectfill(0, 0, 9, 9, 8); clip(); pset(5, 5, 8);",
         "rect(1, 1, 2, 2, 8); pset(5, 5, 8);"},
        {"pal(9, 8); pset(1, 1, 9); pal(); pset(2, 2, 9);", "pset(1, 1, 8); pset(2, 2, 9);"},
        {"cls(1); palt(0); spr(4, 0, 0);", "cls(1); spr(4, 0, 0); rectfill(2, 2, 5, 5, 1);"},
        {"cls(1); pal(0, 8); palt(0); palt(); spr(4, 0, 0);",
         "cls(1); spr(4, 0, 0); rectfill(2, 2, 5, 5, 8);"},
        {"opacity(0.5); pset(1, 1);", "pset(1, 1, rgb(128, 128, 128));"},
        {"spr(1, 3, 4, 0.5, 2, true);", "sspr(0, 8, 4, 16, 3, 4, 4, 16, true, false);"},
        {"spr(0, 0, 0, 1, 0.25, false, true);", "sspr(0, 0, 8, 1, 0, 1); sspr(0, 1, 8, 1, 0, 0);"},
        {"sspr(2, 0, 1, 1, 1, 1, 5, 3);", "rectfill(1, 1, 5, 3, 8);"},
        {"slice(@\"box\", 10, 10);", "spr(4, 6, 6);"},
        {"panel(@\"box\", 1, 1, 20, 12);", "rect(2, 1, 19, 12, 7); rect(1, 2, 20, 11, 7); "
                                           "rectfill(2, 2, 19, 11, 5); rectfill(3, 3, 18, 10, 0);"},
        {"trifill(1, 1, 9, 1, 1, 5, 8); trifill(9, 5, 9, 1, 1, 5, 8);", "rectfill(1, 1, 8, 4, 8);"},
        {"rspr(0, 10, 10, 0);", "spr(0, 6, 6);"},
        {"rspr(0, 10, 10, 3.14159265, 2);", "sspr(0, 0, 8, 8, 2, 2, 16, 16, true, true);"},
        {"rspr(0, 10, 10, 0, -1, 3, 4, -4); rspr(0, 30, 30, 0, 0);",
         "sspr(0, 0, 8, 8, 10, 10, 8, 24, true);"},
        {"rsspr(2, 0, 1, 1, 9, 9, 1.57079633, 5, 1);", "line(9, 7, 9, 11, 8);"},
        {"darkness(8); light(13, 22, 1.6, 0.6); scroll(10, 20);",
         "cls(8); rectfill(2, 1, 3, 2, 0);"},
        {"light(9, 9, 5); cls(1); camera(5, 0); light(8, 2, 4); camera(); scroll(7, 7); "
         "darkness(8, 0.25);",
         "cls(8); rectfill(2, 1, 3, 2, 1);"},
        {"if (frame() == 1) light(5, 5, 9); cls(8); opacity(0.5); clip(0, 0, 9, 9); darkness();",
         "cls(8); opacity(0.5); rectfill(0, 0, 8, 8, rgb(0, 0, 0));"},
        {"textAlign(ALIGN_CENTER); pset(print(\"abc\\nd\", 30, 0), 40); textAlign(); print(1, 0, "
         "20);",
         "print(\"abc\", 18, 0); print(\"d\", 26, 8); pset(42, 40); print(1, 0, 20);"},
        {"textAlign(ALIGN_RIGHT); pset(print(12, 30, 0), 40);", "print(12, 14, 0); pset(30, 40);"},
        {"smallFont(); textScale(3); print(\"-\", 1, 1); pset(printWidth(12), printHeight(12));",
         "rectfill(1, 7, 9, 9); pset(24, 21);"},
        {"smallFont(); smallFont(false); textScale(2); textScale(); print(1, 0, 0);",
         "print(1, 0, 0);"},
        {"map();", "mapLayer(@\"ground\"); mapLayer(@\"pond\");"},
        {"map(2, 1, 16, 8, 4, 3);", "clip(16, 8, 32, 24); map();"},
        {"print(1.5, print(12, 0, 0), 0);", "print(\"121.5\", 0, 0);"},
        {"pset(print(\"ab c\", 3, 0, 0, 16), 40, 8);", "pset(19, 40, 8);"},
        {"language(@\"sv\"); say(@\"paused\", 0, 0, 7, 16, 3);", "print(\"Pa\\nu\", 0, 0, 7);"},
        {"pset(sayWidth(@\"hello\"), sayHeight(@\"hello\", 24), sayLength(@\"hello\"));",
         "pset(40, 16, 5);"},
        {"pset(screenWidth() - printWidth(true), screenHeight() - printHeight(\"a b\", 8));",
         "pset(32, 32);"}};
    uint64_t black = picture_of("");
    for (size_t i = 0; i < GN_COUNT(pairs); i++) {
        uint64_t hash = picture_of(pairs[i][0]);
        if (hash == black || hash != picture_of(pairs[i][1])) fail_msg("%s", pairs[i][0]);
    }
}

TEST(a_script_may_keep_the_names_of_newer_bindings_for_its_own)
{
    scripted_start(
        "const int ALIGN_LEFT = 7; float light = 2; int darkness[2]; bool smallFont;"
        "int rspr(int textScale) { return textScale + ALIGN_LEFT; }"
        "void trifill() { int textAlign = rspr(1), rsspr = 1; log(textAlign + rsspr + light); }"
        "trifill();");
    assert_string_equal(gn_buffer_text(&scripted_play(ONE_TO_ONE)->log), "11\n");
}

TEST(lights_are_limited_only_by_draw_memory_and_a_bad_alignment_is_named)
{
    scripted_start(
        "for (int i = 0; i < 64 * 48 - 1; i++) light(i % 64 + 0.5, int(i / 64) + 0.5, 0.4);"
        "darkness(8); sleep; while (true) light(0, 0, 1);");
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"draw-memory\": 512}");
    Rig *rig = scripted_play("window 64 48\nframes 1");
    for (int32_t i = 0; i < 64 * 48; i++)
        assert_int_equal(pixel(rig, i % 64, i / 64) != 0, i == 64 * 48 - 1);
    assert_non_null(strstr(gn_buffer_text(&scripted_play(ONE_TO_ONE)->log), "draw-memory"));
    scripted_start("textAlign(3);");
    assert_non_null(strstr(gn_buffer_text(&scripted_play(ONE_TO_ONE)->log), "3 is no alignment"));
}

TEST(a_covered_scene_stays_in_view_until_it_goes_on)
{
    scripted_start("pset(0, 0, 8); pset(1, 0, 8); pushScene(@\"menu\"); sleep; pset(2, 0, 8);");
    scripted_write("scenes/menu.json", "{\"script\": \"menu\"}");
    scripted_write("menu.sun", "layer(-9); pset(1, 0, 12); popScene();");
    Rig *rig = scripted_play(ONE_TO_ONE);
    assert_memory_equal(rig_window(rig).pixels, ((uint32_t[]){0xFF004D, 0x29ADFF, 0}), 12);
    rig = scripted_play("window 64 48\nframes 3");
    assert_memory_equal(rig_window(rig).pixels, ((uint32_t[]){0, 0, 0xFF004D}), 12);
}

TEST(a_tile_is_animated_by_the_scenes_time)
{
    scripted_start("while (true) { mapLayer(@\"pond\"); sleep; }");
    scripted_write("scenes/main.json", MAP_SCENE);
    const GnFrame *frames = scripted_play("frames 7")->frames.items;
    for (int i = 0; i < 7; i++) assert_int_equal(frames[i].hash == frames[0].hash, i / 3 != 1);
}

/* A game that calls mset keeps every tile's pixels. */
TEST(a_tile_that_only_an_animation_shows_keeps_its_pixels)
{
    scripted_start("while (true) { map(); sleep; }");
    scripted_write("scenes/main.json", MAP_SCENE);
    uint64_t second_step = scripted_play("frames 4")->frames.items[3].hash;
    scripted_write("scenes/main.sun", "mset(0, 0, mget(0, 0)); while (true) { map(); sleep; }");
    assert_int_equal(scripted_play("frames 4")->frames.items[3].hash, second_step);
}

TEST(japanese_text_is_the_fonts_own_glyphs)
{
    scripted_start("language(@\"ja\"); say(@\"hello\", 3, 2);");
    scripted_copy("fonts/misaki.ttf", SCRIPTED_FONT);
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"font\": \"misaki\"}");
    scripted_write("strings/ja.json", "{\"hello\": \"i灯\", \"paused\": \"\"}");
    Rig *rig = scripted_play("window 64 48\nframes 1");

    GnBakedFont font;
    assert_true(
        gn_bake_read(SCRIPTED_FONT, (GnBakeDesc){8, (uint32_t[]){'i', 0x706F}, 2}, &font, NULL));
    uint32_t expected[48][64] = {0};
    for (int32_t n = 0, pen = 3; n < 2; pen += font.glyphs.items[n++].advance) {
        const GnBakedGlyph *glyph = &font.glyphs.items[n];
        assert_in_range(glyph->width, 1, 8);
        for (int32_t i = 0; i < 8 * glyph->height; i++) {
            if (glyph->bits[i / 8] >> (7 - i % 8) & 1)
                expected[2 + glyph->top + i / 8][pen + glyph->left + i % 8] = 0xFFFFFF;
        }
    }
    assert_memory_equal(rig_window(rig).pixels, expected, sizeof expected);
    gn_bake_free(&font);
}

/* Rounding differs by layer, as the importer's picture is drawn on transparency. */
static bool is_near(uint32_t shown, uint32_t drawn)
{
    for (int shift = 0; shift < 24; shift += 8) {
        int over_black = (int)((drawn >> shift & 255) * gn_pixel_alpha(drawn) / 255);
        if (abs((int)(shown >> shift & 255) - over_black) > 3) return false;
    }
    return true;
}

/* Whether the file is a map that could be compared. */
static bool compare_map(const char *folder, const char *name)
{
    char *path = gn_path_join(folder, name), text[512];
    GnTiledMap map;
    GnImage drawn;
    bool is_map = gn_tiled_read(path, NULL, &map, NULL);
    free(path);
    if (!is_map) return false;
    GnRect origin = map.picture, compared = {-5, -3, origin.w, origin.h};
    /* A game cuts the background and images to the map's own area. */
    if (map.backdrops.count > 0)
        compared = gn_rect_intersect(compared, (GnRect){-origin.x - 5, -origin.y - 3,
                                                        map.width * map.tile_width,
                                                        map.height * map.tile_height});
    compared = gn_rect_intersect(compared, (GnRect){0, 0, 512, 512});
    assert_true(gn_tiled_draw(&map, map.background, &drawn, NULL));
    gn_tiled_free(&map);
    snprintf(text, sizeof text, "{\"script\": \"scenes/main\", \"tilemap\": \"%s\"}", name);
    scripted_write("scenes/main.json", text);
    snprintf(text, sizeof text, "camera(%d, %d); map();", origin.x + 5, origin.y + 3);
    scripted_write("scenes/main.sun", text);
    Rig *rig = scripted_play("window 512 512\nframes 1");
    for (int32_t y = compared.y; y < compared.y + compared.h; y++) {
        for (int32_t x = compared.x; x < compared.x + compared.w; x++) {
            if (!is_near(pixel(rig, x, y), drawn.pixels[(y + 3) * drawn.width + x + 5]))
                fail_msg("%s differs at %d, %d", name, x, y);
        }
    }
    gn_image_free(&drawn);
    return true;
}

static int compare_maps(const char *source)
{
    const char *folder = scripted_start("");
    scripted_copy("tiled", source);
    scripted_write(
        "game.json",
        "{\"scene\": \"main\", \"size\": [512, 512], \"scene-depth\": 1, \"edition\": 2}");
    GnStrings files = {0};
    assert_true(gn_folder_walk(folder, &files, NULL));
    int count = 0;
    for (size_t i = 0; i < files.count; i++) count += compare_map(folder, files.items[i]);
    gn_strings_free(&files);
    return count;
}

TEST(maps_look_as_the_importer_draws_them)
{
    assert_int_equal(compare_maps("tests/compat/import"), 3);
    assert_true(compare_maps(test_data("tiled")) > 10);
}

TEST(the_player_outlasts_any_window_and_takes_no_more_heap)
{
    scripted_start("switchScene(@\"garden\");");
    Rig *rig = scripted_play("frames 1");
    size_t heap = rig->machine.heap.mark;
    rig = scripted_play("frames 60");
    uint64_t calm = rig->frames.items[59].hash;

    rig = scripted_play(
        "system 0.2\nframes 60\nload 3\nwindow 1 1\nat frame 2 resize 1024 760\n"
        "at frame 3 before present resize 7 300\nat frame 4 before win_info gap 500\n"
        "at frame 5 before present resize 1023 759\nat frame 6 before ticks resize 63 1\n"
        "at frame 58 before present resize 512 752");
    assert_int_equal(rig->machine.end, GN_END_LIMIT);
    assert_int_equal(rig->frames.items[rig->frames.count - 1].hash, calm);
    assert_in_range(rig->machine.heap.mark, 1, heap);
    assert_in_range(heap, 1, 6 << 20);
}

/* The tile is 8x8 on a cell of 2x2, and no cell of the file has it. */
TEST(a_large_tile_set_by_a_script_reaches_in_from_outside_the_screen)
{
    scripted_start("mset(0, 0, 2); camera(6, -6); map();");
    scripted_write_map("{\"type\": \"tilelayer\", \"width\": 2, \"height\": 1, \"data\": [0, 0]}");
    Rig *rig = scripted_play("window 64 48\nframes 1");
    assert_memory_equal(rig_window(rig).pixels, ((uint32_t[]){0xAB5236, 0xAB5236, 0}), 12);
}

TEST(a_tilesets_offset_brings_a_tile_in_from_outside_the_screen)
{
    scripted_start("camera(30, 0); map();");
    scripted_write_map("");
    scripted_write("maps/small.tmj",
                   "{\"width\": 1, \"height\": 1, \"tilewidth\": 8, \"tileheight\": 8,"
                   "\"tilesets\": [{\"firstgid\": 1, \"image\": \"tiles.png\", \"tilewidth\": 8,"
                   "\"tileheight\": 8, \"tileoffset\": {\"x\": 24, \"y\": 0}}],"
                   "\"layers\": [{\"type\": \"tilelayer\", \"data\": [2]}]}");
    Rig *rig = scripted_play("window 64 48\nframes 1");
    assert_memory_equal(rig_window(rig).pixels, ((uint32_t[]){0xAB5236, 0xAB5236, 0}), 12);
}

TEST(an_actor_starts_on_its_definitions_layer)
{
    scripted_start("spawn(@\"coin\"); cls(0); rectfill(0, 0, 7, 7, 8);");
    scripted_write_map("");
    assert_int_equal(pixel(scripted_play("window 64 48\nframes 1"), 4, 4), 0xFFEC27);
    scripted_write("actors/coin.json", "{\"sprite\": 3, \"layer\": -1}");
    assert_int_equal(pixel(scripted_play("window 64 48\nframes 1"), 4, 4), 0xFF004D);
}
