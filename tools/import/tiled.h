/* A Tiled map as plain structs, with all that it refers to resolved: tilesets are cut into tiles,
 * groups are flattened, and templates are filled in. A map may be JSON or XML. */
#ifndef GN_TOOLS_IMPORT_TILED_H
#define GN_TOOLS_IMPORT_TILED_H

#include "capture/image/image.h"
#include "gnista/rect.h"
#include "tools/import/json.h"

#define GN_TILED_SIDE_LIMIT 32768                 /* A map's side in cells, a tile's in pixels. */
#define GN_TILED_CELL_LIMIT (64 * 1024 * 1024)    /* In all layers together. */
#define GN_TILED_TILE_LIMIT (1024 * 1024)         /* In all tilesets together. */
#define GN_TILED_PIXEL_LIMIT GN_IMAGE_PIXEL_LIMIT /* In all tileset images together. */
#define GN_TILED_FILE_LIMIT 16384                 /* Tilesets, images and templates. */
#define GN_TILED_PROPERTY_LIMIT 4096              /* On one thing. */
#define GN_TILED_DETAIL_LIMIT (4 * 1024 * 1024)   /* Properties and corners, inherited ones too. */
#define GN_TILED_DRAW_LIMIT ((int64_t)1 << 31)    /* Pixels of all the tiles in a picture. */
#define GN_TILED_POSITION_LIMIT (1 << 30)         /* Pixels from the origin. */

/* A cell is an index into GnTiledMap.tiles, or 0 for none, with these bits above it. The diagonal
 * flip swaps x and y, and comes before the other two. */
#define GN_TILED_FLIP_X 0x80000000u
#define GN_TILED_FLIP_Y 0x40000000u
#define GN_TILED_FLIP_DIAGONAL 0x20000000u
#define GN_TILED_TILE_MASK 0x0FFFFFFFu

typedef enum GnTiledType {
    GN_TILED_STRING, /* Also Tiled's file and colour types, as written. */
    GN_TILED_INT,
    GN_TILED_FLOAT,
    GN_TILED_BOOL,
    GN_TILED_OBJECT /* An object's id, or 0. */
} GnTiledType;

/* A custom property. The members of one that is a class are listed as "name.member". */
typedef struct GnTiledProperty {
    const char *name;
    GnTiledType type;
    const char *text; /* A string's value, and otherwise "". */
    double number;    /* Any other value; true is 1. */
    GnJsonNode node;  /* For gn_json_error. */
} GnTiledProperty;

typedef GN_LIST(GnTiledProperty) GnTiledProperties;

/* One step of a tile's animation. */
typedef struct GnTiledStep {
    uint32_t tile; /* An index into GnTiledMap.tiles. */
    int32_t duration_ms;
} GnTiledStep;

typedef struct GnTiledTile {
    GnImage image;              /* Of any size. Its bottom left corner goes to that of its cell, */
    int32_t offset_x, offset_y; /* and is then moved by this. */
    const char *tileset;        /* Its tileset's name, */
    int32_t id;                 /* and its number there. */
    const char *type;           /* Its class, or "". */
    GnTiledProperties properties;
    GN_LIST(GnTiledStep) animation;
} GnTiledTile;

/* A visible tile or image layer, with the effects of the groups around it. */
typedef struct GnTiledLayer {
    const char *name;
    int32_t offset_x, offset_y; /* In pixels. */
    uint32_t opacity;           /* 0 to 255, the tint's alpha included. */
    uint32_t tint;              /* 0xRRGGBB, which multiplies each colour; white for none. */
    bool is_tinted;             /* Even if only by a translucent white. */
    uint32_t *cells; /* The map's width times its height, in rows from the top; or NULL, */
    GnImage image;   /* for an image layer. */
    bool repeats_x, repeats_y;
    GnTiledProperties properties;
    GnJsonNode node;
} GnTiledLayer;

typedef enum GnTiledShape {
    GN_TILED_RECTANGLE,
    GN_TILED_ELLIPSE,
    GN_TILED_POINT,
    GN_TILED_POLYGON,
    GN_TILED_POLYLINE,
    GN_TILED_TEXT,
    GN_TILED_TILE
} GnTiledShape;

typedef struct GnTiledPoint {
    double x, y;
} GnTiledPoint;

/* An object of any object layer, hidden ones too. */
typedef struct GnTiledObject {
    int32_t id;
    const char *name;  /* Or "". */
    const char *type;  /* Its class, else its template's, else its tile's, else "". */
    const char *layer; /* Its layer's name. */
    bool visible;      /* Whether it and the layers around it are shown. */
    GnTiledShape shape;
    /* The box around it as Tiled shows it, in map pixels: after its alignment, its tileset's offset
     * and its rotation. A polygon or polyline has only its position. */
    double x, y, width, height;
    uint32_t cell;                /* A tile object's tile and flips, and otherwise 0. */
    GN_LIST(GnTiledPoint) points; /* A polygon's or polyline's corners, rotated, from x and y. */
    GnTiledProperties properties; /* Its tile's, its template's and its own; the later win. */
    GnJsonNode node;
} GnTiledObject;

typedef struct GnTiledMap {
    /* In cells. An infinite map is as large as its chunks and Tiled's cell 0,0 need. Where chunks
     * lie above or left of that cell, the grid starts with them, and all positions are from there.
     */
    int32_t width, height;
    int32_t tile_width, tile_height;
    bool from_right, from_bottom;   /* The corner where drawing starts, for tiles that overlap. */
    GnRect picture;                 /* The pixels that Tiled's export covers. */
    uint32_t background;            /* A GnImage pixel. */
    GN_LIST(GnTiledTile) tiles;     /* Of all tilesets in order. Item 0 is all zeros: no tile. */
    GN_LIST(GnTiledLayer) layers;   /* The lowest first. */
    GN_LIST(GnTiledObject) objects; /* In file order. */
    GnTiledProperties properties;
    GnStrings warnings;    /* Features that the map uses and we lack, each once, with a place. */
    GnStrings cautions;    /* The same, where a game of edition 1 is not failed by --strict. */
    GnStrings backdrops;   /* Where the background and each image layer stand, as warnings. */
    GN_LIST(void *) files; /* Each a GnJson. They own the strings and nodes above. */
} GnTiledMap;

/* Decodes a map and reads the files that it names, which are found from `path`. Unless `root` is
 * NULL, they must lie in that folder. A failure leaves `out` all zeros. */
bool gn_tiled_decode(const char *path, GnBytes file, const char *root, GnTiledMap *out,
                     GnError *err);

/* Reads and decodes a map. */
bool gn_tiled_read(const char *path, const char *root, GnTiledMap *out, GnError *err);

/* Frees all that a map holds, and leaves it all zeros. */
void gn_tiled_free(GnTiledMap *map);

/* The property of this name, or NULL. */
const GnTiledProperty *gn_tiled_property(const GnTiledProperties *properties, const char *name);

/* An image layer's own pixel at a place in the map, or GN_PIXEL_CLEAR. */
uint32_t gn_tiled_image_pixel(const GnTiledLayer *layer, int64_t x, int64_t y);

/* Draws the layers on `ground`, into a picture on the heap. As in Tiled's export, the picture grows
 * to hold layers that have an offset. Fails if it is too large. */
bool gn_tiled_draw(const GnTiledMap *map, uint32_t ground, GnImage *out, GnError *err);

#endif
