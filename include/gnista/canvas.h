/* A canvas is a game's own small screen, drawn on in PICO-8's manner and then scaled to whatever
 * window there is. Colours are 0x00RRGGBB.
 *
 * Any int32 coordinates are safe, and a clipped draw is a crop of the unclipped one. Shapes include
 * both of their corners or ends, in either order, and cover no pixel twice. */
#ifndef GNISTA_CANVAS_H
#define GNISTA_CANVAS_H

#include "arena.h"
#include "draw.h"
#include "map.h"

GN_BEGIN_C

#define GN_PEN_SWAP_LIMIT 64
/* A `shade` that changes nothing. */
#define GN_NO_SHADE 0x00FFFFFFu
/* For a clip that hides nothing. */
#define GN_NO_CLIP ((GnRect){0, 0, INT32_MAX, INT32_MAX})

typedef struct GnSwap {
    uint32_t from;
    uint32_t to : 24;
    uint32_t hidden : 1;
} GnSwap;

/* What applies to every draw. */
typedef struct GnPen {
    int32_t camera_x, camera_y; /* Taken from all coordinates. */
    GnRect clip;                /* On the canvas; the camera does not move it. */
    uint8_t opacity;            /* As gn_color_blend takes it. */
    uint8_t swap_count;
    GnSwap swaps[GN_PEN_SWAP_LIMIT];
} GnPen;

typedef struct GnCanvas {
    int32_t width, height;
    uint32_t *pixels; /* In rows from the top. */
    GnPen pen;
    const struct GnKernels *kernels;
    GnRect placement; /* In the window, as gn_canvas_place left it. */
    int32_t window_width, window_height;
    GnWatch watch;
} GnCanvas;

/* Borrowed pixels of the form 0xTTRRGGBB, where TT is 255 minus alpha. */
typedef struct GnPicture {
    const uint32_t *pixels;
    int32_t width, height;
} GnPicture;

/* A pen that changes nothing. */
void gn_pen_reset(GnPen *pen);

/* The bytes at the start of a pen that a copy of it needs. */
size_t gn_pen_size(const GnPen *pen);

/* pal: from now on, draws one colour as another. False past GN_PEN_SWAP_LIMIT colours. */
bool gn_pen_swap(GnPen *pen, uint32_t from, uint32_t to);

/* palt: leaves a colour of pictures and maps out, or puts it back. False as gn_pen_swap is. */
bool gn_pen_hide(GnPen *pen, uint32_t color, bool hidden);

/* The bytes of an arena that gn_canvas_make takes. */
size_t gn_canvas_size(int32_t width, int32_t height);

/* A black canvas, which lives until `arena` rewinds. NULL if it does not fit, or unless each side
 * is from 1 to GN_GAME_SIDE_LIMIT. */
GnCanvas *gn_canvas_make(GnArena *arena, int32_t width, int32_t height);

/* Names the source of the next draws, and returns `canvas`. gnista.h does this for a game's calls.
 */
static inline GnCanvas *gn_canvas_from(GnCanvas *canvas, const char *file, int32_t line)
{
    canvas->watch.file = file;
    canvas->watch.line = line;
    return canvas;
}

/* Fills the whole canvas, whatever the pen. */
void gn_canvas_cls(GnCanvas *canvas, uint32_t color);

/* One pixel. */
void gn_canvas_pset(GnCanvas *canvas, int32_t x, int32_t y, uint32_t color);

/* Bresenham's line: for each step along the longer axis, the pixel nearest to the true line. A tie
 * goes toward the end that is farther along that axis. */
void gn_canvas_line(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                    uint32_t color);

/* A rectangle's outline, or all of it. */
void gn_canvas_rect(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                    uint32_t color);
void gn_canvas_rectfill(GnCanvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                        uint32_t color);

/* Bresenham's circle, 2 * radius + 1 pixels across, or it and all within it. Radius 0 is one pixel,
 * and a negative one is nothing. */
void gn_canvas_circ(GnCanvas *canvas, int32_t x, int32_t y, int32_t radius, uint32_t color);
void gn_canvas_circfill(GnCanvas *canvas, int32_t x, int32_t y, int32_t radius, uint32_t color);

/* A filled triangle. Unlike the other shapes, it leaves out its right and bottom edges. */
void gn_canvas_trifill(GnCanvas *canvas, GnTriangle triangle, uint32_t color);

/* Covers all that the pen's clip allows, but for what lies in any of `count` lights. */
void gn_canvas_darkness(GnCanvas *canvas, const GnLight *lights, int32_t count, uint32_t color);

/* A record's picture. */
static inline GnPicture gn_picture_of(const GnPictureRecord *record)
{
    return (GnPicture){gn_items(record->pixels), record->width, record->height};
}

/* Part of a picture, with its corner at x and y. What `from` holds outside the picture is clear.
 * `flips` are GN_CELL_FLIP_ bits. */
void gn_canvas_spr(GnCanvas *canvas, GnPicture picture, GnRect from, int32_t x, int32_t y,
                   uint32_t flips);

/* The same, stretched over `to`. Each pixel takes the one of `from` that lies under its centre. */
void gn_canvas_sspr(GnCanvas *canvas, GnPicture picture, GnRect from, GnRect to, uint32_t flips);

/* Part of a picture, scaled and turned, with its pivot at x and y. */
void gn_canvas_rspr(GnCanvas *canvas, GnPicture picture, GnRect from, int32_t x, int32_t y,
                    GnTransform transform);

/* The `cells` of one layer of a map, with the corner of the first at x and y, and its animated
 * tiles as they are after `ms`. */
void gn_canvas_map(GnCanvas *canvas, const GnMap *map, uint32_t layer, GnRect cells, int32_t x,
                   int32_t y, int64_t ms);

/* How text is set. All zeros is the built-in 8x8 font in black, broken only at newlines. */
typedef struct GnPrintStyle {
    const GnFontRecord *font;
    uint32_t color;
    int32_t wrap_width; /* If positive, lines also break so as to be no wider. */
    int32_t hidden;     /* How many characters at the end are left out, for a typewriter. */
} GnPrintStyle;

/* UTF-8 text, with the top left corner of its first line at x and y. A character that the font
 * lacks is an empty box. Lines break at spaces and between Chinese or Japanese characters, though
 * not before closing punctuation; a word that fills a whole line is cut. */
void gn_canvas_print(GnCanvas *canvas, const char *text, int32_t x, int32_t y, GnPrintStyle style);

/* The same, aligned and scaled. */
void gn_canvas_text(GnCanvas *canvas, const char *text, int32_t x, int32_t y, GnTextStyle style);

/* The box that gn_canvas_print would fill at 0, 0. */
GnRect gn_print_bounds(const char *text, GnPrintStyle style);

/* Centres the canvas in a window, at the largest whole scale that fits; an odd pixel is left over
 * at the right and the bottom. A smaller window gets the whole canvas shrunk, in proportion. Call
 * it before a frame's draws, so that they know which of their pixels the harness is watching. */
void gn_canvas_place(GnCanvas *canvas, int32_t window_width, int32_t window_height);

/* The canvas's pixel that shows at a place in that window, such as the mouse's. Over the border or
 * outside it gives the nearest one, and returns false. */
bool gn_canvas_locate(const GnCanvas *canvas, int32_t window_x, int32_t window_y, int32_t *x,
                      int32_t *y);

/* Writes every pixel of that window, whose rows are `stride` pixels apart: the canvas, sampled as
 * by gn_canvas_sspr, with black around it. */
void gn_canvas_show(const GnCanvas *canvas, uint32_t *window, size_t stride);

GN_END_C

#endif
