/* A map in play: a copy of its cells that can change, and the flags of each cell, which are those
 * of its tiles on all layers together. Collision and paths read only the flags. */
#ifndef GNISTA_MAP_H
#define GNISTA_MAP_H

#include "records.h"

GN_BEGIN_C

typedef struct GnMap {
    const GnMapRecord *record;
    uint32_t *cells; /* Layer after layer. */
    uint32_t *flags;
    /* The engine's own. For each tile: its pixels, if it is still, opaque and exactly fills its
     * cell, so that drawing it is a copy; otherwise NULL. */
    const uint32_t **solid;
} GnMap;

/* The bytes of an arena that gn_map_make takes. */
size_t gn_map_size(const GnMapRecord *record);

/* A fresh copy of a map, which lives until `arena` rewinds. NULL if it does not fit. */
GnMap *gn_map_make(GnArena *arena, const GnMapRecord *record);

/* A cell of a layer, with its flips; 0 outside the map. */
uint32_t gn_map_get(const GnMap *map, uint32_t layer, GnCell cell);

/* Changes a cell of a layer. Outside the map it does nothing. False if there is no such tile. */
bool gn_map_set(GnMap *map, uint32_t layer, GnCell cell, uint32_t value);

/* The bit of the flag with this key; 0 if the map has no such flag. */
uint32_t gn_map_flag(const GnMap *map, uint32_t key);

/* The map as a grid whose walls are the cells with any of these flags. */
GnGrid gn_map_grid(const GnMap *map, uint32_t walls);

/* The cell that holds a pixel. */
GnCell gn_map_cell_at(const GnMap *map, int64_t x, int64_t y);

/* Whether a box of pixels overlaps a cell with any of these flags. Touching is no overlap. */
bool gn_map_overlaps(const GnMap *map, GnRect box, uint32_t flags);

GN_END_C

#endif
