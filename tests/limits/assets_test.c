/* The limits of maps, fonts and sheets (docs/limits.md), each at its edge. Those inside an Aseprite
 * file are in tests/tools/import/aseprite_test.c. */
#include <unistd.h>

#include "capture/image/png.h"
#include "support/file.h"
#include "tests/support/repeat.h"
#include "tests/support/test.h"
#include "tools/import/font.h"
#include "tools/import/sheet.h"
#include "tools/import/tags.h"
#include "tools/import/tiled.h"

#define TILE_SIZE "\"tilewidth\": 1, \"tileheight\": 1"
#define MAP(members) "{\"width\": 1, \"height\": 1, " TILE_SIZE ", " members "}"
#define PROPERTY(name) "{\"name\": \"" name "\", \"value\": \"\"}"
#define CHUNK(x) "{\"x\": " x ", \"y\": 0, \"width\": 1, \"height\": 1, \"data\": [0]}"

static GnError err;

static const char *read_map(const char *text)
{
    GnTiledMap map;
    if (!gn_tiled_decode(test_scratch("a"), test_bytes(text), NULL, &map, &err)) return err.message;
    gn_tiled_free(&map);
    return NULL;
}

static void write_picture(const char *name, int32_t width, int32_t height)
{
    GnImage image = gn_image_make(width, height, 7);
    assert_true(gn_png_write(test_scratch(name), image, NULL));
    gn_image_free(&image);
}

TEST(a_maps_sides_and_properties)
{
    static const TestEdge edges[] = {
        {"{\"width\": $, \"height\": 1, " TILE_SIZE "}", 32768, "to 32768"},
        {"{\"width\": 1, \"height\": $, " TILE_SIZE "}", 32768, "to 32768"},
        {MAP("\"infinite\": true, \"layers\": [{\"type\": \"tilelayer\", \"chunks\": [" CHUNK(
             "0") "," CHUNK("$") "]}]"),
         32768 - 1, "the limit is 32768 a side"},
        {MAP("\"layers\": [{\"type\": \"objectgroup\", \"objects\": [{\"x\": $}]}]"), 1 << 30,
         "1073741824"},
        {MAP("\"properties\": [<" PROPERTY("p#") ",>" PROPERTY("last") "]"), 4096 - 1,
         "the limit of 4096 properties"},
        {"\\<map width='1' height='1' tilewidth='1' tileheight='1'\\><\\<a\\>><\\</a\\>>\\</map\\>",
         256 - 1, "deeper than the limit of 256"}};
    assert_edges(read_map, edges);
}

/* A layer with no data has passed the count of cells. */
static const char *count_cells(const char *text)
{
    const char *said = read_map(text);
    return strstr(said, "cells, not 0") ? NULL : said;
}

TEST(a_maps_cells)
{
    static const TestEdge edges[] = {{"{\"width\": 8192, \"height\": $, " TILE_SIZE
                                      ", \"layers\": [{\"type\": \"tilelayer\", \"data\": []}]}",
                                      8192, "the limit of 67108864 cells"}};
    assert_edges(count_cells, edges);
}

TEST(a_maps_tiles_images_and_files)
{
    write_picture("1.png", 1, 1);
    write_picture("512.png", 512, 512);
    const char *template = test_scratch("t/0");
    assert_true(gn_file_write(template, test_bytes("{\"object\": {}}"), NULL));
    for (int64_t i = 1; i <= 16384; i++)
        assert_int_equal(link(template, test_scratch(test_repeat("t/$", i))), 0);
    static const TestEdge edges[] = {
        {MAP("\"tilesets\": [<{\"firstgid\": 1#000000, \"image\": \"512.png\", " TILE_SIZE "},>"
             "{\"firstgid\": 20000000, \"image\": \"512.png\", " TILE_SIZE "}]"),
         4 - 1, "the limit of 1048576 tiles"},
        {MAP("\"layers\": [<{\"type\": \"imagelayer\", \"image\": \"512.png\"},>"
             "{\"type\": \"objectgroup\"}]"),
         256, "the limit of 67108864 pixels"},
        {MAP("\"layers\": [{\"type\": \"objectgroup\", \"objects\": [<{\"template\": "
             "\"t/#\"},>{}]}]"),
         16384, "the limit of 16384 files"}};
    assert_edges(read_map, edges);
}

/* The tile's own properties count too. */
TEST(the_properties_of_a_whole_map)
{
    write_picture("1.png", 1, 1);
    const char *tileset = test_repeat(
        "{\"image\": \"1.png\", " TILE_SIZE
        ", \"tiles\": [{\"id\": 0, \"properties\": [<" PROPERTY("p#") ",>" PROPERTY("last") "]}]}",
        4096 - 1);
    assert_true(gn_file_write(test_scratch("t.tsj"), test_bytes(tileset), NULL));
    static const TestEdge edges[] = {
        {MAP("\"tilesets\": [{\"firstgid\": 1, \"source\": \"t.tsj\"}], \"layers\": [{\"type\": "
             "\"objectgroup\", \"objects\": [<{\"gid\": 1},>{}]}]"),
         1024 - 1, "the limit of 4194304 properties"}};
    assert_edges(read_map, edges);
}

/* 32,768 of these tiles are the limit, and would take seconds to draw. */
TEST(a_map_that_is_too_much_to_draw)
{
    write_picture("256.png", 256, 256);
    const char *text = test_repeat(
        "{\"width\": 3, \"height\": 10923, " TILE_SIZE
        ", \"tilesets\": [{\"firstgid\": 1, \"image\": \"256.png\", \"tilewidth\": 256, "
        "\"tileheight\": 256}], \"layers\": [{\"type\": \"tilelayer\", \"data\": [<1,>1]}]}",
        32768);
    GnTiledMap map;
    GnImage picture;
    assert_true(gn_tiled_decode(test_scratch("a"), test_bytes(text), NULL, &map, &err));
    assert_false(gn_tiled_draw(&map, 0, &picture, &err));
    assert_contains(err.message, "the limit of 2147483648 pixels to draw");
    gn_tiled_free(&map);
}

static const char *bake(const char *text)
{
    static const uint32_t wanted[] = {'a'};
    GnBakedFont font;
    if (!gn_bake_decode("a.bdf", test_bytes(text), (GnBakeDesc){128, wanted, 1}, &font, &err))
        return err.message;
    gn_bake_free(&font);
    return NULL;
}

TEST(a_fonts_size_and_glyphs)
{
    static const TestEdge edges[] = {
        {"STARTFONT 2.1\nFONT a\nSIZE 128 72 72\nFONTBOUNDINGBOX 1 1 0 0\nSTARTPROPERTIES 5\n"
         "PIXEL_SIZE 128\nFONT_ASCENT 1\nFONT_DESCENT 0\nCHARSET_REGISTRY \"ISO10646\"\n"
         "CHARSET_ENCODING \"1\"\nENDPROPERTIES\nCHARS 1\nSTARTCHAR a\nENCODING 97\nSWIDTH 1 0\n"
         "DWIDTH 1 0\nBBX 1 $ 0 -9\nBITMAP\n<80\n>ENDCHAR\nENDFONT\n",
         1024, "passes the limit of 1024 pixels"}};
    assert_edges(bake, edges);
}

TEST(a_sheets_frames_and_pixels)
{
    assert_true(gn_sheet_check_size("a", 1, 1, 65535, &err));
    assert_false(gn_sheet_check_size("a", 1, 1, 65536, &err));
    assert_contains(err.message, "1 to 65535 frames");
    assert_true(gn_sheet_check_size("a", 32768, 1, 2048, &err));
    assert_false(gn_sheet_check_size("a", 32768, 1, 2049, &err));
    assert_contains(err.message, "67108864 in all");
}

static bool play_tags(GnSheetTag *tags, size_t count)
{
    GnSheet sheet = {.tags = {tags, count, count}};
    GnTagFrames frames = {0};
    int64_t work = 0;
    bool ok = gn_tag_add_pass(&sheet, tags, false, &work, &frames);
    free(frames.items);
    return ok;
}

/* A step shows a frame, or enters a tag. Here 511 frames stand outside the inner tag. */
TEST(the_steps_of_tags_inside_tags)
{
    static char name[] = "tag";
    GnSheetTag tags[] = {{name, 0, 1022, GN_SHEET_FORWARD, 0},
                         {name, 0, 511, GN_SHEET_FORWARD, (1 << 15) - 1}};
    assert_true(play_tags(tags, 2));
    tags[0].last++;
    assert_false(play_tags(tags, 2));
}
