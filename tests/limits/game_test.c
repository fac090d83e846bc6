/* The limits of scripted games (docs/limits.md), each at its edge, and that packing knows exactly
 * which games will start. */
#include "stage/stage.h"
#include "support/heap.h"
#include "tests/support/repeat.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"
#include "tools/pack/trial.h"

#define GAME(members) "{\"scene\": \"main\", " members "}"

/* The error, or the warnings. */
static const char *pack(void)
{
    bool packed;
    const char *said = scripted_pack(&packed);
    return *said ? said : NULL;
}

/* The largest values do not fit in a heap, which is another matter than being refused. */
static const char *pack_with(const char *name, const char *text)
{
    bool packed;
    scripted_start("");
    scripted_write(name, text);
    const char *said = scripted_pack(&packed);
    return packed ? NULL : said;
}

static const char *pack_settings(const char *text)
{
    return pack_with("game.json", text);
}

static const char *pack_scene(const char *text)
{
    return pack_with("scenes/main.json", text);
}

TEST(settings)
{
    static const TestEdge edges[] = {
        {GAME("\"size\": [$, 1]"), 4096, "4096"},
        {GAME("\"size\": [1, $]"), 4096, "4096"},
        {GAME("\"scene-depth\": $"), 16, "to 16"},
        {GAME("\"fps\": $"), 100, "to 100"},
        {GAME("\"title\": \"<t>\""), 100, "1 to 100 bytes"},
        {GAME("\"palette\": [<\"\\#000000\", >\"\\#ffffff\"]"), 256 - 1, "1 to 256 colours"},
        {GAME("\"buttons\": {<\"b#\": [\"a\"], >\"last\": [\"b\"]}"), 32 - 7 - 1,
         "32 buttons, of which 7 are built in"},
        {GAME("\"saved\": [<\"n#\", >\"last\"]"), 1024 - 1, "at most 1024 names"}};
    assert_edges(pack_settings, edges);
}

TEST(a_scenes_capacities)
{
    static const TestEdge edges[] = {{"{\"max-actors\": $}", 16384, "to 16384"},
                                     {"{\"draw-memory\": $}", 16 * 1024, "to 16384"},
                                     {"{\"recursion-memory\": $}", 4 * 1024, "to 4096"}};
    assert_edges(pack_scene, edges);
}

static const char *pack_layer(const char *layer)
{
    scripted_start("");
    scripted_write("game.json", GAME("\"scene-depth\": 1"));
    scripted_write_map(layer);
    bool packed;
    const char *said = scripted_pack(&packed);
    return packed ? NULL : said;
}

TEST(the_actors_that_a_map_places)
{
    static const TestEdge edges[] = {
        {"{\"type\": \"objectgroup\", \"objects\": [<{\"type\": \"coin\"},>{\"type\": \"coin\"}]}",
         16384 - 1, "the map places 16385 actors, and a scene can have 16384"}};
    assert_edges(pack_layer, edges);
}

static const char *pack_map(const char *text)
{
    scripted_start("");
    scripted_write_map("");
    scripted_write("maps/small.tmj", text);
    return pack();
}

TEST(tile_flags)
{
    static const TestEdge edges[] = {
        {"{\"width\": 1, \"height\": 1, \"tilewidth\": 8, \"tileheight\": 8, \"layers\": "
         "[{\"type\":"
         "\"tilelayer\", \"data\": [1]}], \"tilesets\": [{\"firstgid\": 1, \"image\": "
         "\"tiles.png\","
         "\"tilewidth\": 8, \"tileheight\": 8, \"tiles\": [{\"id\": 0, \"properties\": ["
         "<{\"name\": \"f#\", \"type\": \"bool\", \"value\": true},>"
         "{\"name\": \"last\", \"type\": \"bool\", \"value\": true}]}]}]}",
         32 - 1, "a map can have 32 tile flags"}};
    assert_edges(pack_map, edges);
}

static const char *play(const char *script)
{
    scripted_start(script);
    Rig *rig = scripted_play("frames 1");
    return rig->log.size > 0 ? rig->log.data : NULL;
}

TEST(what_a_running_game_may_hold)
{
    static const TestEdge edges[] = {
        {"for (int i = 0; i \\< $; i++) dset(i, i);", 1024, "at most 1024 numbers"},
        {"for (int i = 1; i \\<= $; i++) pal(rgb(0, 0, i), 7);", 64, "at most 64 colours"}};
    assert_edges(play, edges);
    assert_null(play("for (int i = 0; i < 5000000; i++) {}"));
    assert_contains(play("while (true) {}"), "more than 20000000 instructions");
}

static void write_scene_of(int32_t draw_kib, int32_t width, bool has_sound)
{
    char *scene = gn_heap_format("{\"script\": \"scenes/main\", \"max-actors\": 0,"
                                 "\"draw-memory\": %d}",
                                 draw_kib);
    scripted_start("while (true) sleep;");
    scripted_write("game.json", test_repeat(GAME("\"scene-depth\": 2, \"size\": [$, 1]"), width));
    scripted_write("scenes/main.json", scene);
    if (has_sound) scripted_write("sounds/a.tune", "track saw c4");
    free(scene);
}

static bool is_said_to_start(int32_t draw_kib, int32_t width, GnRelease release)
{
    bool packed;
    write_scene_of(draw_kib, width, release == GN_RELEASE_0_7);
    const char *said = scripted_pack(&packed);
    assert_true(packed);
    bool starts = gn_pack_try_start(scripted_pak(), release, NULL);
    if (release == GN_RELEASE_0_7) assert_int_equal(starts, !strstr(said, "will not start"));
    return starts;
}

/* The draw memory comes within 2 KiB of the edge, and the width of the screen within a few bytes.
 */
TEST(packing_and_the_player_agree_on_the_last_game_that_starts)
{
    static const GnRelease releases[] = {GN_RELEASE_0_2, GN_RELEASE_0_7};
    for (size_t i = 0; i < GN_COUNT(releases); i++) {
        GnRelease release = releases[i];
        const char *scenario = release == GN_RELEASE_0_2 ? "frames 1\nsystem 0.2" : "frames 1";
        int32_t kib = 0, width = 0;
        for (int32_t step = 8192; step > 0; step /= 2)
            kib += is_said_to_start(kib + step, 1, release) ? step : 0;
        for (int32_t step = 2048; step > 0; step /= 2)
            width += is_said_to_start(kib, width + step, release) ? step : 0;
        assert_in_range(width, 1, 4094);
        assert_true(is_said_to_start(kib, width, release));
        assert_int_equal(scripted_play(scenario)->frames.count, 1);
        assert_false(is_said_to_start(kib, width + 1, release));
        assert_contains(scripted_play(scenario)->log.data, "the heap has no room");
    }
}

TEST(a_flood_of_warnings_does_not_hide_that_a_game_will_not_start)
{
    scripted_start(test_repeat("<dget(@\"n#\");\n>", 300));
    scripted_write("game.json", GAME("\"size\": [4096, 4096]"));
    const char *said = pack();
    assert_contains(said, "there are more warnings");
    assert_contains(said, "will not start in the 32 MiB of moonshot 0.7");
}
