/* A sprite sheet: the frames of an Aseprite, PNG or .spr file, each flattened to one picture. */
#ifndef GN_TOOLS_IMPORT_SHEET_H
#define GN_TOOLS_IMPORT_SHEET_H

#include "capture/image/image.h"
#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "gnista/rect.h"
#include "support/heap.h"

#define GN_SHEET_FILE_LIMIT ((size_t)512 << 20)
#define GN_SHEET_FRAME_LIMIT 65535
/* In all frames together. */
#define GN_SHEET_PIXEL_LIMIT ((int64_t)GN_IMAGE_PIXEL_LIMIT)
/* The duration of a frame whose file gives none. */
#define GN_SHEET_DEFAULT_DURATION_MS 100

typedef struct GnSheetFrame {
    GnImage image; /* Of the sheet's size. */
    int32_t duration_ms;
} GnSheetFrame;

/* The numbers are those of Aseprite's files. */
typedef enum GnSheetDirection {
    GN_SHEET_FORWARD,
    GN_SHEET_REVERSE,
    GN_SHEET_PING_PONG,
    GN_SHEET_PING_PONG_REVERSE
} GnSheetDirection;

/* A named animation. */
typedef struct GnSheetTag {
    char *name;
    int32_t first, last; /* Frames of the sheet, counted from 0; first <= last. */
    GnSheetDirection direction;
    int32_t repeat; /* Passes to play, or 0 for ever. There and back are two passes. */
} GnSheetTag;

/* A slice's shape from one frame until its next key. An empty one hides the slice. */
typedef struct GnSheetSliceKey {
    int32_t frame;
    GnRect bounds;            /* On the canvas, which it may overhang. */
    GnRect centre;            /* The middle of a nine-patch, from the corner of `bounds`. */
    int32_t pivot_x, pivot_y; /* From the corner of `bounds`. */
} GnSheetSliceKey;

/* A named rectangle. */
typedef struct GnSheetSlice {
    char *name;
    bool has_centre, has_pivot;    /* Without them, the keys hold zeros there. */
    GN_LIST(GnSheetSliceKey) keys; /* At least one, in order of frame. */
} GnSheetSlice;

typedef struct GnSheet {
    int32_t width, height;
    GN_LIST(GnSheetFrame) frames; /* At least one; a PNG has exactly one. */
    GN_LIST(GnSheetTag) tags;
    GN_LIST(GnSheetSlice) slices;
    GN_LIST(uint32_t) palette; /* An Aseprite file's first, as GnImage pixels; otherwise empty. */
    GnStrings warnings;        /* What the file holds and the sheet lacks, each with the path. */
    GnStrings cautions;        /* The same, where a game of edition 1 is not failed by --strict. */
} GnSheet;

/* Decodes a file, whose kind its first bytes tell. A .spr has no signature, so `path` must end in
 * ".spr" for one. Errors start with `path`, and leave `out` all zeros. */
bool gn_sheet_decode(const char *path, GnBytes file, GnSheet *out, GnError *err);

/* Reads and decodes a file. */
bool gn_sheet_read(const char *path, GnSheet *out, GnError *err);

/* Fails unless a sheet of this size has pixels and is within the limits. */
bool gn_sheet_check_size(const char *path, int64_t width, int64_t height, int64_t frame_count,
                         GnError *err);

/* Frees all that a sheet holds, and leaves it all zeros. */
void gn_sheet_free(GnSheet *sheet);

#endif
