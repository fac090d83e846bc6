/* Fonts. FreeType parses them; what it hands back must be held to our limits. */
#include "tests/fuzz/fuzz.h"
#include "tools/import/font.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint32_t wanted[] = {' ', 'A', 'g', 0x3042, 0x706F};
    GnBakeDesc desc = {8 + (int32_t)(size % 8), wanted, GN_COUNT(wanted)};
    GnBakedFont font;
    GnError err;
    if (!gn_bake_decode("input", (GnBytes){data, size}, desc, &font, &err)) return 0;
    for (size_t i = 0; i < font.glyphs.count; i++)
        GN_ASSERT(gn_max(font.glyphs.items[i].width, font.glyphs.items[i].height) <=
                  GN_BAKE_SIDE_LIMIT);
    gn_bake_free(&font);
    return 0;
}
