/* The capture library, through its public header. */
#include <gnista/capture.h>

#include "capture/check/accept.h"
#include "capture/library/pixels.h"
#include "support/path.h"
#include "tests/support/test.h"

static uint32_t convert_one(GnPixelFormat format, const char *bytes)
{
    const uint8_t palette[] = {0, 0, 0, 0, 0x11, 0x22, 0x33, 0xF0};
    GnImage picture;
    assert_true(gn_pixels_convert(&(GnPixels){bytes, 1, 1, 0, format, palette, 2}, &picture, NULL));
    uint32_t pixel = picture.pixels[0];
    gn_image_free(&picture);
    return pixel;
}

TEST(every_format_comes_to_the_hashs_layout)
{
    assert_int_equal(convert_one(GN_PIXELS_RGBA, "\x11\x22\x33\xF0"), 0x0F112233);
    assert_int_equal(convert_one(GN_PIXELS_BGRA, "\x33\x22\x11\xF0"), 0x0F112233);
    assert_int_equal(convert_one(GN_PIXELS_INDEXED, "\x01"), 0x0F112233);
    assert_int_equal(convert_one(GN_PIXELS_RGBA, "\x11\x22\x33\x00"), 0xFF000000);
    assert_int_equal(convert_one(GN_PIXELS_RGBX, "\x11\x22\x33\x00"), 0x112233);
    assert_int_equal(convert_one(GN_PIXELS_BGRX, "\x33\x22\x11\x00"), 0x112233);
    assert_int_equal(convert_one(GN_PIXELS_RGB, "\x11\x22\x33"), 0x112233);
    assert_int_equal(convert_one(GN_PIXELS_BGR, "\x33\x22\x11"), 0x112233);
    assert_int_equal(convert_one(GN_PIXELS_GREY, "\x7F"), 0x7F7F7F);
    assert_int_equal(convert_one(GN_PIXELS_RGB565, "\xFF\xFF"), 0xFFFFFF);
    assert_int_equal(convert_one(GN_PIXELS_RGB565, "\x21\x80"), 0x840408);
    assert_int_equal(convert_one(GN_PIXELS_BGRA_PREMULTIPLIED, "\x00\x11\x33\x33"), 0xCCFF5500);
}

TEST(a_stride_may_pad_rows_or_run_upward)
{
    const uint8_t rows[] = {1, 2, 99, 3, 4};
    GnPixels pixels = gn_pixels(rows + 3, 2, 2, -3, GN_PIXELS_GREY);
    GnImage picture;
    assert_true(gn_pixels_convert(&pixels, &picture, NULL));
    assert_memory_equal(picture.pixels, ((uint32_t[]){0x030303, 0x040404, 0x010101, 0x020202}), 16);
    gn_image_free(&picture);
}

static GnPixels grey(const char *values)
{
    setenv("GNISTA_GOLDEN", test_scratch("golden"), 1);
    setenv("GNISTA_OUT", test_scratch("out"), 1);
    return gn_pixels(values, (int32_t)strlen(values), 1, 0, GN_PIXELS_GREY);
}

static void expect(GnCaptureResult result, int status, const char *part)
{
    assert_contains(result.message, part);
    assert_int_equal(result.status, status);
}

TEST(a_capture_fails_until_accepted_and_then_holds_the_pixels)
{
    expect(gn_capture("new", grey("abc")), 1, "the golden is missing");
    const char *const goldens[] = {"golden/same", "golden/other", "golden/near", "golden/masked",
                                   "golden/few",  "golden/share", "golden/many"};
    for (size_t i = 0; i < GN_COUNT(goldens); i++) {
        GnStrings changed = {0};
        GnGoldenPlace place = {(char *)test_scratch(goldens[i]), NULL};
        assert_int_equal(gn_accept_evidence(&(GnAccept){&place, .is_captured = true},
                                            test_scratch("out/new"), 0, &changed, NULL),
                         0);
        gn_strings_free(&changed);
    }
    gn_assert_capture("same", grey("abc"));
    expect(gn_capture("other", grey("abd")), 1, "first at 2,0: expected #636363, got #646464");
    assert_true(gn_path_exists(test_scratch("out/other/000000.diff.png")));
    expect(gn_capture_with("near", grey("abd"), (GnCaptureOptions){.tolerance = 1}), 0,
           "the tolerance was needed");
    GnCaptureArea area = {1, 0, 1, 1};
    expect(gn_capture_with("masked", grey("azc"), (GnCaptureOptions){0, &area, 1}), 0,
           "overlooked");
    const GnCaptureOptions exact = {0};
    expect(gn_capture_allowing("few", grey("azz"), exact, (GnCaptureAllowance){.pixels = 2}), 0,
           "which took allow 2");
    expect(gn_capture_allowing("share", grey("azc"), exact, (GnCaptureAllowance){.percent = 33.4}),
           0, "which took allow 1");
    expect(gn_capture_allowing("many", grey("azz"), exact, (GnCaptureAllowance){1, 50, 1}), 1,
           "only 1 may differ");
    expect(gn_capture_allowing("wrong", grey("abc"), exact, (GnCaptureAllowance){.percent = 101}),
           2, "from 0 to 100");
}

TEST(bad_names_and_descriptions_are_refused)
{
    const char *const names[] = {"", "../x", "/x", "a/../../x", "a//b", "a/", NULL};
    for (size_t i = 0; i < GN_COUNT(names); i++)
        expect(gn_capture(names[i], grey("a")), 2, "relative path");
    expect(gn_capture("twice", grey("a")), 1, "missing");
    expect(gn_capture("TWICE", grey("a")), 2, "collides with 'twice'");
    expect(gn_capture("stride", gn_pixels("12345678", 2, 1, 2, GN_PIXELS_RGBA)), 2, "8 bytes");
    expect(gn_capture("size", gn_pixels("1", 0, 1, 0, GN_PIXELS_GREY)), 2, "0x1");
    expect(gn_capture("index", gn_pixels("\3", 1, 1, 0, GN_PIXELS_INDEXED)), 2, "index 3");
}
