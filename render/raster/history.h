/* Pixel history, for `gnista why`. A draw stands between gn_history_begin and GN_HISTORY_END, and
 * the harness hears of it if it wrote the watched pixel, even with the colour that was there. The
 * kernels know nothing of this: the pixel's top byte is given a tag, which any write destroys.
 * While nothing is watched each costs one test; with GN_NO_HARNESS, nothing. */
#ifndef GN_RENDER_RASTER_HISTORY_H
#define GN_RENDER_RASTER_HISTORY_H

#include "gnista/canvas.h"

#ifdef GN_NO_HARNESS
#define GN_WATCHING(watch) false
#else
/* Whether a pixel is watched. */
#define GN_WATCHING(watch) __builtin_expect((watch)->pixel != NULL, 0)
#endif

#define GN_HISTORY_TAG 0x5A000000u

/* Comes before a draw. Draws do not nest. */
static inline void gn_history_begin(GnWatch *watch)
{
    if (!GN_WATCHING(watch)) return;
    watch->before = *watch->pixel;
    *watch->pixel = watch->tagged = GN_HISTORY_TAG | (watch->before & 0xFFFFFF);
}

/* The same, before a draw of a picture. If that holds the watched pixel itself, a tag would show,
 * so the draw is noted only if it changes the pixel. */
static inline void gn_history_begin_picture(GnWatch *watch, GnPicture picture)
{
    gn_history_begin(watch);
    if (GN_WATCHING(watch) &&
        ((uintptr_t)watch->pixel - (uintptr_t)picture.pixels) / sizeof(GnColor) <
            (size_t)picture.width * (size_t)picture.height)
        *watch->pixel = watch->tagged = watch->before;
}

#define GN_TRANSFORM_TEXT_CAPACITY 96

/* A transform as a draw's arguments. Returns `room`. */
const char *gn_history_transform(GnTransform transform, char room[GN_TRANSFORM_TEXT_CAPACITY]);

/* The working part of GN_HISTORY_END. */
void gn_history_end(GnWatch *watch, const char *primitive, const char *format, ...) GN_PRINTF(3, 4);

/* Comes after a draw, with the primitive's name, and its arguments as for gn_format. */
#define GN_HISTORY_END(watch, ...) \
    (GN_WATCHING(watch) ? gn_history_end(watch, __VA_ARGS__) : (void)0)

#endif
