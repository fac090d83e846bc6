/* Most of a game's frame repeats the row above, so pixels are looked up only in the short blocks
 * that do not. */
#include "capture/image/palette.h"

#include <string.h>

#define SLOT_BITS 11
#define SLOT_COUNT (1u << SLOT_BITS)

/* Colours to indices, by open addressing. A vacant slot holds the first colour, and its index. */
typedef struct Table {
    GnPalette *palette;
    bool overflowed;
    uint32_t colors[SLOT_COUNT];
    uint8_t indices[SLOT_COUNT];
} Table;

__attribute__((noinline)) static uint8_t probe(Table *table, uint32_t slot, uint32_t color)
{
    GnPalette *palette = table->palette;
    while (table->colors[slot] != color && table->colors[slot] != palette->colors[0])
        slot = (slot + 1) % SLOT_COUNT;
    if (table->colors[slot] == color) return table->indices[slot];

    table->overflowed = palette->count == GN_PALETTE_CAPACITY;
    if (table->overflowed) return 0;
    table->colors[slot] = palette->colors[palette->count] = color;
    return table->indices[slot] = (uint8_t)palette->count++;
}

static inline void look_up(Table *table, const uint32_t *pixels, size_t count, uint8_t *indices)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        uint32_t color = pixels[i], slot = color * 0x9E3779B1u >> (32 - SLOT_BITS);
        indices[i] =
            table->colors[slot] == color ? table->indices[slot] : probe(table, slot, color);
    }
}

bool gn_palette_exact(GnImage image, GnPalette *palette, uint8_t *indices, size_t stride)
{
    Table table = {.palette = palette};
    for (size_t i = 0; i < SLOT_COUNT; i++) table.colors[i] = image.pixels[0];
    *palette = (GnPalette){1, {image.pixels[0]}};
    size_t width = (size_t)image.width;
    const uint32_t *row = image.pixels;
    for (int32_t y = 0; y < image.height && !table.overflowed; y++) {
        size_t x = 0;
        for (; y > 0 && x + GN_PIXEL_BLOCK <= width; x += GN_PIXEL_BLOCK) {
            if (gn_pixels_same_block(row + x, row + x - width))
                memcpy(indices + x, indices + x - stride, GN_PIXEL_BLOCK);
            else
                look_up(&table, row + x, GN_PIXEL_BLOCK, indices + x);
        }
        look_up(&table, row + x, width - x, indices + x);
        row += width, indices += stride;
    }
    return !table.overflowed;
}
