/* Rectangles, circles, triangles and meters, in world coordinates. An alpha runs from 0, which
 * draws nothing, to 255, which is opaque; one outside that range counts as the nearer end. */
#ifndef GNISTA_SHAPES_H
#define GNISTA_SHAPES_H

#include "view.h"

GN_BEGIN_C

/* Paints all of the clip area. */
void gn_view_clear(GnView *view, GnColor color);

/* Paints `length` pixels of one row. */
void gn_view_span(GnView *view, int32_t x, int32_t y, int32_t length, GnColor color);

/* Paints a rectangle. */
void gn_view_fill(GnView *view, GnRect area, GnColor color);

/* Blends a rectangle into what is there. */
void gn_view_blend(GnView *view, GnRect area, GnColor color, int32_t alpha);

/* Paints the pixels where dx^2 + dy^2 <= radius^2 + radius: a disc 2 * radius + 1 across. A
 * negative radius draws nothing. */
void gn_view_circle(GnView *view, int32_t x, int32_t y, int32_t radius, GnColor color);

/* Blends the same disc into what is there. */
void gn_view_blend_circle(GnView *view, int32_t x, int32_t y, int32_t radius, GnColor color,
                          int32_t alpha);

/* Blends a triangle into what is there. */
void gn_view_triangle(GnView *view, GnTriangle triangle, GnColor color, int32_t alpha);

/* Blends a colour into all of the clip area, but for what lies in any of `count` lights. */
void gn_view_darkness(GnView *view, const GnLight *lights, int32_t count, GnColor color,
                      int32_t alpha);

/* A bar that is filled from the left by value / maximum, rounded down. Any value above 0 shows at
 * least one column. With no positive maximum it is empty. */
void gn_view_meter(GnView *view, GnRect area, int32_t value, int32_t maximum, GnColor full,
                   GnColor empty);

GN_END_C

#endif
