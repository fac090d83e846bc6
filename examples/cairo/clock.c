/* A dial, twelve ticks and two hands. */
#include "clock.h"

#define TURN 6.283185307179586
#define HOUR_HAND 30

static void ray(cairo_t *pen, double turns, double from, double to, double width)
{
    cairo_save(pen);
    cairo_rotate(pen, turns * TURN);
    cairo_set_line_width(pen, width);
    cairo_move_to(pen, 0, -from);
    cairo_line_to(pen, 0, -to);
    cairo_stroke(pen);
    cairo_restore(pen);
}

cairo_surface_t *draw_clock(int32_t minutes)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 128, 128);
    cairo_t *pen = cairo_create(surface);
    cairo_translate(pen, 64, 64);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_ROUND);
    cairo_set_source_rgb(pen, 1, 0.95, 0.85);
    cairo_arc(pen, 0, 0, 60, 0, TURN);
    cairo_fill(pen);

    cairo_set_source_rgb(pen, 0.15, 0.15, 0.3);
    for (int32_t hour = 0; hour < 12; hour++) ray(pen, hour / 12.0, 50, 55, 2);
    ray(pen, minutes / 720.0, 0, HOUR_HAND, 6);
    ray(pen, minutes / 60.0, 0, 45, 3);
    cairo_destroy(pen);
    cairo_surface_flush(surface);
    return surface;
}
