/* The compiler as a library: how errors look, what it lists, and where its limits lie. */
#include "core/sun/bytecode.h"
#include "support/file.h"
#include "support/path.h"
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

TEST(structs_and_public_functions_work_up_to_their_limits)
{
    assert_runs(open_repeated("struct S {", "int f#;", "}; S s; s.f255 = 1; log(s.f255)", "", 256),
                "1\n");
    assert_refused(open_repeated("struct S {", "int f#;", "}", "", 257), "from 1 to 256 fields");
    assert_runs(open_repeated("public void f(int n", ", int p#", ") {}", "", 11), "");
    assert_refused(open_repeated("public void f(int n", ", int p#", ") {}", "", 12), "at most 12");
    GnBuffer source = {0};
    gn_buffer_format(&source, "struct S1 { int x; };");
    for (int32_t depth = 2; depth <= 17; depth++) {
        if (depth == 17) assert_runs(sun_open(source.data), "");
        gn_buffer_format(&source, "struct S%d { S%d inner; };", depth, depth - 1);
    }
    assert_refused(sun_open(source.data), "nest at most 16 deep");
    gn_buffer_free(&source);
}

TEST(a_formatted_string_has_up_to_4095_bytes)
{
    SunRun *run = open_repeated("log(f\"", "x", "{7}\")", "", 4094);
    assert_int_equal(sun_finish(run), GN_SUN_ENDED);
    assert_int_equal(run->output.size, 4095 + 1);
    sun_close(run);
    run = open_repeated("log(f\"", "x", "{7}\")", "", 4095);
    assert_int_equal(sun_finish(run), GN_SUN_FAILED);
    assert_contains(run->err.message, "outgrown its 4096 bytes");
    sun_close(run);
}

TEST(a_switch_of_many_cases_takes_few_steps)
{
    SunRun *run = open_repeated("int n = 19999; switch (n) {", "case #: n = -#; break;", "} log(n)",
                                "", 20000);
    assert_int_equal(gn_sun_resume(run->instance, 30, NULL), GN_SUN_ENDED);
    assert_string_equal(run->output.data, "-19999\n");
    sun_close(run);
}

TEST(a_script_can_include_255_files)
{
    char *folder = gn_folder_make_temporary(NULL);
    for (int32_t i = 0; i <= GN_SUN_MAX_INCLUDES; i++) {
        char *path = gn_heap_format("%s/%d.sun", folder, i);
        char *text =
            i ? gn_heap_format("include \"%d.sun\";", i - 1) : gn_heap_format("\nwhere();");
        assert_true(gn_file_write(path, (GnBytes){(uint8_t *)text, strlen(text)}, NULL));
        free(text);
        free(path);
    }
    char *fits = gn_heap_format("include \"%s/254.sun\";", folder),
         *said = gn_heap_format("%s/0.sun:2\n", folder);
    char *past = gn_heap_format("include \"%s/255.sun\";", folder);
    assert_runs(sun_open(fits), said);
    assert_refused(sun_open(past), "/1.sun:1:9: a script may include at most 255 files");
    assert_true(gn_path_remove(folder, NULL));
    free(fits), free(said), free(past), free(folder);
}

TEST(an_error_in_an_included_file_shows_that_files_line)
{
    assert_errors("bool count;\ninclude \"tests/sun/scripts/lib/broken.sun\";\n{ include "
                  "\"tests/sun/scripts/lib/broken.sun\"; }",
                  "tests/sun/scripts/lib/broken.sun:1:5: 'count' is already declared on line 1 of "
                  "script.sun\n"
                  "int count = \"many\";\n    ^\n"
                  "tests/sun/scripts/lib/broken.sun:1:13: 'count' holds an int, not a string\n"
                  "int count = \"many\";\n            ^\n"
                  "script.sun:3:3: an include belongs at the top level\n"
                  "{ include \"tests/sun/scripts/lib/broken.sun\"; }\n  ^\n");
    assert_refused(sun_open("include \"tests\";"), "tests is not a file");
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
