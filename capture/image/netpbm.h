/* Binary Netpbm pictures, one after another in a stream: PGM (P5), PPM (P6) and PAM (P7). */
#ifndef GN_CAPTURE_IMAGE_NETPBM_H
#define GN_CAPTURE_IMAGE_NETPBM_H

#include "capture/image/image.h"
#include "gnista/bytes.h"
#include "gnista/errors.h"

#define GN_NETPBM_HEADER_LIMIT 65536

typedef enum GnNetpbmResult {
    GN_NETPBM_PICTURE,
    GN_NETPBM_INCOMPLETE, /* All is well so far, but the picture needs more bytes. */
    GN_NETPBM_BAD
} GnNetpbmResult;

/* Decodes the picture at the start of *stream, onto the heap, and moves *stream past it. White
 * space before a picture is passed over whatever the result. Samples of up to 65,535 give their
 * high byte, and those with any other maximum are scaled. */
GnNetpbmResult gn_netpbm_next(GnBytes *stream, GnImage *out, GnError *err);

/* Whether the picture at the start of a stream has samples of two bytes. */
bool gn_netpbm_is_16_bit(GnBytes stream);

#endif
