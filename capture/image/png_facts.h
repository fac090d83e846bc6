/* What a PNG file holds beside the pixels that we compare. */
#ifndef GN_CAPTURE_IMAGE_PNG_FACTS_H
#define GN_CAPTURE_IMAGE_PNG_FACTS_H

#include "gnista/buffer.h"

typedef struct GnPngFacts {
    bool is_16_bit, is_animated;
    bool has_stray_index;   /* A pixel has an index for which it has no colour. */
    bool is_tagged;         /* It names a colour space other than sRGB, which viewers assume. */
    char color_chunks[32];  /* Those that describe its colour space: "gAMA, cHRM", or "". */
    uint32_t color_summary; /* Equal for files whose colour chunks are. */
} GnPngFacts;

/* The facts of a file, as far as it is a PNG. Only one whose palette is not full is decoded. */
GnPngFacts gn_png_facts(GnBytes file);

/* Adds a line for each thing in one file that a frame's hash leaves out: `before`, then a
 * sentence about `name`. */
void gn_png_format_unseen(const GnPngFacts *facts, const char *before, const char *name,
                          GnBuffer *out);

/* Adds a warning, as a line, for each thing that a comparison of two files left out and that could
 * matter: it may explain why their pixels differ, or hide a difference where they agree. */
void gn_png_format_caveats(GnBytes expected, GnBytes actual, bool pixels_differ, GnBuffer *out);

/* The size of the PNG that starts a stream, to the end of its last chunk; 0 if more must come. */
size_t gn_png_measure(GnBytes stream);

#endif
