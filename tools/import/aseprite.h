/* Aseprite files. Reading lists the layers and cels without touching their pixels, so that the cost
 * of flattening is known, and can be refused, before anything is decompressed. */
#ifndef GN_TOOLS_IMPORT_ASEPRITE_H
#define GN_TOOLS_IMPORT_ASEPRITE_H

#include "tools/import/blend.h"
#include "tools/import/sheet.h"

#define GN_ASEPRITE_WORK_LIMIT ((int64_t)1 << 29) /* Pixels of all visible cels in all frames. */
#define GN_ASEPRITE_GROUP_LIMIT 64                /* Groups within one another. */
#define GN_ASEPRITE_COLOUR_LIMIT 65536            /* In a palette. */
#define GN_ASEPRITE_TILESET_LIMIT 4096
#define GN_ASEPRITE_INDEX_COUNT 256 /* The colours that an indexed pixel can name. */

typedef struct GnAseLayer {
    GnBytes name;
    int32_t parent, depth; /* Its group's index or -1, and the number of groups around it. */
    int32_t order;         /* Where a z-index counts from. */
    int32_t child_count;
    bool visible; /* Whether it and the groups around it are exported. */
    bool is_group, is_tilemap, is_background;
    bool is_disputed; /* Aseprite's versions blend some pixel of it differently. */
    GnLayerBlend blend;
    int32_t opacity;
    uint32_t tileset; /* A tilemap's, by id. */
} GnAseLayer;

/* A grid of pixels or of tile numbers, as it lies in the file. */
typedef struct GnAseGrid {
    int32_t width, height;
    int32_t item_size; /* In bytes. */
    bool compressed;
    GnBytes data;
    size_t offset; /* Of its chunk, for errors. */
} GnAseGrid;

/* A linked cel is a copy of its original, with a place and an opacity of its own. */
typedef struct GnAseCel {
    int32_t layer, x, y, opacity, z_index;
    GnAseGrid grid;
    uint32_t tile_mask, flip_x, flip_y, flip_diagonal; /* The bits of a tile number. */
} GnAseCel;

typedef struct GnAseTileset {
    uint32_t id;
    int32_t tile_height;
    bool zero_is_empty;
    GnAseGrid grid;  /* The tiles, one below the other. Without data if another file has them. */
    uint8_t *pixels; /* The grid unpacked, once it is needed. */
} GnAseTileset;

typedef struct GnAseFrame {
    size_t first_cel, cel_count; /* In order of layer. */
    size_t palette; /* Where its GN_ASEPRITE_INDEX_COUNT colours start in `palettes`. */
} GnAseFrame;

typedef struct GnAseFile {
    const char *path;
    int32_t pixel_size; /* 4 for RGBA, 2 for grey and alpha, 1 for an index. */
    uint8_t clear_index;
    bool isolates_groups; /* Whether a group is flattened first, and then blended as one layer. */
    int32_t top_layer_count;
    GN_LIST(GnAseLayer) layers;
    GN_LIST(GnAseCel) cels;
    GN_LIST(GnAseTileset) tilesets;
    GN_LIST(GnAseFrame) frames;
    GN_LIST(uint32_t) palettes;
} GnAseFile;

/* Whether the bytes start as an Aseprite file does. */
bool gn_aseprite_recognise(GnBytes file);

/* Decodes a file into an all-zero sheet, which the caller frees even after a failure. */
bool gn_aseprite_decode(const char *path, GnBytes file, GnSheet *sheet, GnError *err);

/* Draws the picture of each of the sheet's frames. */
bool gn_aseprite_flatten(GnAseFile *file, GnSheet *sheet, GnError *err);

#endif
