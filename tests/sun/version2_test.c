/* What version 2 of the bytecode adds: its frozen sample, its checks, and the host's side of it. */
#include "core/crc32.h"
#include "core/sun/bytecode.h"
#include "support/file.h"
#include "tests/support/sun.h"
#include "tests/support/test.h"

static uint32_t version_of(const char *source)
{
    SunRun *run = sun_start(source);
    uint32_t version = run->module->header->version;
    sun_close(run);
    return version;
}

TEST(a_script_is_version_1_unless_it_needs_more)
{
    assert_int_equal(
        version_of("struct V { float x, y; }; enum { A }; V v[2]; V f(V a) { return a; }"
                   "public V p; v[1] = f(p); switch (A) { case A: sleep(3); }"
                   "log(clamp(round(p.x), ceil(p.y), lerp(sign(p.x), PI, pow(2, 3))));"),
        1);
    assert_int_equal(version_of("log(f\"{1}\");"), 2);
    assert_int_equal(version_of("public int a[2];"), 2);
    assert_int_equal(version_of("public void f() {}"), 2);
}

TEST(the_frozen_sample_runs_and_has_every_new_instruction)
{
    GnBuffer file = {0}, expected = {0};
    assert_true(gn_file_read("tests/compat/sun/tour2.sunb", SIZE_MAX, &file, NULL));
    assert_true(gn_file_read("tests/compat/sun/tour2.txt", SIZE_MAX, &expected, NULL));
    SunRun *run = sun_start("");
    assert_true(sun_load(run, gn_buffer_bytes(&file)));
    assert_int_equal(sun_finish(run), GN_SUN_ENDED);
    assert_string_equal(run->output.data, expected.data);

    GnSunValue item;
    assert_true(gn_sun_get_item(run->instance, gn_name_key("scores"), 2, GN_SUN_INT, &item));
    assert_int_equal(item, 13);
    GnSunTyped arguments[] = {{GN_SUN_INT, 3}, {GN_SUN_INT, 4}}, result;
    GnSunFailure failure;
    assert_true(
        gn_sun_call(run->instance, gn_name_key("grown"), arguments, SUN_LIMIT, &result, &failure));
    assert_int_equal(result.value, gn_fixed_from_int(81));
    assert_int_equal(gn_sun_state(run->instance), GN_SUN_ENDED);

    bool used[GN_SUN_OP_COUNT] = {0};
    for (uint32_t i = 0; i < run->module->header->instruction_count; i++)
        used[run->module->code[i].op] = true;
    for (int32_t op = GN_SUN_OP_COUNT_1; op < GN_SUN_OP_COUNT; op++) {
        if (!used[op]) fail_msg("instruction %d is missing", op);
    }
    sun_close(run);
    gn_buffer_free(&file);
    gn_buffer_free(&expected);
}

TEST(a_failure_is_data)
{
    static const struct {
        const char *source, *text;
        GnSunFailureKind kind;
    } cases[] = {{"int n;\nlog(1 / n);", "division by zero", GN_SUN_FAILURE_DIVISION},
                 {"int a[2], i = 2;\na[i] = 1;", "index 2 is out of bounds for an array of 2",
                  GN_SUN_FAILURE_INDEX},
                 {"f();\nvoid f() { f(); }", "stack overflow", GN_SUN_FAILURE_STACK},
                 {"\nwhile (true) {}", "more than 1000000 instructions", GN_SUN_FAILURE_LIMIT},
                 {"\nraise(\"9: x\");", "raised: 9: x", GN_SUN_FAILURE_HOST},
                 {"f(\"ab\");\nvoid f(string s) { f(f\"{s}{s}\"); }",
                  "a formatted string has outgrown", GN_SUN_FAILURE_TEXT}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        SunRun *run = sun_start(cases[i].source);
        GnSunFailure failure;
        assert_int_equal(gn_sun_run(run->instance, SUN_LIMIT, &failure), GN_SUN_FAILED);
        assert_int_equal(failure.kind, cases[i].kind);
        assert_string_equal(failure.script, SUN_PATH);
        assert_int_equal(failure.line, 2);
        assert_memory_equal(failure.text.message, cases[i].text, strlen(cases[i].text));
        sun_close(run);
    }
}

TEST(the_stated_block_has_room_for_a_call_at_the_deepest_sleep)
{
    SunRun *run = sun_start("void nap() { float room[9]; room[8] = 4; sleep; log(room[8]); } nap();"
                            "int inner(int n) { int junk[30] = {n}; return junk[0]; }"
                            "public int outer(int n) { return inner(n) + 1; }");
    run->instance =
        gn_sun_start(run->module, run->block, gn_sun_block_size(run->module), run, NULL);
    assert_int_equal(gn_sun_resume(run->instance, SUN_LIMIT, NULL), GN_SUN_SLEEPING);
    GnSunTyped given = {GN_SUN_FLOAT, 5 * GN_FIXED_ONE / 2}, result;
    GnSunFailure failure;
    assert_true(
        gn_sun_call(run->instance, gn_name_key("outer"), &given, SUN_LIMIT, &result, &failure));
    assert_int_equal(result.value, 3);
    assert_int_equal(sun_finish(run), GN_SUN_ENDED);
    assert_string_equal(run->output.data, "4\n");
    sun_close(run);
}

/* Loads a run's own bytecode again, after a change. */
static bool reload(SunRun *run)
{
    GnBytes file = gn_buffer_bytes(&run->program.bytecode);
    ((GnSunHeader *)file.data)->checksum = gn_sun_checksum(file);
    return sun_load(run, file);
}

TEST(a_forged_reference_stops_at_the_call_stack)
{
    const int32_t room = SUN_BLOCK_SIZE - 40 - GN_SUN_CALL_SIZE;
    for (int32_t past = 0; past < 2; past++) {
        SunRun *run = sun_start("float x; void f(ref float y) { y = 1; } f(x);");
        GnSunInstruction *poke = (GnSunInstruction *)run->module->code;
        while (poke->op != GN_SUN_OP_POKE8) poke++;
        poke->k = room - 8 + past;
        assert_true(reload(run));
        assert_int_equal(sun_finish(run), past ? GN_SUN_FAILED : GN_SUN_ENDED);
        sun_close(run);
    }
}

#define REFUSED(Record, table, field, bad)                                   \
    do {                                                                     \
        SunRun *run = sun_start("public int a[4]; public void f(int n) {}"); \
        ((Record *)run->module->table)->field = (bad);                       \
        assert_false(reload(run));                                           \
        sun_close(run);                                                      \
    } while (0)

TEST(the_new_tables_are_checked)
{
    REFUSED(GnSunArray, arrays, length, 5);
    REFUSED(GnSunArray, arrays, length, 0);
    REFUSED(GnSunArray, arrays, offset, 1);
    REFUSED(GnSunArray, arrays, stride, 5);
    REFUSED(GnSunArray, arrays, size, 2);
    REFUSED(GnSunEntry, entries, function, 0);
    REFUSED(GnSunEntry, entries, function, 2);
    REFUSED(GnSunEntry, entries, signature, 0);
    REFUSED(GnSunInstruction, code, op, GN_SUN_OP_JUMP);
}
