/* Tiled maps in both syntaxes. They may name the sample's tilesets, and nothing outside its folder.
 */
#include "tests/fuzz/fuzz.h"
#include "tools/import/tiled.h"

#define FOLDER "tests/compat/import"
/* A large picture is valid, and slow without reaching any more code. */
#define SLOW_SIDE 512

static bool is_slow(const GnTiledMap *map)
{
    return (int64_t)map->picture.w * map->picture.h > SLOW_SIDE * SLOW_SIDE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnTiledMap map;
    GnError err;
    if (!gn_tiled_decode(FOLDER "/input", (GnBytes){data, size}, FOLDER, &map, &err)) return 0;
    GnImage image;
    if (!is_slow(&map) && gn_tiled_draw(&map, GN_PIXEL_CLEAR, &image, &err)) gn_image_free(&image);
    gn_tiled_free(&map);
    return 0;
}
