/* The built-in font: printable ASCII in cells of 8 by 8 pixels. */
#ifndef GN_CORE_FONT8X8_H
#define GN_CORE_FONT8X8_H

#include "gnista/base.h"

/* A glyph's width, and its height. */
#define GN_FONT8X8_SIZE 8

/* A glyph's 8 row bytes, top first, bit 7 leftmost. It is blank for a character that the font
 * lacks. Never NULL. */
const uint8_t *gn_font8x8_glyph(uint32_t code_point);

#endif
