/* Compresses data that is mostly long runs, as a game's filtered frame is. libdeflate indexes every
 * byte of a run, which is nearly all of its time on such a frame; this steps over them. */
#ifndef GN_CAPTURE_IMAGE_SPARSE_DEFLATE_H
#define GN_CAPTURE_IMAGE_SPARSE_DEFLATE_H

#include "gnista/buffer.h"

/* Adds a zlib stream (RFC 1950) of any bytes, of which there are fewer than 2^32. */
void gn_sparse_deflate(GnBytes data, GnBuffer *out);

#endif
