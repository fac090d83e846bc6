/* Makes a fuzz target a test suite: its seeds and regression inputs, whole and then damaged in
 * seeded ways, must all be survived. */
#include <errno.h>
#include <glob.h>

#include "support/file.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/test.h"

#define DAMAGED_COPIES 200

/* The input gets a block of its exact size, so that a sanitiser sees any read past it. */
static void feed(const char *data, size_t size, uint64_t *damage)
{
    if (damage && test_random(damage, 0, 3) == 0) size = test_random(damage, 0, (int64_t)size);
    uint8_t *copy = gn_heap_alloc(size, 1);
    memcpy(copy, data, size);
    for (int64_t n = damage && size ? test_random(damage, 1, 4) : 0; n > 0; n--)
        copy[test_random(damage, 0, (int64_t)size - 1)] = (uint8_t)test_random(damage, 0, 255);
    assert_int_equal(LLVMFuzzerTestOneInput(copy, size), 0);
    free(copy);
}

static void find_inputs(glob_t *found)
{
    const char *program = program_invocation_short_name;
    int length = (int)(strlen(program) - strlen("_replay"));
    char *list = gn_heap_format("tests/fuzz/seeds/%.*s.txt", length, program);
    GnBuffer patterns = {0};
    assert_true(gn_file_read(list, SIZE_MAX, &patterns, NULL));
    gn_buffer_format(&patterns, "\ntests/fuzz/regressions/%.*s/*", length, program);
    for (char *rest = patterns.data, *pattern; (pattern = strsep(&rest, "\n"));)
        glob(pattern, found->gl_pathc ? GLOB_APPEND : 0, NULL, found);
    gn_buffer_free(&patterns);
    free(list);
}

TEST(seeds_and_regressions_are_survived_whole_and_damaged)
{
    glob_t found = {0};
    find_inputs(&found);
    assert_true(found.gl_pathc > 0);
    uint64_t seed = 1;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        GnBuffer file = {0};
        assert_true(gn_file_read(found.gl_pathv[i], SIZE_MAX, &file, NULL));
        feed(gn_buffer_text(&file), file.size, NULL);
        for (size_t n = 0; n <= DAMAGED_COPIES / found.gl_pathc; n++)
            feed(gn_buffer_text(&file), file.size, &seed);
        gn_buffer_free(&file);
    }
    globfree(&found);
}
