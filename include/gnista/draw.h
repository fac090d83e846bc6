/* What a view's draws and a canvas's have in common. */
#ifndef GNISTA_DRAW_H
#define GNISTA_DRAW_H

#include "color.h"
#include "fixed.h"
#include "rect.h"

GN_BEGIN_C

/* A transform's scale is held between this and its inverse. */
#define GN_SCALE_LIMIT 1024
/* A light's radius is held to this many pixels. */
#define GN_LIGHT_RADIUS_LIMIT 65536

/* The engine's own: what `gnista why` needs to follow one pixel. */
typedef struct GnWatch {
    GnColor *pixel; /* NULL unless the harness watches one here. */
    GnColor before, tagged;
    const char *file;
    int32_t line;
} GnWatch;

/* How a picture is scaled and then turned, about its pivot. All zeros leaves it as it is.
 *
 * The pivot lands on the top left corner of the pixel that the draw names. Along a side of odd
 * length it lands half a pixel farther on, so that an upright picture always keeps to the grid.
 * Each pixel takes the one of the picture that lies under its centre. */
typedef struct GnTransform {
    GnFixed angle;            /* In radians, clockwise. */
    GnFixed scale_x, scale_y; /* 0 selects 1. A negative one flips. */
    GnFixed pivot_x, pivot_y; /* From the picture's centre, in its own pixels. */
} GnTransform;

/* Three points, in any order, each the top left corner of a pixel. A triangle covers the pixels
 * whose centres are inside it, or on a left edge. Triangles that share an edge thus leave no gap,
 * and cover no pixel twice. */
typedef struct GnTriangle {
    int32_t x0, y0, x1, y1, x2, y2;
} GnTriangle;

/* An ellipse in the world, which covers the pixels whose centres are inside it. Pixel 0, 0 has its
 * centre at 0.5, 0.5. */
typedef struct GnLight {
    GnFixed x, y;
    GnFixed radius_x, radius_y;
} GnLight;

/* Which point of each line stands at the text's x. A line is as wide as its letters' advances, and
 * half of that is rounded down. */
typedef enum GnAlign { GN_ALIGN_LEFT, GN_ALIGN_CENTER, GN_ALIGN_RIGHT } GnAlign;

/* How text is set. All zeros is the built-in 8x8 font in black, broken only at newlines. */
typedef struct GnTextStyle {
    const struct GnFontRecord *font;
    GnColor color;
    int32_t wrap_width; /* If positive, lines also break so as to be no wider, once scaled. */
    int32_t hidden;     /* How many characters at the end are left out, for a typewriter. */
    GnAlign align;
    int32_t scale; /* Each pixel's side; below 1 counts as 1. */
} GnTextStyle;

/* The small built-in font: printable ASCII, in lines of 7 pixels. Most letters and all digits
 * advance by 4. */
const struct GnFontRecord *gn_font_small(void);

/* The box that a text would fill at 0, 0, with its sides capped at INT32_MAX. */
GnRect gn_text_bounds(const char *text, GnTextStyle style);

GN_END_C

#endif
