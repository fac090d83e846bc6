/* Netpbm streams, by the formats' own manual pages. */
#include "capture/image/netpbm.h"
#include "tests/support/test.h"

#define BYTES(text) ((GnBytes){(const uint8_t *)(text), sizeof(text) - 1})

static uint32_t only_pixel(GnBytes file)
{
    GnImage picture;
    GnError err;
    for (size_t size = 0; size < file.size; size++) {
        GnBytes start = {file.data, size};
        assert_int_equal(gn_netpbm_next(&start, &picture, &err), GN_NETPBM_INCOMPLETE);
    }
    assert_int_equal(gn_netpbm_next(&file, &picture, &err), GN_NETPBM_PICTURE);
    assert_int_equal(file.size, 0);
    uint32_t pixel = picture.pixels[0];
    gn_image_free(&picture);
    return pixel;
}

TEST(each_kind_decodes_once_its_last_byte_has_come)
{
    assert_int_equal(only_pixel(BYTES("P6\n# note\n1 1\n255\n\n #")), 0x0A2023);
    assert_int_equal(only_pixel(BYTES("\nP5 1 1 65535 \x12\xFF")), 0x121212);
    assert_int_equal(only_pixel(BYTES("P5 1 1 15 \x03")), 0x333333);
    assert_int_equal(only_pixel(BYTES("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\n"
                                      "TUPLTYPE RGB_ALPHA\nENDHDR\n\1\2\3\xF0")),
                     0x0F010203);
    assert_int_equal(only_pixel(BYTES("P7\nWIDTH 1\nHEIGHT 1\nDEPTH 2\nMAXVAL 255\nENDHDR\n\7\0")),
                     GN_PIXEL_CLEAR);
}

/* Each is read so by Netpbm's pnmtoplainpnm. */
TEST(a_comment_may_stand_anywhere_before_the_samples)
{
    assert_int_equal(only_pixel(BYTES("P5#a\n1#b\r1 #c\r\n255\nA")), 0x414141);
    assert_int_equal(only_pixel(BYTES("P5 1 1 255# the last\nA")), 0x414141);
    assert_int_equal(only_pixel(BYTES("P5 1 1 255#\r\n")), 0x0A0A0A);
    assert_int_equal(only_pixel(BYTES("P7\n#a\rb\nWIDTH 1\nHEIGHT 1\n\nDEPTH 1\nMAXVAL 255\n"
                                      "# ENDHDR\nENDHDR\n#")),
                     0x232323);
}

TEST(a_bad_header_is_refused_before_its_pixels_come)
{
    static const char *const cases[][2] = {{"P3 1 1 255 ", "P5, P6 or P7"},
                                           {"P6 1 -1 255 ", "height"},
                                           {"P6 99999 99999 255 ", "limits"},
                                           {"P6 1 1 0 ", "maximum"},
                                           {"P7\nWIDTH 1\nSIZE 2\n", "SIZE"}};
    for (size_t i = 0; i < GN_COUNT(cases); i++) {
        GnBytes stream = {(const uint8_t *)cases[i][0], strlen(cases[i][0])};
        GnImage picture;
        GnError err;
        assert_int_equal(gn_netpbm_next(&stream, &picture, &err), GN_NETPBM_BAD);
        assert_contains(err.message, cases[i][1]);
    }
}
