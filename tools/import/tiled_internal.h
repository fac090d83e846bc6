/* What the parts of the Tiled reader share. */
#ifndef GN_TOOLS_IMPORT_TILED_INTERNAL_H
#define GN_TOOLS_IMPORT_TILED_INTERNAL_H

#include "gnista/pathfind.h"
#include "tools/import/tiled.h"

/* A file that the map names, directly or not. Each is read once. */
typedef struct GnTiledFile {
    char *real_path;
    const GnJson *document; /* A tileset or a template, */
    GnImage image;          /* or else a picture. */
    uint64_t path_hash;     /* Of real_path. */
} GnTiledFile;

typedef struct GnTiledSet {
    GnJsonNode node;
    const char *name;
    int32_t first_gid;     /* 0 if only a template uses it. */
    uint32_t first, count; /* Its part of the map's tiles, in order of id. */
    int32_t offset_x, offset_y;
    int32_t alignment; /* Of its tile objects: 0 to 8, in rows of three from the top left. */
    const char *fault; /* Why some or all of its tiles are missing, or NULL. */
} GnTiledSet;

/* What a layer inherits from the groups around it, combined with its own settings. */
typedef struct GnTiledLook {
    const char *name;
    bool visible, is_tinted;
    double x, y, opacity;
    double tint[3];
} GnTiledLook;

typedef struct GnTiledReader {
    GnTiledMap *map;
    const char *root;
    GN_LIST(GnTiledFile) files;
    GN_LIST(GnTiledSet) sets; /* The map's own first, in order of first_gid. */
    size_t own_set_count;
    json_t *names;  /* An array that owns the strings which no file holds. */
    json_t *warned; /* An object whose keys are the warnings so far, without their places. */
    int64_t cells, image_pixels, tile_pixels, details;
    bool is_past_a_limit; /* Then even a part that nothing uses is an error. */
    bool is_infinite;
    GnCell corner;          /* Which of Tiled's cells is the grid's first. */
    GnRect painted;         /* The cells of the grid that Tiled's export covers. */
    double low[2], high[2]; /* The least and the greatest offset of any layer, in x and y. */
    GnError *err;
} GnTiledReader;

/* Adds a warning at the node's place, unless there is one with the same words. */
void gn_tiled_warn(GnTiledReader *r, GnJsonNode node, const char *format, ...) GN_PRINTF(3, 4);

/* Makes the reader's error a caution, since nothing may need the part that failed. Returns its
 * message, which the map owns; or NULL if the map must be refused all the same. */
const char *gn_tiled_excuse(GnTiledReader *r, const char *consequence);

/* Warns if `owner`, which is `what`, has custom properties. */
void gn_tiled_warn_of_properties(GnTiledReader *r, GnJsonNode owner, const char *what);

/* Adds `amount` to *total, and fails at `node` if that passes `limit` of `what`. */
bool gn_tiled_spend(GnTiledReader *r, GnJsonNode node, int64_t *total, int64_t amount,
                    int64_t limit, const char *what);

/* Fails at `node` if a position, with all its offsets, passes GN_TILED_POSITION_LIMIT. */
bool gn_tiled_check_position(const GnTiledReader *r, GnJsonNode node, double x, double y);

/* Parses a file's bytes into a document that the map owns, and gives its outermost object. */
bool gn_tiled_adopt(GnTiledReader *r, const char *path, GnBytes file, GnJsonNode *out);

/* The outermost object of the tileset or template that the string `name` names. */
bool gn_tiled_document(GnTiledReader *r, GnJsonNode name, GnJsonNode *out);

/* The picture that the string `name` names, which the reader owns. */
bool gn_tiled_image(GnTiledReader *r, GnJsonNode name, GnImage *out);

/* Reads "#RRGGBB" or "#AARRGGBB" as 0xAARRGGBB. An absent value leaves `out` alone. */
bool gn_tiled_colour(GnJsonNode node, uint32_t *out, GnError *err);

/* Reads a class, which some versions of Tiled call a type. An empty one leaves `out` alone. */
bool gn_tiled_class(GnJsonNode owner, const char **out, GnError *err);

/* Adds a "properties" value to a list, replacing those of the same names. */
bool gn_tiled_read_properties(GnTiledReader *r, GnJsonNode properties, GnTiledProperties *out);

/* Reads the map's "tilesets". */
bool gn_tiled_read_tilesets(GnTiledReader *r, GnJsonNode tilesets);

/* A tile of the map's tilesets as a cell, flips included; NULL if none has it, or else its set. */
const GnTiledSet *gn_tiled_resolve(const GnTiledReader *r, uint32_t gid, uint32_t *cell);

/* Why the tileset that should have that tile lacks it, or NULL if nothing is wrong with it. */
const char *gn_tiled_fault(const GnTiledReader *r, uint32_t gid);

/* gn_tiled_resolve for a template, whose `tileset` has numbers of its own and is read if the map
 * lacks it. Sets the error on failure. */
const GnTiledSet *gn_tiled_resolve_template(GnTiledReader *r, GnJsonNode tileset, uint32_t gid,
                                            uint32_t *cell);

/* Reads a tile number with its flips. */
bool gn_tiled_gid(GnJsonNode node, uint32_t *out, GnError *err);

/* Sets an infinite map's size and corner, from the chunks of all its layers. */
bool gn_tiled_measure(GnTiledReader *r, GnJsonNode root);

/* Reads a tile layer's data, into `out->cells` for the caller to free even after a failure. */
bool gn_tiled_read_cells(GnTiledReader *r, GnJsonNode layer, GnTiledLayer *out);

/* Reads an object layer's objects. */
bool gn_tiled_read_objects(GnTiledReader *r, GnJsonNode layer, const GnTiledLook *look);

#endif
