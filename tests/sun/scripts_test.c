/* Each file in scripts/ is a test, and says in its comments what must come of it:
 *
 *     // out: TEXT            a line of output
 *     // error COLUMN: TEXT   a compile error on this line
 *     // warning COLUMN: TEXT a warning on this line, which starts so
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

/* Takes each warning's comment out of the source, so that any left over can be seen. */
static void check_warnings(const GnSunProgram *program, char *source)
{
    for (size_t i = 0; i < program->warnings.count; i++) {
        GnSunWarning warning = program->warnings.items[i];
        char *line = source, *text = NULL;
        for (int32_t number = 1; number < warning.line; number++) line = strchr(line, '\n') + 1;
        char *comment = strstr(line, "// warning "), *end = strchr(line, '\n');
        if (!comment || comment > end ||
            strtol(comment + strlen("// warning "), &text, 10) != warning.column ||
            strncmp(text + 2, warning.text, (size_t)(end - text - 2)) != 0)
            fail_msg("%d:%d: %s", warning.line, warning.column, warning.text);
        else
            *comment = ' ';
    }
    assert_null(strstr(source, "// warning "));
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

    check_warnings(&run->program, source.data);
    read_expectations(source.data, &expected);
    assert_true(expected.size > 0 || run->program.warnings.count > 0);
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
