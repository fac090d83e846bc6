/* The renderer under test: a clock face, drawn with Cairo. It knows nothing of gnista. */
#ifndef CLOCK_H
#define CLOCK_H

#include <cairo.h>
#include <stdint.h>

/* A new 128x128 surface that shows a time, in minutes after twelve. */
cairo_surface_t *draw_clock(int32_t minutes);

#endif
