/* Instances as a host uses them. */
#include "core/crc32.h"
#include "support/heap.h"
#include "tests/support/sun.h"
#include "tests/support/test.h"

static GnSunValue get(GnSunInstance *instance, const char *name, GnSunType type)
{
    GnSunValue value = 0;
    assert_true(gn_sun_get(instance, gn_name_key(name), type, &value));
    return value;
}

TEST(instances_share_a_module_and_nothing_else)
{
    SunRun *run = sun_start("public int step, total; while (true) { total += step; sleep; }");
    GnSunValue blocks[3][32];
    GnSunInstance *instances[3];
    memset(blocks, 0xEE, sizeof blocks);
    for (int32_t i = 0; i < 3; i++) {
        instances[i] = gn_sun_start(run->module, blocks[i], sizeof blocks[i], run, NULL);
        assert_true(gn_sun_set(instances[i], gn_name_key("step"), GN_SUN_INT, i + 1));
    }
    for (int32_t turn = 0; turn < 30; turn++)
        assert_int_equal(gn_sun_resume(instances[turn % 3], 100, NULL), GN_SUN_SLEEPING);
    for (int32_t i = 0; i < 3; i++)
        assert_int_equal(get(instances[i], "total", GN_SUN_INT), 10 * (i + 1));
    assert_ptr_equal(gn_sun_module(instances[0]), run->module);
    sun_close(run);
}

TEST(a_public_set_before_the_first_resume_is_kept)
{
    SunRun *run = sun_start("public int x = 3; public float y = 1 / 2; log(x); log(y);");
    assert_int_equal(get(run->instance, "x", GN_SUN_INT), 3);
    assert_true(gn_sun_set(run->instance, gn_name_key("x"), GN_SUN_INT, 40));
    assert_int_equal(sun_finish(run), GN_SUN_ENDED);
    assert_string_equal(run->output.data, "40\n0.5\n");
    sun_close(run);
}

TEST(publics_convert_and_others_stay_hidden)
{
    SunRun *run = sun_start("public int n; public float x = -2.5; public bool b; int hidden;"
                            "public string s = \"moth\"; log(n == -1); log(x); log(b == true);");
    GnSunInstance *instance = run->instance;
    assert_int_equal(get(instance, "x", GN_SUN_INT), -2);
    assert_int_equal(get(instance, "x", GN_SUN_BOOL), 1);
    assert_true(gn_sun_set(instance, gn_name_key("n"), GN_SUN_INT, UINT32_MAX));
    assert_true(gn_sun_set(instance, gn_name_key("x"), GN_SUN_INT, 7));
    assert_true(gn_sun_set(instance, gn_name_key("b"), GN_SUN_BOOL, 4));
    GnSunValue value;
    assert_false(gn_sun_get(instance, gn_name_key("hidden"), GN_SUN_INT, &value));
    assert_false(gn_sun_get(instance, gn_name_key("s"), GN_SUN_INT, &value));
    assert_false(gn_sun_set(instance, gn_name_key("s"), GN_SUN_INT, 1));
    assert_false(gn_sun_set(instance, gn_name_key("n"), GN_SUN_STRING, 1));
    sun_finish(run);
    assert_string_equal(run->output.data, "true\n7\ntrue\n");

    GnSunType type;
    const GnSunValue *text = gn_sun_public(instance, gn_name_key("s"), &type);
    require(text);
    assert_int_equal(type, GN_SUN_STRING);
    assert_string_equal(gn_sun_module_string(run->module, *text), "moth");
    assert_string_equal(gn_sun_module_string(run->module, -1), "");
    sun_close(run);
}

TEST(the_stated_block_size_is_just_enough)
{
    SunRun *run = sun_start("int top[9]; log(1 + a(1) + b(2));"
                            "int a(int n) { return n + b(n); }"
                            "int b(int n) { float mine[5]; mine[4] = n; sleep; return mine[4]; }");
    size_t size = gn_sun_block_size(run->module);
    assert_false(gn_sun_recurses(run->module));
    assert_null(gn_sun_start(run->module, run->block, size - 1, run, &run->err));
    assert_contains(run->err.message, "script.sun: the script needs ");

    void *block = gn_heap_alloc(1, size);
    run->instance = gn_sun_start(run->module, block, size, run, NULL);
    assert_int_equal(sun_finish(run), GN_SUN_ENDED);
    assert_string_equal(run->output.data, "5\n");
    free(block);
    sun_close(run);
}

TEST(every_block_size_ends_in_the_answer_or_an_overflow)
{
    SunRun *run = sun_start("int f(int n) { int a[3]; a[2] = n; return n ? g(n) + a[2] : 0; }"
                            "int g(int n) { return f(n - 1); } public int sum = f(6);");
    assert_true(gn_sun_recurses(run->module));
    GnSunState last = GN_SUN_FAILED;
    for (size_t size = gn_sun_block_size(run->module); size < 1000; size += 4) {
        run->instance = gn_sun_start(run->module, run->block, size, run, NULL);
        GnSunState end = sun_finish(run);
        if (end == GN_SUN_ENDED) assert_int_equal(get(run->instance, "sum", GN_SUN_INT), 21);
        if (end == GN_SUN_FAILED) assert_contains(run->err.message, "stack overflow");
        assert_false(last == GN_SUN_ENDED && end == GN_SUN_FAILED);
        last = end;
    }
    assert_int_equal(last, GN_SUN_ENDED);
    sun_close(run);
}

TEST(a_copy_of_a_block_goes_on_from_the_same_place)
{
    SunRun *run = sun_start("void count() { for (int i = 0;; i++) { log(i); sleep; } } count();");
    GnSunValue first[32], second[32];
    gn_sun_resume(gn_sun_start(run->module, first, sizeof first, run, NULL), 0, NULL);
    memcpy(second, first, sizeof first);
    gn_sun_resume((GnSunInstance *)first, 0, NULL);
    memset(first, 0xEE, sizeof first);
    gn_sun_resume((GnSunInstance *)second, 0, NULL);
    assert_string_equal(run->output.data, "0\n1\n1\n");
    sun_close(run);
}

/* How far a script that counts in `n` gets within a limit. */
static GnSunValue count_within(const char *source, uint64_t limit)
{
    SunRun *run = sun_start(source);
    assert_int_equal(gn_sun_resume(run->instance, limit, &run->err), GN_SUN_FAILED);
    assert_contains(run->err.message, "instructions without a sleep");
    GnSunValue count = get(run->instance, "n", GN_SUN_INT);
    sun_close(run);
    return count;
}

TEST(the_limit_counts_just_the_instructions_that_run)
{
    /* Add, jump. */
    assert_int_equal(count_within("public int n; while (true) n++;", 1000), 501);
    /* Branch over three, add, jump. */
    assert_int_equal(count_within("public int n; for (;; n++) if (n < 0) { n++; n++; n++; }", 901),
                     301);
    /* Add, call, return, jump. */
    assert_int_equal(count_within("public int n; void f() {} for (;;) { n++; f(); }", 1000), 251);
    /* A call, and then for ever: get, add, set, call. */
    assert_int_equal(count_within("public int n; void f() { n++; f(); } f();", 400), 100);
}

TEST(an_ended_or_failed_instance_stays_so)
{
    SunRun *run = sun_start("log(1); sleep; log(1 / 0);");
    assert_int_equal(gn_sun_resume(run->instance, 0, NULL), GN_SUN_SLEEPING);
    gn_sun_stop(run->instance);
    assert_int_equal(gn_sun_resume(run->instance, 0, NULL), GN_SUN_ENDED);

    run->instance = gn_sun_start(run->module, run->block, sizeof run->block, run, NULL);
    assert_int_equal(gn_sun_resume(run->instance, 0, NULL), GN_SUN_SLEEPING);
    assert_int_equal(gn_sun_resume(run->instance, 0, NULL), GN_SUN_FAILED);
    gn_sun_stop(run->instance);
    assert_int_equal(gn_sun_resume(run->instance, 0, NULL), GN_SUN_FAILED);
    assert_int_equal(gn_sun_state(run->instance), GN_SUN_FAILED);
    assert_string_equal(run->output.data, "1\n1\n");
    sun_close(run);
}

static GnSunValue resume_other(GnSunCall *call)
{
    assert_int_equal(gn_sun_resume(call->instance, 0, NULL), GN_SUN_RUNNING);
    return gn_sun_resume(call->user, 0, NULL);
}

TEST(a_host_function_may_resume_another_instance)
{
    static const GnSunBinding binding = {"other", "i:", resume_other};
    const GnSunHost host = {.bindings = &binding, .binding_count = 1};
    const char source[] = "public int first = other(), second = other();";
    SunRun *other = sun_start("log(1); sleep; log(2);");
    GnSunProgram program;
    assert_true(gn_sun_compile("a.sun", (GnBytes){(const uint8_t *)source, strlen(source)}, &host,
                               &program));
    GnSunValue memory[64], block[32];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    const GnSunModule *module = gn_sun_load(&arena, "a", gn_buffer_bytes(&program.bytecode),
                                            gn_sun_host_lookup, &host, NULL);
    GnSunInstance *instance = gn_sun_start(module, block, sizeof block, other->instance, NULL);
    assert_int_equal(gn_sun_resume(instance, 0, NULL), GN_SUN_ENDED);
    assert_int_equal(get(instance, "first", GN_SUN_INT), GN_SUN_SLEEPING);
    assert_int_equal(get(instance, "second", GN_SUN_INT), GN_SUN_ENDED);
    assert_string_equal(other->output.data, "1\n2\n");
    gn_sun_program_free(&program);
    sun_close(other);
}

TEST(a_key_can_be_named)
{
    SunRun *run = sun_start("btn(@\"jump\");");
    assert_string_equal(gn_sun_key_name(run->module, gn_name_key("jump")), "jump");
    assert_null(gn_sun_key_name(run->module, gn_name_key("duck")));
    sun_close(run);
}

TEST(every_kind_of_array_access_checks_its_index)
{
    static const char *const types[] = {"bool", "int", "float"};
    static const char *const uses[] = {"x = a[2]", "a[2] = x", "a[2] = ZERO"};
    for (size_t i = 0; i < GN_COUNT(types) * GN_COUNT(uses) * 2; i++) {
        const char *type = types[i % 3], *use = uses[i / 3 % 3];
        bool is_local = i >= 9;
        char *source = gn_heap_format("const %s ZERO = %s(0); %s %s x, a[2]; %s; %s", type, type,
                                      is_local ? "{" : "", type, use, is_local ? "}" : "");
        SunRun *run = sun_start(source);
        assert_int_equal(sun_finish(run), GN_SUN_FAILED);
        assert_contains(run->err.message, "index 2 is out of bounds for an array of 2");
        sun_close(run);
        free(source);
    }
}
