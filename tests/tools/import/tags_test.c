/* Tags inside tags. The orders are those of Aseprite's playback with its subtags and repeats. */
#include "tools/import/tags.h"

#include "tests/support/test.h"

static char name[] = "tag";

static const char *pass_over(GnSheetTag *tags, size_t count, bool backward)
{
    static char text[64];
    GnSheet sheet = {.tags = {tags, count, count}};
    GnTagFrames frames = {0};
    int64_t work = 0;
    bool ok = gn_tag_add_pass(&sheet, tags, backward, &work, &frames);
    for (size_t i = 0; ok && i < frames.count; i++) text[i] = (char)('0' + frames.items[i]);
    text[ok ? frames.count : 0] = '\0';
    free(frames.items);
    return text;
}

TEST(an_inner_tag_plays_as_often_as_it_says)
{
    GnSheetTag tags[] = {{name, 0, 4, GN_SHEET_FORWARD, 0},
                         {name, 1, 3, GN_SHEET_FORWARD, 2},
                         {name, 2, 2, GN_SHEET_FORWARD, 3}};
    assert_string_equal(pass_over(tags, 2, false), "01231234");
    assert_string_equal(pass_over(tags, 2, true), "43213210");
    assert_string_equal(pass_over(tags, 3, false), "012223122234");
    tags[1].direction = GN_SHEET_REVERSE;
    assert_string_equal(pass_over(tags, 2, false), "03213214");
    tags[1].direction = GN_SHEET_PING_PONG;
    assert_string_equal(pass_over(tags, 2, false), "0123214");
}

TEST(tags_that_only_overlap_or_do_not_repeat_change_nothing)
{
    GnSheetTag tags[] = {{name, 1, 4, GN_SHEET_FORWARD, 0},
                         {name, 3, 5, GN_SHEET_FORWARD, 2},
                         {name, 1, 4, GN_SHEET_FORWARD, 2},
                         {name, 2, 3, GN_SHEET_FORWARD, 0}};
    assert_string_equal(pass_over(tags, 4, false), "1234");
}

TEST(repeats_that_multiply_stop_at_the_limit)
{
    GnSheetTag tags[] = {{name, 0, 4, GN_SHEET_FORWARD, 0},
                         {name, 1, 3, GN_SHEET_FORWARD, 65535},
                         {name, 2, 2, GN_SHEET_FORWARD, 65535}};
    assert_string_equal(pass_over(tags, 3, false), "");
}
