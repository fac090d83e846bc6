/* The main function of every suite, and its helpers. */
#include "tests/support/test.h"

#include "support/file.h"
#include "support/path.h"

static GN_LIST(struct CMUnitTest) tests;
static GnStrings paths;
static char *scratch;

void test_add(const char *name, CMUnitTestFunction function)
{
    gn_list_push(&tests, (struct CMUnitTest){
                             .name = name, .test_func = function, .initial_state = (void *)name});
}

void test_contains(const char *text, const char *part, const char *file, int line)
{
    if (strstr(text, part)) return;
    print_error("\"%s\" does not contain \"%s\"\n", text, part);
    _fail(file, line);
}

static const char *keep_path(const char *folder, const char *name)
{
    gn_list_push(&paths, gn_path_join(folder, name));
    return paths.items[paths.count - 1];
}

const char *test_data(const char *name)
{
    const char *folder = getenv("GNISTA_TEST_DATA");
    if (!folder || !gn_path_is_folder(folder)) skip();
    return keep_path(folder, name);
}

const char *test_scratch(const char *name)
{
    if (!scratch) scratch = gn_folder_make_temporary(NULL);
    require(scratch);
    return keep_path(scratch, name);
}

int64_t test_random(uint64_t *seed, int64_t low, int64_t high)
{
    uint64_t bits = *seed += 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9u;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBu;
    bits ^= bits >> 31;
    uint64_t span = (uint64_t)high - (uint64_t)low + 1;
    return (int64_t)((uint64_t)low + (span ? bits % span : bits));
}

int main(int argc, char **argv)
{
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    int failed = _cmocka_run_group_tests(argv[0], tests.items, tests.count, NULL, NULL);
    if (scratch) gn_path_remove(scratch, NULL);
    return failed != 0;
}
