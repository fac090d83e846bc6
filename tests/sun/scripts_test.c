/* Each file in scripts/ is a test, and says in its comments what must come of it:
 *
 *     // out: TEXT            a line of output
 *     // error COLUMN: TEXT   a compile error on this line
 *     // fails: TEXT          a run-time error on this line
 *     // trace: TEXT          a line of that error's trace */
#include <glob.h>

#include "support/file.h"
#include "support/path.h"
#include "tests/support/sun.h"
#include "tests/support/test.h"

#define FOLDER "tests/sun/scripts"

static glob_t scripts;

static char *after(char *text, const char *mark)
{
    return strncmp(text, mark, strlen(mark)) == 0 ? text + strlen(mark) : NULL;
}

static void read_expectations(char *source, GnBuffer *expected)
{
    GnBuffer failure = {0}, trace = {0};
    int32_t number = 1;
    for (char *line; (line = strsep(&source, "\n")); number++) {
        for (char *at = strstr(line, "// "), *text; at; at = strstr(at + 1, "// ")) {
            if ((text = after(at, "// out:")))
                gn_buffer_format(expected, "%s\n", text + (*text == ' '));
            if ((text = after(at, "// error ")))
                gn_buffer_format(expected, SUN_PATH ":%d:%s\n", number, text);
            if ((text = after(at, "// fails: ")))
                gn_buffer_format(&failure, SUN_PATH ":%d: %s\n", number, text);
            if ((text = after(at, "// trace: "))) gn_buffer_format(&trace, "  %s\n", text);
        }
    }
    gn_buffer_format(expected, "%s%s", gn_buffer_text(&failure), gn_buffer_text(&trace));
    gn_buffer_free(&failure);
    gn_buffer_free(&trace);
}

/* Each error is followed by its source line and a caret, which compile_test.c looks at. */
static void add_errors(SunRun *run)
{
    char *rest = run->program.errors.data;
    for (size_t i = 0; rest && *rest; i++) {
        const char *line = strsep(&rest, "\n");
        if (i % 3 == 0) gn_buffer_format(&run->output, "%s\n", line);
    }
}

static void run_script(void **name)
{
    char *path = gn_path_join(FOLDER, *name);
    GnBuffer source = {0}, expected = {0};
    assert_true(gn_file_read(path, SIZE_MAX, &source, NULL));
    free(path);
    SunRun *run = sun_open(gn_buffer_text(&source));
    add_errors(run);
    if (run->module && (!run->instance || sun_finish(run) == GN_SUN_FAILED))
        gn_buffer_format(&run->output, "%s\n", run->err.message);

    read_expectations(source.data, &expected);
    assert_true(expected.size > 0);
    assert_string_equal(gn_buffer_text(&run->output), gn_buffer_text(&expected));
    sun_close(run);
    gn_buffer_free(&source);
    gn_buffer_free(&expected);
}

__attribute__((constructor)) static void add_scripts(void)
{
    glob(FOLDER "/*.sun", 0, NULL, &scripts);
    for (size_t i = 0; i < scripts.gl_pathc; i++)
        test_add(gn_path_name(scripts.gl_pathv[i]), run_script);
}

TEST(the_scripts_are_found)
{
    assert_true(scripts.gl_pathc >= 100);
}
