/* `find` and `touching`, held to a script that tries every actor in order of age. */
#include "support/heap.h"
#include "tests/support/scripted.h"
#include "tests/support/test.h"

/* Spawns, ends, moves and resizes actors at random, within `SPREAD` pixels. */
static const char SCENE[] =
    "int any() { int h = find(0); for (int n = rndInt(0, 60); n > 0; n--) h = find(0, h); return "
    "h; }"
    "while (true) {"
    "  for (int i = 0; i < 12; i++) {"
    "    int h = spawn(rndInt(0, 2) == 0 ? @\"a\" : @\"b\", rnd(SPREAD) - 40, rnd(SPREAD) - 40);"
    "    set(h, @\"w\", rndInt(0, 9) == 0 ? rndInt(0, 300) : rndInt(0, 20));"
    "    set(any(), @\"y\", rnd(SPREAD) - 40);"
    "    if (i % 3 == 0) { h = any(); if (h != 0) dset(@\"gone\", h); despawn(h); }"
    "  }"
    "  sleep;"
    "}";

static const char ACTOR[] =
    "public float x, y; public int w, h = 9;"
    "int model(int wanted, int after, bool touch) {"
    "  for (int it = find(0); it != 0; it = find(0, it)) {"
    "    if (it <= after || (wanted != 0 && kind(it) != wanted)) continue;"
    "    if (!touch) return it;"
    "    if (it != self() && overlap(x, y, w, h, get(it, @\"x\"), get(it, @\"y\"),"
    "                                get(it, @\"w\"), get(it, @\"h\"))) return it;"
    "  }"
    "  return 0;"
    "}"
    "void check(int wanted, int after) {"
    "  if (find(wanted, after) != model(wanted, after, false)) log(\"wrong find\");"
    "  int hit = touching(wanted, after);"
    "  if (hit != model(wanted, after, true)) log(\"wrong touching\");"
    "  if (hit != 0 && dget(@\"hit\") == 0) { dset(@\"hit\", 1); log(\"hit\"); }"
    "}"
    "while (true) {"
    "  x += rnd(30) - 15;"
    "  check(0, 0); check(@\"a\", 0); check(@\"b\", touching(@\"b\")); check(@\"c\", 0);"
    "  check(@\"a\", self()); check(0, dget(@\"gone\")); check(@\"b\", rndInt(0, self()));"
    "  y += rnd(30) - 15;"
    "  if (rndInt(0, 30) == 0) break;"
    "  sleep;"
    "}";

static void check_at(int32_t spread)
{
    char *scene = gn_heap_format("const int SPREAD = %d; %s", spread, SCENE);
    scripted_start(scene);
    free(scene);
    scripted_write("scenes/main.json", "{\"script\": \"scenes/main\", \"max-actors\": 150,"
                                       "\"actor-definitions\": [\"a\", \"b\", \"c\"]}");
    scripted_write("actors/c.json", "{\"script\": \"actors/a\"}");
    scripted_write("actors/a.json", "{\"script\": \"actors/a\"}");
    scripted_write("actors/b.json", "{\"script\": \"actors/a\"}");
    scripted_write("actors/a.sun", ACTOR);
    assert_string_equal(gn_buffer_text(&scripted_play("frames 30")->log), "hit\n");
}

TEST(searches_give_the_oldest_among_actors_that_are_spread_out)
{
    check_at(400);
}

TEST(searches_give_the_oldest_in_a_heap)
{
    check_at(20);
}
