/* Pictures, kept as PNG bytes and found by size and hash. Where one came from does not matter: a
 * golden's file, an older build and a fresh run all give the same pixels for the same hash. Past
 * the first 16 MiB they wait in a temporary file, so a set's memory does not grow with a run. */
#ifndef GN_CAPTURE_GOLDEN_PICTURE_SET_H
#define GN_CAPTURE_GOLDEN_PICTURE_SET_H

#include "capture/golden/manifest.h"
#include "capture/image/image.h"

typedef struct GnKeptPicture {
    GnSize size;
    uint64_t hash;
    GnBuffer png;            /* Empty if it is in the temporary file. */
    size_t offset, png_size; /* Where it is there, and how long it is in either place. */
} GnKeptPicture;

/* All zeros is empty. */
typedef struct GnPictureSet {
    GN_LIST(GnKeptPicture) list; /* In the order in which they were added. */
    size_t *slots;               /* A hash table of their indices plus one. */
    size_t slot_count;
    size_t held_size, spilled_size; /* Bytes in memory, and in the temporary file. */
    int spill;                      /* That file, once `spilled_size` is not 0. */
} GnPictureSet;

/* The frame's picture, or NULL; valid until the picture set changes. */
const GnKeptPicture *gn_picture_set_find(const GnPictureSet *pictures, const GnFrame *frame);

/* Adds the frame's picture, unless it is there. */
void gn_picture_set_add(GnPictureSet *pictures, const GnFrame *frame, GnImage picture);

/* The same for a picture that is a PNG already. */
void gn_picture_set_add_png(GnPictureSet *pictures, const GnFrame *frame, GnBytes png);

/* Adds a PNG file, and sets the size and hash of `frame` to the file's. */
bool gn_picture_set_add_file(GnPictureSet *pictures, const char *path, GnFrame *frame,
                             GnError *err);

/* Adds the PNG file of one of the set's pictures to `out`. */
void gn_picture_set_png(const GnPictureSet *pictures, const GnKeptPicture *picture, GnBuffer *out);

/* Decodes the frame's picture onto the heap. False if the picture set lacks it. */
bool gn_picture_set_open(const GnPictureSet *pictures, const GnFrame *frame, GnImage *out);

/* Frees the pictures, and leaves the picture set empty. */
void gn_picture_set_free(GnPictureSet *pictures);

#endif
