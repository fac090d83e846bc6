/* What a platformer needs of the stage: slide(), and "animations" for a sheet with no tags. */
#include "tests/support/scripted.h"
#include "tests/support/test.h"

static const char *log_of(const char *script, const char *scene)
{
    scripted_start(script);
    scripted_write("scenes/main.json", scene);
    return gn_buffer_text(&scripted_play("frames 2")->log);
}

/* The garden is walled, has a wall in column 3 from y = 16 on, and water at y = 24 from x = 40. */
TEST(slide_moves_the_callers_box_and_tells_what_it_hit)
{
    assert_string_equal(log_of("public float x = 8, y = 16; public int w = 4, h = 4;"
                               "void show(int hit) { log(f\"{x} {y} {hit}\"); }"
                               "show(slide(99, 0.5, @\"solid\") - HIT_RIGHT);"
                               "show(slide(-99, -99, @\"solid\") - HIT_LEFT - HIT_CEILING);"
                               "show(slide(33.25, 99, @\"solid\", @\"water\") - HIT_FLOOR);"
                               "show(slide(0, 99, @\"solid\") - HIT_FLOOR);"
                               "show(slide(0, -20, @\"solid\", @\"water\"));",
                               "{\"script\": \"scenes/main\", \"tilemap\": \"garden\"}"),
                        "20 16.5 0\n8 8 0\n41.25 20 0\n41.25 36 0\n41.25 16 0\n");
}

#define ANIMATED(animations)                                             \
    "{\"script\": \"scenes/main\", \"spritesheet\": \"maps/tiles.png\"," \
    "\"animations\": {" animations "}}"

TEST(an_animation_shows_each_sprite_for_its_time)
{
    assert_string_equal(
        log_of("float times[] = {0, 0.099, 0.1, 0.25, 0.3, 0.6, 99};"
               "for (int i = 0; i < length(times); i++)"
               "    log(f\"{anim(@\"run\", times[i])}{anim(@\"die\", times[i])}\");",
               ANIMATED("\"run\": {\"sprites\": [3, 1, 2]},"
                        "\"die\": {\"sprites\": [0, 2], \"ms\": [50, 200], \"repeat\": 2}")),
        "30\n32\n12\n20\n32\n32\n32\n");
}

TEST(a_wrong_animation_stops_the_packing)
{
    static const char *const cases[][2] = {
        {ANIMATED("\"a\": {\"sprites\": [4]}"), "0 to 3"},
        {ANIMATED("\"a\": {\"sprites\": []}"), "a list of 1 to 4096 numbers"},
        {ANIMATED("\"a\": {\"sprites\": [1], \"ms\": 0}"), "1 to 65535"},
        {ANIMATED("\"a\": {\"sprites\": [1], \"ms\": [5, 5]}"), "one for each of the 1 sprites"},
        {"{\"animations\": {}}", "need a \"spritesheet\""}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        bool packed;
        scripted_start("");
        scripted_write("scenes/main.json", cases[i][0]);
        const char *message = scripted_pack(&packed);
        assert_false(packed);
        assert_contains(message, "main.json:1:");
        assert_contains(message, cases[i][1]);
    }
}
