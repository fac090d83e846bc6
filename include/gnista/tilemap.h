/* A grid of cells, each of which shows one frame of a sprite. */
#ifndef GNISTA_TILEMAP_H
#define GNISTA_TILEMAP_H

#include "sprite.h"

GN_BEGIN_C

typedef struct GnTilemap {
    const GnSprite *tiles; /* Its size is a cell's. */
    int32_t columns, rows;
    /* In rows from the top. N shows frame N - 1; 0, or one past the frames, shows nothing. */
    const uint16_t *cells;
} GnTilemap;

/* Draws the map with its top left corner at a point of the world. Only visible cells cost time. */
void gn_view_tilemap(GnView *view, const GnTilemap *map, int32_t x, int32_t y);

GN_END_C

#endif
