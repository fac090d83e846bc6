/* The sheets, fonts and maps that an assets.json names, found in its pak by gn_name_key. What is
 * found lasts as long as the pak's records. gn_game_sound, in records.h, finds its sounds. */
#ifndef GNISTA_ASSETS_H
#define GNISTA_ASSETS_H

#include "canvas.h"
#include "pak.h"

GN_BEGIN_C

/* A sheet, cut into sprites of one size. They count from 0, across and then down. */
typedef struct GnAtlas {
    const GnSheetRecord *record; /* For its slices and animations. */
    GnPicture picture;
    int32_t sprite_width, sprite_height;
} GnAtlas;

/* The sheet with this key. If there is none it is all zeros, and has no sprites. */
GnAtlas gn_game_sheet(const GnGameRecord *game, uint32_t key);

/* Where a sprite lies in the picture; empty, which draws nothing, if there is no such sprite. */
GnRect gn_atlas_sprite(GnAtlas atlas, int32_t number);

/* The sprite that an Aseprite tag, or one of the sheet's "animations", shows `ms` after its start.
 * Empty if there is none with this key. */
GnRect gn_atlas_animate(GnAtlas atlas, uint32_t key, int64_t ms);

/* The font with this key, or NULL. */
const GnFontRecord *gn_game_font(const GnGameRecord *game, uint32_t key);

/* The map with this key, for gn_map_make, or NULL. */
const GnMapRecord *gn_game_map(const GnGameRecord *game, uint32_t key);

/* That map's objects that have a class, which is their `actor`, and how many they are. */
const GnSpawnRecord *gn_game_map_objects(const GnGameRecord *game, uint32_t key, uint32_t *count);

GN_END_C

#endif
