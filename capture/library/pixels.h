/* A caller's pixels, in whatever format, as a picture. */
#ifndef GN_CAPTURE_LIBRARY_PIXELS_H
#define GN_CAPTURE_LIBRARY_PIXELS_H

#include <gnista/capture.h>

#include "capture/image/image.h"
#include "gnista/errors.h"

/* Converts onto the heap. It fails on a description that cannot be right. */
bool gn_pixels_convert(const GnPixels *pixels, GnImage *out, GnError *err);

#endif
