/* swarm's pictures. Each digit is a colour of the palette, and each dot a hole. */
#include "swarm.h"

/* clang-format off */

/* Facing right: wings up, then down. */
static const GnSpriteArt FIREFLY_ART = {14, 12,
    "...55..55...0."
    "...555555..0.."
    "....5555..0..."
    ".....555.000.."
    "..22200001110."
    ".233201101410."
    "2344301101110."
    "234432110000.."
    ".2332000......"
    "..222.0.0....."
    ".............."
    ".............."

    ".............."
    "............0."
    "...........0.."
    "..55555...0..."
    ".5555555.000.."
    "..22555501110."
    ".233201101410."
    "2344301101110."
    "234432110000.."
    ".2332000......"
    "..222.0.0....."
    "..............",
    {0x3A2414, 0xB8642E, 0xD6E84A, 0xF4FF8C, 0xFFFFFF, 0xCFEFFF}};

static const GnSpriteArt MIDGE_ART = {7, 6,
    "22...22"
    ".22.22."
    "..000.."
    "..101.."
    "..000.."
    "...0..."

    "......."
    "......."
    ".20002."
    "2210122"
    "2.000.2"
    "...0...",
    {0x8A2F7A, 0xFF6B8B, 0xA99BD6}};

/* Dark, then lit. */
static const GnSpriteArt LANTERN_ART = {10, 15,
    "....00...."
    "...0..0..."
    "...0110..."
    ".01111110."
    "0000000000"
    ".02222220."
    ".03222220."
    ".03222220."
    ".02222220."
    ".02200220."
    "0000000000"
    ".01111110."
    "...0110..."
    "...0110..."
    "..000000.."

    "....00...."
    "...0..0..."
    "...0110..."
    ".01111110."
    "0000000000"
    ".04455440."
    ".04556540."
    ".05566550."
    ".05666650."
    ".04566540."
    "0000000000"
    ".01111110."
    "...0110..."
    "...0110..."
    "..000000..",
    {0x0A0F14, 0x7C8797, 0x2E4156, 0x56708C, 0xF28C28, 0xFFC94D, 0xFFFBE0}};

/* What grows on the meadow's tiles: nothing, two tufts, a flower, a toadstool and a stone. */
static const GnSpriteArt PLANT_ART = {8, 6,
    "........" "........" "........" "........" "........" "........"
    "........" "...1...." ".1.1..1." ".0.0.1.." "..00.0.." "..000..."
    "........" "........" "....1..." ".1..0..1" "..0.0.0." "........"
    "...2...." "..232..." "...2...." "...0.1.." ".1.00..." "..00...."
    "........" "..444..." ".45444.." ".44454.." "...5...." "..050..."
    "........" "........" "..777..." ".77666.." ".666666." "0.....00",
    {0x17403A, 0x22604C, 0x5A6FC0, 0xC9C56A, 0x8C3B4A, 0xA9A3A0, 0x2B3D4B, 0x425868}};

/* clang-format on */

enum { COLUMNS = WORLD_WIDTH / TILE_SIDE, ROWS = WORLD_HEIGHT / TILE_SIDE };

/* Each tile is a plant on opaque ground, which is quick to show. It is drawn off screen. */
static GnSprite *make_tiles(GnArena *arena)
{
    GnSprite *plants = gn_sprite_bake(arena, &PLANT_ART);
    if (!plants) return NULL;
    GnColor *pixels = gn_arena_new(arena, GnColor, plants->frame_count * TILE_SIDE * TILE_SIDE);
    if (!pixels) return NULL;
    GnView sheet = gn_view_over(pixels, TILE_SIDE, plants->frame_count * TILE_SIDE);
    gn_view_clear(&sheet, 0x0F2628);
    for (int32_t i = 0; i < plants->frame_count; i++) {
        int32_t x = i * 6 % 16, y = i * TILE_SIDE + i * 14 % 20;
        gn_view_sprite_styled(&sheet, plants, i, x, y, (GnSpriteStyle){.scale = 2});
    }
    return gn_sprite_make(arena, TILE_SIDE, TILE_SIDE, plants->frame_count, pixels);
}

bool make_art(GnArena *arena, Art *art)
{
    /* Each cell is drawn from this bag, which holds mostly bare ground. */
    static const uint16_t odds[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
                                    1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5, 6};
    uint16_t *cells = gn_arena_new(arena, uint16_t, COLUMNS * ROWS);
    if (!cells) return false;
    GnLcg lcg = {1};
    for (int32_t i = 0; i < COLUMNS * ROWS; i++)
        cells[i] = odds[gn_lcg_range(&lcg, 0, GN_COUNT(odds) - 1)];
    art->meadow = (GnTilemap){make_tiles(arena), COLUMNS, ROWS, cells};
    art->firefly = gn_sprite_bake(arena, &FIREFLY_ART);
    art->midge = gn_sprite_bake(arena, &MIDGE_ART);
    art->lantern = gn_sprite_bake(arena, &LANTERN_ART);
    return art->meadow.tiles && art->firefly && art->midge && art->lantern;
}
