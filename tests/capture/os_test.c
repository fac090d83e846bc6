/* Paths, batches of files and worker processes. */
#include <sys/stat.h>
#include <unistd.h>

#include "support/batch.h"
#include "support/file.h"
#include "support/jobs.h"
#include "support/path.h"
#include "support/process.h"
#include "tests/support/test.h"

TEST(paths_are_cleaned_without_looking_at_files)
{
    static const char *const cases[][2] = {
        {"a//b/./c/", "a/b/c"}, {"a/../../b", "../b"}, {"/../a", "/a"}, {"a/..", "."}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        char *clean = gn_path_clean(cases[i][0]);
        assert_string_equal(clean, cases[i][1]);
        free(clean);
    }
}

TEST(natural_order_takes_digits_by_value)
{
    const char *const names[] = {"2", "10", "a2b", "a10", "a99999999999999999999", "b"};
    for (size_t i = 0; i + 1 < GN_COUNT(names); i++) {
        assert_true(gn_path_compare_natural(names[i], names[i + 1]) < 0);
        assert_true(gn_path_compare_natural(names[i + 1], names[i]) > 0);
    }
}

TEST(a_quoted_word_comes_back_from_the_shell)
{
    const char *word = "it's $HOME `id` \"å\" \\ *\n;";
    GnBuffer line = {0}, output = {0};
    gn_buffer_format(&line, "printf %%s ");
    gn_shell_quote(&line, word);
    assert_true(gn_process_run(".", (const char *[]){"sh", "-c", line.data, NULL}, &output));
    assert_string_equal(output.data, word);
    gn_buffer_free(&line);
    gn_buffer_free(&output);
}

TEST(a_batch_may_have_more_files_than_descriptors_for_drafts)
{
    GnStrings names = {0}, found = {0};
    GnBatch batch = {0};
    for (size_t i = 0; i < 300; i++) {
        gn_list_push(&names, gn_heap_format("%zu", i));
        gn_list_push(&batch, (GnBatchChange){names.items[i], {(const uint8_t *)"x", 1}});
    }
    gn_list_push(&batch, (GnBatchChange){.name = "7"});
    assert_true(gn_batch_commit(&batch, test_scratch("many"), NULL));
    assert_true(gn_folder_list(test_scratch("many"), &found, NULL));
    assert_int_equal(found.count, 299);
    free(batch.items);
    gn_strings_free(&names);
    gn_strings_free(&found);
}

static void answer_slowly(void *user, size_t task, GnBuffer *result)
{
    if (user && task == 5) _exit(9);
    if (task % 7 == 0) usleep(3000);
    memset(gn_buffer_extend(result, task * 5000), (int)task, task * 5000);
}

static size_t results_seen;

static bool expect_in_order(void *user, size_t task, GnBytes result)
{
    (void)user;
    assert_int_equal(task, results_seen++);
    assert_int_equal(result.size, task * 5000);
    if (task > 0) assert_int_equal(result.data[result.size - 1], task);
    return true;
}

TEST(results_arrive_whole_and_in_order_and_a_dead_worker_is_an_error)
{
    GnError err;
    assert_true(gn_jobs_run(&(GnJobs){60, 4, NULL, answer_slowly, expect_in_order}, &err));
    assert_int_equal(results_seen, 60);
    results_seen = 0;
    assert_false(gn_jobs_run(&(GnJobs){9, 2, &err, answer_slowly, expect_in_order}, &err));
    assert_contains(err.message, "died");
}
