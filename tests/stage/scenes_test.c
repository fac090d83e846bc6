/* Scenes and actors, through scripts that log what they see. */
#include "gnista/harness.h"
#include "gnista/pak.h"
#include "stage/stage.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"

/* Starts a game whose scene has room for three of one actor, "a". */
static void start_with_actor(const char *scene, const char *actor)
{
    scripted_start(scene);
    scripted_write("scenes/main.json",
                   "{\"script\": \"scenes/main\", \"max-actors\": 3,"
                   "\"actor-definitions\": [\"a\", \"coin\"], \"spritesheet\": \"things\"}");
    scripted_write("actors/a.json", "{\"script\": \"actors/a\"}");
    scripted_write("actors/a.sun", actor);
}

/* Plays, and gives the log with spaces for its newlines. */
static const char *log_of(const char *scenario)
{
    Rig *rig = scripted_play(scenario);
    for (size_t i = 0; i < rig->log.size; i++) {
        if (rig->log.data[i] == '\n') rig->log.data[i] = ' ';
    }
    return gn_buffer_text(&rig->log);
}

TEST(a_full_pool_gives_zero_and_a_slot_is_free_when_its_script_ends)
{
    start_with_actor("for (int i = 0; i < 4; i++) log(spawn(@\"a\") != 0);"
                     "sleep; log(spawn(@\"a\") != 0); sleep; log(spawn(@\"a\") != 0);",
                     "sleep;");
    assert_string_equal(log_of("frames 3"), "true true true false false true ");
}

TEST(a_stale_handle_is_harmless_also_once_its_slot_is_taken_again)
{
    start_with_actor("int old = spawn(@\"a\", 5); despawn(old); despawn(old);"
                     "for (int i = 0; i < 3; i++) spawn(@\"a\", 7);"
                     "set(old, @\"x\", 9); despawn(old); despawn(0); despawn(-5);"
                     "log(alive(old)); log(get(old, @\"x\")); log(kind(old));",
                     "public int x; log(x);");
    assert_string_equal(log_of("frames 1"), "false 0 0 7 7 7 ");
}

TEST(turns_go_by_age_whichever_slots_are_used)
{
    start_with_actor("int first = spawn(@\"a\", 1); spawn(@\"a\", 2); spawn(@\"a\", 3); sleep;"
                     "despawn(first); spawn(@\"a\", 4); log(\"/\");",
                     "public int x; while (true) { log(x); sleep; }");
    assert_string_equal(log_of("frames 2"), "1 2 3 / 2 3 4 ");
}

TEST(an_actor_spawned_by_an_actor_starts_in_the_next_frame)
{
    start_with_actor("spawn(@\"a\");", "log(frame()); spawn(@\"a\");");
    assert_string_equal(log_of("frames 5"), "0 1 2 3 4 ");
}

TEST(an_actor_can_end_itself_and_its_neighbours_in_its_turn)
{
    start_with_actor(
        "for (int i = 1; i <= 3; i++) spawn(@\"a\", i); sleep; log(find(0));",
        "public int x; log(x); despawn(find(0, self())); despawn(self()); log(\"no\");");
    assert_string_equal(log_of("frames 2"), "1 3 0 ");
}

TEST(a_search_goes_on_past_an_actor_that_was_just_ended)
{
    start_with_actor("spawn(@\"a\", 1); spawn(@\"coin\", 2); spawn(@\"a\", 3);"
                     "for (int h = find(@\"a\"); h != 0; h = find(@\"a\", h)) {"
                     "  log(get(h, @\"x\")); if (get(h, @\"x\") > 2) despawn(h); }"
                     "log(kind(find(0, find(0))) == @\"coin\");",
                     "");
    assert_string_equal(log_of("frames 1"), "1 3 true ");
}

TEST(boxes_that_only_touch_do_not_collide)
{
    start_with_actor("spawn(@\"coin\", 10, 10); spawn(@\"a\", 5, 12);",
                     "public float x; public int w = 4;"
                     "for (; x < 7.5; x += 0.75) log(touching(0) != 0);"
                     "log(overlap(0, 0, 2, 2, 2, 0, 2, 2)); log(overlap(0, 0, 2, 2, 1, 1, 2, 2));");
    assert_string_equal(log_of("frames 1"), "false false false true false true ");
}

TEST(public_variables_convert_and_start_from_the_definition)
{
    start_with_actor("public int n = 4; int h = spawn(@\"a\");"
                     "log(get(h, @\"f\")); log(getInt(h, @\"f\")); log(getBool(h, @\"b\"));"
                     "log(getInt(h, @\"k\") == @\"hello\"); log(get(h, @\"h\"));"
                     "set(h, @\"f\", 3); set(h, @\"k\", -2.5); set(h, @\"b\", 0);",
                     "public float f = 9; public bool b; public int k;"
                     "log(f); log(k); log(b); log(get(SCENE, @\"n\"));");
    scripted_write("actors/a.json", "{\"script\": \"actors/a\", \"size\": [3, 5], \"variables\":"
                                    "{\"f\": -1.5, \"b\": true, \"k\": \"hello\"}}");
    assert_string_equal(log_of("frames 1"), "-1.5 -1 true true 5 3 -2 false 4 ");
}

TEST(a_covered_scene_stands_still_and_goes_on_as_it_was)
{
    start_with_actor("spawn(@\"a\"); sleep; dset(@\"h\", find(0)); pushScene(@\"menu\");",
                     "for (int n = 10; ; n++) { log(n + time()); sleep; }");
    scripted_write("scenes/menu.json", "{\"script\": \"menu\"}");
    scripted_write("scripts/menu.sun",
                   "log(alive(dget(@\"h\"))); sleep; log(frame()); popScene();");
    assert_string_equal(log_of("frames 6"), "10 11.03 false 1 12.06 13.09 ");
}

TEST(switching_drops_the_whole_stack_and_popping_the_last_scene_ends_the_game)
{
    scripted_start("pushScene(@\"b\"); sleep; log(\"never\");");
    scripted_write("scenes/b.json", "{\"script\": \"b\"}");
    scripted_write("b.sun", "int n = dget(@\"n\"); dset(@\"n\", n + 1); log(n);"
                            "if (n < 6) { popScene(); pushScene(@\"b\"); }"
                            "else if (n == 6) switchScene(@\"b\"); else popScene();");
    Rig *rig = scripted_play("frames 100");
    assert_string_equal(rig->log.data, "0\n1\n2\n3\n4\n5\n6\n7\n");
    assert_int_equal(rig->machine.end, GN_END_EXIT);
}

TEST(a_scene_starts_afresh_each_time)
{
    scripted_start("log(mget(1, 1)); mset(1, 1, 2); log(blocked(8, 8, 1, 1, @\"solid\"));"
                   "switchScene(@\"main\");");
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"tilemap\": \"garden\"}");
    assert_string_equal(log_of("frames 2"), "1 true 1 true ");
}

static GnArena take_from(void *user, size_t size)
{
    GnArena *nested = gn_arena_nest(user, size);
    return nested ? *nested : (GnArena){0};
}

TEST(ten_thousand_switches_use_no_more_memory_than_one)
{
    static uint8_t memory[2 << 20];
    scripted_start("spawn(@\"walker\"); map(); switchScene(@\"main\");");
    scripted_write("actors/walker.sun", "public int speed; public int motto; spr(0, 0, 0); sleep;");
    scripted_write("scenes/main.json",
                   "{\"script\": \"scenes/main\", \"tilemap\": \"garden\", \"draw-memory\": 4,"
                   "\"spritesheet\": \"things\", \"actor-definitions\": [\"walker\", \"coin\"]}");
    bool packed;
    assert_string_equal(scripted_pack(&packed), "");
    GnArena arena = gn_arena_over(memory, sizeof memory);
    const GnGameRecord *game = gn_pak_open(&arena, "test", scripted_pak(), NULL);
    GnStage *stage = gn_stage_make(game, (GnStageDesc){.take = take_from, .user = &arena}, NULL);
    require(stage);
    GnInput input = {0};
    gn_stage_update(stage, &input, 0);
    size_t taken = arena.used, peak = gn_stage_scene_arena(stage)->peak;
    assert_true(peak > 0);
    for (int i = 0; i < 10000; i++) assert_true(gn_stage_update(stage, &input, i));
    assert_int_equal(gn_stage_scene_arena(stage)->peak, peak);
    assert_int_equal(arena.used, taken);
}

TEST(buttons_follow_keys_and_outlive_a_lost_release)
{
    scripted_start("while (true) { log(int(btn(@\"jump\")) + int(btnp(@\"jump\"))); sleep; }");
    scripted_write("game.json", "{\"scene\": \"main\", \"buttons\": {\"jump\": [\"q\", \"F1\"]}}");
    assert_string_equal(log_of("frames 8\nat frame 1 key q down\nat frame 2 key q down\n"
                               "at frame 3 key q tap\nat frame 4 key f1 up\nat frame 5 key f1 tap"),
                        "0 2 1 0 0 2 0 0 ");
}

TEST(chance_repeats_from_a_seed_and_stays_in_range)
{
    scripted_start(
        "float first = rnd(); srand(1); log(rnd() == first); int seen = 0; float top = 0;"
        "for (int i = 0; i < 999; i++) { seen |= 1 << rndInt(1, 3); top = max(top, rnd(5)); }"
        "log(seen); log(top > 4.9 && top < 5);");
    assert_string_equal(log_of("frames 1"), "true 14 true ");
}

TEST(a_gap_moves_the_clock_and_not_the_game)
{
    scripted_start("sleep; sleep; log(time()); log(ticks() > 100);");
    assert_string_equal(log_of("frames 3\nat frame 1 gap 100"), "0.06 true ");
}

TEST(tiles_flags_places_and_paths_come_from_the_map)
{
    scripted_start(
        "log(mget(6, 3, @\"pond\")); log(mget(-1, 0)); log(fget(3, @\"water\"));"
        "log(fget(3, @\"solid\")); log(blocked(8, 8, 16, 32, @\"solid\"));"
        "log(blocked(8, 8, 17, 9, @\"solid\")); log(mapWidth() * tileHeight());"
        "log(placePoints(@\"round\")); log(placeX(@\"round\", 3)); log(placeY(@\"round\", -1));"
        "log(path(2, 4, 4, 4, @\"solid\")); log(pathY(4)); log(pathY(1)); log(pathX(99));"
        "log(path(4, 1, 6, 3, @\"solid\", true)); log(path(0, 0, 1, 1, @\"solid\"));");
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"tilemap\": \"garden\"}");
    assert_string_equal(log_of("frames 1"), "3 0 true false false true 64 2 48 24 8 1 3 4 2 -1 ");
}

/* The sheet's first three frames last 100, 50 and 200 ms. */
TEST(tags_follow_their_direction_durations_and_repeat)
{
    scripted_start(
        "void show(int tag) { int last = -1; for (int ms = 0; ms < 1200; ms++) {"
        "  int now = anim(tag, ms / 1000); if (now != last) log(ms * 10 + now); last = now; } }"
        "show(@\"walk\"); log(\"/\"); show(@\"back\"); log(\"/\"); show(@\"bounce\");");
    assert_string_equal(log_of("frames 1"),
                        "0 1001 1502 3501 4000 5001 5502 7501 8000 9001 9502 11501 / "
                        "2 2001 2500 3502 5501 6000 / 2 2001 2500 3501 4002 6001 6500 ");
}

TEST(a_mistake_at_run_time_is_logged_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"int f(int n) { return 1 / n; }\nf(0);", "scenes/main.sun:2"},
        {"while (true) {}", "sleep"},
        {"while (true) pset(0, 0);",
         "scenes/main.sun:1: this frame's draws need more than 256 KiB"},
        {"cls(16);", "16 is no colour: use 0 to 15"},
        {"spr(5, 0, 0);", "has no sprite 5"},
        {"spawn(@\"coin\");", "\"actor-definitions\" has no actor @\"coin\""},
        {"get(SCENE, @\"speed\");", "scenes/main.sun has no public int, float or bool @\"speed\""},
        {"set(SCENE, @\"x\", \"text\");", "a string cannot leave its script"},
        {"int k = @\"nope\"; say(k, 0, 0);", "has no string @\"nope\""},
        {"btn(0);", "has no button with the key 0; a key is written @\"name\""},
        {"mouseBtn(0);", "MOUSE_LEFT"},
        {"map();", "the scene names no \"tilemap\""},
        {"clip(1, 2);", "clip takes x, y, w and h"},
        {"pushScene(@\"main\");", "4 scenes are stacked already; raise \"scene-depth\""},
        {"for (int i = 0; ; i++) dset(i, i);", "at most 1024 numbers"},
        {"for (int i = 1; ; i++) pal(rgb(0, 0, i), 7);", "at most 64 colours"}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        scripted_start(cases[i][0]);
        Rig *rig = scripted_play("frames 9");
        assert_int_equal(rig->frames.count, 9);
        assert_contains(gn_buffer_text(&rig->log), cases[i][1]);
    }
}

TEST(a_script_that_fails_stops_alone_and_is_reported_once)
{
    start_with_actor("int bad = spawn(@\"a\", 0); spawn(@\"a\", 1); sleep;"
                     "log(alive(bad)); log(spawn(@\"coin\") * spawn(@\"coin\") != 0); cls(99);",
                     "public int x; while (true) { log(7 / x); sleep; }");
    assert_string_equal(log_of("frames 3"),
                        "actors/a.sun:1: division by zero 7 false true scenes/main.sun:1: 99 is no "
                        "colour: use 0 to 15 from the palette, or rgb(r, g, b) 7 7 ");
}

TEST(a_script_that_floods_the_queue_takes_no_other_with_it)
{
    start_with_actor("spawn(@\"a\"); while (true) pset(1, 0, 8);", "pset(0, 0, 12); log(\"on\");");
    Rig *rig = scripted_play("window 64 48\nframes 1");
    assert_contains(rig->log.data, "\"draw-memory\"\non\n");
    assert_int_equal(rig_window(rig).pixels[0], 0x29ADFF);
}

static void keep_failure(void *user, const char *file, int32_t line, const char *condition)
{
    gn_buffer_format(user, "%s|%d|%s", file, line, condition);
}

TEST(a_failure_reaches_the_harness_with_its_place_and_trace)
{
    GnBuffer seen = {0};
    scripted_start("\n\n\n\n\n\n\n\n\n\n\nint f(int n) { return 1 / n; }\nf(0);");
    gn_attach(
        &(GnHarness){.size = sizeof(GnHarness), .user = &seen, .assertion_failed = keep_failure});
    scripted_play("frames 3");
    gn_attach(&(GnHarness){.size = sizeof(GnHarness)});
    assert_string_equal(gn_buffer_text(&seen),
                        "scenes/main.sun|12|no run-time error, but got: division by zero\n"
                        "  in f, called at scenes/main.sun:13");
    gn_buffer_free(&seen);
}

TEST(a_game_too_large_for_the_heap_says_what_to_lower)
{
    scripted_start("");
    scripted_write("game.json", "{\"scene\": \"main\", \"size\": [4096, 4096]}");
    assert_contains(log_of("frames 1"), "lower \"size\"");
    scripted_start("");
    scripted_write("scenes/main.json", "{\"draw-memory\": 16384}");
    assert_contains(log_of("frames 1"), "lower \"scene-depth\"");
}

TEST(a_pop_cancels_the_push_before_it)
{
    scripted_start("log(frame()); pushScene(@\"main\"); popScene();");
    assert_string_equal(log_of("frames 5"), "0 ");
}

TEST(no_later_change_of_scene_undoes_quit)
{
    scripted_start("quit(); switchScene(@\"main\");");
    assert_int_equal(scripted_play("frames 5")->machine.end, GN_END_EXIT);
}

/* The screen is 64x48: doubled it stands at 36, 2, and halved it fills the window. */
TEST(the_mouse_is_in_the_games_own_pixels)
{
    scripted_start("while (true) { log(mouseX() * 100 + mouseY()); log(mouseInside()); sleep; }");
    assert_string_equal(log_of("window 200 100\nframes 6\nat frame 0 mouse 39 6\n"
                               "at frame 1 mouse 163 97\nat frame 2 mouse 164 0\n"
                               "at frame 3 mouse 56 22\nat frame 4 mouse out\n"
                               "at frame 5 resize 32 24\nat frame 5 mouse 4 23"),
                        "102 true 6347 true 6300 false 1010 true 1010 false 947 true ");
}

TEST(the_mouses_buttons_and_wheel_reach_scripts)
{
    scripted_start("while (true) { log(int(mouseBtn()) + int(mouseBtnp()) +"
                   "10 * int(mouseBtn(MOUSE_RIGHT)) + 100 * int(mouseBtnp(MOUSE_MIDDLE)) +"
                   "1000 * mouseWheel()); sleep; }");
    assert_string_equal(
        log_of("frames 5\nat frame 1 mouse 1 1 left\nat frame 2 mouse 1 1 left right\n"
               "at frame 3 mouse 1 1 middle\nat frame 4 wheel -2"),
        "0 2 11 100 -2000 ");
}

TEST(a_game_with_no_use_for_a_mouse_asks_an_old_release_for_none)
{
    scripted_start("btn(@\"ok\");");
    assert_null(strstr(log_of("frames 2\nsystem 0.2"), "glyph"));
    scripted_start("log(mouseInside());");
    assert_contains(log_of("frames 2\nsystem 0.2\n"), "(glyph); it returns -1 false");
}

TEST(pget_reads_the_last_frame)
{
    scripted_start("cls(3); pset(63, 47, 8); pset(1, 0, rgb(1, 2, 3)); log(pget(63, 47)); sleep;"
                   "log(pget(63, 47)); log(pget(1, 0) == rgb(1, 2, 3)); log(pget(64, 0));");
    assert_string_equal(log_of("frames 2"), "0 8 true 0 ");
}

static void keep_number(void *user, const char *name, int64_t value)
{
    gn_buffer_format(user, "%s=%lld ", name, (long long)value);
}

TEST(declared_numbers_reach_the_harness)
{
    GnBuffer seen = {0};
    gn_attach(&(GnHarness){.size = sizeof(GnHarness), .user = &seen, .declare = keep_number});
    scripted_start("declare(\"lives\", -3); declare(\"x\", 0.5);");
    scripted_play("frames 1");
    gn_attach(&(GnHarness){.size = sizeof(GnHarness)});
    assert_string_equal(seen.data, "lives=-3 x=2147483648 ");
    gn_buffer_free(&seen);
}

TEST(a_script_that_recurses_gets_the_memory_that_its_scene_allows)
{
    scripted_start(
        "int sum(int n) { return n == 0 ? 0 : n + sum(n - 1); } log(sum(20)); log(sum(999));");
    assert_contains(log_of("frames 1"), "210 scenes/main.sun:1: ");
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"recursion-memory\": 64}");
    assert_string_equal(log_of("frames 1"), "210 499500 ");
}

TEST(a_maps_objects_place_actors_with_their_names_and_properties)
{
    scripted_start("int h = named(@\"hero\"); log(get(h, @\"speed\")); log(named(0));"
                   "log(getInt(h, @\"motto\") == @\"hello\"); h = find(@\"coin\", find(@\"coin\"));"
                   "log(get(h, @\"x\")); log(get(h, @\"y\")); log(get(h, @\"w\"));");
    scripted_write("scenes/main.json",
                   "{\"script\": \"scenes/main\", \"tilemap\": \"garden\","
                   "\"spritesheet\": \"things\", \"actor-definitions\": [\"walker\", \"coin\"]}");
    assert_string_equal(log_of("frames 1"), "2 0 true 48 32 8 ");
}

TEST(an_object_gives_its_size_to_an_actor_that_states_none)
{
    scripted_start("log(get(find(0), @\"w\")); log(get(find(0), @\"h\"));");
    scripted_write_map("{\"type\": \"objectgroup\", \"objects\": [{\"type\": \"coin\", \"x\": 0, "
                       "\"y\": 0, \"width\": 30, \"height\": 2}]}");
    assert_string_equal(log_of("frames 1"), "30 2 ");
    scripted_write("actors/coin.json", "{\"size\": [3, 4]}");
    assert_string_equal(log_of("frames 1"), "3 4 ");
}

TEST(the_first_language_is_the_one_named_or_else_english)
{
    scripted_start("log(sayLength(@\"hello\"));");
    scripted_write("strings/de.json", "{\"hello\": \"Guten Tag\", \"paused\": \"Pause\"}");
    assert_string_equal(log_of("frames 1"), "5 ");
    scripted_write("game.json", "{\"scene\": \"main\", \"language\": \"sv\"}");
    assert_string_equal(log_of("frames 1"), "3 ");
}

TEST(the_settings_give_the_pace_the_seed_and_the_palette)
{
    scripted_start(
        "float first = rnd(); srand(-7); log(rnd() == first); sleep; log(ticks()); cls(1);");
    scripted_write("game.json", "{\"scene\": \"main\", \"frame-ticks\": 5, \"seed\": -7, "
                                "\"palette\": [\"#000000\", \"#12aBcd\"]}");
    Rig *rig = scripted_play("window 1 1\nframes 2");
    assert_string_equal(rig->log.data, "true\n5\n");
    assert_int_equal(rig_window(rig).pixels[0], 0x12ABCD);
}
