/* Reading and writing manifests. */
#include "capture/golden/manifest.h"
#include "support/file.h"
#include "tests/support/test.h"

#define HEAD "gnista-frames 1\n"
#define HASH " 00000000000000ab"

/* The manifest written out again, or the error. Valid until the next call. */
static const char *reread(const char *file)
{
    static GnBuffer text;
    static GnError err;
    GnManifest manifest;
    if (!gn_manifest_parse("m", (GnBytes){(const uint8_t *)file, strlen(file)}, &manifest, &err))
        return err.message;
    gn_buffer_truncate(&text, 0);
    gn_manifest_format(&manifest, &text);
    gn_manifest_free(&manifest);
    return text.data;
}

TEST(the_first_releases_manifest_opens_whole)
{
    const char *path = "tests/compat/golden/frames.txt";
    GnManifest manifest;
    GnBuffer file = {0};
    assert_true(gn_manifest_read(path, &manifest, NULL) && gn_file_read(path, 999, &file, NULL));
    assert_int_equal(manifest.count, 3);
    assert_int_equal(manifest.items[1].part, 1);
    assert_true(gn_frame_equal(&manifest.items[2],
                               &(GnFrame){1, 0, 31, {3, 1}, 0x90be11c07d5e8f02, "squeezed"}));
    assert_string_equal(reread(gn_buffer_text(&file)), gn_buffer_text(&file));
    gn_buffer_free(&file);
    gn_manifest_free(&manifest);
}

TEST(it_is_read_as_leniently_as_a_scenario)
{
    assert_string_equal(
        reread("\xEF\xBB\xBFGNISTA-FRAMES\t1\r\n\r\n1 4 2 3 00000000000000AB m # x\r\n"
               "0 0 2X3" HASH),
        HEAD "0 0 2x3" HASH "\n1 4 2x3" HASH " m\n");
}

TEST(a_damaged_manifest_never_reads_as_a_shorter_one)
{
    static const char *const cases[][2] = {
        {"", "m:1:1: this is not a manifest"},
        {"0 0 1x1" HASH, "m:1:1: this is not a manifest"},
        {"gnista-frames 2\n", "needs a newer gnista"},
        {HEAD "0 0 1x1 00ab", "m:2:9: a hash has 16 hex digits"},
        {HEAD "0 0 1x1" HASH "\n2 0 1x1" HASH, "m:3:1: frame 1 is missing"},
        {HEAD "0.2 0 1x1" HASH, "m:2:1: frame 0.1 is missing"},
        {HEAD "0 0 1x1" HASH "\n0 0 1x1" HASH, "m:3:1: frame 0 is already on line 2"},
        {HEAD "0 0 1x1" HASH " ../x", "m:2:26: '../x' cannot be a mark"},
        {HEAD "<<<<<<< HEAD\n", "merge conflict"},
        {"version https://git-lfs.github.com/spec/v1\n", "LFS"},
    };
    for (size_t i = 0; i < GN_COUNT(cases); i++) assert_contains(reread(cases[i][0]), cases[i][1]);
}
