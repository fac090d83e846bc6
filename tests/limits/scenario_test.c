/* The limits of scenarios, folders and pictures (docs/limits.md), each at its edge. Those of
 * includes, variables and allowances are in tests/capture/scenario_terms_test.c. */
#include "capture/scenario/scenario.h"

#include <unistd.h>

#include "capture/image/netpbm.h"
#include "capture/image/png.h"
#include "capture/saves/saves.h"
#include "support/file.h"
#include "tests/support/repeat.h"
#include "tests/support/test.h"

#define COUNT_LIMIT INT64_C(1000000000000000)
#define GAME "game a\nframes 1\n"

static GnError err;

static const char *read_scenario(const char *text)
{
    GnScenario scenario;
    if (!gn_scenario_parse("a.scn", test_bytes(text), &scenario, &err)) return err.message;
    gn_scenario_free(&scenario);
    return NULL;
}

TEST(a_scenarios_numbers_and_names)
{
    static const TestEdge edges[] = {
        {"game a\nframes $", COUNT_LIMIT, "to 1000000000000000"},
        {GAME "ticks $", COUNT_LIMIT, "to 1000000000000000"},
        {GAME "clock $", COUNT_LIMIT, "to 1000000000000000"},
        {GAME "at frame 0 gap $", COUNT_LIMIT, "to 1000000000000000"},
        {GAME "load $", 1000000, "to 1000000"},
        {GAME "at frame 0 load $", 1000000, "to 1000000"},
        {GAME "at frame 0 wheel $", 1000000, "to 1000000"},
        {GAME "at frame 0 wheel -$", 1000000, "from -1000000"},
        {GAME "screen $ 8192", 8192, "to 8192"},
        {GAME "screen 8192 8192\nwindow 1 $", 8192, "to 8192"},
        {GAME "screen 8192 8192\nat frame 0 resize $ 1", 8192, "to 8192"},
        {GAME "at frame 0 mark <m>", 63, "63"},
        {GAME "at end expect <n> == 1", 63, "1 to 63 bytes"},
        {GAME "args <a>", 1023, "1023 bytes"},
        {GAME "args< a>", 512, "1023 bytes"},
        {GAME "tolerance $", 254, "to 254"},
        {GAME "allow $%", 100, "100%"},

        {"sdl a\nframes 1\nat frame 0 text <t>", 63, "1 to 63 bytes"},
        {"app a\nframes 1\nrefresh $", 1000, "to 1000"}};
    assert_edges(read_scenario, edges);
}

static const char *read_file_of_100_bytes(const char *text)
{
    GnBuffer file = {0};
    assert_true(gn_file_write(test_scratch("file"), test_bytes(text), NULL));
    if (!gn_file_read(test_scratch("file"), 100, &file, &err)) return err.message;
    assert_string_equal(file.data, text);
    gn_buffer_free(&file);
    return NULL;
}

/* Every limit on a file's size is this one's; tests/e2e/limits_test.sh shows each number. */
TEST(a_file_may_be_exactly_as_large_as_its_limit)
{
    static const TestEdge edges[] = {{"<x>", 100, "larger than the limit of 100 bytes"}};
    assert_edges(read_file_of_100_bytes, edges);
}

static const char *walk_to(const char *path)
{
    GnStrings files = {0};
    assert_true(gn_file_write(test_scratch(path), test_bytes(""), NULL));
    bool ok = gn_folder_walk(test_scratch("deep"), &files, &err);
    gn_strings_free(&files);
    return ok ? NULL : err.message;
}

TEST(folders_within_one_another)
{
    static const TestEdge edges[] = {{"deep/<d/>file", 32, "deeper than the limit of 32"}};
    assert_edges(walk_to, edges);
}

/* A header that only waits for its pixels has been taken. */
static const char *read_netpbm(const char *text)
{
    GnBytes stream = test_bytes(text);
    GnImage image;
    GnNetpbmResult result = gn_netpbm_next(&stream, &image, &err);
    if (result == GN_NETPBM_PICTURE) gn_image_free(&image);
    return result == GN_NETPBM_BAD ? err.message : NULL;
}

TEST(a_netpbm_pictures_size_and_header)
{
    static const TestEdge edges[] = {
        {"P5 $ 1 255 A", 32768, "32768 a side"},
        {"P5 1 $ 255 A", 32768, "32768 a side"},
        {"P5 8192 $ 255 A", 8192, "67108864 pixels"},
        {"P5 \\#<c>\n1 1 255 A", 65536 - 13, "longer than 65536 bytes"},
        {"P7\n\\#<c>\nWIDTH 1\nHEIGHT 1\nDEPTH 1\nMAXVAL 255\nENDHDR\nA", 65536 - 48,
         "longer than 65536 bytes"}};
    assert_edges(read_netpbm, edges);
}

TEST(a_png_may_have_the_longest_side)
{
    for (int32_t width = 1; width <= 32768; width += 32767) {
        GnImage image = gn_image_make(width, 32769 - width, 7), read;
        GnBuffer file = {0};
        gn_png_encode(image, &file);
        assert_true(gn_png_decode("a.png", gn_buffer_bytes(&file), &read, &err));
        assert_memory_equal(read.pixels, image.pixels, gn_image_area(image) * 4);
        gn_image_free(&read);
        gn_image_free(&image);
        gn_buffer_free(&file);
    }
}

static const char *load_saves(const char *name, off_t size)
{
    GnSaves saves = {0};
    assert_true(gn_file_write(test_scratch(name), test_bytes(""), NULL));
    assert_int_equal(truncate(test_scratch(name), size), 0);
    bool ok = gn_saves_load(test_scratch("saves"), &saves, &err);
    gn_saves_free(&saves);
    return ok ? "" : err.message;
}

TEST(the_bytes_of_saves)
{
    assert_contains(load_saves("saves/0", (8 << 20) + 1), "limit of 8388608 bytes");
    for (int64_t i = 0; i < 31; i++) {
        const char *path = test_scratch(test_repeat("saves/$", i));
        assert_true(gn_file_write(path, test_bytes(""), NULL));
        assert_int_equal(truncate(path, 8 << 20), 0);
    }
    assert_string_equal(load_saves("saves/31", 8 << 20), "");
    assert_contains(load_saves("saves/32", 1), "256 MiB");
}
