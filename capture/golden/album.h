/* Pictures, kept as PNG bytes and found by size and hash. Where one came from does not matter: a
 * golden's file, an older build and a fresh run all give the same pixels for the same hash. */
#ifndef GN_CAPTURE_GOLDEN_ALBUM_H
#define GN_CAPTURE_GOLDEN_ALBUM_H

#include "capture/golden/manifest.h"
#include "capture/image/image.h"

typedef struct GnAlbumPicture {
    GnSize size;
    uint64_t hash;
    GnBuffer png;
} GnAlbumPicture;

/* All zeros is empty. */
typedef struct GnAlbum {
    GN_LIST(GnAlbumPicture) pictures; /* In the order in which they were added. */
    size_t *slots;                    /* A hash table of their indices plus one. */
    size_t slot_count;
} GnAlbum;

/* The frame's picture, or NULL; valid until the album changes. */
const GnAlbumPicture *gn_album_find(const GnAlbum *album, const GnFrame *frame);

/* Adds the frame's picture, unless it is there. */
void gn_album_add(GnAlbum *album, const GnFrame *frame, GnImage picture);

/* Adds a PNG file, and sets the size and hash of `frame` to the file's. */
bool gn_album_add_file(GnAlbum *album, const char *path, GnFrame *frame, GnError *err);

/* Decodes the frame's picture onto the heap. False if the album lacks it. */
bool gn_album_open(const GnAlbum *album, const GnFrame *frame, GnImage *out);

/* Frees the pictures, and leaves the album empty. */
void gn_album_free(GnAlbum *album);

#endif
