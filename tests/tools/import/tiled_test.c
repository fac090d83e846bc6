/* Tiled maps: the frozen sample in both syntaxes, and what is refused or warned about. */
#include "tools/import/tiled.h"

#include <stdio.h>
#include <unistd.h>

#include "capture/image/png.h"
#include "support/file.h"
#include "support/path.h"
#include "tests/support/test.h"

#define FOLDER "tests/compat/import"
#define SIZE "\"width\": 2, \"height\": 1, \"tilewidth\": 4, \"tileheight\": 4"
#define TILESETS "\"tilesets\": [{\"firstgid\": 1, \"source\": \"tiles.tsx\"}]"
#define LAYER(members) "\"layers\": [{\"type\": \"tilelayer\", \"name\": \"a\", " members "}]"
#define MAP(members) "{" SIZE ", " TILESETS ",\n" members "}"

static const char *const samples[] = {FOLDER "/map.tmj", FOLDER "/map.tmx"};
static GnTiledMap map;
static GnError err;

static void read_map(const char *path)
{
    gn_tiled_free(&map);
    if (!gn_tiled_read(path, NULL, &map, &err)) fail_msg("%s", err.message);
}

static bool decode(const char *text)
{
    gn_tiled_free(&map);
    GnBytes file = {(const uint8_t *)text, strlen(text)};
    return gn_tiled_decode(FOLDER "/a", file, FOLDER, &map, &err);
}

static GnTiledProperty property(const GnTiledProperties *list, const char *name, GnTiledType type)
{
    const GnTiledProperty *found = gn_tiled_property(list, name);
    require(found);
    assert_int_equal(found->type, type);
    return *found;
}

/* map.png is tmxrasterizer's. Qt premultiplies, so its translucent colours are a little off. */
TEST(the_sample_is_drawn_as_tiled_draws_it)
{
    GnImage want, got;
    assert_true(gn_png_read(FOLDER "/map.png", &want, NULL));
    for (size_t i = 0; i < GN_COUNT(samples); i++) {
        read_map(samples[i]);
        assert_int_equal(map.warnings.count, 0);
        assert_true(gn_tiled_draw(&map, GN_PIXEL_CLEAR, &got, &err));
        assert_true(got.width == want.width && got.height == want.height);
        const uint8_t *a = (const uint8_t *)got.pixels, *b = (const uint8_t *)want.pixels;
        for (size_t n = 0; n < gn_image_area(want) * 4; n++) assert_true(abs(a[n] - b[n]) <= 2);
        gn_image_free(&got);
    }
    gn_image_free(&want);
}

TEST(objects_inherit_from_groups_templates_and_tiles)
{
    for (size_t i = 0; i < GN_COUNT(samples); i++) {
        read_map(samples[i]);
        assert_int_equal(map.objects.count, 2);
        GnTiledObject door = map.objects.items[0], guard = map.objects.items[1];
        assert_string_equal(door.name, "door");
        assert_string_equal(door.type, "wall");
        assert_true(door.shape == GN_TILED_TILE && door.cell == 2 && door.x == 6 && door.y == 9);
        assert_true(property(&door.properties, "hp", GN_TILED_INT).number == 5);
        assert_true(property(&door.properties, "solid", GN_TILED_BOOL).number == 0);
        assert_string_equal(property(&door.properties, "note", GN_TILED_STRING).text, "two\nlines");
        assert_string_equal(guard.type, "guard");
        assert_string_equal(guard.layer, "actors");
        assert_true(guard.shape == GN_TILED_POLYLINE && guard.points.items[1].y == -1.5);
        assert_true(property(&guard.properties, "door", GN_TILED_OBJECT).number == 1);
        assert_true(property(&map.properties, "wind.speed", GN_TILED_FLOAT).number == 1.5);
        assert_int_equal(map.tiles.count, 7);
        GnTiledStep step = map.tiles.items[3].animation.items[1];
        assert_true(step.tile == 3 && step.duration_ms == 50);
    }
}

TEST(a_template_brings_its_own_tileset)
{
    assert_true(decode("{" SIZE ", \"layers\": [{\"type\": \"objectgroup\", \"visible\": false, "
                       "\"objects\": [{\"template\": \"door.tx\", \"class\": \"gate\"}]}]}"));
    GnTiledObject door = map.objects.items[0];
    assert_string_equal(door.type, "gate");
    assert_true(!door.visible && map.tiles.items[door.cell].id == 1);
}

TEST(a_tile_may_be_part_of_an_image_and_objects_follow_their_alignment)
{
    assert_true(decode("{" SIZE ", \"tilesets\": [{\"firstgid\": 1, \"objectalignment\": \"right\","
                       "\"tiles\": [{\"id\": 0, \"image\": \".\\\\tower.png\", \"x\": 1, \"y\": 2,"
                       "\"width\": 2, \"height\": 4}]}], \"layers\": [{\"type\": \"objectgroup\","
                       "\"objects\": [{\"gid\": 1, \"x\": 10, \"y\": 10}]}]}"));
    assert_int_equal(map.tiles.items[1].image.pixels[0], gn_pixel_rgba(200, 60, 90, 255));
    assert_true(map.objects.items[0].x == 8 && map.objects.items[0].y == 8);
}

TEST(tile_properties_from_before_tiled_1_2_are_read)
{
    assert_true(decode("{" SIZE ", \"tilesets\": [{\"firstgid\": 1, \"tiles\": {\"7\": {\"image\": "
                       "\"tower.png\"}}, \"tileproperties\": {\"7\": {\"solid\": true}}}]}"));
    assert_true(property(&map.tiles.items[1].properties, "solid", GN_TILED_BOOL).number == 1);
}

TEST(the_render_order_decides_which_tile_is_on_top)
{
    static const char *const orders[] = {"right-down", "left-down"};
    for (uint32_t i = 0; i < 2; i++) {
        char *text = gn_heap_format(
            "{\"width\": 2, \"height\": 1, \"tilewidth\": 1, \"tileheight\": "
            "4, \"renderorder\": \"%s\", " TILESETS ", " LAYER("\"data\": [1, 1]") "}",
            orders[i]);
        GnImage image;
        assert_true(decode(text));
        assert_true(gn_tiled_draw(&map, GN_PIXEL_CLEAR, &image, &err));
        assert_int_equal(image.pixels[1], map.tiles.items[1].image.pixels[i]);
        gn_image_free(&image);
        free(text);
    }
}

/* tmxrasterizer lightens the pixel so too. */
TEST(a_tint_takes_a_translucent_pixel_as_it_looks_on_white)
{
    static const char *const maps[] = {
        MAP(LAYER("\"data\": [1, 0], \"tintcolor\": \"#ffffff\"")),
        MAP("\"layers\": [{\"type\": \"group\", \"tintcolor\": \"#80ffff\", " LAYER(
            "\"data\": [1, 0]") "}]")};
    const uint32_t art = gn_pixel_rgba(40, 80, 120, 128);
    const uint32_t shown[] = {art, gn_pixel_rgba(74, 167, 187, 128)};
    for (size_t i = 0; i < GN_COUNT(maps); i++) {
        GnImage image;
        assert_true(decode(maps[i]));
        map.tiles.items[1].image.pixels[0] = art;
        assert_true(gn_tiled_draw(&map, GN_PIXEL_CLEAR, &image, &err));
        assert_int_equal(image.pixels[0], shown[i]);
        gn_image_free(&image);
    }
}

TEST(a_link_cannot_lead_to_a_folder_whose_name_merely_starts_alike)
{
    static const char text[] = MAP(LAYER("\"data\": [1, 1]"));
    assert_true(gn_folder_make(test_scratch("game"), NULL));
    assert_true(gn_file_write(test_scratch("game2/a"), (GnBytes){(const uint8_t *)"{}", 2}, NULL));
    assert_int_equal(symlink("../game2/a", test_scratch("game/tiles.tsx")), 0);
    gn_tiled_free(&map);
    assert_false(gn_tiled_decode(test_scratch("game/map"),
                                 (GnBytes){(const uint8_t *)text, strlen(text)},
                                 test_scratch("game"), &map, &err));
    assert_contains(err.message, "lies outside");
}

TEST(every_public_map_loads_with_all_its_tiles_and_objects)
{
    const char *index_path = test_data("tiled/index.tsv");
    FILE *index = fopen(index_path, "r");
    require(index);
    char name[128], tiles[16], objects[16];
    int count = 0;
    while (fscanf(index, "%127s %*s %*s %*s %15s %15s %*s", name, tiles, objects) == 3) {
        if (count++ == 0) continue;
        char *path = gn_path_beside(index_path, name);
        read_map(path);
        long filled = 0;
        for (size_t i = 0; i < map.layers.count; i++)
            for (int32_t n = 0; map.layers.items[i].cells && n < map.width * map.height; n++)
                filled += map.layers.items[i].cells[n] != 0;
        assert_int_equal(filled, strtol(tiles, NULL, 10));
        assert_int_equal(map.objects.count, strtol(objects, NULL, 10));
        free(path);
    }
    fclose(index);
    assert_true(count > 10);
}

TEST(what_cannot_be_read_is_refused_by_name)
{
    static const char *const cases[][2] = {
        {MAP("\"orientation\": \"isometric\""), "a:2:16: isometric maps are not supported"},
        {MAP("\"orientation\": \"hexagonal\""), "hexagonal maps are not supported"},
        {MAP("\"infinite\": true, " LAYER("\"data\": [1, 1]")), "keeps its cells in chunks"},
        {MAP("\"infinite\": true, " LAYER("\"chunks\": [{\"x\": 32768}]")),
         "the limit is 32768 a side"},
        {MAP("\"type\": \"tileset\""), "this is a tileset, not a Tiled map"},
        {"{}", "a:1:1: the key \"width\" is missing"},
        {MAP(LAYER("\"data\": [1]")), "a map of 2x1 needs 2 cells, not 1"},
        {MAP(LAYER("\"data\": [1, 5]")), "cell 1,0 of the layer \"a\" holds tile 5, which no"},
        {MAP(LAYER("\"data\": [1, -1]")), "a:2:59: this must be a number from 0 to 4294967295"},
        {MAP(LAYER("\"encoding\": \"base64\", \"data\": \"AA?A\"")), "byte 2 of the data is not"},
        {MAP(LAYER("\"compression\": \"zstd\", \"data\": \"\"")), "Zstandard (zstd)"},
        {MAP(LAYER("\"encoding\": \"base64\", \"compression\": \"zlib\","
                   "\"data\": \"eNpjYBgFo2AUDHcAAAPoAAE=\"")),
         "the compressed data of a 2x1 layer expands past its stated size"},
        {"{\"width\": 32768, \"height\": 32768, \"tilewidth\": 1, \"tileheight\": 1," LAYER(
             "\"data\": []") "}",
         "the map passes the limit of 67108864 cells"},
        {"{" SIZE ", \"tilesets\": [{\"firstgid\": 1, \"source\": \"gone.tsx\"}]," LAYER(
             "\"data\": [0, 1]") "}",
         FOLDER "/gone.tsx: No such file"},
        {"{" SIZE ", \"tilesets\": [{\"firstgid\": 1, \"source\": \"../../../Makefile\"}]," LAYER(
             "\"data\": [0, 1]") "}",
         "lies outside " FOLDER},
        {"<map width='2' height='1' tilewidth='4' tileheight='4'>\n <layer opacity='half'/></map>",
         "a:2:2: \"opacity\" must be a number from 0 to 1, not \"half\""},
        {"<map>\n<layer></map>", "a:2:10: mismatched tag"},
        {"<!DOCTYPE map [<!ENTITY a 'b'>]><map/>", "may not define entities"},
        {"<svg/>", "no Tiled map, tileset or template"},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        assert_false(decode(cases[i][0]));
        assert_contains(err.message, cases[i][1]);
        assert_null(map.files.items);
    }
}

TEST(what_is_left_out_is_named_once)
{
    static const char *const cases[][2] = {
        {MAP(LAYER("\"data\": [0, 0], \"parallaxx\": 2, \"parallaxy\": 2")), "a:2:76: parallax"},
        {MAP("\"layers\": [{\"type\": \"group\", \"properties\": [{}]}]"), "properties of a group"},
        {MAP("\"layers\": [{\"type\": \"objectgroup\", \"properties\": {\"a\": 1}}]"),
         "properties of an object layer"},
        {"{" SIZE ", \"tilesets\": [{\"firstgid\": 1, \"properties\": [{}]}]}",
         "properties of a tileset"},
        {MAP(LAYER("\"data\": [0, 0], \"mode\": \"add\"")), "blend modes"},
        {MAP(LAYER("\"data\": [0, 0], \"visible\": false")), "the hidden tile layer \"a\""},
        {MAP("\"properties\": [{\"name\": \"a\", \"value\": [1]}]"), "list properties"},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        assert_true(decode(cases[i][0]));
        assert_int_equal(map.warnings.count, 1);
        assert_contains(map.warnings.items[0], cases[i][1]);
    }
}

TEST(a_part_that_nothing_uses_may_be_unreadable)
{
    static const char *const cases[][2] = {
        {"{\"firstgid\": 9, \"source\": \"gone.tsx\"}", "gone.tsx: No such file"},
        {"{\"firstgid\": 9, \"tilewidth\": 4, \"tileheight\": 4, \"image\": \"map.tmx\"}",
         "not an Aseprite"},
        {"{\"firstgid\": 9, \"tiles\": [{\"id\": 0, \"image\": \"gone.png\"}]}",
         "gone.png: No such file"},
    };
    for (size_t i = 0; i < 2 * GN_COUNT(cases); i++) {
        bool used = i % 2;
        char *text = gn_heap_format(
            "{" SIZE ", \"tilesets\": [{\"firstgid\": 1, \"source\": \"tiles.tsx\"}, %s]," LAYER(
                "\"data\": [1, %d]") "}",
            cases[i / 2][0], used ? 9 : 0);
        assert_int_equal(decode(text), !used);
        assert_contains(used ? err.message : map.cautions.items[0], cases[i / 2][1]);
        free(text);
    }
    assert_true(decode(MAP("\"layers\": [{\"type\": \"imagelayer\", \"image\": \"sky.jpg\"}]")));
    assert_contains(map.cautions.items[0], "the image layer is left out");
}

TEST(an_infinite_map_starts_at_its_first_chunk_and_takes_its_objects_along)
{
    assert_true(
        decode(MAP("\"infinite\": true, \"layers\": [{\"type\": \"tilelayer\", \"chunks\": ["
                   "{\"x\": -2, \"y\": 17, \"width\": 2, \"height\": 1, \"data\": [1, 2]}]},"
                   "{\"type\": \"objectgroup\", \"objects\": [{\"x\": -8, \"y\": 68}]}]")));
    assert_true(map.width == 17 && map.height == 32);
    assert_int_equal(map.layers.items[0].cells[17 * 17 + 14], 1);
    assert_int_equal(map.layers.items[0].cells[17 * 17 + 15], 2);
    assert_true(map.objects.items[0].x == 14 * 4 && map.objects.items[0].y == 17 * 4);
}

TEST(an_object_is_the_box_around_what_tiled_shows)
{
    static const struct {
        const char *members;
        double x, y, width, height;
    } cases[] = {
        {"\"width\": 10, \"height\": 4, \"rotation\": 90", 16, 30, 4, 10},
        {"\"width\": 10, \"height\": 4, \"rotation\": -180", 10, 26, 10, 4},
        {"\"width\": 6, \"height\": 6, \"rotation\": 270, \"ellipse\": true", 20, 24, 6, 6},
        /* The tileset's offset of 1,2 grows with the tile, which is 4x4. */
        {"\"gid\": 1", 21, 28, 4, 4},
        {"\"gid\": 1, \"width\": 8, \"height\": 12", 22, 24, 8, 12},
        {"\"gid\": 1, \"rotation\": 90", 18, 31, 4, 4},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        char *text = gn_heap_format(
            "{" SIZE ", \"tilesets\": [{\"firstgid\": 1, \"tileoffset\": {\"x\": 1, \"y\": 2}, "
            "\"tilewidth\": 4, \"tileheight\": 4, \"image\": \"tiles.png\"}], \"layers\": "
            "[{\"type\": \"objectgroup\", \"objects\": [{\"x\": 20, \"y\": 30, %s}]}]}",
            cases[i].members);
        assert_true(decode(text));
        GnTiledObject got = map.objects.items[0];
        if (got.x != cases[i].x || got.y != cases[i].y || got.width != cases[i].width ||
            got.height != cases[i].height)
            fail_msg("%s: %gx%g at %g,%g", cases[i].members, got.width, got.height, got.x, got.y);
        free(text);
    }
    assert_true(decode(MAP("\"layers\": [{\"type\": \"objectgroup\", \"objects\": [{\"rotation\": "
                           "90, \"polyline\": [{\"x\": 0}, {\"x\": 10, \"y\": 3}]}]}]")));
    GnTiledPoint end = map.objects.items[0].points.items[1];
    assert_true(end.x == -3 && end.y == 10);
}
