/* The engine's .spr reader, and drawing whatever it accepts. */
#include "gnista.h"
#include "render/raster/kernels/kernels.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static uint8_t memory[1 << 18];
    GnArena arena = gn_arena_over(memory, sizeof memory);
    GnError err;
    const GnSprite *sprite = gn_sprite_parse(&arena, "fuzz.spr", (GnBytes){data, size}, &err);
    GN_ASSERT(sprite || arena.used == 0);
    if (!sprite) return 0;

    GnColor pixels[23 * 9] = {0};
    GnView view = gn_view_over(pixels, 23, 9);
    const GnKernels *sets[] = {gn_kernels_general(), gn_kernels_best()};
    for (size_t i = 0; i < GN_COUNT(sets); i++) {
        view.kernels = sets[i];
        gn_view_sprite(&view, sprite, -1, 20 - sprite->width, 7 - sprite->height);
        gn_view_sprite_styled(&view, sprite, 0, -1, -1,
                              (GnSpriteStyle){true, true, 2, 0x8040FF, 9});
        gn_view_tilemap(&view, &(GnTilemap){sprite, 3, 2, (uint16_t[]){1, 1, 2, 0, 3, 999}}, -1, 0);
    }
    return 0;
}
