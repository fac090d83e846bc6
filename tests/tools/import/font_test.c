/* Baking, from a font whose pixels are written out here and from a real TrueType file. */
#include "support/path.h"
#include "tests/support/test.h"
#include "tools/import/font.h"

#define MISAKI "/usr/share/fonts/truetype/misaki/misaki_gothic_2nd.ttf"

/* BDF is text, and FreeType reads it like any other font. The j has a blank border. */
static const char bdf[] = "STARTFONT 2.1\nFONT tiny\nSIZE 8 72 72\nFONTBOUNDINGBOX 12 8 0 -2\n"
                          "STARTPROPERTIES 5\nPIXEL_SIZE 8\nFONT_ASCENT 6\nFONT_DESCENT 2\n"
                          "CHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\nENDPROPERTIES\n"
                          "CHARS 2\nSTARTCHAR space\nENCODING 32\nSWIDTH 375 0\nDWIDTH 3 0\n"
                          "BBX 1 1 0 0\nBITMAP\n00\nENDCHAR\n"
                          "STARTCHAR j\nENCODING 106\nSWIDTH 1500 0\nDWIDTH 12 0\n"
                          "BBX 12 3 -2 -1\nBITMAP\n0000\n4020\n3F00\nENDCHAR\nENDFONT\n";

static bool bake(size_t size, GnBakeDesc desc, GnBakedFont *font, GnError *err)
{
    return gn_bake_decode("tiny.bdf", (GnBytes){(const uint8_t *)bdf, size}, desc, font, err);
}

TEST(only_the_ink_of_the_wanted_glyphs_is_kept)
{
    static const uint32_t wanted[] = {'j', 0x706F, '\n', ' ', 'j', 0x706F};
    GnBakedFont font;
    assert_true(bake(strlen(bdf), (GnBakeDesc){8, wanted, GN_COUNT(wanted)}, &font, NULL));
    assert_int_equal(font.line_height, 8);
    assert_int_equal(font.ascent, 6);
    assert_int_equal(font.missing.count, 1);
    assert_int_equal(font.missing.items[0], 0x706F);
    assert_int_equal(font.glyphs.count, 2);
    GnBakedGlyph space = font.glyphs.items[0], j = font.glyphs.items[1];
    assert_true(space.code_point == ' ' && space.width == 0 && space.advance == 3);
    assert_true(j.width == 10 && j.height == 2 && j.left == -1 && j.top == 5 && j.advance == 12);
    assert_memory_equal(j.bits, "\x80\x40\x7E\x00", 4);
    gn_bake_free(&font);
}

TEST(a_wrong_size_or_file_is_explained)
{
    GnBakedFont font;
    GnError err;
    assert_false(bake(strlen(bdf), (GnBakeDesc){.size = 9}, &font, &err));
    assert_string_equal(err.message, "tiny.bdf: the font has no size 9; it has 8");
    assert_false(bake(strlen(bdf), (GnBakeDesc){.size = GN_BAKE_SIZE_LIMIT + 1}, &font, &err));
    assert_contains(err.message, "from 1 to 128 pixels");
    assert_false(bake(5, (GnBakeDesc){.size = 8}, &font, &err));
    assert_contains(err.message, "tiny.bdf: not a TrueType, OpenType, BDF or PCF font");
}

static bool has_ink(const GnBakedGlyph *glyph, int32_t x, int32_t y)
{
    x -= glyph->left, y -= glyph->top;
    if (x < 0 || y < 0 || x >= glyph->width || y >= glyph->height) return false;
    return glyph->bits[y * ((glyph->width + 7) / 8) + x / 8] & 0x80 >> x % 8;
}

/* Misaki holds each glyph twice: as a bitmap of size 8, and as an outline of those pixels. */
TEST(outlines_agree_with_the_fonts_own_bitmaps)
{
    if (!gn_path_exists(MISAKI)) skip();
    static const uint32_t wanted[] = {'g', 0x3042, 0x706F};
    GnBakedFont small, large;
    assert_true(gn_bake_read(MISAKI, (GnBakeDesc){8, wanted, 3}, &small, NULL));
    assert_true(gn_bake_read(MISAKI, (GnBakeDesc){32, wanted, 3}, &large, NULL));
    assert_true(small.glyphs.count == 3 && large.glyphs.count == 3 && small.line_height == 8);
    for (size_t i = 0; i < 3; i++) {
        const GnBakedGlyph *a = &small.glyphs.items[i], *b = &large.glyphs.items[i];
        assert_true(a->width > 0 && b->advance == 4 * a->advance);
        for (int32_t y = -6; y < 3; y++)
            for (int32_t x = 0; x < 8; x++)
                assert_int_equal(has_ink(a, x, small.ascent + y),
                                 has_ink(b, 4 * x + 2, large.ascent + 4 * y + 2));
    }
    gn_bake_free(&small);
    gn_bake_free(&large);
}

/* lantern's font has Misaki's kana as plain outlines, which FreeType would hint by itself. */
TEST(a_pixel_font_without_bitmaps_keeps_its_pixels)
{
    if (!gn_path_exists(MISAKI)) skip();
    uint32_t kana[80];
    for (uint32_t i = 0; i < GN_COUNT(kana); i++) kana[i] = 0x3041 + i;
    GnBakeDesc desc = {8, kana, GN_COUNT(kana)};
    GnBakedFont bitmaps, outlines;
    assert_true(gn_bake_read(MISAKI, desc, &bitmaps, NULL));
    assert_true(gn_bake_read("games/lantern/fonts/lantern.ttf", desc, &outlines, NULL));
    assert_int_equal(outlines.glyphs.count, GN_COUNT(kana));
    for (size_t i = 0; i < GN_COUNT(kana); i++) {
        const GnBakedGlyph *a = &bitmaps.glyphs.items[i], *b = &outlines.glyphs.items[i];
        assert_true(a->width == b->width && a->height == b->height && a->left == b->left);
        assert_memory_equal(a->bits, b->bits, a->height);
    }
    gn_bake_free(&bitmaps);
    gn_bake_free(&outlines);
}
