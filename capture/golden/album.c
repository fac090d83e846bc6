/* An open-addressed table, at most half full, keyed by the frame hash itself. */
#include "capture/golden/album.h"

#include "capture/image/hash.h"
#include "capture/image/png.h"
#include "capture/os/file.h"

static size_t *find_slot(const GnAlbum *album, GnSize size, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        size_t *slot = &album->slots[i & (album->slot_count - 1)];
        if (*slot == 0) return slot;
        const GnAlbumPicture *picture = &album->pictures.items[*slot - 1];
        if (picture->hash == hash && picture->size.width == size.width &&
            picture->size.height == size.height)
            return slot;
    }
}

static void insert(GnAlbum *album, const GnFrame *frame, GnBuffer png)
{
    gn_list_push(&album->pictures, (GnAlbumPicture){frame->size, frame->hash, png});
    size_t first = album->pictures.count - 1;
    if (album->slot_count < 2 * album->pictures.count) {
        free(album->slots);
        album->slot_count = album->slot_count ? 2 * album->slot_count : 16;
        album->slots = gn_heap_alloc(album->slot_count, sizeof *album->slots);
        first = 0;
    }
    for (size_t i = first; i < album->pictures.count; i++)
        *find_slot(album, album->pictures.items[i].size, album->pictures.items[i].hash) = i + 1;
}

const GnAlbumPicture *gn_album_find(const GnAlbum *album, const GnFrame *frame)
{
    size_t slot = album->slots ? *find_slot(album, frame->size, frame->hash) : 0;
    return slot ? &album->pictures.items[slot - 1] : NULL;
}

void gn_album_add(GnAlbum *album, const GnFrame *frame, GnImage picture)
{
    if (gn_album_find(album, frame)) return;
    GnBuffer png = {0};
    gn_png_encode(picture, &png);
    insert(album, frame, png);
}

bool gn_album_add_file(GnAlbum *album, const char *path, GnFrame *frame, GnError *err)
{
    GnBuffer png = {0};
    GnImage picture;
    bool ok = gn_file_read(path, GN_PNG_FILE_LIMIT, &png, err) &&
              gn_png_decode(path, gn_buffer_bytes(&png), &picture, err);
    if (ok) {
        frame->size = (GnSize){picture.width, picture.height};
        frame->hash = gn_image_hash(picture);
        gn_image_free(&picture);
    }
    if (ok && !gn_album_find(album, frame))
        insert(album, frame, png);
    else
        gn_buffer_free(&png);
    return ok;
}

bool gn_album_open(const GnAlbum *album, const GnFrame *frame, GnImage *out)
{
    const GnAlbumPicture *picture = gn_album_find(album, frame);
    GnError err;
    return picture && gn_png_decode("a kept frame", gn_buffer_bytes(&picture->png), out, &err);
}

void gn_album_free(GnAlbum *album)
{
    for (size_t i = 0; i < album->pictures.count; i++)
        gn_buffer_free(&album->pictures.items[i].png);
    free(album->pictures.items);
    free(album->slots);
    *album = (GnAlbum){0};
}
