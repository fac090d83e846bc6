/* The edges of .spr's one-bit transparency. */
#include "tests/support/test.h"
#include "tools/import/spr.h"

TEST(half_alpha_is_opaque_and_any_bit_makes_a_pixel_opaque)
{
    uint32_t pixels[] = {gn_pixel_rgba(9, 9, 9, 127), gn_pixel_rgba(9, 9, 9, 128), GN_PIXEL_CLEAR};
    GnBuffer file = {0};
    assert_int_equal(gn_spr_encode(&(GnSheetFrame){.image = {3, 1, pixels}}, 1, &file), 2);
    gn_store32(file.data + file.size - 4, 0xFF000000); /* Black, as blit would paint it. */
    GnSheet sheet;
    assert_true(gn_sheet_decode("a.SPR", gn_buffer_bytes(&file), &sheet, NULL));
    uint32_t want[] = {GN_PIXEL_CLEAR, 0x090909, 0};
    assert_memory_equal(sheet.frames.items[0].image.pixels, want, sizeof want);
    gn_sheet_free(&sheet);
    gn_buffer_free(&file);
}
