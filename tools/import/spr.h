/* moonshot's sprite files: the width, height and frame count as 64-bit numbers, then each frame's
 * pixels. A pixel of all zeros is transparent, and any other is opaque. */
#ifndef GN_TOOLS_IMPORT_SPR_H
#define GN_TOOLS_IMPORT_SPR_H

#include "tools/import/sheet.h"

/* What black is written as. moonshot's editor ignores a pixel's fourth byte, so only a colour that
 * is not quite black is opaque to every program that reads the file. */
#define GN_SPR_BLACK 0x00000001u

/* Decodes a file into an all-zero sheet. */
bool gn_spr_decode(const char *path, GnBytes file, GnSheet *sheet, GnError *err);

/* Adds at least one frame, all of one size, to `out` as a file. An alpha below 128 becomes
 * transparent and any other opaque; returns how many pixels that changed. */
size_t gn_spr_encode(const GnSheetFrame *frames, size_t count, GnBuffer *out);

#endif
