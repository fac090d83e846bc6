/* What the packer says of a game's mistakes. Each case changes one file of a sound game. */
#include "capture/image/png.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"

typedef struct Case {
    const char *file, *text, *place, *message;
} Case;

static void check_cases(const Case *cases, size_t count, bool packs)
{
    for (const Case *it = cases; it < cases + count; it++) {
        bool packed;
        scripted_start("");
        scripted_write(it->file, it->text);
        const char *said = scripted_pack(&packed);
        assert_contains(said, it->place);
        assert_contains(said, it->message);
        assert_int_equal(packed, packs);
        assert_int_equal(scripted_pak().size > 0, packs);
    }
}

TEST(a_slip_in_json_names_the_file_the_line_and_the_fix)
{
    static const Case cases[] = {
        {"game.json", "{\n\"scene\": \"main\",\n}", "game.json:2:", "comma"},
        {"game.json", "[]", "game.json:1:1:", "object"},
        {"game.json", "{}", "game.json:1:1:", "scene"},
        {"game.json", "{\n \"scene\": \"mian\"}",
         "game.json:2:11:", "no scene 'mian'; did you mean 'main'?"},
        {"game.json", "{\"scene\": \"title\"}", "game.json:1:11:", "add scenes/title.json"},
        {"game.json", "{\"size\": 128}", "game.json:1:10:", "a width and a height"},
        {"game.json", "{\"size\": [1, 4097]}", "game.json:1:14:", "4096"},
        {"game.json", "{\"palette\": [\"red\"]}", "game.json:1:14:", "written as \"#ffa300\""},
        {"game.json", "{\"buttons\": {\"a\": [\"spcae\"]}}", "game.json:1:20:", "'space'"},
        {"game.json", "{\"language\": \"fi\"}", "game.json:1:14:", "add strings/fi.json"},
        {"scenes/main.json", "{\n\n  \"spritsheet\": 1}", "scenes/main.json:3:3:", "spritesheet"},
        {"scenes/main.json", "{\"font-size\": 9}", "main.json:1:2:", "needs a \"font\""},
        {"scenes/main.json", "{\"spritesheet\": \"things\", \"sprite-size\": [9, 1]}",
         "main.json:1:42:", "8x8 sheet"},
        {"scenes/main.json", "{\"actor-definitions\": [3]}", "main.json:1:24:", "string"},
        {"scenes/main.json", "{\"actor-definitions\": [\"coin\"]}",
         "coin.json:1:2:", "needs a \"spritesheet\""},
        {"scenes/garden.json",
         "{\"tilemap\": \"garden\", \"actor-definitions\": [\"walker\"],\n\"max-actors\": 0}",
         "garden.json:2:15:", "the map places 1 actors"},
        {"actors/coin.json", "{\"sprite\": 5}", "coin.json:1:12:", "0 to 4"},
        {"actors/walker.json", "{\"script\": \"actors/walker\", \"variables\": {\"sped\": 1}}",
         "walker.json:1:43:", "no public variable 'sped'"},
        {"actors/walker.json", "{\"script\": \"actors/walker\", \"variables\": {\"speed\": 1.5}}",
         "walker.json:1:43:", "cannot hold"},
        {"actors/walker.json", "{\"script\": \"actors/walker\", \"variables\": {\"x\": \"a\"}}",
         "walker.json:1:43:", "must be a public int"}};
    check_cases(cases, GN_COUNT(cases), false);
}

TEST(a_missing_file_is_named_where_it_is_asked_for)
{
    static const Case cases[] = {
        {"scenes/main.json", "{\"spritesheet\": \"thigns\"}",
         "main.json:1:17:", "did you mean 'things'?"},
        {"scenes/main.json", "{\"font\": \"serif\"}",
         "main.json:1:10:", "add fonts/serif.ttf or .otf"},
        {"scenes/main.json", "{\"tilemap\": \"cave\"}", "main.json:1:13:", "add maps/cave.tmj"},
        {"scenes/main.json", "{\"script\": \"scenes/Main\"}",
         "main.json:1:12:", "did you mean 'scenes/main'?"},
        {"scenes/main.json", "{\"actor-definitions\": [\"ghost\"]}",
         "main.json:1:24:", "add actors/ghost.json"},
        {"scenes/main.json", "{\"script\": \"a/../../x\"}",
         "main.json:1:12:", "outside the game's folder"},
        {"scenes/main.json", "{\"script\": \"/x\"}",
         "main.json:1:12:", "outside the game's folder"},
        {"sprites/things.aseprite", "text", "sprites/things.aseprite:", "Aseprite"}};
    check_cases(cases, GN_COUNT(cases), false);
}

TEST(a_name_may_have_its_folder_and_suffix_and_a_suffix_may_be_in_capitals)
{
    bool packed;
    scripted_start("spawn(@\"coin\"); spawn(@\"walker\");");
    scripted_copy("sprites/art.PNG", SCRIPTED_GARDEN "/maps/tiles.png");
    scripted_write("actors/coin.json", "{}");
    scripted_write("actors/walker.json", "{}");
    scripted_write("game.json", "{\"scene\": \"scenes/main.json\"}");
    scripted_write("scenes/garden.json", "{}");
    scripted_write("scenes/main.json",
                   "{\"script\": \"scenes/main\", \"spritesheet\": \"art\","
                   "\"actor-definitions\": [\"actors/coin\", \"walker.json\"]}");
    assert_string_equal(scripted_pack(&packed), "");
    scripted_write("fonts/odd.Ttf", "");
    scripted_write("scenes/main.json", "{\"font\": \"odd\"}");
    assert_contains(scripted_pack(&packed), "fonts/odd.Ttf: not a TrueType");
}

TEST(a_script_is_held_to_the_names_that_the_game_defines)
{
    static const Case cases[] = {
        {"scenes/main.sun", "\ncircfil(1, 2, 3);", "gäme/scenes/main.sun:2:1:", "circfill"},
        {"scenes/main.sun", "\nbtn(@\"lefft\");",
         "gäme/scenes/main.sun:2:5:", "no button 'lefft'; did you mean 'left'?"},
        {"scenes/main.sun", "say(@\"farewell\", 0, 0);",
         "main.sun:1:5:", "add it to each file in strings/"},
        {"scenes/main.sun", "spawn(@\"ghost\");", "main.sun:1:7:", "no actor 'ghost'"},
        {"scenes/main.sun", "pushScene(@\"menu\");", "main.sun:1:11:", "no scene 'menu'"},
        {"scenes/main.sun", "anim(@\"wlak\");", "main.sun:1:6:", "did you mean 'walk'?"},
        {"scenes/main.sun", "fget(1, @\"sold\");", "main.sun:1:9:", "did you mean 'solid'?"},
        {"scenes/main.sun", "get(1, @\"sped\");",
         "main.sun:1:8:", "no script has a public variable 'sped'"}};
    check_cases(cases, GN_COUNT(cases), false);
}

TEST(a_missing_string_or_glyph_stops_the_packing)
{
    static const Case cases[] = {
        {"strings/sv.json", "{\"hello\": \"Hej\"}",
         "en.json:1:20: the string 'paused' is missing from", "sv.json"},
        {"strings/sv.json", "{\"hello\": \"\", \"paused\": \"\", \"a\": \"\"}",
         "sv.json:1:29: the string 'a' is missing from", "en.json"},
        {"strings/sv.json", "{\"hello\": \"\",\n\"paused\": \"Så\"}",
         "sv.json:2:11:", "'å' (U+00E5) has no glyph in the built-in font"},
        {"strings/en.json", "{\"plumless\": \"\", \"buckeroo\": \"\"}", "en.json:", "same CRC-32"},
        {"scenes/main.sun", "log(\"é\");\nprint(\"猫\", 0, 0);", "main.sun:2:7:", "U+732B"}};
    check_cases(cases, GN_COUNT(cases), false);
}

TEST(a_glyph_that_a_font_lacks_is_reported)
{
    bool packed;
    scripted_start("print(\"猫\", 0, 0);");
    scripted_copy("fonts/misaki.ttf", SCRIPTED_FONT);
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"font\": \"misaki\"}");
    assert_contains(scripted_pack(&packed), "is not in the built-in font");
    assert_true(packed);
    scripted_write("scenes/main.sun", "print(\"🕯\", 0, 0);");
    assert_contains(scripted_pack(&packed), "(U+1F56F) has no glyph in");
    assert_false(packed);
}

TEST(what_the_game_cannot_use_is_warned_of)
{
    static const Case cases[] = {
        {"scenes/garden.json", "{\"tilemap\": \"garden\"}",
         "garden.tmj:", "'walker' is not among the \"actor-definitions\""},
        {"actors/walker.sun", "public int motto;", "garden.tmj:", "no public variable 'speed'"},
        {"scenes/main.sun", "print(@\"hello\", 0, 0);", "main.sun:1:7:", "say shows its string"}};
    check_cases(cases, GN_COUNT(cases), true);
}

TEST(a_byte_order_mark_and_crlf_change_nothing)
{
    bool packed;
    GnBuffer clean = {0};
    scripted_start("cls(1);\nsleep;\n");
    assert_string_equal(scripted_pack(&packed), "");
    gn_buffer_add(&clean, scripted_pak().data, scripted_pak().size);
    scripted_write("scenes/main.sun", "\uFEFFcls(1);\r\nsleep;\r\n");
    scripted_write("game.json", "\uFEFF{\"size\": [64, 48],\r\n\"scene\": \"main\"}\r\n");
    assert_string_equal(scripted_pack(&packed), "");
    assert_int_equal(scripted_pak().size, clean.size);
    assert_memory_equal(scripted_pak().data, clean.data, clean.size);
    gn_buffer_free(&clean);
}

TEST(nothing_of_a_map_is_dropped_in_silence)
{
    static const char *const cases[][2] = {
        {"\"x\": 0, \"y\": 0, \"gid\": 1, \"name\": \"tree\"", "objects are not drawn"},
        {"\"x\": 0, \"y\": 0, \"name\": \"a\", \"properties\": [{\"name\": \"hp\", \"type\": "
         "\"int\", \"value\": 1}]",
         "property 'hp'"}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        bool packed;
        char *layer =
            gn_heap_format("{\"type\": \"objectgroup\", \"objects\": [{%s}]}", cases[i][0]);
        scripted_start("");
        scripted_write_map(layer);
        free(layer);
        const char *said = scripted_pack(&packed);
        assert_contains(said, "small.tmj:2:");
        assert_contains(said, cases[i][1]);
        assert_true(packed);
    }
}

TEST(a_game_too_large_for_any_heap_is_refused)
{
    bool packed;
    char *path = gn_heap_format("%s/sprites/things.png", scripted_start(""));
    GnImage image = gn_image_make(4096, 1537, 0);
    assert_true(gn_png_write(path, image, NULL));
    scripted_write("scenes/main.json", "{\"spritesheet\": \"things.png\"}");
    assert_contains(scripted_pack(&packed), "more than 24 MiB unpacked");
    assert_false(packed);
    gn_image_free(&image);
    free(path);
}
