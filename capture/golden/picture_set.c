/* An open-addressed table, at most half full, keyed by the frame hash itself. */
#include "capture/golden/picture_set.h"

#include <unistd.h>

#include "capture/image/hash.h"
#include "capture/image/png.h"
#include "support/file.h"

#define HELD_LIMIT ((size_t)16 << 20)

static size_t *find_slot(const GnPictureSet *pictures, GnSize size, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        size_t *slot = &pictures->slots[i & (pictures->slot_count - 1)];
        if (*slot == 0) return slot;
        const GnKeptPicture *picture = &pictures->list.items[*slot - 1];
        if (picture->hash == hash && picture->size.width == size.width &&
            picture->size.height == size.height)
            return slot;
    }
}

/* False if there is no room on the disk; the picture then stays in memory. */
static bool spill(GnPictureSet *pictures, GnKeptPicture *picture)
{
    bool first = pictures->spilled_size == 0;
    if (first) pictures->spill = gn_file_open_temporary(NULL);
    if (pwrite(pictures->spill, picture->png.data, picture->png_size,
               (off_t)pictures->spilled_size) != (ssize_t)picture->png_size) {
        if (first && pictures->spill >= 0) close(pictures->spill);
        return false;
    }
    picture->offset = pictures->spilled_size;
    pictures->spilled_size += picture->png_size;
    gn_buffer_free(&picture->png);
    return true;
}

static void insert(GnPictureSet *pictures, const GnFrame *frame, GnBuffer png)
{
    GnKeptPicture picture = {frame->size, frame->hash, png, .png_size = png.size};
    if (pictures->held_size < HELD_LIMIT || !spill(pictures, &picture))
        pictures->held_size += picture.png.capacity;
    gn_list_push(&pictures->list, picture);
    size_t first = pictures->list.count - 1;
    if (pictures->slot_count < 2 * pictures->list.count) {
        free(pictures->slots);
        pictures->slot_count = pictures->slot_count ? 2 * pictures->slot_count : 16;
        pictures->slots = gn_heap_alloc(pictures->slot_count, sizeof *pictures->slots);
        first = 0;
    }
    for (size_t i = first; i < pictures->list.count; i++)
        *find_slot(pictures, pictures->list.items[i].size, pictures->list.items[i].hash) = i + 1;
}

const GnKeptPicture *gn_picture_set_find(const GnPictureSet *pictures, const GnFrame *frame)
{
    size_t slot = pictures->slots ? *find_slot(pictures, frame->size, frame->hash) : 0;
    return slot ? &pictures->list.items[slot - 1] : NULL;
}

void gn_picture_set_add(GnPictureSet *pictures, const GnFrame *frame, GnImage picture)
{
    if (gn_picture_set_find(pictures, frame)) return;
    GnBuffer png = {0};
    gn_png_encode(picture, &png);
    insert(pictures, frame, png);
}

void gn_picture_set_add_png(GnPictureSet *pictures, const GnFrame *frame, GnBytes png)
{
    if (gn_picture_set_find(pictures, frame)) return;
    GnBuffer copy = {0};
    gn_buffer_add(&copy, png.data, png.size);
    insert(pictures, frame, copy);
}

bool gn_picture_set_add_file(GnPictureSet *pictures, const char *path, GnFrame *frame, GnError *err)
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
    if (ok && !gn_picture_set_find(pictures, frame))
        insert(pictures, frame, png);
    else
        gn_buffer_free(&png);
    return ok;
}

void gn_picture_set_png(const GnPictureSet *pictures, const GnKeptPicture *picture, GnBuffer *out)
{
    if (picture->png.size > 0) {
        gn_buffer_add(out, picture->png.data, picture->png.size);
        return;
    }
    ssize_t count = pread(pictures->spill, gn_buffer_extend(out, picture->png_size),
                          picture->png_size, (off_t)picture->offset);
    GN_ASSERT(count == (ssize_t)picture->png_size);
}

bool gn_picture_set_open(const GnPictureSet *pictures, const GnFrame *frame, GnImage *out)
{
    const GnKeptPicture *picture = gn_picture_set_find(pictures, frame);
    if (!picture) return false;
    GnBuffer png = {0};
    GnError err;
    gn_picture_set_png(pictures, picture, &png);
    bool ok = gn_png_decode("a kept frame", gn_buffer_bytes(&png), out, &err);
    gn_buffer_free(&png);
    return ok;
}

void gn_picture_set_free(GnPictureSet *pictures)
{
    for (size_t i = 0; i < pictures->list.count; i++) gn_buffer_free(&pictures->list.items[i].png);
    if (pictures->spilled_size > 0) close(pictures->spill);
    free(pictures->list.items);
    free(pictures->slots);
    *pictures = (GnPictureSet){0};
}
