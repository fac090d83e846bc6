/* Aligning frames. A run is spelled as letters, one a picture and a tick; "_" lets a tick pass. */
#include "capture/golden/align.h"
#include "tests/support/test.h"

static GnManifest spell(const char *letters)
{
    GnManifest frames = {0};
    for (int64_t tick = 0; letters[tick]; tick++) {
        GnFrame frame = {(int64_t)frames.count, 0, tick, {1, 1}, (uint64_t)letters[tick], ""};
        if (letters[tick] != '_') gn_list_push(&frames, frame);
    }
    return frames;
}

/* Frees both. Valid until the next call. */
static const char *describe(GnManifest expected, GnManifest actual)
{
    static GnBuffer text;
    gn_buffer_truncate(&text, 0);
    GnFindings findings = gn_align(&expected, &actual);
    for (size_t i = 0; i < findings.count; i++) {
        if (i > 0) gn_buffer_format(&text, "; ");
        gn_finding_format(&findings.items[i], &expected, &actual, &text);
    }
    free(findings.items);
    gn_manifest_free(&expected);
    gn_manifest_free(&actual);
    return gn_buffer_text(&text);
}

TEST(one_cause_is_one_finding)
{
    static const char *const cases[][3] = {
        {"abcdef", "abcdef", ""},
        {"abcdef", "abXdef", "frame 2 differs"},
        {"aaaaaaa", "aXaaaYa", "frame 1 differs; frame 5 differs"},
        {"abcdef", "abXcde", "frame 2 is extra"},
        {"abcdef", "abXcdef", "frame 2 is extra"},
        {"abcdef", "abdefg", "expected frame 2 is dropped"},
        {"abcdef", "bcdefg", "expected frame 0 is dropped"},
        {"abcdef", "abcd", "expected frames 4-5 are dropped"},
        {"abcd", "abcdef", "frames 4-5 are extra"},
        {"abcdef", "abXYZdef", "frames 2-4 differ from expected frame 2"},
        {"ab", "", "expected frames 0-1 are dropped"},
        {"abcd", "ab__cd",
         "frames 2-3 start 2 ticks late: timing alone, the pictures are the same"},
        {"a_bc", "ab_c", "frame 1 is 1 tick early: timing alone, the pictures are the same"},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++)
        assert_string_equal(describe(spell(cases[i][0]), spell(cases[i][1])), cases[i][2]);
}

TEST(a_mark_or_a_size_alone_is_a_finding)
{
    GnManifest marked = spell("ab"), wider = spell("ab");
    marked.items[1].mark[0] = 'm';
    wider.items[0].size.width = 2;
    assert_string_equal(describe(spell("ab"), marked), "frame 1 has the mark 'm', not ''");
    assert_string_equal(describe(spell("ab"), wider), "frame 0 differs");
}

TEST(runs_too_unlike_to_search_are_compared_by_position)
{
    GnManifest expected = {0}, actual = {0};
    for (int64_t i = 0; i < 3 * GN_ALIGN_EDIT_LIMIT; i++) {
        gn_list_push(&expected, (GnFrame){i, 0, i, {1, 1}, (uint64_t)i, ""});
        gn_list_push(&actual, (GnFrame){i, 0, i, {1, 1}, (uint64_t)(i < 5 ? i : -i), ""});
    }
    assert_string_equal(describe(expected, actual), "frames 5-6143 differ");
}

TEST(there_are_no_findings_exactly_when_the_runs_are_equal)
{
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        char words[2][8] = {""};
        for (size_t side = 0; side < 2; side++) {
            for (int64_t i = test_random(&seed, 0, 6); i-- > 0;)
                words[side][i] = "ab_"[test_random(&seed, 0, 2)];
        }
        GnManifest expected = spell(words[0]), actual = spell(words[1]);
        bool equal = gn_manifest_equal(&expected, &actual);
        assert_int_equal(*describe(expected, actual) == '\0', equal);
    }
}
