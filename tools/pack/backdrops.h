/* In edition 2, a map's background colour and image layers are drawn as tile layers. */
#ifndef GN_TOOLS_PACK_BACKDROPS_H
#define GN_TOOLS_PACK_BACKDROPS_H

#include "tools/import/tiled.h"

/* Turns them into tile layers, whose tiles come after those of the tilesets. Sets `*first` to the
 * index of the lowest layer that had tiles already, if there is one. */
bool gn_backdrops_cut(GnTiledMap *map, const char *path, size_t *first, GnError *err);

/* Drops the image layers. */
void gn_backdrops_drop(GnTiledMap *map);

#endif
