/* PNG files. Samples are taken as stored, with no gamma or profile applied, and 16-bit samples give
 * their high byte, so every encoding of a picture reads as the same pixels. */
#ifndef GN_CAPTURE_IMAGE_PNG_H
#define GN_CAPTURE_IMAGE_PNG_H

#include "capture/image/image.h"
#include "gnista/buffer.h"
#include "gnista/errors.h"

#define GN_PNG_FILE_LIMIT ((size_t)1 << 30)

/* Decodes any valid PNG into a picture on the heap. Errors start with `name`, and say what the
 * file is if it is something else. */
bool gn_png_decode(const char *name, GnBytes file, GnImage *out, GnError *err);

/* Whether a pixel's index is past both the palette and its alphas, and so reads as opaque black.
 * It decodes the file to find out. */
bool gn_png_has_stray_index(GnBytes file);

/* Without inflating anything: whether this is an ordinary PNG within the limits, with every chunk
 * in its place and true to its checksum. A valid file of a rarer kind gives false. */
bool gn_png_is_intact(GnBytes file);

/* Whether two files have the same bytes, and are intact. Two copies of one damaged file, or of one
 * Git LFS pointer, are still an error, which decoding them will give. */
bool gn_png_are_copies(GnBytes a, GnBytes b);

/* Reads and decodes a file. */
bool gn_png_read(const char *path, GnImage *out, GnError *err);

/* Adds the picture to `out` as a PNG, with a palette if it can have one, and alpha only if it
 * needs it. The same pixels always give the same bytes. */
void gn_png_encode(GnImage image, GnBuffer *out);

/* Encodes the picture and writes it as gn_file_write does. */
bool gn_png_write(const char *path, GnImage image, GnError *err);

#endif
