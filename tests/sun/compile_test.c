/* The compiler as a library: how errors look, what it lists, and where its limits lie. */
#include "core/sun/bytecode.h"
#include "tests/support/sun.h"
#include "tests/support/test.h"
#include "tools/sun/disassemble.h"

static void assert_errors(const char *source, const char *errors)
{
    SunRun *run = sun_open(source);
    assert_string_equal(gn_buffer_text(&run->program.errors), errors);
    assert_int_equal(run->program.bytecode.size, 0);
    sun_close(run);
}

TEST(an_error_shows_its_line_and_a_caret)
{
    assert_errors("int a;\n\tlog(\"é語\" == zzz);", "script.sun:2:14: unknown name 'zzz'\n"
                                                    "\tlog(\"é語\" == zzz);\n"
                                                    "\t             ^\n");
}

TEST(an_error_may_lie_in_the_very_first_token)
{
    assert_errors("[;", "script.sun:1:1: expected a statement before '['\n[;\n^\n");
}

TEST(control_characters_in_a_line_are_not_passed_on)
{
    assert_errors("zzz; // \x1b[2J",
                  "script.sun:1:1: unknown name 'zzz'\nzzz; // \xEF\xBF\xBD[2J\n^\n");
}

TEST(a_string_must_be_utf8_but_a_comment_need_not)
{
    assert_errors("log(\"p\xE5\"); // \xE5",
                  "script.sun:1:7: this string is not UTF-8; save the file as UTF-8\n"
                  "log(\"p\xEF\xBF\xBD\"); // \xEF\xBF\xBD\n      ^\n");
}

TEST(files_are_read_as_people_save_them)
{
    SunRun *plain = sun_start("log(1);\nlog(2);");
    SunRun *saved = sun_start("\xEF\xBB\xBFlog(1);\r\n\xC2\xA0log(2);");
    assert_int_equal(plain->program.bytecode.size, saved->program.bytecode.size);
    assert_memory_equal(plain->program.bytecode.data, saved->program.bytecode.data,
                        plain->program.bytecode.size);
    sun_close(plain);
    sun_close(saved);
}

TEST(strings_and_keys_are_listed_with_their_places_and_uses)
{
    SunRun *run = sun_start("void f() { print(DEBUG ? \"å\" : \"b\", 1, @\"y\"); }\n"
                            "string s = \"kept\\n\"; btn(@\"left\"); log(\"c\" == s);");
    GnBuffer list = {0};
    for (size_t i = 0; i < run->program.literals.count; i++) {
        const GnSunLiteral *it = &run->program.literals.items[i];
        gn_buffer_format(&list, "%d:%d %s%s %s/%u, ", it->line, it->column, it->is_key ? "@" : "",
                         it->text, it->callee ? it->callee->name : "", it->argument);
    }
    assert_string_equal(list.data, "1:26 å print/0, 1:32 b print/0, 1:40 @y print/2, "
                                   "2:12 kept\n /0, 2:26 @left btn/0, 2:40 c /0, ");
    gn_buffer_free(&list);
    sun_close(run);
}

TEST(host_functions_with_one_checksum_are_refused)
{
    static const GnSunBinding bindings[] = {{"plumless", "v:", NULL}, {"buckeroo", "v:", NULL}};
    const GnSunHost host = {.bindings = bindings, .binding_count = 2};
    GnSunProgram program;
    assert_false(
        gn_sun_compile("a.sun", (GnBytes){(const uint8_t *)"buckeroo();", 11}, &host, &program));
    assert_contains(program.errors.data, "'buckeroo' and 'plumless' have the same checksum");
    gn_sun_program_free(&program);
}

/* A script with `opening` and `closing` repeated around `middle`; # becomes the repeat's number. */
static SunRun *open_repeated(const char *start, const char *opening, const char *middle,
                             const char *closing, int32_t count)
{
    GnBuffer source = {0};
    gn_buffer_format(&source, "%s", start);
    for (int32_t i = 0; i < count; i++) {
        for (const char *at = opening; *at; at++)
            gn_buffer_format(&source, *at == '#' ? "%d" : "%c", *at == '#' ? i : *at);
    }
    gn_buffer_format(&source, "%s", middle);
    for (int32_t i = 0; i < count; i++) gn_buffer_format(&source, "%s", closing);
    gn_buffer_format(&source, ";");
    SunRun *run = sun_open(source.data);
    gn_buffer_free(&source);
    return run;
}

static void assert_runs(SunRun *run, const char *output)
{
    assert_string_equal(gn_buffer_text(&run->program.errors), "");
    assert_int_equal(sun_finish(run), GN_SUN_ENDED);
    assert_string_equal(gn_buffer_text(&run->output), output);
    sun_close(run);
}

static void assert_refused(SunRun *run, const char *complaint)
{
    assert_contains(gn_buffer_text(&run->program.errors), complaint);
    assert_true(run->program.errors.size < GN_SUN_MAX_ERRORS * 500);
    sun_close(run);
}

TEST(deep_nesting_works_up_to_its_limit)
{
    const char *too_deep = "nested more than 1000 deep";
    assert_runs(open_repeated("int n = 1; log(n", " + n", ")", "", 990), "991\n");
    assert_runs(open_repeated("int n = 989;", "if (n == #) log(#); else ", "{}", "", 990), "989\n");
    assert_refused(open_repeated("int n; n", " + n", "", "", 100000), too_deep);
    assert_refused(open_repeated("", "{", "", "}", 2000), too_deep);
    assert_refused(open_repeated("", "(", "1", ")", 100000), too_deep);
}

TEST(jumps_reach_across_long_code)
{
    const char *start = "int n; for (int i = 0; i < 2; i++) {";
    assert_runs(open_repeated(start, "n += 2;", "} log(n)", "", 70000), "280000\n");
}

TEST(many_functions_work_up_to_their_limit)
{
    assert_runs(open_repeated("", "int f#() { return #; }", "log(f4094())", "", 4095), "4094\n");
    assert_refused(open_repeated("", "void f#() {}", "", "", 4096), "at most 4095 functions");
}

TEST(a_long_table_costs_no_code)
{
    assert_runs(open_repeated("bool a[] = {", "false,", "true}; log(a[40000])", "", 40000),
                "true\n");
}

TEST(floods_are_cut_short)
{
    assert_refused(open_repeated("", "zzz#;", "", "", 50000),
                   "script.sun: stopped after 20 errors");
    assert_refused(open_repeated("", "        ", "", "", 1 << 17), "at most 1048576 bytes");
}

TEST(the_listing_names_what_it_can)
{
    SunRun *run = sun_start("public float x = 1;\nint twice(int n) { return n * 2; }\n"
                            "while (x < 2.5) x += twice(1);\nlog(\"a\\n\");");
    GnBuffer listing = {0};
    assert_true(gn_sun_disassemble("a", gn_buffer_bytes(&run->program.bytecode), &listing, NULL));
    static const char *const parts[] = {
        "script.sun: bytecode version 1; an instance needs 80 bytes\n",
        "public float x is top0\n",
        "\"a\\x0a\"\n",
        "     0  line 3     IF_FGE_K   r0 2.5f -> 7\n",
        "CALL       r2 twice\n",
        "HOST       r1 log/1\n",
        "function twice, frame of 2\n",
        "line 2     MUL_K      r1 r0 2\n"};
    for (size_t i = 0; i < GN_COUNT(parts); i++) assert_contains(listing.data, parts[i]);
    gn_buffer_free(&listing);
    sun_close(run);
}
