/* What scripts ask of each other: calls, spawn's arguments and public arrays. Also streams of
 * random numbers, the frame rate, and what the packer says about them all. */
#include <stdio.h>

#include "tests/support/scripted.h"
#include "tests/support/test.h"

/* Starts a game whose scene has room for 100 of one actor, "a". */
static void start_with_actor(const char *scene, const char *actor)
{
    scripted_start(scene);
    scripted_write("scenes/main.json",
                   "{\"script\": \"scenes/main\", \"max-actors\": 100,"
                   "\"actor-definitions\": [\"a\", \"coin\"], \"spritesheet\": \"things\"}");
    scripted_write("actors/a.json", "{\"script\": \"actors/a\"}");
    scripted_write("actors/a.sun", actor);
}

/* Plays on past any failure, and gives the log with spaces for its newlines. */
static const char *log_of(int32_t frames)
{
    char scenario[64];
    snprintf(scenario, sizeof scenario, "frames %d\nrule assertion off", frames);
    Rig *rig = scripted_play(scenario);
    for (size_t i = 0; i < rig->log.size; i++) {
        if (rig->log.data[i] == '\n') rig->log.data[i] = ' ';
    }
    return gn_buffer_text(&rig->log);
}

static const char *packing(bool should_pack)
{
    bool packed;
    const char *said = scripted_pack(&packed);
    assert_int_equal(packed, should_pack);
    return said;
}

TEST(a_call_converts_its_arguments_and_leaves_a_deep_sleep_as_it_was)
{
    start_with_actor("int a = spawn(@\"a\"); sleep; log(call(a, @\"hurt\", 2.9, 1, 5));"
                     "log(callInt(a, @\"hurt\", 1, 0.25, false)); log(callBool(a, @\"me\", a));",
                     "int hp = 9;"
                     "public float hurt(int by, float part, bool hard) { int junk[9] = {7}; hp -= "
                     "by; return hp + part + int(hard); }"
                     "public bool me(int handle) { return handle == self(); }"
                     "int nap(int n) { int own = n * 2; sleep(1); return own; }"
                     "for (int i = 4; i < 6; i++) log(100 + nap(i) + hp);");
    assert_string_equal(log_of(3), "9 6 true 114 116 ");
}

TEST(spawn_gives_its_arguments_to_init_before_the_first_turn)
{
    start_with_actor("log(get(spawn(@\"a\", 1, 2, -0.5, @\"k\"), @\"x\")); spawn(@\"a\", 7, 0);",
                     "public float x; int tag;"
                     "public void init(float by, int key) { x += by; tag = key; }"
                     "log(f\"{x}:{tag == @\"k\"}\");");
    assert_string_equal(log_of(1), "0.5 0.5:true 7:false ");
}

TEST(a_callee_can_call_back_and_an_ended_scene_script_still_answers)
{
    start_with_actor("int score; public int add(int n) { score += n; return call(find(@\"a\"), "
                     "@\"own\") + score; }"
                     "spawn(@\"a\");",
                     "public int own() { return 100; }"
                     "for (int i = 1; i < 3; i++) log(i * 1000 + callInt(SCENE, @\"add\", i));");
    assert_string_equal(log_of(1), "1101 2103 ");
}

TEST(an_actor_that_is_despawned_within_its_call_keeps_its_slot_until_that_is_over)
{
    start_with_actor(
        "public void kill(int a) { despawn(a); call(a, @\"go\"); for (int i = 0; i < 100; i++) "
        "despawn(spawn(@\"a\")); }"
        "int a = spawn(@\"a\"); log(call(a, @\"go\")); log(alive(a)); log(call(a, @\"go\"));",
        "public int go() { log(\"go\"); call(SCENE, @\"kill\", self()); log(\"no\"); return 5; }");
    assert_string_equal(log_of(1), "go 0 false 0 ");
}

TEST(a_failure_within_a_call_stops_only_the_callee)
{
    start_with_actor(
        "int a = spawn(@\"a\"); log(call(a, @\"go\", 0)); log(alive(a));"
        "public void back(int a) { call(a, @\"go\", 0); log(\"back\"); } spawn(@\"a\");",
        "int over(int n) { return 1 / n; }\npublic int go(int n) { return over(n); }\n"
        "call(SCENE, @\"back\", self()); log(\"no\");");
    assert_string_equal(
        log_of(1), "actors/a.sun:1: division by zero   in over, called at actors/a.sun:2 0 false "
                   "actors/a.sun:1: division by zero   in over, called at actors/a.sun:2 back ");
}

TEST(calls_nest_64_deep)
{
    start_with_actor(
        "int a = spawn(@\"a\"); log(call(a, @\"down\", 64)); call(a, @\"down\", 65);",
        "public int down(int n) { return n == 1 ? 1 : 1 + callInt(self(), @\"down\", n - 1); }");
    assert_string_equal(log_of(1),
                        "64 actors/a.sun:1: calls between scripts may nest at most 64 deep ");
}

TEST(a_call_that_moves_an_actor_shows_in_touching)
{
    start_with_actor(
        "public int w = 8, h = 8; int a = spawn(@\"a\", 900, 0); log(touching(0) == a);"
        "call(a, @\"home\"); log(touching(0) == a);",
        "public int x; public void home() { x = 0; }");
    assert_string_equal(log_of(1), "false true ");
}

TEST(public_arrays_and_structs_are_reached_by_name)
{
    start_with_actor(
        "int a = spawn(@\"a\"); set(a, @\"keys\", 1, 7); set(a, @\"path.y\", 2, 1.5);"
        "set(a, @\"counts\", 0, -2.5); set(a, @\"home.y\", 4);"
        "log(f\"{getBool(a, @\"keys\", 1)} {getInt(a, @\"counts\", 1)} {get(a, @\"path.x\", 1)}\");"
        "log(f\"{getLength(a, @\"path.y\")} {has(a, @\"keys\")} {has(a, @\"x\")} {has(SCENE, "
        "@\"keys\")}\");"
        "log(get(0, @\"keys\", 9)); get(a, @\"keys\", 3);",
        "struct Vec { int x; float y; }; public bool keys[3]; public int counts[] = {1, -6};"
        "public Vec home, path[3] = {{1, 2}, {3, 4}};"
        "log(f\"{keys[1]} {keys[2]} {counts[0]} {counts[1]} {path[2].y} {home.y}\");");
    assert_string_equal(
        log_of(1),
        "true -6 3 3 true true false 0 scenes/main.sun:1: index 3 is out of bounds for an "
        "array of 3 true false -2 -6 1.5 4 ");
}

TEST(a_wrong_call_is_refused_by_the_packer_or_else_when_it_is_made)
{
    static const char actor[] =
        "public int bag[2]; public void hurt(int n) {} public void init(int n) {}";
    static const char *const refused[][2] = {
        {"call(1, @\"hrt\", 1);",
         "main.sun:1:9: no script has a public function 'hrt' that takes 1 argument"},
        {"call(1, @\"hurt\");", "no script has a public function 'hurt' that takes 0 arguments"},
        {"spawn(@\"a\", 0, 0, 1, 2);",
         "no script has a public function 'init' that takes 2 arguments"},
        {"get(1, @\"bag\");", "give the array an index after its name"},
        {"set(1, @\"x\", 0, 1);", "no script has a public array 'x'"},
        {"has(1, @\"nothing\");", "no script has a public variable or function 'nothing'"}};
    static const char *const failing[][2] = {
        {"call(spawn(@\"coin\"), @\"hurt\", 1);", "has no public function @\"hurt\""},
        {"int name = @\"hurt\"; call(spawn(@\"a\"), name);",
         "hurt in actors/a.sun takes 1 argument, not 0"},
        {"call(spawn(@\"a\"), @\"hurt\", f\"{1}\");", "a string cannot leave its script"},
        {"set(spawn(@\"a\"), @\"bag\", 0.5, 1);", "an index must be an int"},
        {"spawn(@\"coin\", 0, 0, 1);", "has no `public void init(...)` to take spawn's arguments"}};
    for (size_t i = 0; i < GN_COUNT(refused); i++) {
        start_with_actor(refused[i][0], actor);
        assert_contains(packing(false), refused[i][1]);
    }
    for (size_t i = 0; i < GN_COUNT(failing); i++) {
        start_with_actor(failing[i][0], actor);
        assert_contains(log_of(1), failing[i][1]);
    }
}

TEST(what_is_taken_from_one_stream_changes_no_other)
{
    static const char scene[] =
        "spawn(@\"a\"); int before = rndStream(@\"enemies\"); sleep; log(rndInt(0, 99999));"
        "log(rndStream(before) == @\"enemies\"); log(rndInt(0, 99999));";
    char quiet[64];
    start_with_actor(scene, "");
    snprintf(quiet, sizeof quiet, "%s", log_of(2));
    start_with_actor(scene, "rndStream(@\"sparks\"); rnd(); srand(5); rnd();");
    assert_string_equal(log_of(2), quiet);
    start_with_actor(scene, "rndStream(@\"enemies\"); rnd();");
    const char *disturbed = log_of(2);
    assert_string_not_equal(disturbed, quiet);
    assert_string_equal(strstr(disturbed, "true"), strstr(quiet, "true"));
}

TEST(a_game_can_name_64_streams)
{
    scripted_start(
        "for (int i = 1; i <= 64; i++) rndStream(i); rndStream(7); log(\"ok\"); rndStream(65);");
    assert_string_equal(log_of(1), "ok scenes/main.sun:1: a game can name at most 64 streams ");
}

TEST(sixty_frames_take_a_second)
{
    scripted_start(
        "sleep(3); log(ticks()); log(time()); sleep(57); log(ticks()); log(time() == 1);");
    scripted_write("game.json", "{\"scene\": \"main\", \"fps\": 60}");
    assert_string_equal(log_of(61), "5 0.05 100 true ");
    scripted_write("game.json", "{\"scene\": \"main\", \"fps\": 101}");
    assert_contains(packing(false), "100");
    scripted_write("game.json", "{\"scene\": \"main\", \"fps\": 60, \"frame-ticks\": 2}");
    assert_contains(packing(false), "not both");
}

TEST(a_formatted_string_draws_as_the_plain_one_does)
{
    scripted_start("print(\"A 007\", 1, 1); print(\"A 008\", 1, 11); sleep; cls();"
                   "for (int i = 0; i < 2; i++) print(f\"A {7 + i:03}\", 1, 1 + 10 * i);"
                   "int sum; void add(int by) { for (int i = 0; i < 1000; i++) sum += by * i * "
                   "pget(i % 50, int(i / 50)); }"
                   "add(1); log(sum > 0); sleep; add(-1); log(sum);");
    assert_string_equal(log_of(3), "true 0 ");
}

TEST(a_key_that_nothing_sets_is_a_warning)
{
    start_with_actor("dset(@\"score\", 1); dget(@\"score\");\ndget(@\"scroe\");",
                     "dget(@\"lives\"); int key = @\"lives\";");
    const char *said = packing(true);
    assert_contains(
        said,
        "main.sun:2:6: nothing sets @\"scroe\", so dget always gives 0; did you mean @\"score\"?");
    assert_contains(
        said,
        "a.sun:1:6: nothing sets @\"lives\", so dget always gives 0; add dset(@\"lives\", ...)");

    start_with_actor("void note(int key) { dset(key, 1); } note(@\"door\"); dget(@\"door\"); "
                     "dget(@\"gate\"); dget(@\"lost\");",
                     "public int flag;");
    scripted_write("actors/a.json",
                   "{\"script\": \"actors/a\", \"variables\": {\"flag\": \"gate\"}}");
    said = packing(true);
    assert_contains(said, "@\"lost\"");
    assert_null(strstr(said, "door"));
    assert_null(strstr(said, "gate"));
}

TEST(a_computed_public_value_is_a_warning_in_an_actor_and_not_in_a_scene)
{
    start_with_actor("public int hp = rndInt(1, 3);", "\npublic int hp = rndInt(1, 3);");
    const char *said = packing(true);
    assert_contains(said,
                    "a.sun:2:12: this value is worked out when the script starts, and overwrites");
    assert_null(strstr(said, "main.sun"));
}

TEST(an_included_file_is_named_in_traces_and_stays_within_the_game)
{
    start_with_actor("include \"../lib/share.sun\";\nshare(0);", "");
    scripted_write("lib/share.sun", "\n\nint share(int n) { return 1 / n; }");
    assert_string_equal(
        log_of(1), "lib/share.sun:3: division by zero   in share, called at scenes/main.sun:2 ");
    scripted_write("lib/share.sun", "int share(int n) { return btn(@\"lfet\") ? 1 : 0; }");
    assert_contains(packing(false), "/lib/share.sun:1:31: there is no button 'lfet'");
    scripted_write("lib/share.sun", "include \"../../elsewhere.sun\";");
    assert_contains(packing(false), "lies outside the game's folder");
    scripted_write("lib/share.sun", "include \"gone.sun\";");
    assert_contains(packing(false), "/lib/share.sun:1:9: there is no file ");
}
