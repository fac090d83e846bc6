/* Bakes the glyphs that a game uses from a font file, at one bit a pixel. */
#ifndef GN_TOOLS_IMPORT_FONT_H
#define GN_TOOLS_IMPORT_FONT_H

#include "gnista/bytes.h"
#include "gnista/errors.h"
#include "support/heap.h"

#define GN_BAKE_FILE_LIMIT ((size_t)256 << 20)
#define GN_BAKE_DEFAULT_SIZE 8
#define GN_BAKE_SIZE_LIMIT 128  /* The em, in pixels. */
#define GN_BAKE_SIDE_LIMIT 1024 /* A glyph's sides and any metric, in pixels. */

typedef struct GnBakedGlyph {
    uint32_t code_point;
    int32_t width, height; /* Of its ink alone; 0 for a space. */
    int32_t left, top;     /* Its corner: right of the pen, and down from the top of the line. */
    int32_t advance;       /* How far the pen then moves. */
    uint8_t *bits; /* Rows of (width + 7) / 8 bytes from the top; the high bit is the leftmost. */
} GnBakedGlyph;

typedef struct GnBakedFont {
    int32_t line_height;          /* From one line's top to the next one's. */
    int32_t ascent;               /* From the top of the line down to the baseline. */
    GN_LIST(GnBakedGlyph) glyphs; /* In order of code point, each once. */
    GN_LIST(uint32_t) missing;    /* Those asked for that the font lacks, likewise. */
    size_t hinted_count; /* Glyphs that another version of FreeType may draw differently. */
} GnBakedFont;

/* What to bake. */
typedef struct GnBakeDesc {
    /* The em in pixels. A font's own bitmaps of that size are used. 0 selects the one size of a
     * bitmap font, or else GN_BAKE_DEFAULT_SIZE. */
    int32_t size;
    const uint32_t *code_points; /* In any order, repeats allowed; those below 32 are skipped. */
    size_t count;
} GnBakeDesc;

/* Bakes from a font file's bytes. A missing glyph is no failure: see `missing`. Errors start with
 * `path`, and leave `out` all zeros. */
bool gn_bake_decode(const char *path, GnBytes file, GnBakeDesc desc, GnBakedFont *out,
                    GnError *err);

/* Reads a font file and bakes from it. */
bool gn_bake_read(const char *path, GnBakeDesc desc, GnBakedFont *out, GnError *err);

/* Frees all that a baked font holds, and leaves it all zeros. */
void gn_bake_free(GnBakedFont *font);

#endif
