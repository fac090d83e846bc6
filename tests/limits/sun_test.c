/* The limits of Sun (docs/limits.md), each at its edge. Those of includes, functions, structs and
 * formatted strings are in tests/sun/compile_test.c. */
#include "tests/support/sun.h"

#include "core/sun/bytecode.h"
#include "support/heap.h"
#include "tests/support/repeat.h"
#include "tests/support/test.h"

static const char *compile(const char *source)
{
    static GnError complaint;
    SunRun *run = sun_open(source);
    bool compiled = run->program.errors.size == 0;
    gn_error_set(&complaint, "%s", gn_buffer_text(&run->program.errors));
    sun_close(run);
    return compiled ? NULL : complaint.message;
}

TEST(sizes)
{
    static const TestEdge edges[] = {{"< >", 1 << 20, "at most 1048576 bytes"},
                                     {"bool a[$];", 65536, "from 1 to 65536 items"},
                                     {"float a[$];", 65535, "at most 524280 bytes"},
                                     {"void f() { float a[$]; }", 65535, "at most 524280 bytes"},
                                     {"log(f\"{1:$}\");", 99, "a width up to 99"},
                                     {"log(f\"{1.5:.$}\");", 9, "up to 9 decimals"}};
    assert_edges(compile, edges);
}

/* The statement and the innermost value are levels too. */
TEST(nesting)
{
    static const TestEdge edges[] = {
        {"<{><}>", 1000, "more than 1000 deep"},
        {"int n; n< + n>;", 998, "more than 1000 deep"},
        {"int n; <if (n == #) {} else >{}", 998, "more than 1000 deep"},
        {"int n; <-(>n<)>;", 998, "more than 1000 deep"}};
    assert_edges(compile, edges);
}

/* Few things take more instructions than bytes of source. Passing structs does, and each n++ is
 * one. */
TEST(instructions)
{
    char *most = gn_heap_format(
        "%s", test_repeat("struct S { float a; float b; float c; float d; }; S s; int n;"
                          "void f(S a, S b, S c, S d) {} <f(s,s,s,s);>",
                          61000));
    SunRun *run = sun_start(most);
    char *pattern = gn_heap_format("%s<n++;>", most);
    const TestEdge edges[] = {{pattern, (1 << 20) - (int64_t)run->module->header->instruction_count,
                               "at most 1048576 instructions"}};
    sun_close(run);
    assert_edges(compile, edges);
    free(pattern);
    free(most);
}

static const char *compile_for_a_host_of(const char *signature)
{
    static GnError complaint;
    char *kept = gn_heap_format("%s", signature);
    const GnSunHost host = {.bindings = &(GnSunBinding){"f", kept, NULL}, .binding_count = 1};
    const char *call = test_repeat("f(1<, 1>);", (int64_t)strlen(kept) - 3);
    GnSunProgram program;
    bool compiled = gn_sun_compile("a.sun", test_bytes(call), &host, &program);
    gn_error_set(&complaint, "%s", gn_buffer_text(&program.errors));
    gn_sun_program_free(&program);
    free(kept);
    return compiled ? NULL : complaint.message;
}

TEST(a_host_functions_arguments)
{
    static const TestEdge edges[] = {{"v:<i>", 16, "limit of 16 arguments"}};
    assert_edges(compile_for_a_host_of, edges);
}
