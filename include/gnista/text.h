/* Text on a view. For gn_view_text, which has the built-in 8x8 font, it is UTF-8; a character
 * outside ASCII takes a cell and shows as a question mark, and a newline starts the next line. Each
 * cell is 8 * scale pixels square, lines are GN_TEXT_LINE_HEIGHT * scale apart, and a scale below 1
 * counts as 1. */
#ifndef GNISTA_TEXT_H
#define GNISTA_TEXT_H

#include "view.h"

GN_BEGIN_C

#define GN_TEXT_LINE_HEIGHT 10

/* The width of the longest line, in pixels, capped at INT32_MAX. */
int32_t gn_text_width(const char *text, int32_t scale);

/* Draws text with its top left corner at a point of the world. */
void gn_view_text(GnView *view, int32_t x, int32_t y, int32_t scale, GnColor color,
                  const char *text);

/* Draws text as gn_canvas_text does: in any font, wrapped, aligned and scaled. */
void gn_view_print(GnView *view, const char *text, int32_t x, int32_t y, GnTextStyle style);

GN_END_C

#endif
